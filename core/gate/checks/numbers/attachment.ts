import { type Mention, mentionsAbout } from '../../evidence/mentions.ts';
import { matchAt, spanAt, spansIn } from '../../text/span.ts';
import { alike, hasSynonyms } from '../../text/words.ts';
import { affinity, type Context } from '../../values/context.ts';
import { isYear } from '../../values/years.ts';
import { says } from '../outcome.ts';
import { sharesLanguage } from '../subject.ts';
import { agreementWith, type Match, MOST_MATCHES, passageOf, type Said } from './support.ts';

/** A figure of the same kind as the draft's, with another value. */
export interface Rival extends Mention {
  context: Context;
  affinity: number;
  /** How like the draft's is the thing that it counts. */
  likeness: Likeness;
}

type Likeness = typeof UNLIKE | typeof SYNONYM | typeof SAME;
const UNLIKE = 0;
const SYNONYM = 1;
const SAME = 2;

/** A word at least this close to a figure is part of its label. */
const LABEL = 0.7;
/** The words that speak for a rival must weigh this much, and this many times those that speak for the match. */
const CONVINCING = 0.4;
const MARGIN = 3;
const FEW_FIGURES = 8;
const PLURAL = /\+?(?:[ -][a-z]{2,30}){1,3}(?<=s)\b/y;
/** Two words right beside both figures. */
const SURE = 1.5;

/**
 * The value is in the evidence, but is it said of the same thing? Returns what shows that it is not.
 * Words cannot be compared across languages, so there the question is left to the Reviewer.
 */
export function misattachment(said: Said, matches: Match[]): string | undefined {
  const { subject, paragraph, figure, context } = said;
  const [best] = matches;
  if (!best || matches.length === MOST_MATCHES || figure.form === 'ordinal') return undefined;
  if (matches.some(({ item }) => !sharesLanguage(subject, item))) return undefined;
  // Two values side by side, as in "81–61", are no coincidence.
  if (figure.otherEnd !== undefined && matches.some((match) => match.figure.otherEnd === figure.otherEnd))
    return undefined;
  const contexts = matches.map((match) => match.item.contextOf(match.figure));
  const isRounded = matches.every(({ agreement }) => agreement !== 'exact');
  if (!isRounded && !contexts.every((known) => hasOwnLabel(known, context))) return undefined;

  const rival = closestRival(said, mentionsAbout(context, paragraph.scope));
  // That some figure rounds to the draft's says little, beside one that is given in the draft's very words.
  const yieldsTo = (other: Rival, known: Context) =>
    outdoes(said, other, known) || (isRounded && other.affinity >= Math.max(SURE, 2 * affinity(context, known)));
  if (rival && contexts.every((known) => yieldsTo(rival, known) && !isAccountedFor(said, rival, known)))
    return `${says(passageOf(best))} For what this sentence speaks of, ${says(passageOf(rival))}`;

  const home = contexts.every((known) => affinity(context, known) === 0) ? homeOf(said, matches) : undefined;
  if (home) return `${says(passageOf(best))} For what this sentence speaks of, ${says(passageOf(home))}`;

  // In a long text some figure rounds to any value, so a rounded one must share a word.
  const isCoincidence = isRounded && best.affinity === 0 && contexts.every((known) => hasOwnLabel(known, context));
  const isLong = paragraph.scope.reduce((sum, { values }) => sum + values.figures.length, 0) > FEW_FIGURES;
  const isUnrelated = isLong && isCoincidence && [context, ...contexts].every(({ topic }) => topic.size > 3);
  if (isUnrelated || contexts.every((known) => isRenamed(said, known)))
    return `${says(passageOf(best))} Name it as the evidence does, or leave it out.`;
  return undefined;
}

/** Another sentence, with figures of any kind, that has the draft's subject in the draft's own words. */
function homeOf({ paragraph, figure, context }: Said, matches: Match[]): Mention | undefined {
  if (!figure.amounts[0]?.unit || context.topic.size > 4) return undefined;
  return mentionsAbout(context, paragraph.scope).find(({ item, figure: other }) => {
    const known = item.contextOf(other);
    const isApart = matches.every((match) => match.item !== item || !spanAt([known.sentence], match.figure.start));
    return isApart && affinity(context, known) >= SURE;
  });
}

/** The rival that the draft's words fit best. */
export function closestRival(said: Said, mentions: Mention[]): Rival | undefined {
  const rivals = mentions
    .filter((mention) => isSameKind(said, mention) && !agreementWith(said, mention))
    .map(({ item, figure }) => {
      const context = item.contextOf(figure);
      return { item, figure, context, affinity: affinity(said.context, context), likeness: likeness(said, context) };
    });
  return rivals.sort((a, b) => b.likeness - a.likeness || b.affinity - a.affinity)[0];
}

