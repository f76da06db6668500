import type { Span } from '../text/span.ts';
import { HALVES_OF_DAY, LASTING, NAMED_HOURS } from '../vocabulary/calendar.ts';
import { BOUNDS_BEFORE } from '../vocabulary/qualifiers.ts';
import { anyOf } from '../vocabulary/table.ts';
import { formats, type Parts, readFormats } from './formats.ts';
import { readKanji } from './kanji.ts';

export interface TimeMention extends Span {
  /** Minutes after midnight. "5:30" may be in either half of the day. */
  minutes: number[];
}

const HALF = anyOf(HALVES_OF_DAY.keys());
const HOUR = '(?<![\\w$]|\\d[.,:])(?<hour>\\d\\d?)';
/** "Durou quase 1h35" is a length of time, but "durou até 15h40" is not. */
const HEDGE = anyOf([...BOUNDS_BEFORE].flatMap(([words, bound]) => (bound === 'at-most' ? [] : words)));
const HOW_LONG = `\\b${anyOf(LASTING)} (?:${HEDGE} )?\\d\\d?h`;
const N = '[\\d〇一二三四五六七八九十]';

const FORMATS = formats(
  `\\d(?::\\d|h| ?[ap]\\.? ?m| (?:h|in the|da |de la|o'c))|時|${anyOf(NAMED_HOURS.keys())}`,
  `(?:(?<half2>午前|午後) ?)?(?!1:1(?!\\d))${HOUR}:(?<minute>\\d\\d?)(?::\\d\\d(?:\\.\\d{1,9})?(?:z|[+-]\\d\\d:?\\d\\d)?)?(?!\\d)(?: ?(?<half>${HALF})(?![a-z])| ?h(?:oras|s)?\\b)?`,
  `${HOUR}(?:[.h](?<minute>\\d\\d)|h| horas)? ?(?<half>${HALF})(?![a-z])`,
  // The start of "5–7 pm".
  `${HOUR}(?= ?(?:[-–]|to) ?\\0)`,
  `${HOUR}(?:h(?<!${HOW_LONG})(?<minute>\\d\\d)(?:min)?\\b| o'clock|(?<=\\b(?:as|das|a las) \\d\\d?)(?: ?h| horas)\\b)`,
  `(?:(?<half2>${HALF})の? ?)?(?<!${N})(?!一時(?!\\d|半|に|から|まで))(?<hour>${N}{1,3}) ?時(?![間代期点的])(?:(?<minute>${N}{1,3})分|(?<thirty>半))?`,
  `(?<![a-z])(?<name>${anyOf(NAMED_HOURS.keys())})(?![a-z])`,
);

/** Every time of day in `text`, which is in folded case, in order. */
export function readTimes(text: string): TimeMention[] {
  return readFormats(text, FORMATS, (parts) => {
    const minutes = minutesOf(parts);
    return minutes.length > 0 ? { minutes } : undefined;
  });
}

function minutesOf(parts: Parts): number[] {
  const named = NAMED_HOURS.get(parts.name ?? '');
  if (named !== undefined) return [named * 60];
  const hour = readKanji(parts.hour ?? '').value;
  const minute = parts.thirty ? 30 : readKanji(parts.minute ?? '').value;
  if (hour > 24 || minute > 59) return [];
  const half = HALVES_OF_DAY.get(parts.half ?? parts.half2 ?? '');
  const isOpen = hour >= 1 && hour <= 12 && !parts.hour?.startsWith('0');
  const hours = half && hour <= 12 ? [(hour % 12) + (half === 'pm' ? 12 : 0)] : isOpen ? [hour, hour + 12] : [hour];
  return hours.map((each) => (each % 24) * 60 + minute);
}
