import { type Evidence, textIdentity } from '../../../content/evidence.ts';
import type { BacklogItem } from '../../../model/backlog.ts';
import { append } from '../../../recovery/step.ts';
import type { Brief } from '../../../roles/strategist.ts';
import type { Job } from '../../../workspace/lease.ts';
import { inFull, quotedIdentity } from '../collect/library.ts';
import { unusedOf } from '../collect/passed-over.ts';
import type { Collection } from '../collect.ts';
import { briefOf } from './brief-evidence.ts';
import type { Sorted } from './briefs.ts';

interface Plan {
  /** As the Strategist proposed them. */
  briefs: Brief[];
  /** The evidence and the backlog items that it was shown. */
  offered: Evidence[];
  backlog: BacklogItem[];
  sorted: Sorted;
}

/** Journals what a run filed, chose and has seen, unless that was done before the run was resumed. */
export async function recordPlan(
  job: Job,
  collection: Collection,
  { briefs, offered, backlog, sorted }: Plan,
): Promise<void> {
  const chosen = sorted.chosen.map(({ item }) => item);
  const cited = new Set([...sorted.filed, ...chosen].flatMap(({ cites }) => cites));
  const used = job.run.offline ? new Set<string>() : cited;
  const quoted = job.run.offline ? offered.filter(({ kind, identity }) => kind === 'index' && cited.has(identity)) : [];
  const seen = offered.filter(({ kind, identity }) => kind === 'item' || (kind === 'index' && used.has(identity)));
  const texts = await Promise.all(seen.map(async (item) => textIdentity(await inFull(job, item))));
  await append(job, ({ runs }) =>
    runs[job.id]?.items
      ? []
      : [
          {
            type: 'run.planned',
            run: job.id,
            seen: [
              ...[...seen, ...collection.rules].map(({ identity }) => identity),
              ...texts,
              ...quoted.map(quotedIdentity),
            ],
            unused: unusedOf(offered, [...briefs, ...backlog.map((item) => briefOf(item, offered))]),
            libraries: libraryTurns(offered, backlog, used),
            filed: sorted.filed,
            chosen: chosen.map(({ id }) => id),
            sharpened: chosen.filter(({ id }) => backlog.some((item) => item.id === id)),
            declined: sorted.chosen.length === 0 ? backlog.map(({ id }) => id) : [],
            repeats: sorted.repeats,
          },
        ],
  );
}

function libraryTurns(offered: Evidence[], backlog: BacklogItem[], used: Set<string>) {
  const brought = backlog.flatMap(({ cites }) => cites);
  const entries = offered.filter(({ kind, identity }) => kind === 'index' && !brought.includes(identity));
  const lasts = new Map(entries.map(({ source, key }) => [source, key]));
  return Array.from(lasts, ([name, turn]) => ({
    name,
    turn,
    used: entries.filter(({ source, identity }) => source === name && used.has(identity)).length,
  }));
}
