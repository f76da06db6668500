import { type Mention, mentionsAbout } from '../../evidence/mentions.ts';
import { matchAt, spansIn } from '../../text/span.ts';
import { affinity, type Context } from '../../values/context.ts';
import { isYear } from '../../values/years.ts';
import { sharesLanguage } from '../subject.ts';
import type { Said } from './said.ts';
import { agreementWith, type Match, MOST_MATCHES } from './support.ts';

/** A figure of the same kind as the draft's, with another value. */
export interface Rival extends Mention {
  context: Context;
  affinity: number;
  /** It counts the very thing that the draft's figure does. */
  countsTheSame: boolean;
}

/** The words that speak for a rival must weigh this much, and this many times those that speak for the match. */
const CONVINCING = 0.4;
const MARGIN = 3;
/** A word at least this close to a figure is part of its label. */
const LABEL = 0.7;
/** Two words right beside both figures. */
const SURE = 1.5;
/** A command's flag, or what follows one: `-0`, `-mtime +1095`. The words around it are not about it. */
const ARGUMENT = /(?<= --?[A-Za-z][\w-]{0,30}[ =][+-]?)|-\d+ --?[A-Za-z]/y;

/**
 * The value is in the evidence, but the draft's words fit another figure much better. Returns that figure. Words cannot
 * be compared across languages, and a common value may be that of anything.
 */
export function betterFit(said: Said, matches: Match[]): Rival | undefined {
  const { subject, figure } = said;
  if (matches.length === MOST_MATCHES || figure.form === 'ordinal') return undefined;
  if (matches.some(({ item }) => !sharesLanguage(subject, item))) return undefined;
  // Two values side by side, as in "81–61", are no coincidence.
  if (figure.otherEnd !== undefined && matches.some((match) => match.figure.otherEnd === figure.otherEnd))
    return undefined;
  const rival = closestRival(said);
  if (!rival) return undefined;
  const contexts = matches.map((match) => match.item.contextOf(match.figure));
  return contexts.every((known) => outdoes(said, rival, known) && !isAccountedFor(said, rival, known))
    ? rival
    : undefined;
}

/** The rival that the draft's words fit best. */
export function closestRival(said: Said): Rival | undefined {
  const rivals = mentionsAbout(said.context, said.paragraph.scope)
    .filter((mention) => isSameKind(said, mention) && !agreementWith(said, mention))
    .map(({ item, figure }) => {
      const context = item.contextOf(figure);
      const fit = affinity(said.context, context);
      return { item, figure, context, affinity: fit, countsTheSame: countsTheSame(said, context) };
    });
  return rivals.sort((a, b) => Number(b.countsTheSame) - Number(a.countsTheSame) || b.affinity - a.affinity)[0];
}

/** Whether a rival surely gives another count or measure of the very thing that the draft speaks of. */
export function contradicts({ figure, context }: Said, rival: Rival): boolean {
  // A unit or a counter is shared by all sorts of things, and a noun is not.
  return figure.amounts[0]?.unit || context.counter ? rival.affinity >= SURE : rival.countsTheSame;
}

/**
 * Whether a rival is more than a guess. It is for "54 views", where the evidence gives 54 only of subscribes and gives
 * another count of views. It is not for "the two August posts", which may be some of six posts.
 */
export function isSure(said: Said, matches: Match[], rival: Rival): boolean {
  const [first] = said.context.counted;
  const isNarrowed = rival.countsTheSame && first !== undefined && !rival.context.counted.includes(first);
  const isMatched = matches.some(({ item, figure }) => countsTheSame(said, item.contextOf(figure)));
  return contradicts(said, rival) && !isNarrowed && !isMatched;
}

function outdoes(said: Said, rival: Rival, known: Context): boolean {
  if (countsTheSame(said, known)) {
    if (!rival.countsTheSame) return false;
  } else if (rival.countsTheSame && known.counted.length > 0) return true;

  const votes = { rival: 0, match: 0 };
  for (const [stem, weight] of said.context.topic) {
    const lead = (rival.context.topic.get(stem) ?? 0) - (known.topic.get(stem) ?? 0);
    votes[lead > 0 ? 'rival' : 'match'] += weight * Math.abs(lead);
  }
  if (votes.rival < Math.max(CONVINCING, MARGIN * votes.match)) return false;
  // A wrong cell still has the right row or the right column, so its rival must have both.
  if (known.inTable) return rival.context.inTable && rival.affinity >= SURE;
  // In "sales rose to 5 from 4" the 4 has no words of its own, so it cannot be said to belong to anything else.
  return [...known.topic].some(([stem, weight]) => weight >= LABEL && (said.context.topic.get(stem) ?? 0) < LABEL / 2);
}

/** A sentence that also gives the rival's value, and not in the match's place, has not mixed the two up. */
function isAccountedFor(said: Said, rival: Rival, known: Context): boolean {
  const { draft } = said.subject;
  return spansIn(draft.values.figures, said.context.sentence).some((figure) => {
    const other = { ...said, figure, context: draft.contextOf(figure) };
    return agreementWith(other, rival) && affinity(other.context, known) <= affinity(other.context, rival.context);
  });
}

function isSameKind({ figure: said }: Said, { item, figure }: Mention): boolean {
  const { amounts, form } = figure;
  const isArticle = form === 'words' && amounts[0]?.value === 1;
  if (isArticle || matchAt(ARGUMENT, item.text, figure.start) || form === 'identifier' || isYear(item, figure))
    return false;
  const isSameUnit = amounts[0]?.unit?.dimension === said.amounts[0]?.unit?.dimension;
  return isSameUnit && form.startsWith('ordinal') === said.form.startsWith('ordinal');
}

function countsTheSame({ figure, context }: Said, known: Context): boolean {
  if (figure.amounts[0]?.unit) return false;
  return context.counter ? context.counter === known.counter : context.counted.some((it) => known.counted.includes(it));
}
