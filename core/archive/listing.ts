// What a channel holds, kept in its cache folder between runs. It is only a cache, and is listed again if it is lost.
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import * as z from 'zod';
import type { ExistingPost } from '../channels/channel.ts';
import { hasMark } from '../channels/hosted/mark.ts';
import { stemsOf } from '../content/stems.ts';
import { DAY, iso, WEEK } from '../io/clock.ts';
import { classify, Failure } from '../io/failure.ts';
import { writeAtomically } from '../io/files.ts';
import { sha256 } from '../io/hash.ts';
import { redact } from '../io/secrets.ts';
import { clipped } from '../io/words.ts';
import { awaitLease } from '../recovery/await-lease.ts';
import { hasLostStore } from '../recovery/halt.ts';
import { pauseOf } from '../recovery/pauses.ts';
import { workspaceJournal } from '../recovery/runtime.ts';
import { BUILD } from '../store/build.ts';
import type { LeasedDomain } from '../workspace/lease.ts';
import type { DomainChannel } from '../workspace/wiring.ts';
import { openingOf } from './prose.ts';

/** `file` holds its text. `stems` are those of its title and of its summary, each with spaces between. */
const Listed = z.object({
  ref: z.string(),
  title: z.string(),
  url: z.string().optional(),
  publishedAt: z.string(),
  summary: z.string().optional(),
  tags: z.array(z.string()).optional(),
  marked: z.boolean().optional(),
  file: z.string().optional(),
  stamp: z.string().optional(),
  stems: z.tuple([z.string(), z.string()]),
});
export type Listed = z.infer<typeof Listed>;

/** `key` stands for the settings and the code that it was made under. Thousands of posts repay compiling it. */
const Listing = z.compile(z.object({ key: z.string(), at: z.number(), posts: z.array(Listed) }));
type Listing = z.infer<typeof Listing>;

type Reader = Pick<LeasedDomain, 'workspace' | 'domain'>;

/** A site's files are looked at in every run. An account is listed once a day, or once a week if it is this large. */
const MANY_POSTS = 500;
export const LONGEST_SUMMARY = 200;
const LONGEST_TAG = 50;

/** A channel's public posts. If it cannot be read, its last listing stands in, so that an outage stops no run. */
export async function postsHeldBy(reader: Reader, channel: DomainChannel): Promise<Listed[]> {
  const { workspace, domain } = reader;
  const kept = await keptListing(channel);
  const now = workspace.clock.now();
  const isFresh = kept && Math.abs(now - kept.at) < (kept.posts.length > MANY_POSTS ? WEEK : DAY);
  const pause = (await workspaceJournal(workspace).read()).pauses[pauseOf(channel.account)];
  if ((isFresh && !channel.serves) || (pause && pause.until > now)) return kept?.posts ?? [];
  try {
    return await listAnew(reader, channel, kept);
  } catch (error) {
    if (workspace.signal.aborted || hasLostStore(error)) throw error;
    const msg = `The posts of ${channel.name} cannot be listed, so the archive may lack some: ${classify(error).message}`;
    workspace.log({ level: 'warn', msg, domain: domain.name });
    return kept?.posts ?? [];
  }
}

/** Asks the channel, and keeps its answer. */
export async function listAnew(
  { workspace, domain }: Reader,
  channel: DomainChannel,
  kept?: Listing,
): Promise<Listed[]> {
  const known = new Map(kept?.posts.map((post) => [post.ref, post]));
  // The check for dead links may be reading the same clone as a run.
  const lease = await awaitLease(workspace, `archive:${domain.name}`);
  if (!lease) throw new Failure('interrupted', 'harness-ops is stopping.');
  const list = async () => channel.history?.({ domain: domain.name, language: channel.language }, undefined, known);
  const found = await list().finally(() => lease.release());
  const posts: Listed[] = [];
  let isChanged = !channel.serves || found?.length !== kept?.posts.length;
  for (const post of found ?? []) {
    const before = known.get(post.ref);
    if (before === post) posts.push(before);
    else if (!Number.isNaN(Date.parse(post.publishedAt))) {
      const file = post.file ?? (workspace.dryRun ? before?.file : await keepText(channel, post));
      posts.push({ ...listed(post), file });
      isChanged = true;
    }
  }
  if (isChanged && !workspace.dryRun) {
    const listing: Listing = { key: keyOf(channel), at: workspace.clock.now(), posts };
    await writeAtomically(fileOf(channel), JSON.stringify(listing), { mode: 0o600 });
  }
  return posts;
}

function listed({ body = '', ...post }: ExistingPost): Listed {
  const title = redact(post.title);
  const summary = clipped(redact(post.summary || openingOf(body)), LONGEST_SUMMARY);
  return {
    ...post,
    title,
    publishedAt: iso(Date.parse(post.publishedAt)),
    summary: summary || undefined,
    tags: post.tags?.length ? post.tags.filter((tag) => tag.length <= LONGEST_TAG && redact(tag) === tag) : undefined,
    marked: post.marked || hasMark(body) || undefined,
    stems: stemsFor(title, summary),
  };
}

export function stemsFor(title: string, summary = ''): Listed['stems'] {
  return [[...stemsOf(title)].join(' '), [...stemsOf(summary)].join(' ')];
}

/** Each text has a file of its own, since a run reads only a few. */
async function keepText({ cache }: DomainChannel, { ref, body }: ExistingPost): Promise<string | undefined> {
  if (!body) return undefined;
  const file = join(cache, 'texts', `${sha256(ref).slice(0, 16)}.md`);
  await mkdir(dirname(file), { recursive: true, mode: 0o700 });
  await writeFile(file, redact(body));
  return file;
}

async function keptListing(channel: DomainChannel): Promise<Listing | undefined> {
  const kept = await readFile(fileOf(channel), 'utf8')
    .then((text) => Listing.parse(JSON.parse(text)))
    .catch(() => undefined);
  return kept?.key === keyOf(channel) ? kept : undefined;
}

function fileOf({ cache }: DomainChannel): string {
  return join(cache, 'archive.json');
}

function keyOf({ settings, language }: DomainChannel): string {
  return sha256(JSON.stringify([BUILD, settings, language]));
}
