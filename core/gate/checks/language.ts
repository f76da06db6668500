import { detectLanguage, primaryOf } from '../text/language.ts';
import { mask } from '../text/span.ts';
import { doubtful, forbidden, type Outcome } from './outcome.ts';
import type { Paragraph, Subject } from './subject.ts';

const QUOTED = /"[^"\n]{0,600}"|“[^“”]{0,600}”|«[^«»]{0,600}»|「[^「」]{0,600}」/g;
/** The languages that can be told from their neighbours. Any other could pass for one of them. */
const RECOGNISED = new Set(['en', 'pt', 'es', 'ja', 'fr', 'de', 'it', 'ko', 'th']);

/** A draft mostly in another language blocks. A stray paragraph is pointed out. Quotations, code and link text do not count. */
export function* checkLanguage({ page, draft, paragraphs, options }: Subject): Iterable<Outcome> {
  const wanted = primaryOf(options.language ?? '');
  if (wanted === '') return;
  const labels = page.links.flatMap(({ label }) => label ?? []);
  const own = mask(draft.text, [...page.literals, ...labels]).replace(QUOTED, (quoted) => ' '.repeat(quoted.length));
  const textOf = ({ start, end }: Paragraph) => own.slice(start, end).trim();
  const isWrong = (text: string) => {
    const guess = detectLanguage(text);
    // English is what a model falls back to, and is mistaken for no other language.
    const canTell = RECOGNISED.has(wanted) || guess?.language === 'en';
    return guess?.sure && canTell && guess.language !== wanted ? guess.language : undefined;
  };

  const written = paragraphs.filter(({ kind }) => kind !== 'quotation');
  const strays = written.filter((paragraph) => isWrong(textOf(paragraph)));
  const length = (some: Paragraph[]) => some.reduce((sum, paragraph) => sum + textOf(paragraph).length, 0);
  const overall = isWrong(written.map(textOf).join('\n'));
  const [first] = strays.length > 0 ? strays : written;
  if (
    first &&
    (strays.length > 0
      ? length(strays) > length(written) / 2 ||
        (overall && written.length > strays.length && wanted !== 'ja' && length(strays) > length(written) / 4)
      : overall)
  ) {
    const found = isWrong(textOf(first)) ?? overall;
    yield forbidden(
      first,
      `The draft must be in "${options.language}", but reads as "${found}". Write all of it in "${options.language}".`,
    );
  } else for (const stray of strays) yield doubtful(stray, `This paragraph does not read as "${options.language}".`);
}
