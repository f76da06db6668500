import { readFile } from 'node:fs/promises';
import { isPublic } from '../content/draft.ts';
import { unlessMissing } from '../io/files.ts';
import { decode } from '../io/text.ts';
import type { DomainState } from '../model/domain.ts';
import { postsOf } from '../model/drafts.ts';
import type { Lease } from '../store/store.ts';
import type { LeasedDomain } from '../workspace/lease.ts';
import { channelsOf, type DomainChannel } from '../workspace/wiring.ts';
import { type Listed, postsHeldBy, stemsFor } from './listing.ts';

/** A public article of a domain: one of ours, or one that a channel already held. It is never evidence. */
export interface ArchivedPost extends Pick<Listed, 'title' | 'summary' | 'tags' | 'file' | 'stems'> {
  language: string;
  /** An ISO time. */
  publishedAt: string;
  /** The public address of each copy, the canonical one's first. */
  urls: string[];
  /** Whether a role wrote it. An article that the operator submitted is theirs, though its translations are not. */
  generated: boolean;
  /** For one that the journal has, the artifact that holds it. */
  hash?: string;
}

type Reader = Pick<LeasedDomain, 'workspace' | 'domain' | 'journal'> & { lease?: Lease };
type Held = { post: Listed; language: string; channel: string };

// The channels are listed once for each turn, and joined with the journal once for each run or post. The keys are weak,
// so nothing stays in memory between turns.
const listings = new WeakMap<Lease | Reader, { domain: Reader['domain']; held: Promise<Held[]> }>();
const archives = new WeakMap<Reader, Promise<ArchivedPost[]>>();

/** Every public article of a domain, newest first. */
export function archiveOf(reader: Reader): Promise<ArchivedPost[]> {
  const { lease: turn = reader, domain } = reader;
  const known = listings.get(turn);
  const held = known?.domain === domain ? known.held : heldByChannels(reader);
  listings.set(turn, { domain, held });
  const archive = archives.get(reader) ?? held.then((posts) => joined(reader, posts));
  archives.set(reader, archive);
  return archive;
}

export function articleChannels({ workspace, domain }: Pick<Reader, 'workspace' | 'domain'>): DomainChannel[] {
  return channelsOf(workspace, domain).filter(({ format }) => format === 'article');
}

/** The Markdown of a post that a channel already held, with any front matter. It is empty if the channel gives none. */
export async function textOf({ file }: ArchivedPost): Promise<string> {
  const bytes = file && (await readFile(file).catch(unlessMissing));
  return bytes ? decode(bytes).text : '';
}

async function heldByChannels(reader: Reader): Promise<Held[]> {
  const held = new Map<string, Held>();
  for (const channel of articleChannels(reader).filter(({ history }) => history)) {
    const { name, language } = channel;
    for (const post of await postsHeldBy(reader, channel)) {
      // Where languages share a folder, a file that names none is in the first.
      const key = channel.serves ? `${post.file}` : `${name} ${post.ref}`;
      if (!held.has(key)) held.set(key, { post, language, channel: name });
    }
  }
  return [...held.values()];
}

async function joined(reader: Reader, held: Held[]): Promise<ArchivedPost[]> {
  const state = await reader.journal.read();
  // The journal knows best of its own posts, such as that one has been taken down since it was listed.
  const sent = new Set(
    Object.values(state.posts).flatMap(({ channel, delivery }) =>
      delivery ? [`${channel} ${delivery.receipt.ref}`, delivery.receipt.url ?? ''] : [],
    ),
  );
  const copies = new Map<string | undefined, Listed>();
  const theirs: ArchivedPost[] = [];
  for (const { post, language, channel } of held) {
    const { title, summary, tags, file, stems, publishedAt, url, marked: generated = false } = post;
    if (sent.has(`${channel} ${post.ref}`) || (url && sent.has(url))) copies.set(url, post);
    // A replay's journal ends in the past, and must not meet the posts that came of it.
    else if (!generated || !reader.workspace.dryRun)
      theirs.push({ title, summary, tags, file, stems, language, publishedAt, urls: url ? [url] : [], generated });
  }
  return withoutCrossPosts([...ourArticles(state, copies), ...theirs, ...adoptedArticles(reader, state)]).sort(
    (a, b) => Number(b.publishedAt > a.publishedAt) - Number(b.publishedAt < a.publishedAt),
  );
}

/** `listed` has our posts as their channels show them, by address, which saves reading each one's summary. */
function ourArticles(state: DomainState, listed: Map<string | undefined, Listed>): ArchivedPost[] {
  return Object.values(state.drafts).flatMap((draft) => {
    const copies = postsOf(state, draft).flatMap(({ closed, delivery }) =>
      !closed && delivery?.receipt.live ? delivery : [],
    );
    if (!copies[0] || draft.format !== 'article') return [];
    const { title, hash } = draft.published ?? draft.version;
    const urls = copies.map(({ receipt }) => receipt.url).filter(isPublic);
    const copy = urls.map((url) => listed.get(url)).find((it) => it?.title === title);
    const publishedAt = new Date(copies[0].sentAt).toISOString();
    const stems = copy?.stems ?? stemsFor(title);
    const { language, submitted } = draft;
    return { title, tags: copy?.tags, stems, language, publishedAt, urls, generated: !submitted, hash };
  });
}

function adoptedArticles(reader: Reader, { adopted }: DomainState): ArchivedPost[] {
  const names = articleChannels(reader).map(({ name }) => name);
  return adopted
    .filter(({ channel }) => names.includes(channel))
    .map(({ title, language, time, url }) => ({
      title,
      stems: stemsFor(title),
      language,
      publishedAt: time,
      urls: isPublic(url) ? [url] : [],
      generated: true,
    }));
}

/** Posts on different hosts that have one title and language are copies of one article. */
function withoutCrossPosts(posts: ArchivedPost[]): ArchivedPost[] {
  const firsts = new Map<string, ArchivedPost>();
  const hostOf = (url = '') => url.split('/')[2];
  return posts.filter((post) => {
    const key = `${post.language} ${post.title}`;
    const first = firsts.get(key);
    if (!first) return firsts.set(key, post);
    const [url] = post.urls;
    if (url && !first.urls.includes(url) && hostOf(url) === hostOf(first.urls[0])) return true;
    first.urls = [...new Set([...first.urls, ...post.urls])];
    return false;
  });
}
