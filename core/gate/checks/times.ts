import type { Item } from '../evidence/item.ts';
import { Lookup } from '../evidence/lookup.ts';
import { type Span, spansIn } from '../text/span.ts';
import { asTimeOfDay } from '../values/durations.ts';
import { absence } from './absence.ts';
import { backed, type Outcome, ungrounded } from './outcome.ts';
import { outOfScope, type Subject } from './subject.ts';

/** Every time of day must be in the evidence, on either clock. Time zones are not converted. */
export function* checkTimes(subject: Subject): Iterable<Outcome> {
  const clock = new Lookup(entriesOf);
  for (const paragraph of subject.paragraphs) {
    for (const time of spansIn(subject.draft.values.times, paragraph)) {
      const passage = clock.find(time.minutes, paragraph.scope);
      if (passage) {
        yield backed(time, passage);
        continue;
      }
      const gap = (minute: number) => Math.abs(minute - (time.minutes[0] ?? 0));
      const known = new Set(paragraph.scope.flatMap((item) => [...clock.of(item).keys()]));
      const nearest = clock.find(
        [...known].sort((a, b) => gap(a) - gap(b)),
        paragraph.scope,
      );
      const elsewhere = clock.find(time.minutes, outOfScope(subject, paragraph));
      yield ungrounded(time, absence(subject, paragraph, time, { elsewhere, nearest }));
    }
  }
}

function* entriesOf({ values, lower }: Item): Iterable<[number, Span]> {
  for (const time of values.times) for (const minute of time.minutes) yield [minute, time];
  for (const figure of values.figures) {
    const minute = asTimeOfDay(lower, figure);
    if (minute !== undefined) yield [minute, figure];
  }
}
