import type { Item } from '../evidence/item.ts';
import { Lookup } from '../evidence/lookup.ts';
import type { Span } from '../text/span.ts';
import { type Slot, slotsIn } from '../values/timetable.ts';
import { DAY_NAMES, NOT_EVERY_DAY } from '../vocabulary/calendar.ts';
import { type Outcome, says, ungrounded } from './outcome.ts';
import { type Subject, shown } from './subject.ts';

/** Where the evidence gives hours for the days of the week, the hours that a draft gives for a day must be that day's. */
export function* checkHours(subject: Subject): Iterable<Outcome> {
  const { draft } = subject;
  if (draft.values.times.length === 0) return;
  const timetable = new Lookup(entriesOf);

  for (const paragraph of subject.paragraphs) {
    const slots = slotsIn(draft, paragraph);
    const hoursOf = (day: number) => timetable.find([`${day}`], paragraph.scope);
    const holdsOn = ({ times }: Slot, day: number) =>
      times.every(({ minutes }) =>
        timetable.find(
          minutes.map((minute) => `${day} ${minute}`),
          paragraph.scope,
        ),
      );

    for (const [index, slot] of slots.entries()) {
      if (
        NOT_EVERY_DAY.test(
          draft.lower.slice(Math.max(paragraph.start, slot.start - 12), Math.min(paragraph.end, slot.end + 40)),
        )
      )
        continue;
      // "Daily from 9, and from 11 on Sunday": the narrower statement has the last word on its days.
      const narrower = slots
        .slice(Math.max(0, index - 3), index + 4)
        .filter(({ days }) => days.length < slot.days.length);
      const days = slot.days.filter((day) => !narrower.some((other) => other.days.includes(day)));
      const isTimetable = days.filter(hoursOf).length > 2;
      const wrong = days.find((day) => (isTimetable || hoursOf(day)) && !holdsOn(slot, day));
      if (wrong === undefined) continue;
      const hours = hoursOf(wrong);
      const evidence = hours ? says(hours) : 'The evidence gives none for that day.';
      yield ungrounded(slot, `${shown(subject, slot)} does not give the hours of ${DAY_NAMES[wrong]}. ${evidence}`);
    }
  }
}

function* entriesOf(item: Item): Iterable<[string, Span]> {
  for (const slot of item.timetable) {
    for (const day of slot.days) {
      yield [`${day}`, slot];
      for (const minute of slot.times.flatMap(({ minutes }) => minutes)) yield [`${day} ${minute}`, slot];
    }
  }
}
