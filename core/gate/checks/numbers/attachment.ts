import { type Mention, mentionsAbout } from '../../evidence/mentions.ts';
import { alike } from '../../text/words.ts';
import { affinity, type Context } from '../../values/context.ts';
import { isYear } from '../../values/figures.ts';
import { says } from '../outcome.ts';
import { sharesLanguage } from '../subject.ts';
import { agreementWith, type Match, MOST_MATCHES, passageOf, type Said } from './support.ts';

/** A figure of the same kind as the draft's, with another value. */
export interface Rival extends Mention {
  context: Context;
  affinity: number;
  countsTheSame: boolean;
}

/** A rival must share this much with the draft's words, and so many times what the best match shares. */
const IN_PROSE = { least: 0.7, margin: 3 };
/** A wrong cell still has the right row or the right column, so its rival must have both. */
const IN_TABLE = { least: 1.5, margin: 1.7 };
/** With this much in common, a match is not worth a search for rivals. */
const SETTLED = 1.5;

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
  const countsTheSame = contexts.some((known) => sameCount(context, known));
  const countsOther =
    counts(said) && !countsTheSame && [context, ...contexts].every(({ counted }) => counted.length > 0);
  if (best.affinity >= SETTLED && !countsOther) return undefined;

  const rival = closestRival(said, mentionsAbout(context, paragraph.scope));
  const { least, margin } = contexts.some(({ inTable }) => inTable) ? IN_TABLE : IN_PROSE;
  // Weights tell the parts of one sentence apart. Between two sentences, every shared word counts.
  const fitsBetter =
    rival &&
    rival.affinity >= Math.max(least, margin * best.affinity) &&
    contexts.every(
      (known) => isSameSentence(known, rival.context) || shared(context, rival.context) > shared(context, known),
    );
  if (rival && (rival.countsTheSame ? fitsBetter || countsOther : fitsBetter && !countsTheSame))
    return `${says(passageOf(best))} For what this sentence speaks of, ${says(passageOf(rival))}`;

  // "500 servers", where the evidence has only "500 users".
  const isRenamed =
    countsOther &&
    figure.form === 'digits' &&
    !contexts.some(({ topic }) => context.counted.some((stem) => topic.has(stem)));
  // In a long text some figure rounds to any value, so a rounded one must share a word.
  const isCoincidence =
    best.affinity === 0 &&
    matches.every(({ agreement }) => agreement !== 'exact') &&
    [context, ...contexts].every(({ topic }) => topic.size > 3);
  return isRenamed || isCoincidence
    ? `${says(passageOf(best))} Name it as the evidence does, or leave it out.`
    : undefined;
}

/** The rival that the draft's words fit best. */
export function closestRival(said: Said, mentions: Mention[]): Rival | undefined {
  const rivals = mentions
    .filter((mention) => isSameKind(said, mention) && !agreementWith(said, mention))
    .map((mention) => {
      const known = mention.item.contextOf(mention.figure);
      const countsTheSame = counts(said) && sameCount(said.context, known);
      return { ...mention, context: known, affinity: affinity(said.context, known), countsTheSame };
    });
  return rivals.sort((a, b) => Number(b.countsTheSame) - Number(a.countsTheSame) || b.affinity - a.affinity)[0];
}

function isSameKind({ figure: said }: Said, { item, figure }: Mention): boolean {
  const { amounts, form } = figure;
  const isArticle = form === 'words' && amounts[0]?.value === 1;
  if (isArticle || form === 'identifier' || isYear(item, figure)) return false;
  return (
    form.startsWith('ordinal') === said.form.startsWith('ordinal') &&
    amounts[0]?.unit?.dimension === said.amounts[0]?.unit?.dimension
  );
}

function isSameSentence(a: Context, b: Context): boolean {
  return a.sentence.start < b.sentence.end && b.sentence.start < a.sentence.end;
}

function shared(a: Context, b: Context): number {
  return [...a.topic.keys()].filter((stem) => b.topic.has(stem)).length;
}

function counts({ figure, context }: Said): boolean {
  return (context.counted.length > 0 || context.counter !== undefined) && !figure.amounts[0]?.unit;
}

function sameCount(a: Context, b: Context): boolean {
  if (a.counter) return a.counter === b.counter;
  return a.counted.some((stem) => b.counted.some((other) => alike(stem, other)));
}