/** Whether a rival surely gives another count or measure of the very thing that the draft speaks of. */
export function contradicts({ figure, context }: Said, rival: Rival): boolean {
  // A unit or a counter is shared by all sorts of things, and a noun is not.
  if (figure.amounts[0]?.unit || context.counter) return rival.affinity >= SURE;
  return rival.likeness > UNLIKE;
}

/** In "sales rose to 5 from 4" the 4 has no label of its own, so it cannot be said to belong to anything else. */
function hasOwnLabel(known: Context, said: Context): boolean {
  const isOwn = (stem: string) => (known.topic.get(stem) ?? 0) >= LABEL && (said.topic.get(stem) ?? 0) < LABEL / 2;
  return [...known.topic.keys()].some(isOwn) || known.counted.some((stem) => !said.counted.includes(stem));
}

function outdoes(said: Said, rival: Rival, known: Context): boolean {
  const own = likeness(said, known);
  if (rival.likeness === SAME && own < SAME && known.counted.length > 0) return true;
  if (own > rival.likeness || own === SYNONYM) return false;

  const votes = { rival: 0, match: 0, all: 0 };
  for (const [stem, weight] of said.context.topic) {
    const lead = (rival.context.topic.get(stem) ?? 0) - (known.topic.get(stem) ?? 0);
    votes[lead > 0 ? 'rival' : 'match'] += weight * Math.abs(lead);
    votes.all += weight;
  }
  if (votes.rival < Math.max(CONVINCING, MARGIN * votes.match)) return false;
  // A wrong cell still has the right row or the right column, so its rival must have both.
  if (known.inTable) return rival.affinity >= SURE;
  // Between two unlike sentences, the draft may only have paraphrased one in the words of the other.
  const isUnrelated = affinity(said.context, known) < CONVINCING && rival.affinity >= votes.all * CONVINCING;
  // Nobody mixes up the "two weeks" and the "86 days" of one sentence.
  const isSameUnit = rival.figure.amounts[0]?.unit?.factor === said.figure.amounts[0]?.unit?.factor;
  return (isSameUnit || rival.affinity >= SURE) && (isUnrelated || areParallel(known, rival.context));
}

/** One sentence, or two of the same build: "Redis took 5 ms. Mongo took 9 ms." */
function areParallel(a: Context, b: Context): boolean {
  const shared = [...a.topic.keys()].filter((stem) => b.topic.has(stem)).length;
  return shared >= Math.max(a.topic.size, b.topic.size) / 2;
}

/** A sentence that also gives the rival's value, and not in the match's place, has not mixed the two up. */
function isAccountedFor(said: Said, rival: Rival, known: Context): boolean {
  const { draft } = said.subject;
  return spansIn(draft.values.figures, said.context.sentence).some((figure) => {
    const other = { ...said, figure, context: draft.contextOf(figure) };
    return agreementWith(other, rival) && affinity(other.context, known) <= affinity(other.context, rival.context);
  });
}

/** "500 servers", where the evidence has only "500 users". */
function isRenamed(said: Said, known: Context): boolean {
  const { figure, context } = said;
  if (figure.form !== 'digits' || figure.amounts[0]?.unit || context.counted.length === 0 || known.counted.length === 0)
    return false;
  // In "150 died" the word after the figure is no name for what it counts.
  if (!context.counted.some(hasSynonyms) && !matchAt(PLURAL, said.subject.draft.lower, figure.end)) return false;
  const isShared =
    context.counted.some((stem) => known.topic.has(stem)) || known.counted.some((stem) => context.topic.has(stem));
  return likeness(said, known) === UNLIKE && !isShared && [...context.counted, ...known.counted].some(hasSynonyms);
}

function isSameKind({ figure: said }: Said, { item, figure }: Mention): boolean {
  const { amounts, form } = figure;
  const isArticle = form === 'words' && amounts[0]?.value === 1;
  if (isArticle || form === 'identifier' || isYear(item, figure)) return false;
  const isSameUnit = amounts[0]?.unit?.dimension === said.amounts[0]?.unit?.dimension;
  return isSameUnit && form.startsWith('ordinal') === said.form.startsWith('ordinal');
}

function likeness({ figure, context }: Said, known: Context): Likeness {
  if (figure.amounts[0]?.unit) return UNLIKE;
  if (context.counter) return context.counter === known.counter ? SAME : UNLIKE;
  if (context.counted.some((stem) => known.counted.includes(stem))) return SAME;
  return context.counted.some((stem) => known.counted.some((other) => alike(stem, other))) ? SYNONYM : UNLIKE;
}
