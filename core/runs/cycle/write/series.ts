import { storedText } from '../../../archive/stored-text.ts';
import { CITATIONS } from '../../../content/citations.ts';
import { type DraftContent, isPublic } from '../../../content/draft.ts';
import { readOutline } from '../../../content/outline.ts';
import { clipped, oneLine } from '../../../io/words.ts';
import { earlierParts, partsOf } from '../../../model/backlog.ts';
import type { DomainState } from '../../../model/domain.ts';
import { type Draft, publishedCopies } from '../../../model/drafts.ts';
import { runStep } from '../../../recovery/step.ts';
import { SeriesSoFar } from '../../../roles/series.ts';
import type { Job } from '../../../workspace/lease.ts';
import type { Place } from './editions.ts';

const LONGEST_GIST = 600;

/** What a draft is told of its series. It is a step, so that a resumed run makes the same draft. */
export async function seriesSoFar(job: Job, id: string, { edition, suffix }: Place): Promise<SeriesSoFar | undefined> {
  const state = await job.journal.read();
  const item = state.backlog[id];
  const name = item?.series;
  if (!item || !name || edition.format !== 'article') return undefined;
  return runStep(job, { name: `series${suffix}`, result: SeriesSoFar, nature: 'group' }, async () => {
    const before = earlierParts(state, item);
    const articles = before.flatMap((part) => articleOf(state, part.id, edition.language) ?? []);
    const toCome = partsOf(state, item).slice(before.length + 1);
    return {
      name,
      earlier: await Promise.all(articles.map((draft) => describePart(job, state, draft))),
      later: toCome.map(({ topic }) => topic),
    };
  });
}

/** An item's public article in this language, or else in another. */
function articleOf(state: DomainState, item: string, language: string): Draft | undefined {
  const articles = Object.values(state.drafts).filter(
    (draft) => draft.item === item && draft.format === 'article' && publishedCopies(state, draft).length > 0,
  );
  return articles.find((draft) => draft.language === language) ?? articles[0];
}

async function describePart({ artifacts }: Job, state: DomainState, draft: Draft) {
  const { title, hash } = draft.published ?? draft.version;
  const addresses = publishedCopies(state, draft).map(({ delivery }) => delivery?.receipt.url);
  const content = await storedText(artifacts, hash);
  // A part whose text is lost is still known by its title.
  return { title, url: addresses.find(isPublic), gist: content ? gistOf(content) : '' };
}

/** Its summary or its opening, and its headings. */
function gistOf({ summary, body }: DraftContent): string {
  const opening = clipped(oneLine(summary || body).replaceAll(CITATIONS, ''), LONGEST_GIST / 2);
  return clipped([opening, ...readOutline(body).headings.map(({ text }) => text)].join(' / '), LONGEST_GIST);
}
