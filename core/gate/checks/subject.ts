import { type CheckEvidence, Item } from '../evidence/item.ts';
import { excerpt, withoutEscapes, wording } from '../text/fold.ts';
import { detectLanguage } from '../text/language.ts';
import type { Block } from '../text/markdown.ts';
import { type Page, readPage } from '../text/page.ts';
import { sentencesOf } from '../text/sentence-breaks.ts';
import { mask, type Span, spansIn } from '../text/span.ts';
import type { Day } from '../values/dates.ts';
import { guessedNotation, notationOf } from '../values/notation.ts';
import { ReadText } from '../values/read-text.ts';

export interface CheckOptions {
  /** A BCP 47 tag. Without one the language is detected, and cannot be wrong. */
  language?: string;
  /** Where the Markdown begins. Before it are the title, the summary and the tags, as plain paragraphs. */
  bodyStart?: number;
  /** Hosts, or beginnings of addresses, that may be linked without evidence. */
  allowedLinks?: readonly string[];
  /** Our earlier posts. They may be linked by their titles, but are not evidence. */
  ownPosts?: readonly { title: string; url: string }[];
  /** The images that exist. When given, any other relative image blocks. */
  assets?: readonly string[];
  /** The images that the site already serves, as the text writes their addresses. */
  served?: readonly string[];
  knownNames?: readonly string[];
  bannedPhrases?: readonly string[];
  /** The operator wrote the text and answers for its facts, so what the evidence lacks is only a warning. */
  vouched?: boolean;
  /** No proof can follow, so nearby words that only hint at another figure raise no question. */
  withoutGuesses?: boolean;
  /** An ISO day. That date and its year need no evidence. */
  today?: string;
}

/** A block of the page, with the evidence that its values are held to. */
export interface Paragraph extends Block {
  sentences: Span[];
  cited: Item[];
  scope: Item[];
}

/** What every check is given. */
export interface Subject {
  page: Page;
  /** The page's prose, less the titles of our own posts where they are linked. Offsets are the page's. */
  draft: ReadText;
  paragraphs: Paragraph[];
  evidence: Item[];
  /** The items that any paragraph cites. */
  cited: Item[];
  options: CheckOptions;
  today?: Day;
}

export function readSubject(source: string, given: readonly CheckEvidence[], options: CheckOptions): Subject {
  const page = readPage(source, options.bodyStart);
  const evidence = given.map((item) => new Item(item));
  const titles = ownLinks(page, options).flatMap(({ title }) => title ?? []);
  const prose = withoutEscapes(mask(page.prose, titles));
  const notation = options.language ? notationOf(options.language) : guessedNotation(detectLanguage(prose)?.language);

  const byLabel = new Map(evidence.map((item) => [item.id, item]));
  const citedIn = (span: Span) => [
    ...new Set(spansIn(page.citations, span).flatMap(({ labels }) => labels.flatMap((id) => byLabel.get(id) ?? []))),
  ];
  const general = evidence.filter(({ metric }) => !metric);
  // A title or summary cannot cite, so it may draw on the metrics that the body cites.
  const allCited = citedIn({ start: 0, end: prose.length });
  const forHead = [...general, ...allCited.filter(({ metric }) => metric)];
  const paragraphs = page.blocks
    .filter(({ kind }) => kind !== 'code')
    .map((block) => {
      const cited = citedIn(block);
      const uncited = block.kind === 'title' || block.kind === 'summary' ? forHead : general;
      return {
        ...block,
        sentences: sentencesOf(page.visible, block),
        cited,
        scope: cited.length > 0 ? cited : uncited,
      };
    });
  const [year, month, day] = options.today?.slice(0, 10).split('-').map(Number) ?? [];
  const today = year ? { year, month, day } : undefined;
  return { page, draft: new ReadText(prose, notation), paragraphs, evidence, cited: allCited, options, today };
}

/** The words of a span, in quotation marks, for a message. */
export function shown({ page }: Subject, { start, end }: Span): string {
  return `"${excerpt(page.visible.slice(start, end), 80)}"`;
}

/** The items that a paragraph could have cited and did not. */
export function outOfScope({ evidence }: Subject, { scope }: Paragraph): Item[] {
  if (scope.length === evidence.length) return [];
  const within = new Set(scope);
  return evidence.filter((item) => !within.has(item));
}

/** Whether words can be compared between the draft and an item. An item too short to tell is in `assumed`, or else in any. */
export function sharesLanguage(
  { draft }: Subject,
  { notation, metric }: Item,
  assumed = metric ? 'en' : undefined,
): boolean {
  const language = notation.language ?? assumed;
  return language === undefined || draft.notation.language === undefined || language === draft.notation.language;
}

/** Whether a paragraph may rest on evidence in another language. One that cites nothing rests on what the draft cites. */
export function isTranslated(subject: Subject, { cited, scope }: Paragraph): boolean {
  const sources = [cited, subject.cited.filter(({ metric }) => !metric)].find((items) => items.length > 0) ?? scope;
  return sources.some((item) => !sharesLanguage(subject, item));
}

/** The links to our own posts. `title` is a link's words, where they are that post's title. */
export function ownLinks({ links, visible }: Page, { ownPosts = [] }: CheckOptions): (Span & { title?: Span })[] {
  const titles = new Map(ownPosts.map(({ url, title }) => [url, title]));
  return links.flatMap(({ url, label, start, end }) => {
    const title = titles.get(url);
    if (title === undefined) return [];
    const isTitle = label && title && wording(title) === wording(visible.slice(label.start, label.end));
    return { start, end, title: isTitle ? label : undefined };
  });
}
