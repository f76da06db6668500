import * as z from 'zod';
import { type Collected, collected } from '../../content/evidence.ts';
import { CheckResult } from '../../content/patch.ts';
import type { Bench } from '../../gate/patch/bench.ts';
import { openDraft } from '../../gate/stored.ts';
import { Failure } from '../../io/failure.ts';
import type { DomainEntry } from '../../model/domain.ts';
import { append, runStep } from '../../recovery/step.ts';
import { outputOf } from '../../roles/builder.ts';
import type { Job } from '../../workspace/lease.ts';

/** The branch as a run found it. */
export interface Branch {
  name: string;
  commit: string;
  isGreen: boolean;
  /** The checks' results and the recent history, for every role. */
  evidence: Collected[];
}

const Surveyed = z.object({
  name: z.string(),
  commit: z.string(),
  history: z.string(),
  results: z.array(CheckResult),
  /** The backlog items whose patches had been merged, and whether each has been taken out again. */
  merged: z.array(z.object({ item: z.string(), reverted: z.boolean() })),
});

/** What a shell exits with when it finds no such program. */
const NOT_FOUND = /^exited with status 127\b/;

/** Fetches the branch and runs its checks. If they pass, the backlog items whose patches it holds are done. */
export async function survey(job: Job, bench: Bench): Promise<Branch> {
  const { name, commit, history, results, merged } = await runStep(
    job,
    { name: 'survey', result: Surveyed },
    async () => {
      const checkout = await bench.checkout();
      const results = await bench.check(checkout.tip);
      // No patch could mend that, so no model is paid to try.
      const missing = results.find(({ ending }) => NOT_FOUND.test(ending));
      if (missing) {
        throw new Failure(
          'config',
          `\`${missing.command}\` needs a program that the sandbox lacks: ${missing.output}`,
          {
            fix: 'Install it with repository.setup, or name its folder in repository.readable.',
          },
        );
      }
      const history = await checkout.history();
      return {
        name: checkout.clone.branch,
        commit: checkout.tip,
        history,
        results,
        merged: await mergedItems(job, bench),
      };
    },
  );

  const isGreen = results.every(({ passed }) => passed);
  await append(job, ({ backlog }) =>
    merged.flatMap(({ item, reverted }): DomainEntry[] => {
      if (backlog[item]?.closed) return [];
      if (reverted) return [{ type: 'backlog.dropped', item, by: `a revert on ${name}` }];
      return isGreen ? [{ type: 'backlog.done', item }] : [];
    }),
  );
  const evidence = [
    { key: 'checks', title: `The checks ${isGreen ? 'pass' : 'fail'} on ${name}`, text: outputOf(results) },
    { key: 'history', title: `The latest commits on ${name}`, text: history },
  ].map((item) => collected(item, { source: 'repository', kind: 'metric', own: false }));
  return { name, commit, isGreen, evidence };
}

async function mergedItems({ journal, artifacts }: Job, bench: Bench) {
  const { backlog, drafts } = await journal.read();
  const items = [];
  for (const { item, published } of Object.values(drafts)) {
    if (!published || !backlog[item]?.merged || backlog[item].closed) continue;
    const { patch } = (await openDraft(artifacts, published)).content;
    // A patch that would make all of its changes again is no longer there.
    const again = patch && (await (await bench.checkout()).carry(patch));
    items.push({ item, reverted: again !== undefined && again.length === patch?.files.length });
  }
  return items;
}
