import pLimit from 'p-limit';
import * as z from 'zod';
import { encoding, language } from '../../config/values.ts';
import { requireDraftSize } from '../../content/draft.ts';
import type { Log } from '../../io/log.ts';
import { type Checked, checkDraft, checkFile, readBatch } from '../../operator/views/check.ts';
import { readDraft, readEvidence } from '../check-input.ts';
import { command, type Result } from '../command.ts';
import { readInput } from '../input.ts';
import { describeChecks } from '../text/check.ts';

const Input = z
  .object({
    draft: z.array(z.string()),
    evidence: z.array(z.string()).default([]),
    batch: z.string().optional(),
    lang: language.optional(),
    encoding: encoding.optional(),
  })
  .superRefine(({ draft, evidence, batch }, context) => {
    const files = [...draft, ...evidence];
    if (batch !== undefined) {
      if (files.length > 0) context.addIssue('A batch holds its own drafts and evidence, so name no other file.');
    } else if (draft.length === 0) context.addIssue('Name a draft: before --evidence, or after a closing --.');
    else if (evidence.length === 0) context.addIssue('Name the evidence to check it against, with --evidence.');
    if (files.filter((name) => name === '-').length > 1) context.addIssue('Only one file can be stdin.');
  });
type Input = z.infer<typeof Input>;

type CheckedDraft = Checked & { id: string | number; draft: string };

export const checkCommand = command({
  usage: 'check [draft...]',
  summary: 'factcheck Markdown against evidence, with no workspace and no model (- is stdin)',
  example: 'check post.md --evidence notes.md https://example.com/changelog',
  options: {
    '--evidence <file...>': 'files or web addresses, which a draft cites as [E1], [E2]... in this order',
    '--lang <tag>': 'the language that it should be in (default: detected)',
    '--encoding <name>': 'the encoding of files that have no byte order mark (default: utf-8)',
    '--batch <file>': 'check JSON Lines of { id, lang, draft, evidence: [text] }',
  },
  input: Input,
  async run(input, session): Promise<Result> {
    const checked = await (input.batch === undefined ? checkFiles(input, session.log) : checkBatch(input.batch, input));
    const results = checked.map(({ id, verdict, findings }) => ({ id, verdict, findings }));
    const [only] = input.draft.length === 1 ? results : [];
    return {
      json: only ? { verdict: only.verdict, findings: only.findings } : { results },
      text: session.json ? '' : describeChecks(checked),
      code: results.some(({ verdict }) => verdict === 'block') ? 1 : 0,
    };
  },
});

async function checkFiles(
  { draft: names, evidence: sources, lang, encoding }: Input,
  log: Log,
): Promise<CheckedDraft[]> {
  const limit = pLimit(8);
  const drafts = await limit.map(names, async (id) => ({ id: shown(id), draft: await readDraft(id, encoding) }));
  for (const { id, draft } of drafts) requireDraftSize(draft, id);
  const evidence = await limit.map(sources, (name) => readEvidence(name, encoding, log));
  return drafts.map(({ id, draft }) => ({ id, draft, ...checkFile(id, draft, evidence, lang) }));
}

async function checkBatch(file: string, { lang: fallback, encoding }: Input): Promise<CheckedDraft[]> {
  return readBatch((await readInput(file, { encoding })).text, shown(file)).map(({ id, lang, draft, evidence }) => {
    requireDraftSize(draft, `The draft ${id}`);
    const items = evidence.map((text) => ({ text }));
    return { id, draft, ...checkDraft(draft, items, lang ?? fallback) };
  });
}

function shown(file: string): string {
  return file === '-' ? '<stdin>' : file;
}
