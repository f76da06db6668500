// Pages that belong to no source: those that the operator gave with a topic, and those that a role named.
import * as z from 'zod';
import { archiveOf } from '../../../archive/archive.ts';
import { Collected, collected, type Fetched, totalBytes } from '../../../content/evidence.ts';
import type { HostRules } from '../../../io/http.ts';
import { wordsOf } from '../../../io/words.ts';
import { splitItem } from '../../../sources/documents/split.ts';
import { readPage } from '../../../sources/read-page.ts';
import { listedHosts } from '../../../sources/web/hosts.ts';
import type { Domain } from '../../../workspace/domain.ts';
import type { Job } from '../../../workspace/lease.ts';
import { recogniseOurPosts } from '../../../workspace/published.ts';
import type { Workspace } from '../../../workspace/workspace.ts';
import { evidenceBytes, shareOut } from './offer.ts';
import { sourceStep } from './source-step.ts';

const SOURCES = { operator: 'link', researcher: 'research', marketer: 'web' } as const;

/**
 * The page as it is now, whole and in parts, under the rules for whoever chose its address. It makes one attempt. Our own
 * posts are refused, and so are the addresses in `archived`.
 */
export async function readFetched(
  workspace: Workspace,
  domain: Domain,
  fetched: Fetched,
  archived: string[] = [],
): Promise<Collected[]> {
  const rules = rulesFor(domain, fetched);
  const isOurs = await recogniseOurPosts(workspace, archived);
  const { formerly: _, ...page } = await readPage(fetched.url, {
    untrusted: fetched.by !== 'operator',
    hosts: {
      ...rules,
      refusal: (url) =>
        isOurs(url.href) ? 'It is one of your own posts, which are never evidence' : rules.refusal(url),
    },
    warn: (problem) => workspace.log({ level: 'warn', msg: `${problem}.`, domain: domain.name }),
    signal: workspace.signal,
  });
  const origin = { source: SOURCES[fetched.by], kind: 'item', own: false } as const;
  return splitItem({ ...page, fetched }).map((part) => collected(part, origin));
}

/** `readFetched` as the step `read <name>`. */
export function fetchStep(job: Job, name: string, fetched: Fetched) {
  return sourceStep(job, name, z.array(Collected), async () => {
    const archived = (await archiveOf(job)).flatMap(({ urls }) => urls);
    return readFetched(job.workspace, job.domain, fetched, archived);
  });
}

/**
 * As many whole parts of `pages` as fit beside `others`, which may take up to half of the room. The pages share it
 * equally, and each gives first the parts that have most of the words of `subject`.
 */
export function partsThatFit(domain: Domain, pages: Collected[][], subject: string, others: Collected[]): Collected[] {
  const taken = totalBytes(others);
  const room = Math.max(evidenceBytes(domain) - taken, evidenceBytes(domain) / 2);
  const words = new Set(wordsOf(subject));
  const byRelevance = (parts: Collected[]) =>
    parts
      .map((part) => ({ part, shared: new Set(wordsOf(part.text).filter((word) => words.has(word))).size }))
      .sort((a, b) => b.shared - a.shared)
      .map(({ part }) => part);
  const chosen = new Set(shareOut(pages.map(byRelevance), room));
  return pages.flat().filter((part) => chosen.has(part));
}

function rulesFor({ settings }: Domain, { url, by }: Fetched): HostRules {
  if (by === 'researcher' && settings.research) return listedHosts(settings.research);
  // The operator vouches for the host that they typed, and not for wherever it redirects.
  return { refusal: () => undefined, mayBePrivate: ({ host }) => by === 'operator' && host === new URL(url).host };
}
