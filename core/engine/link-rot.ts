import { type ArchivedPost, archiveOf, textOf } from '../archive/archive.ts';
import { gatedText, isPublic } from '../content/draft.ts';
import { withoutFrontMatter } from '../content/front-matter.ts';
import { withoutHidden } from '../content/hidden.ts';
import { holdsCredential, isReadersMachine } from '../content/links.ts';
import { linksIn } from '../gate/links.ts';
import { probeLinks } from '../gate/probe.ts';
import { openDraft } from '../gate/stored.ts';
import { WEEK } from '../io/clock.ts';
import type { DomainState } from '../model/domain.ts';
import { publishedCopies, type Version } from '../model/drafts.ts';
import { type DeadLink, isStillOut } from '../model/links.ts';
import type { Artifacts } from '../store/store.ts';
import { type Domain, domainJournal } from '../workspace/domain.ts';
import type { Workspace } from '../workspace/workspace.ts';

/** The caps on one check, for our posts and again for the rest of the archive. The next starts where this one stopped. */
const MOST_LINKS = 300;
const MOST_POSTS = 500;

type Link = { url: string; isOperators: boolean };

/** A published post, whose links are read only if this check gets to it. */
interface Published extends Pick<DeadLink, 'post' | 'hash' | 'title'> {
  links(): Promise<Link[]>;
}

/** Fetches the links of published posts and journals the dead ones, unless that was done less than a week ago. */
export async function checkPublishedLinks(workspace: Workspace, domain: Domain): Promise<void> {
  const { clock, signal } = workspace;
  const journal = domainJournal(workspace, domain.name);
  const isDue = ({ linkCheck }: DomainState) => !linkCheck || clock.now() - linkCheck.at >= WEEK;
  const state = await journal.read();
  if (!isDue(state)) return;

  const held = (await archiveOf({ workspace, domain, journal })).flatMap(heldPost);
  const ours = await inTurn(ourPosts(state, workspace.store.artifacts(domain.name)), state.linkCheck?.turn);
  const theirs = await inTurn(held, state.linkCheck?.heldTurn);
  // The operator may mend an older post without our knowing, so one with a dead link is read again in every check.
  const wasFaulty = ({ post }: Published) => state.linkCheck?.dead.some((link) => link.post === post);
  const again = await inTurn(held.filter((it) => wasFaulty(it) && !theirs.posts.includes(it.post)));
  const posts = [ours, theirs, again].flatMap((batch) => batch.posts);
  const links = [ours, theirs, again].flatMap((batch) => batch.links);
  if (posts.length === 0) return;

  const probes = await probeLinks(
    links.map(({ url }) => url),
    { isOperators: (url) => links.some((link) => link.url === url && link.isOperators), signal },
  );
  if (signal.aborted) return;
  await journal.transact((now) => {
    if (!isDue(now)) return [];
    const known = now.linkCheck?.dead ?? [];
    const dead = links.flatMap(({ isOperators: _, ...link }) => {
      const probe = probes.get(link.url);
      if (probe?.state === 'alive') return [];
      // A link that was dead stays so if today's probe could not tell.
      const why = probe?.state === 'dead' ? probe.why : known.find(({ url }) => url === link.url)?.why;
      return why ? { ...link, why } : [];
    });
    const isOut = (link: DeadLink) => (link.hash ? isStillOut(now, link) : held.some(({ post }) => post === link.post));
    const others = known.filter((link) => !posts.includes(link.post) && isOut(link));
    const turns = { turn: ours.posts.at(-1) ?? '', heldTurn: theirs.posts.at(-1) };
    return [{ type: 'links.checked', count: probes.size, dead: [...others, ...dead], ...turns }];
  });
}

/** As many posts as the caps allow, with their links, beginning after the one that ended the last check. */
async function inTurn(all: Published[], last?: string) {
  const from = all.findIndex(({ post }) => post === last) + 1;
  const posts: string[] = [];
  const links: (Link & Omit<Published, 'links'>)[] = [];
  for (const { links: read, ...published } of [...all.slice(from), ...all.slice(0, from)].slice(0, MOST_POSTS)) {
    const found = await read();
    if (links.length > 0 && links.length + found.length > MOST_LINKS) break;
    posts.push(published.post);
    links.push(...found.slice(0, MOST_LINKS).map((link) => ({ ...link, ...published })));
  }
  return { posts, links };
}

/** Each published draft by its first copy. */
function ourPosts(state: DomainState, artifacts: Artifacts): Published[] {
  return Object.values(state.drafts).flatMap((draft) => {
    const [first] = publishedCopies(state, draft);
    const { published } = draft;
    if (!first || !published) return [];
    return {
      post: first.id,
      hash: published.hash,
      links: () => linksOf(artifacts, published, first.delivery?.receipt.url),
    };
  });
}

/** Citations count, since channels make links of them. */
async function linksOf(artifacts: Artifacts, version: Version, home: string | undefined): Promise<Link[]> {
  const { content, evidence, report } = await openDraft(artifacts, version);
  const { text, bodyStart } = gatedText(content);
  return addressesOf([...linksIn(text, bodyStart), ...Object.values(content.citations)], home).map((url) => ({
    url,
    isOperators:
      report.vouched ||
      isOnSite(url, home) ||
      evidence.some((item) => item.own && (item.url === url || item.text.includes(url))),
  }));
}

/** A post that a channel already held, if it has an address and a file to read. */
function heldPost(post: ArchivedPost): Published[] {
  const [home] = post.urls;
  const links = async () => {
    const written = linksIn(withoutHidden(withoutFrontMatter(await textOf(post))));
    // The site fills a template in as it is built, and a link with a credential is not to be journaled.
    const plain = written.filter(({ url = '' }) => !/\{[{%]/.test(url) && !holdsCredential(url));
    return addressesOf(plain, home).map((url) => ({ url, isOperators: !post.generated || isOnSite(url, home) }));
  };
  return home && post.file ? [{ post: home, hash: '', title: post.title, links }] : [];
}

/** A link that begins with `/` leads from `home`, the post's own address. */
function addressesOf(links: { url?: string; image?: boolean }[], home: string | undefined): string[] {
  const addresses = links
    .map(({ url = '', image }) => ({
      image,
      url: url.startsWith('/') && URL.canParse(url, home) ? new URL(url, home).href : url,
    }))
    .filter((link) => isPublic(link.url) && !isReadersMachine(link));
  return [...new Set(addresses.map(({ url }) => url))];
}

function isOnSite(url: string, home: string | undefined): boolean {
  return isPublic(home) && URL.canParse(home) && url.startsWith(`${new URL(home).origin}/`);
}
