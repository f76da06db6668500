import type { Subject } from '../checks/subject.ts';
import type { Finding } from '../finding.ts';
import type { Bound } from '../languages/language.ts';
import type { Span } from '../text/span.ts';
import type { DateMention } from '../values/dates.ts';
import type { Figure } from '../values/figure.ts';
import { proportionAround } from '../values/shares.ts';
import type { TimeMention } from '../values/times.ts';
import type { WeekdayMention } from '../values/weekdays.ts';

/** What an open finding is about, as far as code can read it. An `identifier` has no other spelling. */
export type Value =
  | { type: 'figure'; figure: Figure; bound?: Bound }
  | { type: 'date'; date: DateMention }
  | { type: 'time'; time: TimeMention }
  | { type: 'weekday'; weekday: WeekdayMention }
  | { type: 'version' | 'identifier' | 'quotation' | 'name'; text: string };

export function valueAt({ page, draft }: Subject, { kind, start, end, text }: Finding): Value {
  const isIt = (span: Span) => page.locate(span).start === start && page.locate(span).end === end;
  if (kind === 'name' || kind === 'version') return { type: kind, text };
  if (kind === 'quote') return { type: 'quotation', text };
  const figure =
    kind === 'number' && draft.values.figures.flatMap((it) => [it, proportionAround(draft, it) ?? it]).find(isIt);
  if (figure) {
    const bound = draft.contextOf(figure).bound ?? (figure.form === 'phrase' ? 'about' : undefined);
    return { type: 'figure', figure, bound };
  }
  const [date, time, weekday] = [draft.dates.find(isIt), draft.values.times.find(isIt), draft.weekdays.find(isIt)];
  if (date) return { type: 'date', date };
  if (time) return { type: 'time', time };
  return weekday ? { type: 'weekday', weekday } : { type: 'identifier', text };
}
