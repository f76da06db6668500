import pLimit from 'p-limit';
import * as z from 'zod';
import { SettingsError } from '../../config/problem.ts';
import { UsageError } from '../../io/failure.ts';
import { runDomain } from '../../operator/actions/run.ts';
import type { Domain } from '../../workspace/domain.ts';
import { domainNames } from '../../workspace/domain-folders.ts';
import { command } from '../command.ts';
import { runsResult } from '../text/run.ts';

const run = command({
  usage: 'run [domain...]',
  summary: 'run a cycle now, or go on with one that is unfinished (default: every domain)',
  example: 'run blog --dry-run',
  options: {
    '--dry-run': 'show the post, publish nothing, and record only the cost',
    '--offline': 'call no model: the offline agent writes a digest of the evidence',
  },
  input: z.object({ domain: z.array(z.string()), dryRun: z.boolean().optional(), offline: z.boolean().optional() }),
  async run({ domain: named, ...options }, session) {
    const workspace = await session.act();
    const names = named.length > 0 ? [...new Set(named)] : await domainNames(workspace);
    if (names.length === 0) throw new UsageError('There are no domains yet. Make one with: harness-ops init blog');

    const domains: Domain[] = [];
    const refused: SettingsError[] = [];
    for (const name of names) {
      try {
        domains.push(await session.domain(name));
      } catch (error) {
        if (!(error instanceof SettingsError)) throw error;
        refused.push(error);
      }
    }
    const runs = await pLimit(workspace.settings.concurrency).map(domains, (domain) =>
      runDomain(workspace, domain, { ...options, by: session.decider.by }),
    );
    if (refused.length === 0) return runsResult(runs);
    const error = new SettingsError(refused.flatMap(({ problems }) => problems));
    return {
      ...runsResult(runs),
      json: { runs, error: { ...error.toJSON(), problems: error.problems } },
      complaint: error.message,
      code: 2,
    };
  },
});

export const runCommands = [run];
