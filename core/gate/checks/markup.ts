import { spanOf } from '../text/span.ts';
import { doubtful, forbidden, type Outcome } from './outcome.ts';
import { type Subject, shown } from './subject.ts';

const NUMBER = /\d(?:(?:[.,]|\*+)?\d)+/g;

/** `5****4` is 54 to one site and two numbers to another, so no reading of it can be checked. */
export function* checkMarkup(subject: Subject): Iterable<Outcome> {
  const { page, options } = subject;
  for (const match of page.prose.matchAll(NUMBER)) {
    const span = spanOf(match);
    const { start, end } = page.locate(span);
    if (marksIn(page.source.slice(start, end)) <= marksIn(match[0])) continue;
    const message = `${shown(subject, span)} has emphasis or a strike-through inside it. Mark the whole number, or put a space between two.`;
    yield (options.vouched ? doubtful : forbidden)(span, message);
  }
}

function marksIn(text: string): number {
  return text.match(/[*_~]/g)?.length ?? 0;
}
