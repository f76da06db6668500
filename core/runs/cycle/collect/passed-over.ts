import { bytesOf, type Collected, type Evidence, textIdentity } from '../../../content/evidence.ts';
import type { Gated } from '../../../gate/gate.ts';
import type { EvidenceState } from '../../../model/evidence.ts';
import { append } from '../../../recovery/step.ts';
import type { Brief } from '../../../roles/strategist.ts';
import type { Job } from '../../../workspace/lease.ts';
import { noteAsEvidence } from './offer.ts';

/** The operator's own items that no brief names. Unlike the news of others, they are offered again. */
export function unusedOf(offered: Evidence[], briefs: Brief[]) {
  const named = new Set(briefs.flatMap(({ evidence }) => evidence));
  const used = new Set(offered.filter(({ id }) => named.has(id)).map(textIdentity));
  return offered
    .filter((item) => item.kind === 'item' && item.own && !item.post && !used.has(textIdentity(item)))
    .map((item) => ({ identity: item.identity, text: textIdentity(item) }));
}

export function isPassedOver({ passedOver }: EvidenceState, item: Collected): boolean {
  return item.own && item.kind === 'item' && textIdentity(item) in passedOver;
}

export function passedOverNotes({ passedOver }: EvidenceState): Collected[] {
  return Object.values(passedOver).flatMap(({ note }) => (note ? noteAsEvidence(note) : []));
}

/** Those of `items` that fit in `bytes`, the least often offered first. */
export function offeredAgain({ passedOver }: EvidenceState, items: Collected[], bytes: number): Collected[] {
  const counted = items.map((item) => ({ item, times: passedOver[textIdentity(item)]?.times ?? 0 }));
  const fit: Collected[] = [];
  let left = bytes;
  for (const { item } of counted.sort((a, b) => a.times - b.times)) {
    if (bytesOf(item) > left) continue;
    left -= bytesOf(item);
    fit.push(item);
  }
  return fit;
}

/** The Marketer may cite more than its brief names. Offering that again could lead to a second post on it. */
export async function recordUse(job: Job, { content, evidence }: Gated): Promise<void> {
  const cited = evidence.filter(({ id }) => id in content.citations);
  await append(job, (state) => {
    const seen = cited.filter((item) => isPassedOver(state, item)).map(textIdentity);
    return seen.length > 0 ? [{ type: 'evidence.used', run: job.id, seen }] : [];
  });
}
