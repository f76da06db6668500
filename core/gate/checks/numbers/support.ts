import { AGREEMENTS, type Agreement, agreement, inUnitOf } from '../../evidence/agreement.ts';
import type { Item, Passage } from '../../evidence/item.ts';
import { type Mention, mentionsNear } from '../../evidence/mentions.ts';
import { affinity, type Context } from '../../values/context.ts';
import { type Amount, type Figure, isYear } from '../../values/figures.ts';
import type { Reading } from '../../values/reading.ts';
import { followsName } from '../../values/versions.ts';
import { type Bound, DIRECTIONS, NEGATIVE } from '../../vocabulary/qualifiers.ts';
import { anyOf } from '../../vocabulary/table.ts';
import { says } from '../outcome.ts';
import type { Paragraph, Subject } from '../subject.ts';

/** A figure in the draft. */
export interface Said {
  subject: Subject;
  paragraph: Paragraph;
  figure: Figure;
  context: Context;
}

export interface Match extends Mention {
  agreement: Agreement;
  affinity: number;
}

interface Support {
  /** The figures that agree with it, likeliest first. */
  matches: Match[];
  /** Why a figure of the same value does not agree, worded to follow the draft's words. */
  objection?: string;
  /** A figure of a like size, for want of one that agrees. */
  nearest?: Mention;
}

/** Reading the surroundings of every match would make a common value cost as much as the evidence is long. */
export const MOST_MATCHES = 24;
const FALLING = new RegExp(
  `(?<![a-z])${anyOf([...NEGATIVE, ...[...DIRECTIONS].filter(([, way]) => way === 'down').map(([word]) => word)])}`,
);
const SIDES: Record<Bound, number> = { over: 1, 'at-least': 1, about: 0, nearly: -1, 'at-most': -1, under: -1 };

export function supportFor(said: Said, scope: readonly Item[]): Support {
  const near = mentionsNear(said.figure, scope);
  const agreeing = near
    .flatMap((mention) => {
      const how = agreementWith(said, mention);
      return how ? [{ ...mention, agreement: how }] : [];
    })
    .sort((a, b) => AGREEMENTS.indexOf(a.agreement) - AGREEMENTS.indexOf(b.agreement));

  const support: Support = { matches: [], nearest: nearestOf(said, near) };
  for (const mention of agreeing) {
    const objection = objectionTo(said, mention);
    if (objection) support.objection ??= `${objection}. ${says(passageOf(mention))}`;
    else support.matches.push({ ...mention, affinity: affinity(said.context, mention.item.contextOf(mention.figure)) });
    if (support.matches.length === MOST_MATCHES) break;
  }
  support.matches.sort((a, b) => b.affinity - a.affinity);
  return support;
}

export function passageOf({ item, figure }: Mention): Passage {
  return { item, start: figure.start, end: figure.end };
}

export function agreementWith({ figure, context }: Said, mention: Mention): Agreement | undefined {
  const bound = context.bound ?? (figure.form === 'phrase' ? 'about' : undefined);
  let best: Agreement | undefined;
  for (const said of figure.amounts) {
    for (const known of mention.figure.amounts) {
      const isRate = said.unit?.dimension === 'percent' && !known.unit && Math.abs(known.value) < 1;
      const how = agreement(said, bound, known) ?? (isRate ? agreement(said, bound, asPercent(known)) : undefined);
      if (how === 'exact') return how;
      best ??= how;
    }
  }
  // Nobody rounds a year, or the 4 of GPT-4.
  return best && mention.figure.form !== 'identifier' && !isYear(mention.item, mention.figure) ? best : undefined;
}

function asPercent({ value, step }: Amount): Amount {
  return { value: value * 100, step: step * 100 };
}

/** The value is right. What else could make it the wrong figure? */
function objectionTo(said: Said, mention: Mention & { agreement: Agreement }): string | undefined {
  const { subject, figure, context } = said;
  const known = mention.item.contextOf(mention.figure);
  if (
    mention.figure.form === 'identifier' &&
    (context.counted.length > 0 || context.counter) &&
    !followsName(subject.draft, figure) &&
    figure.form !== 'ordinal'
  )
    return 'is only part of a name in the evidence';
  if (!unitsFit(figure, context, mention.figure, known)) return 'is in another unit than the evidence gives';
  if (context.counter && known.counter && context.counter !== known.counter)
    return 'counts something else in the evidence';
  if (context.direction && known.direction && context.direction !== known.direction)
    return 'moves the other way in the evidence';
  if (isNegative(figure) !== isNegative(mention.figure)) {
    const inWords = isNegative(figure) ? tellsOfFall(mention.item, known) : tellsOfFall(subject.draft, context);
    if (!inWords) return 'has the opposite sign in the evidence';
  }
  const [side, knownSide] = [SIDES[context.bound ?? 'about'], SIDES[known.bound ?? 'about']];
  // "Over three years" is usually a period, not a bound.
  const isPeriod = figure.amounts[0]?.unit?.dimension === 'time';
  if (side * knownSide < 0 && mention.agreement === 'exact' && !(isPeriod && overOrWithin(context, known)))
    return 'is on the other side of the value that the evidence gives';
  const isStrict = context.bound === 'under' || (context.bound === 'over' && !isPeriod);
  if (isStrict && mention.agreement === 'exact' && !known.bound && !mention.figure.inRange)
    return 'is given as a bound, but the evidence gives that very value';
  return undefined;
}

function overOrWithin(...contexts: Context[]): boolean {
  return contexts.some(({ bound }) => bound === 'at-most');
}

/** A bare number in a table may be in any unit, but "50 users" is not "50%". */
function unitsFit(said: Figure, saidContext: Context, known: Figure, knownContext: Context): boolean {
  const [saidUnit, knownUnit] = [said, known].map(
    ({ amounts }) => amounts.every(({ unit }) => unit) && amounts[0]?.unit,
  );
  if (Boolean(saidUnit) === Boolean(knownUnit)) return true;
  const { counted, counter } = saidUnit ? knownContext : saidContext;
  if (saidUnit && (known.form === 'identifier' || known.form.startsWith('ordinal'))) return false;
  const { dimension } = saidUnit || knownUnit || {};
  // A 100th anniversary comes after 100 years.
  if (dimension === 'points' || (dimension === 'time' && said.form.startsWith('ordinal'))) return true;
  return (
    counter === undefined &&
    (counted.length === 0 || (dimension !== 'percent' && sharesWord(saidContext, knownContext)))
  );
}

function sharesWord(a: Context, b: Context): boolean {
  return affinity(a, b) > 0.5;
}

function isNegative({ amounts }: Figure): boolean {
  return (amounts[0]?.value ?? 0) < 0;
}

function tellsOfFall({ lower }: Reading, { sentence }: Context): boolean {
  return FALLING.test(lower.slice(sentence.start, sentence.end));
}

function nearestOf({ figure }: Said, mentions: Mention[]): Mention | undefined {
  const [said] = figure.amounts;
  let nearest: { mention: Mention; gap: number } | undefined;
  for (const mention of mentions) {
    const [known] = mention.figure.amounts;
    if (!said || !known || said.unit?.dimension !== known.unit?.dimension) continue;
    const gap = Math.abs((inUnitOf(said, known) ?? 0) - said.value);
    if (!nearest || gap < nearest.gap) nearest = { mention, gap };
  }
  return nearest?.mention;
}
