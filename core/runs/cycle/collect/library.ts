import { bytesOf, Collected, totalBytes } from '../../../content/evidence.ts';
import { sha256 } from '../../../io/hash.ts';
import { clipped } from '../../../io/words.ts';
import { headings } from '../../../sources/documents/headings.ts';
import { getJson, putJson } from '../../../store/json-artifacts.ts';
import type { Job } from '../../../workspace/lease.ts';
import { evidenceBytes } from './offer.ts';

const MOST_HEADINGS = 8;
const HEADING_LENGTH = 80;
const OPENING_LENGTH = 240;

/** Made when first needed, since most runs have no library. */
let collator: Intl.Collator | undefined;

/**
 * Index entries for as many of a library's unused items as fit, beginning after `lastKey`, where the last run stopped.
 * They are consecutive, so even if a prompt drops the last ones, later runs come round to every item.
 */
export async function nextIndexEntries(
  job: Job,
  unused: Collected[],
  lastKey: string | undefined,
): Promise<Collected[]> {
  const ordered = unused.toSorted((a, b) => compareKeys(a.key, b.key));
  const from = Math.max(0, lastKey === undefined ? 0 : ordered.findIndex(({ key }) => compareKeys(key, lastKey) > 0));
  const entries: Collected[] = [];
  let left = evidenceBytes(job.domain);
  for (const item of [...ordered.slice(from), ...ordered.slice(0, from)]) {
    left -= bytesOf(outline(item));
    if (left < 0 && entries.length > 0) break;
    entries.push(await indexed(job, item));
  }
  return entries;
}

/** The parts of a standing page: in full if they take a quarter of the room at most, and otherwise by index. */
export async function asReferences(job: Job, parts: Collected[], lastKey: string | undefined): Promise<Collected[]> {
  const isSmall = totalBytes(parts) <= evidenceBytes(job.domain) / 4;
  const shelved = parts.map((part): Collected => ({ ...part, kind: isSmall ? 'item' : 'library' }));
  return isSmall ? shelved : nextIndexEntries(job, shelved, lastKey);
}

/** An item as the Observer and the Strategist get it. A library's item is replaced by its index entry. */
export async function indexed({ artifacts }: Job, item: Collected): Promise<Collected> {
  return item.kind === 'library' ? { ...outline(item), full: await putJson(artifacts, item) } : item;
}

/** An item as the Marketer and the gate get it. */
export function inFull({ artifacts }: Job, item: Collected): Promise<Collected> | Collected {
  return item.full ? getJson(artifacts, item.full, Collected) : Collected.parse(item);
}

/** Marked as seen in place of a library's item that the offline agent has quoted, so that a model is still offered it. */
export function quotedIdentity({ identity }: Collected): string {
  return sha256(`quoted ${identity}`).slice(0, 16);
}

/** `2.md` comes before `10.md`, and no two keys are equal, not even `01.md` and `1.md`. */
function compareKeys(a: string, b: string): number {
  collator ??= new Intl.Collator('en', { numeric: true });
  return collator.compare(a, b) || Number(a > b) - Number(a < b);
}

/** An item's index entry: its opening lines and its headings, in its own words. */
function outline(item: Collected): Collected {
  const all = [...headings(item.text)];
  const prose = all
    .reduceRight((text, { start, end }) => text.slice(0, start) + text.slice(end), item.text)
    .replaceAll(/^(```|~~~)[\s\S]*?^\1|!\[[^\]\n]*\]\([^)\n]*\)/gm, '');
  const opening = clipped(prose.trimStart().slice(0, 4 * OPENING_LENGTH), OPENING_LENGTH);
  const inner = all
    .filter(({ title }) => !item.title?.endsWith(title))
    .slice(0, MOST_HEADINGS)
    .map(({ title }) => clipped(title, HEADING_LENGTH));
  return { ...item, kind: 'index', text: inner.length > 0 ? `${opening}\nHeadings: ${inner.join(' | ')}` : opening };
}
