import { inOrder, type Span, spansIn } from '../text/span.ts';
import type { Reading } from './reading.ts';
import type { TimeMention } from './times.ts';

/** Days of the week, and the hours given for them. */
export interface Slot extends Span {
  days: readonly number[];
  times: TimeMention[];
}

/** Days and their times are never further apart than this. */
const REACH = 40;
const LISTING = /^[\s,、・&/]*(?:(?:and|or|e|y|と) ?(?:on |el |n[oa] )?)?$/;
const NEW_CLAUSE = /[,;.、。\n]|\b(?:and|but|while|with|e|y|mas|pero)\b/;

/** Pairs days of the week with their times of day. Either may come first: "Monday 9 to 5", "9 to 5 on Monday". */
export function slotsIn(reading: Reading, span: Span): Slot[] {
  const runs = runsIn(reading, span);
  /** How firmly two runs belong together, from 0 for not at all. */
  const bond = (a: Slot | undefined, b: Slot | undefined) => {
    if (!a || !b || isDays(a) === isDays(b) || b.start - a.end > REACH) return 0;
    return NEW_CLAUSE.test(reading.lower.slice(a.end, b.start)) ? 1 : 2;
  };
  const slots: Slot[] = [];
  for (let index = 0; index < runs.length; index++) {
    const [first, second, third] = runs.slice(index, index + 3);
    if (!first || !second || bond(first, second) < Math.max(1, bond(second, third))) continue;
    slots.push(joined(first, second));
    index++;
  }
  return slots;
}

/** Lists of days, and lists of times. */
function runsIn({ weekdays, values, lower }: Reading, span: Span): Slot[] {
  const mentions = inOrder<Slot>([
    ...spansIn(weekdays, span).map(({ start, end, days }) => ({ start, end, days, times: [] })),
    ...spansIn(values.times, span).map((time) => ({ start: time.start, end: time.end, days: [], times: [time] })),
  ]);
  const runs: Slot[] = [];
  for (const mention of mentions) {
    const last = runs.at(-1);
    const gap = last && isDays(last) === isDays(mention) ? lower.slice(last.end, mention.start) : undefined;
    const isShort = last !== undefined && last.days.length + last.times.length < 12;
    const continues = gap !== undefined && isShort && (isDays(mention) ? LISTING.test(gap) : gap.length <= 12);
    if (last && continues) runs[runs.length - 1] = joined(last, mention);
    else runs.push(mention);
  }
  return runs;
}

function isDays({ days }: Slot): boolean {
  return days.length > 0;
}

function joined(a: Slot, b: Slot): Slot {
  // In "daily, Monday to Friday" the names say which days are meant.
  const days = a.days.length === 7 && isDays(b) ? b.days : [...a.days, ...b.days];
  return { start: a.start, end: b.end, days, times: [...a.times, ...b.times] };
}
