import type { Item } from '../evidence/item.ts';
import { Lookup } from '../evidence/lookup.ts';
import { anyWord } from '../languages/index.ts';
import { matchAt, type Span, spanAt, spansIn } from '../text/span.ts';
import type { DateMention, Day } from '../values/dates.ts';
import { dateBeside, weekdayOf } from '../values/days.ts';
import type { WeekdayMention } from '../values/weekdays.ts';
import { absence } from './absence.ts';
import { backed, doubtful, type Outcome, says, ungrounded } from './outcome.ts';
import { outOfScope, type Paragraph, type Subject, shown } from './subject.ts';

const WEEK = [0, 1, 2, 3, 4, 5, 6];
const DAY_NAMES = ['Sunday', 'Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday'];
/** "on Black Friday". */
const IN_A_NAME = /(?<=\p{Ll} \p{Lu}\p{Ll}+ )/uy;
const NOT_ON = new RegExp(`(?<![a-z])${anyWord('except')}(?![a-z])`);

/** A day of the week must be in the evidence, or be that of a date in it. */
export function* checkWeekdays(subject: Subject): Iterable<Outcome> {
  const { draft } = subject;
  const week = new Lookup(entriesOf);
  for (const paragraph of subject.paragraphs) {
    for (const mention of spansIn(draft.weekdays, paragraph)) {
      if (matchAt(IN_A_NAME, draft.text, mention.start)) continue;
      const date = dateBeside(draft, mention);
      if (date) yield* checkDated(subject, paragraph, week, mention, date);
      else if (mention.form === 'name' || mention.form === 'range')
        yield* checkAlone(subject, paragraph, week, mention);
    }
  }
}

type Week = Lookup<number | string>;

function* checkAlone(subject: Subject, paragraph: Paragraph, week: Week, mention: WeekdayMention): Iterable<Outcome> {
  const missing = mention.days.filter((day) => day !== weekdayOf(subject.today) && !week.find([day], paragraph.scope));
  const passage = week.find(mention.days, paragraph.scope);
  if (missing.length === 0) return yield* passage ? [backed(mention, passage)] : [];

  // A timetable leaves out the days on which nothing happens, so "closed on Mondays" rests on an absence.
  const { start, end } = spanAt(paragraph.sentences, mention.start) ?? mention;
  const named = WEEK.filter((day) => week.find([day], paragraph.scope));
  if (named.length > 2 && NOT_ON.test(subject.draft.lower.slice(start, end))) return;
  const leads = {
    elsewhere: week.find(missing, outOfScope(subject, paragraph)),
    nearest: week.find(named, paragraph.scope),
  };
  const which =
    mention.form === 'range' ? ` It does not have ${missing.map((day) => DAY_NAMES[day]).join(' or ')}.` : '';
  yield ungrounded(mention, absence(subject, paragraph, mention, leads) + which);
}

/** The date is checked on its own. The day beside it blocks only where the evidence puts another there. */
function* checkDated(
  subject: Subject,
  { scope }: Paragraph,
  week: Week,
  mention: WeekdayMention,
  date: DateMention,
): Iterable<Outcome> {
  const [said] = mention.days;
  const [day] = date.readings;
  if (week.find([datedKey(said, day)], scope)) return;
  const other = week.find(
    WEEK.map((each) => datedKey(each, day)),
    scope,
  );
  const actual = weekdayOf(day);
  if (other)
    yield ungrounded(mention, `${shown(subject, date)} is another day of the week in the evidence. ${says(other)}`);
  else if (actual !== undefined && actual !== said)
    yield doubtful(mention, `${shown(subject, date)} is a ${DAY_NAMES[actual]}.`);
}

function* entriesOf(item: Item): Iterable<[number | string, Span]> {
  for (const mention of item.weekdays) {
    const date = dateBeside(item, mention);
    if (date) yield [datedKey(mention.days[0], date.readings[0]), mention];
    // A "daily" habit dates nothing.
    if (mention.days.length < 7 || mention.form === 'range') for (const day of mention.days) yield [day, mention];
  }
  for (const date of item.values.dates) {
    const day = weekdayOf(date.readings[0]);
    if (day !== undefined) yield [day, date];
  }
}

function datedKey(weekday: number | undefined, { month, day }: Day = {}): string {
  return `${weekday} on ${month}/${day}`;
}
