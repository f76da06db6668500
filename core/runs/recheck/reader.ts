import type { Collected, Fetched, Item } from '../../content/evidence.ts';
import { stemsIn } from '../../gate/text/words.ts';
import { classify } from '../../io/failure.ts';
import { redact } from '../../io/secrets.ts';
import { hasLostStore } from '../../recovery/halt.ts';
import { splitItem } from '../../sources/documents/split.ts';
import { readPage } from '../../sources/read-page.ts';
import { openSource, type SourceSettings } from '../../sources/registry.ts';
import { addressLabel } from '../../sources/web/address.ts';
import type { Domain } from '../../workspace/domain.ts';
import { evidenceSources, sourceContext } from '../../workspace/wiring.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { readFetched } from '../cycle/collect/fetched.ts';
import { asEvidence } from '../cycle/collect/read-source.ts';
import { shareIn, Wording, wordsIn } from './wording.ts';

/** A file, a page or a feed's entry as it is now. */
export interface Reading {
  parts: Collected[];
  /** Its text as 0.1.0 would have read it, where that differs. */
  formerly?: string;
  /** The source's other files, to which a passage may have moved. */
  neighbours?(): Wording;
}

type Named = { name: string; settings: SourceSettings };

/** Reads again what items of evidence came from, under the rules of the first reading. Each place is read once. */
export class Reader {
  /** The files and pages that were asked for, each with why it could not be read, if so. */
  readonly places = new Map<string, string | undefined>();
  readonly #workspace: Workspace;
  readonly #domain: Domain;
  readonly #readPage: typeof readPage;
  readonly #sources = new Map<string, Promise<Item[]>>();
  readonly #pages = new Map<string, Promise<Collected[]>>();
  readonly #folders = new Map<string, Wording>();

  constructor(workspace: Workspace, domain: Domain, read = readPage) {
    this.#workspace = workspace;
    this.#domain = domain;
    this.#readPage = read;
  }

  /** Nothing if the item is of a kind that cannot change, such as a note or a commit, or cannot be read now. */
  async read(item: Collected): Promise<Reading | undefined> {
    const reading = this.#begin(item);
    if (!reading) return undefined;
    const place = placeOf(item);
    this.places.set(place, this.places.get(place));
    try {
      return await reading;
    } catch (error) {
      this.#workspace.signal.throwIfAborted();
      if (hasLostStore(error)) throw error;
      this.places.set(place, redact(classify(error).message));
      return undefined;
    }
  }

  #begin(item: Collected): Promise<Reading> | undefined {
    const { url, path, source } = item;
    // 0.1.0 kept only the address of a page that a draft cited.
    const fetched = item.fetched ?? (source === 'web' && url ? { url, by: 'marketer' as const } : undefined);
    if (fetched) return this.#fetched(item, fetched);
    const sources = evidenceSources(this.#domain);
    const named = sources.find(({ name }) => name === source);
    if (named?.settings.type === 'feed') return this.#entry(item, { ...named, settings: named.settings });
    // A source's name changes with its settings, and its files and its page stay the same.
    const candidates = named ? [named] : sources;
    const page = candidates.find(({ settings }) => settings.type === 'page' && (named || settings.url === url));
    if (page) return this.#items(page).then((items) => requireSamePage(item, this.#reading(page, items)));
    const folders = candidates.filter(({ settings }) => settings.type === 'files');
    return path && folders.length > 0 ? this.#file(path, folders) : undefined;
  }

