import type { Item } from '../../../content/evidence.ts';
import { type Collected, identityOf, textIdentity } from '../../../content/evidence.ts';
import type { DomainState } from '../../../model/domain.ts';
import { isSeen } from '../../../model/evidence.ts';
import { append } from '../../../recovery/step.ts';
import { isReference, type SourceSettings } from '../../../sources/registry.ts';
import type { Job } from '../../../workspace/lease.ts';
import { isPassedOver } from './passed-over.ts';

export function isUnused(item: Collected, settings: SourceSettings, state: DomainState, now: number) {
  const isReturned = item.kind === 'library' && state.returned.includes(item.identity);
  const isNew = !isSeen(state, item.identity) && !isSeen(state, textIdentity(item));
  return (isNew || isReturned) && !isTooOld(item, settings, now);
}

/** Tells whether an item is still to be offered, for the first time or again. */
export function wantedIn(state: DomainState, settings: SourceSettings, now: number) {
  return (item: Collected) =>
    isUnused(item, settings, state, now) || (isPassedOver(state, item) && !isTooOld(item, settings, now));
}

export function seenOfStanding(
  items: Collected[],
  settings: SourceSettings,
  state: DomainState,
  now: number,
): Collected[] {
  if (!isReference(settings)) return [];
  return items.filter((item) => !isUnused(item, settings, state, now) && !isTooOld(item, settings, now));
}

function isTooOld({ date }: Collected, { max_age }: SourceSettings, now: number): boolean {
  return date !== undefined && max_age !== undefined && Date.parse(date) < now - max_age;
}

/**
 * Records the text of each item that has been seen, as it reads now or as 0.1.0 read it, so that the same text is not new
 * under another name. `items` holds each of `read` as evidence, in the same order.
 */
export async function recogniseTexts(job: Job, source: string, read: Item[], items: Collected[]): Promise<void> {
  const state = await job.journal.read();
  const wasSeen = ({ key, formerly }: Item) =>
    formerly?.every((it) => isSeen(state, identityOf({ key, ...it }, source)));
  const seen = items
    .filter(
      (item, index) =>
        !isSeen(state, textIdentity(item)) && (isSeen(state, item.identity) || wasSeen(read[index] ?? item)),
    )
    .map(textIdentity);
  if (seen.length > 0) await append(job, () => [{ type: 'evidence.recognised', seen }]);
}
