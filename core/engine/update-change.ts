import { createPatch } from 'diff';
import { CITATIONS } from '../content/citations.ts';
import { type DraftContent, gatedText } from '../content/draft.ts';
import { Collected } from '../content/evidence.ts';
import { waiverAsEvidence } from '../gate/report.ts';
import { openDraft } from '../gate/stored.ts';
import { type Draft, publishedCopies, type Version } from '../model/drafts.ts';
import type { Amendment } from '../runs/amend/amendment.ts';
import { borrow } from '../runs/cycle/pictures/picture.ts';
import { groundsOf } from '../runs/cycle/write/grounds.ts';
import type { Artifacts } from '../store/store.ts';
import type { LeasedDomain } from '../workspace/lease.ts';

export const ONLY_IMAGES = 'Only its images changed.';

/** The request that carries an update to another edition or an adaptation. None if readers see no change. */
export async function describeUpdate(
  { artifacts, journal }: LeasedDomain,
  draft: Draft,
  since: Version,
  theirs: Artifacts,
): Promise<Extract<Amendment, { kind: 'follow' }> | undefined> {
  const [before, after] = await Promise.all([openDraft(artifacts, since), openDraft(artifacts, draft.version)]);
  const { assets, citations } = after.content;
  const [was, is] = [readable(before.content), readable(after.content)];
  if (was === is && assets.every(({ hash }) => since.assets.includes(hash))) return undefined;

  const known = groundsOf(before).map(({ identity }) => identity);
  const grounds = groundsOf(after).filter(({ id, identity }) => id in citations || !known.includes(identity));
  // An item that has another text under the same label was read again by a recheck.
  const renewals = before.evidence.flatMap(({ id, identity }) => {
    const copy = after.evidence.find((item) => item.id === id && item.identity !== identity);
    return copy ? { replaces: identity, items: [Collected.parse(copy)] } : [];
  });
  const copies = publishedCopies(await journal.read(), draft);
  const addresses = copies.map(({ delivery }) => delivery?.receipt.assets).find(Boolean);
  return {
    kind: 'follow',
    change: was === is ? ONLY_IMAGES : createPatch('post', was, is, '', '', { context: 2 }).replace(/^[^@]*/, ''),
    evidence: [...grounds.map((item) => Collected.parse(item)), ...after.report.waivers.map(waiverAsEvidence)],
    renewals: renewals.length > 0 ? renewals : undefined,
    pictures: await borrow(assets, addresses, { from: artifacts, to: theirs }),
  };
}

/** Without citations, since the other draft's evidence may have other labels. */
function readable(content: DraftContent): string {
  const { text } = gatedText(content);
  return `${content.verbatim ? text : text.replaceAll(CITATIONS, '')}\n`;
}
