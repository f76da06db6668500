import * as z from 'zod';
import type { Item } from '../../content/evidence.ts';
import { isoDate } from '../../io/dates.ts';

const Release = z.object({
  tag_name: z.string(),
  name: z.string().nullish(),
  body: z.string().nullish(),
  html_url: z.string(),
  draft: z.boolean().default(false),
  prerelease: z.boolean().default(false),
  published_at: z.string().nullish(),
});

export function releasePage(repo: string): z.ZodType<Item[]> {
  const item = ({ tag_name, name, body, html_url, prerelease, published_at }: z.infer<typeof Release>): Item => {
    const kind = prerelease ? 'Pre-release' : 'Release';
    return {
      key: `${kind.toLowerCase()}/${tag_name}`,
      title: name?.trim() || tag_name,
      url: html_url,
      date: isoDate(published_at ?? undefined),
      text: `${kind} ${tag_name} of ${repo}\n\n${body ?? ''}`.replaceAll('\r\n', '\n').trim(),
    };
  };
  // A token that may push sees drafts too.
  return z.array(Release).transform((releases) => releases.filter(({ draft }) => !draft).map(item));
}

const Issue = z.object({
  number: z.int(),
  title: z.string(),
  body: z.string().nullish(),
  html_url: z.string(),
  created_at: z.string().optional(),
  author_association: z.string().optional(),
  pull_request: z.unknown().optional(),
});

/** GitHub lists pull requests among the issues. Only what the repository's owner wrote is the operator's own. */
export const issuePage = z.array(Issue).transform((issues) =>
  issues
    .filter(({ pull_request }) => !pull_request)
    .map(({ number, title, body, html_url, created_at, author_association }) => ({
      key: `issue/${number}`,
      title,
      url: html_url,
      date: isoDate(created_at),
      own: author_association === 'OWNER',
      text: `Issue ${number}: ${title}\n\n${body ?? ''}`.replaceAll('\r\n', '\n').trim(),
    })),
);

const signature = z.object({ date: z.string().optional() }).nullish();

const Commit = z.object({
  sha: z.string(),
  html_url: z.string(),
  parents: z.array(z.unknown()).default([]),
  commit: z.object({ message: z.string(), committer: signature, author: signature }),
});

export const commitPage = z.array(Commit).transform((commits) =>
  commits
    .filter(({ parents }) => parents.length < 2)
    .map(({ sha, html_url, commit }) => {
      const text = commit.message.replaceAll('\r\n', '\n').trim();
      const date = isoDate(commit.committer?.date ?? commit.author?.date);
      return { key: sha, title: text.split('\n', 1)[0], url: html_url, date, text };
    }),
);
