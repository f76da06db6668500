import { localDay } from '../../io/calendar.ts';
import { derivedId } from '../../io/hash.ts';
import { clipped, oneLine } from '../../io/words.ts';
import { openItems } from '../../model/backlog.ts';
import type { DomainEntry, DomainState } from '../../model/domain.ts';
import { channelsOfDraft, type Draft, isHeldBy, leads, liveDrafts } from '../../model/drafts.ts';
import type { Ending } from '../../model/runs.ts';
import { append } from '../../recovery/step.ts';
import type { Job } from '../../workspace/lease.ts';
import { approvalFor, type Edition } from '../../workspace/wiring.ts';
import type { Collection } from './collect.ts';
import type { Decided } from './plan.ts';
import { basisOf } from './unchanged.ts';
import type { Drafted } from './write/editions.ts';

/** One edition of one item, through the gate or held by it. */
export type Written = Drafted & Pick<Draft, 'item' | 'adapts' | 'submitted'>;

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

/**
 * Makes a post for each draft and channel. Ids are derived, so filing again after a crash or a retry doubles nothing.
 * `written` has the canonical edition first. `run` is the one that wrote that edition.
 */
export async function fileDrafts(job: Job, written: Written[], run = job.id): Promise<void> {
  const editions = written.map(({ edition }) => edition);
  await append(job, (state) =>
    job.isWanted(state) ? written.flatMap((draft) => filing(job, run, state, draft, editions)) : [],
  );
}

function filing(job: Job, run: string, state: DomainState, written: Written, editions: Edition[]): DomainEntry[] {
  const { item, edition, gated, adapts, submitted, owed } = written;
  const { version } = gated;
  const { format, language } = edition;
  const draft = derivedId('d', run, item, format, language);
  const filed = state.drafts[draft];
  const channels = filed ? channelsOfDraft(state, filed) : edition.channels.map(({ name }) => name);
  const approval = approvalFor(job.domain, channels);
  if (filed) {
    const isNews = isHeldBy(filed, job.id) && filed.version.report !== version.report;
    return isNews ? [{ type: 'draft.gated', draft, version, approval, run: job.id }] : [];
  }
  if (isTakenUp(state, item, run)) return [];
  const postId = (channel: string) => derivedId('p', run, item, channel);
  const [lead, first] = [editions.find((it) => leads(it, edition)), editions[0]].map((it) => it?.channels[0]?.name);
  const posts = channels.map((channel) => {
    const after = channel === first ? undefined : [lead, first].find((name) => name && name !== channel);
    return { id: postId(channel), channel, after: after && postId(after) };
  });
  const by = run === job.id ? undefined : job.id;
  const about = { run, by, item, format, language, adapts, submitted, owed };
  return [{ type: 'draft.filed', draft, ...about, version, approval, posts }];
}

/** Whether another run has written this item since, as it may once this one has failed. */
export function isTakenUp(state: DomainState, item: string, run: string): boolean {
  const others = Object.values(state.drafts).filter((draft) => draft.item === item && draft.run !== run);
  return others.some(
    (draft) => liveDrafts(state).includes(draft) || draft.posts.some((id) => state.posts[id]?.delivery),
  );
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