  async #fetched(item: Collected, fetched: Fetched): Promise<Reading> {
    const read = () => readFetched(this.#workspace, this.#domain, fetched);
    return requireSamePage(item, { parts: await once(this.#pages, `${fetched.by} ${fetched.url}`, read) });
  }

  async #file(path: string, folders: Named[]): Promise<Reading> {
    for (const folder of folders) {
      const all = await this.#items(folder);
      const items = all.filter((item) => item.path === path);
      const read = () => new Wording(all.map(({ text }) => text).join('\n\n'));
      if (items.length > 0)
        return { ...this.#reading(folder, items), neighbours: () => once(this.#folders, folder.name, read) };
    }
    throw new Error('It is gone, empty, private or unreadable.');
  }

  /** Under `full_text` the evidence was the entry's page, unless that could not be read. The page outlasts the entry. */
  async #entry(item: Collected, feed: Named & { settings: { type: 'feed' } }): Promise<Reading> {
    const { key, url, title, date, text } = item;
    const listing = this.#items({ ...feed, settings: { ...feed.settings, full_text: false } });
    const hasPage = feed.settings.full_text && url !== undefined;
    const entries = await (hasPage ? listing.catch(() => []) : listing);
    const matches = (it: Item) => [it, ...(it.formerly ?? [])].some((reading) => reading.key === key);
    // A long entry is in parts, whose keys begin with its own.
    const isPart = (it: Item) =>
      url !== undefined && it.url === url && it.key.split(/[#@]/)[0] === key.split(/[#@]/)[0];
    const own = entries.filter(matches);
    const entry = this.#reading(feed, [...new Set([...own, ...entries.filter(isPart)])]);
    if (entry.parts.length > 0 && (!hasPage || isCopy(text, entry, 0.8))) return entry;
    if (!hasPage) throw new Error('It has left its feed.');

    const parts = await once(this.#pages, `${feed.name} ${url}`, async () => {
      const page = await this.#readPage(url, { untrusted: true, signal: this.#workspace.signal });
      return this.#reading(feed, splitItem({ key, url, title, date, text: page.text })).parts;
    });
    if (!isCopy(text, { parts }, 0.4)) throw new Error('Its page is not the text that the post was written from.');
    return { parts };
  }

  #items({ name, settings }: Named): Promise<Item[]> {
    return once(this.#sources, name, async () => (await this.#open(settings).read()).items);
  }

  #reading({ name, settings }: Named, items: Item[]): Reading {
    const source = this.#open(settings);
    const former = new Set(items.flatMap(({ formerly = [] }) => formerly.map(({ text }) => text)));
    return { parts: items.map((item) => asEvidence(item, name, settings, source)), formerly: [...former].join('\n\n') };
  }

  #open(settings: SourceSettings) {
    return openSource(settings, sourceContext(this.#workspace, this.#domain));
  }
}

/** What the operator knows an item's file or page by. */
export function placeOf({ path, url, source }: Collected): string {
  return path ?? (url && URL.canParse(url) ? addressLabel(url) : source);
}

/** A log-in form or an error page may come with the status 200. It has another title, and hardly a word in common. */
function requireSamePage(item: Collected, reading: Reading): Reading {
  const stems = (text: string) => [...stemsIn(text.toLowerCase())];
  const isTitled =
    item.title && reading.parts.some(({ title }) => title?.split(' › ')[0] === item.title?.split(' › ')[0]);
  const before = stems(item.text);
  if (isTitled || before.length === 0 || shareIn(before, stems(textOf(reading))) >= 0.25) return reading;
  throw new Error('It shows another page now, such as an error or a log-in form.');
}

/** Whether a reading has this share of the text's pairs of words, which a summary in other words does not. */
function isCopy(text: string, reading: Reading, share: number): boolean {
  const pairs = (of: string) => wordsIn(of).map((word, index, all) => `${all[index - 1]} ${word}`);
  const [before, now] = [pairs(text), pairs(textOf(reading))];
  return now.length >= before.length * share && shareIn(before, now) >= share;
}

function textOf({ parts }: Reading): string {
  return parts.map(({ text }) => text).join('\n\n');
}

function once<T>(made: Map<string, T>, key: string, make: () => T): T {
  const value = made.get(key) ?? make();
  made.set(key, value);
  return value;
}
