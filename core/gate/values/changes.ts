import { countBefore, matchAt } from '../text/span.ts';
import type { Figure } from './figures.ts';
import type { Reading } from './reading.ts';

/** A value, and what it became. */
export interface Change {
  from: Figure;
  to: Figure;
}

const FROM = /(?<=\b(?:from|de|del|desde) (?:[a-z]{1,13} )?)/y;
const TO = /^[^\d.,;]{0,24} (?:to|para|al?) [^\d.,;]{0,12}$/;
const ARROW = /^[^\d。、]{0,4}(?:から|→|->)[^\d。、]{0,4}$/;
/** "$29 a month, down from $39", "16 (was 8)". */
const LOOKING_BACK = /^[^\d.;]{0,24}(?:\b(?:up|down) from|\(was|\bpreviously) $/;
const FURTHEST = 40;

/** The change of which a figure is one end: "from 840 ms to 210 ms", 12秒から3秒に. */
export function changeAt(reading: Reading, figure: Figure): Change | undefined {
  const { figures } = reading.values;
  const at = countBefore(figures, ({ start }) => start < figure.start);
  return changeBetween(reading, figure, figures[at + 1]) ?? changeBetween(reading, figures[at - 1], figure);
}

export function readChanges(reading: Reading): Change[] {
  const { figures } = reading.values;
  return figures.flatMap((figure, at) => changeBetween(reading, figure, figures[at + 1]) ?? []);
}

function changeBetween({ lower }: Reading, first?: Figure, second?: Figure): Change | undefined {
  if (!first || !second || second.start - first.end > FURTHEST) return undefined;
  const link = lower.slice(first.end, second.start);
  if (ARROW.test(link) || (TO.test(link) && matchAt(FROM, lower, first.start))) return { from: first, to: second };
  return LOOKING_BACK.test(link) ? { from: second, to: first } : undefined;
}
