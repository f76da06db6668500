import type { UnitName } from '../values/unit-names.ts';

/** Entries with spaces between them, in lower case and without accents. An underscore is a space within an entry. */
type Words = string;
/** Rows of a meaning and the words that have it. */
type Senses<Meaning> = readonly (readonly [Meaning, Words])[];
/** One entry for each value in turn, where `a/b` are two spellings of one. */
type Sequence = string;

export type Bound = 'over' | 'at-least' | 'under' | 'at-most' | 'nearly' | 'about';
export type Direction = 'up' | 'down';
export type Period = 'second' | 'minute' | 'hour' | 'day' | 'week' | 'month' | 'year';

/** All that the checks know of one language. Whatever is left out is not read in it. */
export interface Language extends Partial<Lists & Tables & Patterns> {
  tag: string;
  /** How it writes values, where all its regions agree. What is left open is read both ways. */
  notation: { decimalMark?: '.' | ','; dayFirst?: boolean };
  /** The words of grammar, which tell it from other languages and say nothing of a subject. */
  grammar?: Words;
  /** Spellings that its closest neighbour lacks. */
  spelling?: RegExp;
  numbers?: NumberWords;
  /** Ways of saying that something happened to the writer. Matched against lower-case text, with its accents. */
  ownEvents: RegExp[];
  /** What only has the grammar of such an event: a pointer to earlier in the post, a supposition, a step of a how-to. */
  notEvents?: RegExp;
  /** "I wrote about". A link to one of our posts in the same sentence bears it out. It has the flag `g`. */
  wroteAbout: RegExp;
  /** Matched against text in folded case, with `§` for each date. */
  dating?: {
    /** What ties a claim to a time, even with no date. */
    asOf: RegExp;
    /** A date that only begins or ends what still holds: "since March". It has the flag `g`. */
    openEnded: RegExp;
  };
}

interface NumberWords {
  /** Words that add up, as runs of a first value, a step and the words. */
  counts: readonly (readonly [first: number, step: number, Sequence])[];
  /** Words that multiply what precedes them. */
  scales: Senses<number>;
  /** From "first", once for each gender. */
  ordinals: Sequence[];
}

export interface Lists {
  and: Words;
  or: Words;
  of: Words;
  articles: Words;
  not: Words;
  questionWords: Words;
  /** What begins a new clause, beside `and`. */
  but: Words;
  /** "From 5 to 6": what stands before the first value, and between the two. */
  from: Words;
  to: Words;
  /** What stands between a value and the one that it had before: "$29, down from $39". */
  formerly: Words;
  /** What stands before the period of a rate: "$5 a month". */
  per: Words;
  /** What may stand between a direction and its figure: "fell by about 5%". */
  by: Words;

  /** What stands between a part and its whole, as in "six in ten", and between a whole and its part. */
  outOf: Words;
  ofWhich: Words;

  minus: Words;
  /** These carry a minus sign in words, as a fall does. */
  negative: Words;
  decimalPoint: Words;
  halfOf: Words;
  andAHalf: Words;
  ordinalEndings: Words;
  /** A scale word that is a number with nothing before it. */
  loneScales: Words;
  /** A number after one of these points into the text itself: "step 3". */
  pointers: Words;
  /** What a post counts when it counts its own items: "three lessons". */
  ownItems: Words;
  /** A number after one of these tells one thing from another, and measures nothing: "port 8080". */
  serials: Words;
  version: Words;
  percentile: Words;
  median: Words;

  /** What shows that the next word is a year, and that it is a month. */
  beforeYear: Words;
  beforeMonth: Words;
  /** What is enough to show it of a short or lower-case month, as notes write them: "since early nov". */
  beforeShortMonth: Words;
  /** Months that are also names or ordinary words, and so need a word before them. */
  doubtfulMonths: Words;
  /** Words of this language that another language uses for a month. */
  likeMonths: Words;
  quarter: Words;
  /** What shows that "14h" is a time of day, and what shows that "1h35" is a length of time. */
  beforeTime: Words;
  lasting: Words;
  oClock: Words;
  /** Beside one of these, a day may be named for what does not happen on it. */
  except: Words;

  /** A full stop after one of these does not end a sentence. */
  abbreviations: Words;
  /** Nor after one of these, when a number follows. */
  abbreviationsBeforeNumbers: Words;
  /** These put a quotation in somebody's mouth. */
  saying: Words;
  /** Only somebody in particular does these, so a capitalised word before one is a name. */
  verbsOfNames: Words;
  /** Words that stand where a name would, and name nobody. */
  nobody: Words;
  /** Capitalised, but no claim about anybody or anything in particular. */
  commonCapitals: Words;
  /** Known for names even where a capital says nothing: first in a sentence, or in a headline. */
  knownNames: Words;
  nationalities: Words;
  /** Spellings of one name, joined by `=`. */
  aliases: Words;
  /** Endings that turn a place into its people, and endings that nouns have and names seldom do. */
  demonymEndings: Words;
  nounEndings: Words;
}

export interface Tables {
  units: Senses<UnitName>;
  /** Counters, by what they count. One that counts anything has no meaning. */
  counters: Senses<string>;
  boundsBefore: Senses<Bound>;
  boundsAfter: Senses<Bound>;
  directions: Senses<Direction>;
  periods: Senses<Period>;
  fractions: Senses<number>;
  multiples: Senses<number>;
  /** Words that give a calculation a number: the 2 of "half price". */
  factors: Senses<number>;
  months: Senses<number>;
  shortMonths: Senses<number>;
  /** Numbered as `Date` does, from Sunday. */
  weekdays: Senses<number>;
  /** Too like other words to be a claim in a draft, but good enough as evidence. */
  shortWeekdays: Senses<number>;
  daySets: Senses<readonly number[]>;
  quarters: Senses<number>;
  halvesOfDay: Senses<'am' | 'pm'>;
  namedHours: Senses<number>;
  /** The year before each era's first. */
  eras: Senses<number>;
}

/** Each is matched against text in lower case and without accents, unless it says otherwise. */
export interface Patterns {
  /** Tried where a number word starts: it is part of another word or phrase. */
  notNumbers: RegExp[];
  /** A word that stands for 1 before a period: the "an" of "an hour". */
  onePeriod: RegExp[];
  /** Tried where a number starts: it only orders things. */
  noQuantity: RegExp[];
  /** Tried where a number starts: it is the base of a rate, as in "per 100 kWh". */
  rateBase: RegExp[];
  /** Tried where a number starts: it is as often a way of speaking as a count. */
  looselySaid: RegExp[];
  /** Tried where "one" starts: it is a number there, not an article or a pronoun. */
  statedOne: RegExp[];
  /** Tried where a fraction starts: it is no share of anything, as in "the first half of". */
  notFractions: RegExp[];
  /** Dates and times that are not written as digits around a name. `values/dates.ts` and `times.ts` name the groups. */
  dateFormats: RegExp[];
  timeFormats: RegExp[];
  /** Names that have no capital to mark them. Matched against the text as written. */
  names: RegExp[];
  /** Tried at the mark that closes a quotation: somebody said it. */
  saidAfter: RegExp[];
  /** Left for someone to fill in. Matched against the text as written. */
  placeholders: RegExp[];
  /** How a model opens or closes a reply to whoever prompted it. Matched against one paragraph. */
  chatter: RegExp[];
}
