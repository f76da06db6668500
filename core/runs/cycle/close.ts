import { localDay } from '../../io/calendar.ts';
import { clipped, oneLine } from '../../io/words.ts';
import { openItems } from '../../model/backlog.ts';
import type { Ending } from '../../model/runs.ts';
import type { Job } from '../../workspace/lease.ts';
import type { Collection } from './collect.ts';
import type { Decided } from './plan.ts';
import { basisOf } from './unchanged.ts';

const LONGEST_REASONING = 600;

export async function close(job: Job, decided: Decided): Promise<Ending> {
  const note = progressNote(job, decided);
  const setbacks = await setbacksOf(job);
  const wroteNothing = decided.assignments.every(({ item }) => setbacks.has(item));
  return wroteNothing
    ? { ending: 'skipped', reason: [...setbacks.values()].join(' '), note }
    : { ending: 'done', note };
}

export async function closeWithoutWork(job: Job): Promise<Ending> {
  const setbacks = [...(await setbacksOf(job)).values()].join(' ');
  const backlog = openItems(await job.journal.read()).length > 0 ? 'no topic is due yet' : 'the backlog is empty';
  return { ending: 'skipped', reason: setbacks || `There is no new evidence, and ${backlog}.` };
}

export async function closeWithoutBriefs(job: Job, collection: Collection, decided: Decided): Promise<Ending> {
  const reason =
    decided.repeats.length > 0
      ? `Every brief repeated a recent post or one in the archive: ${decided.repeats.map(({ topic }) => `"${topic}"`).join(', ')}.`
      : `The Strategist chose to write nothing: ${oneLine(decided.reasoning)}`;
  // After a repeat the Strategist is told of it, and may think of something else.
  const isFinal = job.domain.settings.research && !job.run.offline && decided.repeats.length === 0;
  const basis = isFinal ? await basisOf(job, collection) : undefined;
  return { ending: 'skipped', reason, note: progressNote(job, decided), basis };
}

/** Why this run left backlog items unwritten, by their ids. */
async function setbacksOf(job: Job): Promise<Map<string, string>> {
  const items = Object.values((await job.journal.read()).backlog);
  return new Map(
    items.flatMap(({ id, topic, setbacks = [] }) =>
      setbacks.filter(({ run }) => run === job.id).map(({ why }) => [id, `"${topic}" was not written: ${why}`]),
    ),
  );
}

/** For the next run's roles. It leaves out the drafts, since what has become of them is told when it is read. */
function progressNote({ run, domain }: Job, { reasoning, repeats }: Decided): string {
  return [
    `The run of ${localDay(run.startedAt, domain.timezone)}:`,
    ...repeats.map(({ topic, of }) => `Dropped "${topic}" as a repeat of "${of}".`),
    `The Strategist's reasons: ${clipped(reasoning, LONGEST_REASONING)}`,
  ].join('\n');
}
