import { derivedId } from '../../io/hash.ts';
import type { DomainEntry, DomainState } from '../../model/domain.ts';
import { channelsOfDraft, type Draft, isHeldBy, leads, liveDrafts } from '../../model/drafts.ts';
import { append } from '../../recovery/step.ts';
import type { Job } from '../../workspace/lease.ts';
import { approvalFor, type Edition } from '../../workspace/wiring.ts';
import type { Drafted } from './write/editions.ts';

/** One edition of one item, through the gate or held by it. */
export type Written = Drafted & Pick<Draft, 'item' | 'adapts' | 'submitted'>;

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
