import { CITATIONS } from '../../content/citations.ts';
import type { Quote, Verdict } from '../../roles/reviewer.ts';
import { ownLinks, type Subject, sharesLanguage } from '../checks/subject.ts';
import { anyWord, languageOf } from '../languages/index.ts';
import type { Sentence } from '../sentences.ts';
import { excerpt, foldCase, foldWidth } from '../text/fold.ts';
import { blankQuotations } from '../text/quoted.ts';
import { mask, spanAt, spansIn } from '../text/span.ts';
import { stemsIn } from '../text/words.ts';
import { ReadText } from '../values/read-text.ts';
import { locateAll } from './quotes.ts';
import type { Ruling } from './records.ts';

/** A heading such as "How we measured" says what its section is about, and the section makes the claims. */
const NAMES_A_TOPIC = new RegExp(`^${anyWord('questionWords')} `);

export function isObjection({ verdict }: Verdict): boolean {
  return verdict === 'unsupported' || verdict === 'contradicted';
}

export function quotesOf({ evidence, quote, more = [] }: Verdict): Quote[] {
  return quote ? [{ evidence: evidence ?? '', quote }, ...more] : more;
}

/** The objection, worded for the Marketer. A quote is passed on only if the evidence really has it. */
export function describeObjection({ evidence }: Subject, verdict: Verdict): string {
  const passages = locateAll(quotesOf(verdict), evidence);
  const [passage] = typeof passages === 'string' ? [] : passages;
  return [
    verdict.verdict === 'contradicted' ? 'The evidence contradicts this.' : 'The evidence does not say this.',
    verdict.reason && excerpt(verdict.reason, 600),
    passage && `${passage.item.id} says: "${passage.item.words(passage)}"`,
  ]
    .filter(Boolean)
    .join(' ');
}

/**
 * Whether a sentence tells of something that the writer did or saw. Someone else's "I", in quotation marks, does not. Nor
 * does the title of a linked post of ours, or saying that we wrote it.
 */
export function tellsOwnEvent({ draft, page, options }: Subject, sentence: Sentence): boolean {
  const { text, kind, start, end, paragraph } = sentence;
  const language = languageOf(draft.notation.language);
  if (!language || kind === 'code' || (kind === 'quotation' && paragraph.cites)) return false;
  if (kind === 'heading' && NAMES_A_TOPIC.test(foldCase(text))) return false;
  const links = spansIn(ownLinks(page, options), sentence);
  const titles = links.flatMap(({ title }) => (title ? page.locate(title) : []));
  // A quotation may run over several sentences.
  const words = blankQuotations(foldWidth(mask(page.source, titles).slice(paragraph.start, paragraph.end)))
    .slice(Math.max(0, start - paragraph.start), end - paragraph.start)
    .replace(CITATIONS, '')
    .replace(/`[^`]*`|[*_]|(?<=\])\([^\s()]*\)/g, '')
    .replace(/\s+/g, ' ')
    .trim()
    .toLowerCase();
  const claimed = links.length > 0 ? words.replace(language.wroteAbout, '') : words;
  const told = language.notEvents ? claimed.replace(language.notEvents, '') : claimed;
  return language.ownEvents.some((pattern) => pattern.test(told));
}

/**
 * Whether a supported sentence shares a value, a name or a word stem with its quotes. It is `undefined` where they are in
 * another language, since they need not.
 */
export function sharesWithQuotes(
  subject: Subject,
  { text }: Sentence,
  { verdict, answers }: Ruling,
): boolean | undefined {
  const quotes = [...quotesOf(verdict), ...Object.values(answers).flatMap((answer) => answer.quotes ?? [])];
  const located = locateAll(quotesOf(verdict), subject.evidence);
  const passages = typeof located === 'string' ? [] : located;
  // Notes too terse to have a language, and tables, are mostly in English. One word says too little in any language.
  const isForeign = passages.some(({ item }) => !sharesLanguage(subject, item, 'en'));
  if (isForeign && quotes.some(({ quote }) => !/^\s*[A-Za-z]*\s*$/.test(quote))) return undefined;
  // A figure that is worked out shares its operands, and a row of a table the names of its columns.
  if (Object.values(answers).some(({ answer }) => answer === 'worked')) return true;
  const headers = passages.flatMap(({ item, start }) => spanAt(item.tables, start)?.header ?? []);
  const said = termsOf(subject, text.replace(CITATIONS, ''));
  return [...quotes.map(({ quote }) => quote), ...headers].some((words) =>
    [...termsOf(subject, words)].some((term) => said.has(term)),
  );
}

function termsOf({ draft }: Subject, words: string): Set<string | number> {
  const text = foldWidth(words.normalize());
  const { figures } = new ReadText(text, draft.notation).values;
  const values = figures.flatMap(({ amounts, form }) =>
    amounts.flatMap(({ value }) => (form === 'words' && value === 1 ? [] : value)),
  );
  const lower = foldCase(text.replace(/(?<=[a-z])(?=[A-Z])/g, ' '));
  // Japanese has no spaces, so a word may begin at any kanji.
  const pairs = Array.from(lower.matchAll(/(?=([\u4e00-\u9fff]{2}))/g), ([, pair = '']) => pair);
  return new Set([
    ...stemsIn(lower),
    ...stemsIn(foldCase(text)),
    ...pairs,
    ...values,
    ...(text.match(/\d+/g) ?? []).map(Number),
  ]);
}
