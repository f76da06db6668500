import type { Item, Passage } from '../evidence/item.ts';
import type { Span } from '../text/span.ts';
import { affinity } from '../values/context.ts';
import { type Outcome, says, ungrounded } from './outcome.ts';
import { isTranslated, type Paragraph, type Subject, shown } from './subject.ts';

/** The dates of one kind in an item: those that agree with the draft's, and the others. */
type Occasions = (item: Item) => { same: Span[]; others: Span[] };

/** Two words right beside both dates, and this many times what speaks for the draft's own. */
const SURE = 1.5;
const MARGIN = 3;
/** Among more, some date always stands by the same words. */
const MOST_DATES = 40;

/** The date is in the evidence, but for the event that the draft speaks of, the evidence gives another. */
export function misdated(
  subject: Subject,
  paragraph: Paragraph,
  said: Span,
  occasions: Occasions,
): Outcome | undefined {
  if (isTranslated(subject, paragraph)) return undefined;
  const found = paragraph.scope.map((item) => ({ item, ...occasions(item) }));
  const [same = [], others = []] = (['same', 'others'] as const).map((side) =>
    found.flatMap((each) => each[side].map((span) => ({ item: each.item, span }))),
  );
  if (same.length === 0 || others.length === 0 || same.length + others.length > MOST_DATES) return undefined;

  const context = subject.draft.contextOf(said);
  const fit = ({ item, span }: (typeof same)[number]) => affinity(context, item.contextOf(span));
  const needed = Math.max(SURE, MARGIN * Math.max(...same.map(fit)));
  const rival = others.find((other) => fit(other) >= needed);
  if (!rival) return undefined;
  const passage: Passage = { item: rival.item, start: rival.span.start, end: rival.span.end };
  return ungrounded(
    said,
    `${shown(subject, said)} is the date of something else. For what this sentence speaks of, ${says(passage)}`,
  );
}
