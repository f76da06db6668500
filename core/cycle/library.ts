import { Collected, fitting } from '../roles/evidence.ts';
import { oneLine } from '../roles/prompt.ts';
import { getJson, putJson } from '../store/json-artifacts.ts';
import type { Job } from '../workspace/desk.ts';
import { evidenceBytes } from './offer.ts';

const MOST_HEADINGS = 8;
const HEADING_LENGTH = 80;
const OPENING_LENGTH = 240;

/** The index of a library's unused items, or of as many as fit, beginning after the one that ended the last turn. */
export async function nextTurn(job: Job, unused: Collected[], lastKey: string | undefined): Promise<Collected[]> {
  const ordered = unused.toSorted((a, b) => compareKeys(a.key, b.key));
  const from = Math.max(0, lastKey === undefined ? 0 : ordered.findIndex(({ key }) => compareKeys(key, lastKey) > 0));
  const outlines = ordered.map((item) => ({ ...outline(item), item }));
  const bytes = evidenceBytes(job.domain);
  const all = fitting(outlines, bytes);
  const turn =
    all.length === outlines.length ? all : fitting([...outlines.slice(from), ...outlines.slice(0, from)], bytes);
  const entries: Collected[] = [];
  for (const { item } of turn) entries.push(await indexed(job, item));
  return entries;
}

/** An item as the Observer and the Strategist get it: a library's by its index entry, and any other as it is. */
export async function indexed({ artifacts }: Job, item: Collected): Promise<Collected> {
  return item.kind === 'library' ? { ...outline(item), full: await putJson(artifacts, item) } : item;
}

/** An item as the Marketer and the gate get it. */
export function inFull({ artifacts }: Job, item: Collected): Promise<Collected> | Collected {
  return item.full ? getJson(artifacts, item.full, Collected) : Collected.parse(item);
}

function compareKeys(a: string, b: string): number {
  return a.localeCompare(b, 'en', { numeric: true });
}

/** Made by code, from the item's own words: its opening lines and its headings. */
function outline(item: Collected): Collected {
  const prose = item.text.replace(/^---\n[\s\S]*?\n---\n/, '').replaceAll(/^```[\s\S]*?^```/gm, '');
  const headings = Array.from(prose.matchAll(/^#{1,4} +(.+)/gm), ([, heading = '']) => cut(heading, HEADING_LENGTH));
  const opening = cut(prose.slice(0, 4 * OPENING_LENGTH).replaceAll(/^#.*/gm, ''), OPENING_LENGTH);
  const inner = headings.filter((heading) => heading !== item.title).slice(0, MOST_HEADINGS);
  return { ...item, kind: 'index', text: inner.length > 0 ? `${opening}\nHeadings: ${inner.join(' | ')}` : opening };
}

function cut(text: string, length: number): string {
  const characters = [...oneLine(text)];
  return characters.slice(0, length).join('') + (characters.length > length ? '…' : '');
}
