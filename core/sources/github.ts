import * as z from 'zod';
import { baseUrl, secret } from '../config/values.ts';
import type { Item } from '../content/evidence.ts';
import { withoutHidden } from '../content/hidden.ts';
import { splitItem } from './documents/split.ts';
import { type Listing, MOST_PAGES, PAGE, readListing } from './github/listing.ts';
import { commitPage, issuePage, releasePage } from './github/pages.ts';
import { fingerprint } from './keys.ts';
import { type Source, type SourceContext, type SourceOutput, sourceSettings } from './source.ts';

const Settings = z
  .strictObject({
    type: z
      .literal('github')
      .describe('The releases or commits of a repository on GitHub, from now on, or its issues.'),
    repo: z
      .string()
      .overwrite((repo) => repo.trim().replace(/^(https:\/\/)?github\.com\/|(\.git)?\/?$/g, ''))
      .regex(/^[\w-]+\/[\w.-]+$/, 'expected owner/name')
      .describe('The repository, as owner/name.'),
    releases: z
      .boolean()
      .optional()
      .describe('Read the releases. Drafts never are. Default: true, unless issues is set.'),
    issues: z.string().trim().min(1).optional().describe('Read the open issues that have this label.'),
    commits: z.boolean().default(false).describe('Read the commits, merges aside.'),
    branch: z.string().min(1).optional().describe("Whose commits to read. Default: the repository's own default."),
    token: secret.optional().describe('For a private repository, or more than 60 requests an hour.'),
    base_url: baseUrl.default('https://api.github.com').describe('The root of the API.'),
    ...sourceSettings,
  })
  .refine(({ releases, commits, issues }) => releases !== false || commits || issues !== undefined, {
    path: ['releases'],
    error: 'expected releases or commits to be true, or a label in issues',
  });
type Settings = z.infer<typeof Settings>;

/** How far one listing has been read. */
const Place = z.object({ since: z.number(), etag: z.string().nullable(), known: z.array(z.string()) });
type Place = z.infer<typeof Place>;

/** By a fingerprint of the listing's address, so that another repository or branch starts from now too. */
const Cursor = z.record(z.string(), Place).catch({});

export const github = {
  settings: Settings,
  label: ({ repo, branch }: Settings) => (branch ? `${repo}@${branch}` : repo),
  open: (settings: Settings, context: SourceContext): Source => ({
    own: false,
    complete: listings(settings).length === 0,
    read: (resume) => readRepository(settings, resume && Cursor.parse(resume.cursor), context),
  }),
};

async function readRepository(
  settings: Settings,
  cursor: Record<string, Place> | undefined,
  context: SourceContext,
): Promise<SourceOutput> {
  const items: Item[] = [];
  const places: Record<string, Place> = {};
  const problems: string[] = [];
  for (const listing of listings(settings)) {
    const id = fingerprint(listing.url);
    const last = cursor?.[id];
    const since = last?.since ?? context.clock.now();
    const known = new Set(last?.known);
    const enough = (page: Item[]) => cursor !== undefined && page.some(({ key }) => !last || known.has(key));
    const { found, etag, more } = await readListing(listing, { etag: last?.etag, enough }, settings, context);
    // A commit may be pushed long after its date, so an unknown item that is listed above a known one is new too.
    const oldestKnown = last?.known.length === 0 ? found.length : found.findLastIndex(({ key }) => known.has(key));
    const isNew = ({ key, date = '' }: Item, index: number) =>
      !known.has(key) && (index < oldestKnown || Date.parse(date) >= since);
    items.push(...(cursor ? found.filter(isNew) : found));
    places[id] = {
      since,
      etag,
      known: [...new Set([...found.map(({ key }) => key), ...known])].slice(0, MOST_PAGES * PAGE),
    };
    if (more && cursor) problems.push(`Only the newest ${found.length} ${listing.name} were read.`);
  }
  if (settings.issues) {
    const { repo, base_url, issues: label } = settings;
    const url = `${base_url}/repos/${repo}/issues?per_page=${PAGE}&state=open&labels=${encodeURIComponent(label)}`;
    const { found, more } = await readListing(
      { name: 'issues', url, page: issuePage },
      { enough: () => false },
      settings,
      context,
    );
    items.push(...found);
    if (more) problems.push(`Only the newest ${found.length} issues were read.`);
  }
  const visible = items.map((item) => ({ ...item, text: withoutHidden(item.text) }));
  return { items: visible.flatMap(splitItem), cursor: places, problems };
}

/** Those that are read from now on. An issue is wanted for as long as it is open, however old. */
function listings({ repo, issues, releases = !issues, commits, branch, base_url }: Settings): Listing[] {
  const url = (name: string) => `${base_url}/repos/${repo}/${name}?per_page=${PAGE}`;
  const onBranch = branch ? `&sha=${encodeURIComponent(branch)}` : '';
  return [
    ...(releases ? [{ name: 'releases', url: url('releases'), page: releasePage(repo) }] : []),
    ...(commits ? [{ name: 'commits', url: url('commits') + onBranch, page: commitPage }] : []),
  ];
}
