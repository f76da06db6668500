import * as z from 'zod';
import { sha256 } from '../io/hash.ts';
import { redact, redactKeys, redactRemembered } from '../io/secrets.ts';
import { oneLine } from '../io/words.ts';
import { Origin } from '../model/drafts.ts';
import { PasswordTrace } from '../model/evidence.ts';
import { holdsCredential, withoutTracking } from './links.ts';
import { withoutPasswords } from './passwords.ts';

const Reading = z.object({ key: z.string().optional(), title: z.string().optional(), text: z.string() });
type Reading = z.infer<typeof Reading>;

/** How a page that belongs to no source was fetched. Whoever chose its address decides where it may lead. */
export const Fetched = z.object({ url: z.string(), by: z.enum(['operator', 'researcher', 'marketer']) });
export type Fetched = z.infer<typeof Fetched>;

/** A feed entry, a small file, a section of a large one, a commit. */
export const Item = z.object({
  /** Tells it from the source's other items, and stays the same when its text changes. */
  key: z.string(),
  title: z.string().optional(),
  url: z.string().optional(),
  /** When it was published, as an ISO time. */
  date: z.string().optional(),
  /** The file that it came from, relative to the workspace. The images that it refers to start there. */
  path: z.string().optional(),
  /** Set if it is another domain's post. A role wrote it, so it can be adapted but is never evidence. */
  post: Origin.optional(),
  /** Whether the operator wrote it, where its source knows that of each item. */
  own: z.boolean().optional(),
  /** Set if it is a page, or part of one, that no source gave. `readFetched` reads that page again. */
  fetched: Fetched.optional(),
  text: z.string(),
  /**
   * What 0.1.0 made of the same input, where that differs. If all of it has been seen then so has the item, which is
   * not news for being read better. It is never stored or shown.
   */
  formerly: z.array(Reading).optional(),
});
export type Item = z.infer<typeof Item>;

/** The value of `Item.formerly` for an input that has these two readings. */
export function formerly(now: Reading, before: Reading): Reading[] | undefined {
  return now.key === before.key && now.title === before.title && now.text === before.text ? undefined : [before];
}

/** An item that code collected or the operator wrote, before a run has labelled it. No role's output is ever one. */
export const Collected = Item.omit({ formerly: true }).extend({
  /** Its source, key and content, hashed. */
  identity: z.string(),
  source: z.string(),
  /**
   * - `item`: news from a source, a note, or a page that a draft cited.
   * - `library`: an item of a library, in full; `index`: what stands for one until it is chosen.
   * - `facts` and `metric` go with every prompt, and never count as new.
   */
  kind: z.enum(['item', 'library', 'index', 'facts', 'metric']),
  /** The operator wrote it. */
  own: z.boolean(),
  /** Those that were removed from its text. */
  passwords: z.array(PasswordTrace).optional(),
  /** The addresses and telephone numbers in the items that were offered beside it, and that its brief left out. */
  privateBeside: z.array(z.string()).optional(),
  /** For an index entry, the artifact that holds the item. */
  full: z.string().optional(),
});
export type Collected = z.infer<typeof Collected>;

/** `id` is its label within one run: `E1`, `E2`... */
export const Evidence = Collected.extend({ id: z.string() });
export type Evidence = z.infer<typeof Evidence>;

/** All text becomes evidence here, and so this is where its secrets are removed. */
export function collected(
  { formerly: _, ...item }: Item,
  origin: Pick<Collected, 'source' | 'kind' | 'own'>,
): Collected {
  return {
    ...(isForPublication(origin) ? withoutSecrets(item, redactKeys) : withoutPrivate(item)),
    ...origin,
    identity: identityOf(item, origin.source),
  };
}

export function identityOf({ key, title, text, post }: Item, source: string): string {
  // A post stays the same item when it is updated: its adaptations follow it, and are not made again.
  const content = post ? [] : [title, redactRemembered(text)];
  return sha256(JSON.stringify([source, key, ...content])).slice(0, 16);
}

/**
 * An item's identity by its words alone, which stays the same when its file, its key or its source is renamed. A
 * file's title is left out, because it may be the file's name.
 */
export function textIdentity({ post, path, title = '', text }: Item): string {
  const words = post
    ? post.item
    : oneLine(
        withoutTracking(`${path ? '' : title} ${text}`)
          .normalize('NFKC')
          .toLowerCase(),
      );
  return sha256(words).slice(0, 16);
}

function withoutPrivate(item: Item): Item & Pick<Collected, 'passwords'> {
  const cleared = withoutSecrets(item, redact);
  const { title, text } = cleared;
  return { ...cleared, ...(title && { title: withoutPasswords(title).text }), ...withoutPasswords(text) };
}

/** An address with a credential is given up whole, since without it the link would lead nowhere. */
function withoutSecrets(item: Item, cleared: typeof redact): Item {
  const { key, title, url, text } = item;
  return {
    ...item,
    key: redact(key) === key ? key : sha256(key).slice(0, 16),
    ...(title && { title: cleared(title) }),
    ...(url && holdsCredential(url) && { url: undefined }),
    text: cleared(text),
  };
}

/** Labels `items`. One that is `known` keeps its label, and the others are numbered on from there. */
export function labelled(items: Collected[], known: Evidence[] = []): Evidence[] {
  let last = Math.max(0, ...known.map(({ id }) => Number(id.slice(1))));
  return items.map((item) => ({ ...item, id: known.find((it) => it.identity === item.identity)?.id ?? `E${++last}` }));
}

/** The source of an article that the operator submitted, as evidence for its other editions. */
export const OWN_ARTICLE = "the operator's article";

/** The operator meant it for readers: their Facts, a waiver or their article. A note may hold anything. */
export function isForPublication({ kind, source }: Pick<Collected, 'kind' | 'source'>): boolean {
  return kind === 'facts' || source === OWN_ARTICLE;
}

export function isStanding({ kind }: Collected): boolean {
  return kind === 'facts' || kind === 'metric';
}

/** About what an item adds to a request, with its tags and its escapes. */
export function bytesOf({ text, title, url, source }: Collected): number {
  return Buffer.byteLength(JSON.stringify([text, title, url, source])) + 100;
}

export function totalBytes(items: Collected[]): number {
  return items.reduce((sum, item) => sum + bytesOf(item), 0);
}

/** The whole items that fit in `bytes`, in order. The first always does, so that nothing is too large ever to be read. */
export function fitting<T extends Collected>(items: T[], bytes: number): T[] {
  let left = bytes;
  return items.filter((item, index) => {
    const size = bytesOf(item);
    if (size > left && index > 0) return false;
    left -= size;
    return true;
  });
}

export function withoutDuplicates<T extends Collected>(items: T[]): T[] {
  const identities = new Set<string>();
  return items.filter(({ identity }) => !identities.has(identity) && identities.add(identity));
}

/** For a reply's defects: the labels that it gives and the prompt did not. */
export function unknownLabels(labels: string[], evidence: Evidence[]): string[] {
  const known = evidence.map(({ id }) => id);
  const unknown = new Set(labels.filter((label) => !known.includes(label)));
  return Array.from(
    unknown,
    (label) => `There is no evidence "${label}". The labels are: ${known.join(', ') || 'none'}.`,
  );
}
