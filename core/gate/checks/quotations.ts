import type { Item, Passage } from '../evidence/item.ts';
import { wording } from '../text/fold.ts';
import { QUOTED } from '../text/quoted.ts';
import { mask, type Span, spansIn } from '../text/span.ts';
import { stemOf, WORD } from '../text/words.ts';
import { JAPANESE_SAYING, SAYING } from '../vocabulary/phrases.ts';
import { anyOf } from '../vocabulary/table.ts';
import { absence } from './absence.ts';
import { doubtful, type Outcome, ungrounded } from './outcome.ts';
import { outOfScope, type Paragraph, type Subject, sharesLanguage } from './subject.ts';

interface Quotation extends Span {
  /** Whether it is offered as somebody's words. Otherwise the marks may set off a term or an example. */
  attributed: boolean;
}

const SAYS = new RegExp(`(?<![a-z])${anyOf(SAYING)}(?![a-z])`);
/** What an editor leaves out or puts in, and the end of a sentence, after which the source may have a "she said". */
const ELISION = /\[[^[\]]{0,40}\]|\(?(?:\.{3}|…+|中略)\)?|[.!?] (?=[A-Z])/;
/** With no speaker, these need not be speech: a reader's question, a Title Of Something, a phrase in Japanese brackets. */
const NO_SPEECH = /\?$|^[A-Z]\S*(?: (?:[A-Z\d]\S*|[a-z]{1,3}))+$|[\u3040-\u30ff]/;
const LONG = 8;
/** Fewer words than this are a term in scare quotes, not a quotation. */
const SHORTEST = { attributed: 3, unattributed: 5 };

/** A quotation must be in the evidence word for word. A translated one cannot be, and is left to the Reviewer. */
export function* checkQuotations(subject: Subject): Iterable<Outcome> {
  const prose = mask(subject.draft.text, subject.page.literals, '_');
  for (const [index, paragraph] of subject.paragraphs.entries())
    for (const quotation of quotationsIn(subject, prose, paragraph, subject.paragraphs[index - 1]))
      yield* judge(subject, paragraph, quotation);
}

function* judge(subject: Subject, paragraph: Paragraph, quotation: Quotation): Iterable<Outcome> {
  const words = subject.draft.text.slice(quotation.start, quotation.end).trim();
  const lower = subject.draft.lower.slice(quotation.start, quotation.end);
  const length = lower.match(/[a-z\d']+|[\u3040-\u9fff]{1,3}/g)?.length ?? 0;
  if (length < SHORTEST[quotation.attributed ? 'attributed' : 'unattributed']) return;

  const parts = words.split(ELISION).map(bare);
  const holds = (item: Item) => hasInOrder(item.wording, parts);
  const item = paragraph.scope.find((each) => each.lower.includes(lower)) ?? paragraph.scope.find(holds);
  if (item) return yield { span: quotation, verdict: 'backed', evidence: item.id, quote: words };
  if (!paragraph.scope.every((each) => sharesLanguage(subject, each))) return;

  const leads = {
    elsewhere: nearestPassage(lower, outOfScope(subject, paragraph).filter(holds)),
    nearest: nearestPassage(lower, paragraph.scope),
  };
  const isLongSpeech = length >= LONG && quotation.start > paragraph.start;
  // With neither a speaker nor a source, it may be the writer's own example or aside.
  const isOwn = !quotation.attributed && ((paragraph.cited.length === 0 && !isLongSpeech) || NO_SPEECH.test(words));
  const message = `${absence(subject, paragraph, quotation, leads)} A quotation must be word for word.`;
  yield (isOwn ? doubtful : ungrounded)(quotation, message);
}

function quotationsIn(
  { draft, page }: Subject,
  prose: string,
  paragraph: Paragraph,
  previous: Paragraph | undefined,
): Quotation[] {
  const { lower } = draft;
  const marked = Array.from(prose.slice(paragraph.start, paragraph.end).matchAll(QUOTED), (match) => {
    const start = paragraph.start + match.index + 1;
    const end = start + match[0].length - 2;
    const before = lower
      .slice(Math.max(paragraph.start, start - 40), start - 1)
      .split(/[.!?] /)
      .at(-1);
    const after = lower.slice(end, Math.min(paragraph.end, end + 40));
    return {
      start,
      end,
      attributed:
        SAYS.test(`${before} ${after.slice(1).split(/[.!?]/)[0]}`) ||
        JAPANESE_SAYING.test(after) ||
        /^. ?[—–―]/.test(after),
    };
  });
  if (paragraph.kind !== 'quotation' || marked.length > 0) return marked;

  // A block quotation is also how Markdown sets off a note of the writer's own.
  const text = lower.slice(paragraph.start, paragraph.end);
  const signature = text.search(/(?:^|\s)(?:—|―|--) ?[^\n—]{1,80}$/);
  const lead =
    previous && previous.kind !== 'quotation'
      ? lower.slice(Math.max(previous.start, previous.end - 80), previous.end)
      : '';
  const isNote = /^(?:\[!\w+\]|[^\s:]{1,12}:)/.test(text);
  const attributed = signature > 0 || SAYS.test(lead) || spansIn(page.citations, paragraph).length > 0;
  return isNote
    ? []
    : [{ start: paragraph.start, end: signature < 0 ? paragraph.end : paragraph.start + signature, attributed }];
}

/** The punctuation at the ends of a quotation belongs to the sentence that holds it. */
function bare(words: string): string {
  return wording(words).replace(/^[.,;:!?。、]{1,9}|[.,;:!?。、]{1,9}$/g, '');
}

function hasInOrder(text: string, parts: string[]): boolean {
  let at = 0;
  return parts.every((part) => {
    const found = text.indexOf(part, at);
    at = found + part.length;
    return found >= 0;
  });
}

/** Where the rarest of a quotation's words is. */
function nearestPassage(words: string, scope: readonly Item[]): Passage | undefined {
  const stems = (words.match(WORD) ?? [])
    .filter((word) => word.length > 3 || !/^[a-z]/.test(word))
    .slice(0, 12)
    .map(stemOf);
  const [rarest] = scope
    .flatMap((item) => stems.map((stem) => ({ item, places: item.placesOf(stem) })))
    .filter(({ places }) => places.length > 0)
    .sort((a, b) => a.places.length - b.places.length);
  const start = rarest?.places[0];
  return rarest && start !== undefined ? { item: rarest.item, start, end: start + 1 } : undefined;
}
