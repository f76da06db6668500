import * as z from 'zod';
import { readArticles, shippedArticles } from '../../gate/eval/cases.ts';
import { evaluateGate } from '../../operator/actions/evaluate.ts';
import { domainNames } from '../../workspace/domain-folders.ts';
import { command, count } from '../command.ts';
import { readInput } from '../input.ts';
import { evalResult } from '../text/eval.ts';

export const evalCommand = command({
  usage: 'eval [domain]',
  summary: 'measure the whole gate with your own model, on articles with planted errors',
  example: 'eval blog --count 6',
  options: {
    '--cases <file>':
      'JSON Lines of { id, lang, evidence, draft, errors: [{ find, replace }] } (default: a shipped set)',
    '--count <n>': 'only the first n articles',
  },
  input: z.object({
    domain: z.string().optional(),
    cases: z.string().optional(),
    count: count(Number.MAX_SAFE_INTEGER),
  }),
  async run({ domain: named, cases, count }, session) {
    const articles = cases === undefined ? shippedArticles() : readArticles(await readInput(cases));
    const workspace = await session.act();
    const names = await domainNames(workspace);
    const name = named ?? (names.length === 1 ? names[0] : undefined);
    const domain = name === undefined ? undefined : await session.domain(name);
    return evalResult(await evaluateGate(workspace, domain, articles.slice(0, count)));
  },
});
