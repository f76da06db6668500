import type { Item } from '../evidence/item.ts';
import type { Span } from '../text/span.ts';
import { affinity } from '../values/context.ts';
import { type Outcome, says, ungrounded } from './outcome.ts';
import { isTranslated, type Paragraph, type Subject, shown } from './subject.ts';

/** Where an item has the draft's day, and where it has other days. */
interface Days {
  same(item: Item): Span[];
  others(item: Item): Span[];
}

/** Two words right beside both days, and this many times what speaks for the draft's own. */
const SURE = 1.5;
const MARGIN = 3;
/** A day that is given more often may be that of anything. */
const MOST_PLACES = 12;
const MOST_RIVALS = 40;

/** An item has the draft's day, but for the event that the draft speaks of it gives another. */
export function misdated(subject: Subject, paragraph: Paragraph, said: Span, days: Days): Outcome | undefined {
  if (isTranslated(subject, paragraph)) return undefined;
  const places = paragraph.scope.flatMap((item) => days.same(item).map((span) => ({ item, span })));
  if (places.length > MOST_PLACES) return undefined;

  const fit = (item: Item, span: Span) => affinity(subject.draft.contextOf(said), item.contextOf(span));
  const needed = Math.max(SURE, ...places.map(({ item, span }) => MARGIN * fit(item, span)));
  for (const item of new Set(places.map((place) => place.item))) {
    const rival = days
      .others(item)
      .slice(0, MOST_RIVALS)
      .find((span) => fit(item, span) >= needed);
    if (!rival) continue;
    const evidence = says({ item, start: rival.start, end: rival.end });
    return ungrounded(
      said,
      `${shown(subject, said)} is the day of something else. For what this sentence speaks of, ${evidence}`,
    );
  }
  return undefined;
}
