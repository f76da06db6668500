import { archiveOf } from '../../../archive/archive.ts';
import { CITATIONS, labelsIn } from '../../../content/citations.ts';
import type { Writing } from '../../../content/draft.ts';
import { isPublic } from '../../../content/draft.ts';
import { collected, type Evidence, Item, labelled } from '../../../content/evidence.ts';
import { linksIn } from '../../../gate/links.ts';
import { redact } from '../../../io/secrets.ts';
import { readPage } from '../../../sources/read-page.ts';
import type { Job } from '../../../workspace/lease.ts';
import { recogniseOurPosts } from '../../../workspace/published.ts';
import { sourceStep } from '../collect/source-step.ts';

const MOST_PAGES = 8;
/** In characters. What a page says beyond this is no evidence. */
const LONGEST_PAGE = 24_000;

/**
 * Fetches the pages that a Marketer with web tools has linked. Our copy is the evidence, never what the model says
 * that it read. A page that cannot be fetched is simply no evidence, and so the gate blocks its link.
 */
export async function withCitedPages(job: Job, suffix: string, writing: Writing, known: Evidence[]) {
  const links = linksIn(writing.body).filter(({ url, image }) => isPublic(url) && !image);
  const archived = (await archiveOf(job)).flatMap(({ urls }) => urls);
  const isOurs = await recogniseOurPosts(job.workspace, archived);
  const have = known.map(({ url }) => url);
  const wanted = [...new Set(links.map(({ url }) => url))].filter((url) => !have.includes(url) && !isOurs(url));
  const evidence = [...known];
  for (const [index, url] of wanted.slice(0, MOST_PAGES).entries()) {
    const read = async () => {
      const warn = (problem: string) =>
        job.workspace.log({ level: 'warn', msg: `${problem}.`, domain: job.domain.name });
      const item = await readPage(url, { untrusted: true, warn, signal: job.workspace.signal });
      // Secrets go first, or the cut could leave half of one.
      return { ...item, text: redact(item.text).slice(0, LONGEST_PAGE) };
    };
    const page = await sourceStep(job, `page ${index + 1} of draft${suffix}`, Item, read);
    if ('failure' in page) continue;
    const item = collected(
      { ...page.value, url, fetched: { url, by: 'marketer' } },
      { source: 'web', kind: 'item', own: false },
    );
    evidence.push(...labelled([item], evidence));
  }
  const pages = evidence.filter(({ source }) => source === 'web');
  // A paragraph with citations is checked against those alone, so there the link must count as one too.
  const body = links.reduceRight((text, { url, start, end }) => {
    const cited = paragraphAt(writing.body, start).match(CITATIONS)?.flatMap(labelsIn) ?? [];
    const page = pages.find((item) => item.url === url && cited.length > 0 && !cited.includes(item.id));
    return page ? `${text.slice(0, end)} [${page.id}]${text.slice(end)}` : text;
  }, writing.body);
  return { writing: { ...writing, body }, evidence };
}

function paragraphAt(text: string, offset: number): string {
  return `${text.slice(0, offset).split('\n\n').at(-1)}${text.slice(offset).split('\n\n', 1)[0]}`;
}
