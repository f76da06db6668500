import { POINTERS } from './qualifiers.ts';
import { anyOf, list } from './table.ts';

// Each pattern is tried where a number starts, in folded case.
const at = (...patterns: RegExp[]) => new RegExp(patterns.map(({ source }) => source).join('|'), 'y');

/** A number that only orders or points into the text. */
export const NO_QUANTITY = at(
  // "Step 3", "figures 1 and 2".
  new RegExp(
    `(?<=(?<![a-z])${anyOf(POINTERS)}s?\\.? ?#?(?:\\d\\d?(?:, and |, | and | to | e | y |-| & )){0,4})\\d\\d?(?!\\d|[.,]\\d)`,
  ),
  // "2." at the start of a line or a sentence, "(2)", a footnote's "[2]", 第二に.
  /(?<=(?:^|\n|[.:;。)] )[ (#第]{0,2})[\d一二三四五六七八九十]{1,2}(?:(?:\.\d\d?)?[.)](?= \S|[\u3040-\u9fff])|: )/,
  /(?<=\[\^?)\d\d?\]|(?<=\()\d\)(?= \w)|(?<=第)[一二三四五1-5][にのは]|[\d二三四五]つ目/,
  // The one of "per seat": 1席あたり.
  /[1一][\u30a1-\u9fff]{1,6}?(?:あたり|当たり|につき)/,
  // The ends of a rating's scale.
  /(?<=\bscale (?:of|from) (?:[01](?: to |-))?|\bout of a possible )(?:[015]|10|five|ten)\b/,
  /(?<=(?:\d\.\d|stars?) out of |\d\.\d\/|\b(?:rat(?:ed|ing)|score)\b[^.]{0,30}(?: out of |\/))(?:5|five|10)\b|(?<=out of )(?:5|five)(?:\.0)? stars/,
);

/** A number that tells one thing from another, and measures nothing: "port 8080", "RFC 9110", "#4127", "localhost:3001". */
export const SERIAL_NUMBER = at(
  /(?<=(?:\b(?:port[as]?|puerto|rfc|iso|issue|pr|ticket|error|erro|code|codigo) |ポート ?|#|localhost:))\d{3,9}(?!\d|[.,]\d)/,
);

/** A number that is as often a way of speaking as a count. */
export const LOOSELY_SAID = at(
  /half|metade|mitad|半(?![減数]|分にな)|twice(?! as )|double\b|(?:triple|doble|dobro|triplo)\b(?! d(?:el?|[ao]s?) )|[zc]ero\b/,
  /(?<=\b(?:the|these|os|as|los|las) )(?:two|dois|duas|dos)\b|(?:two|dois|duas|dos) (?:of|d[aeo]s?|del[ae]s)\b/,
  /1(?:[つ日人回度]|年間?に)|\d\d?(?:(?:st|nd|rd|th)[ -]century|世紀)/,
  // The length of the text itself.
  /\d{1,4}[ -](?:words?|sentences|paragraphs|palavras|palabras)\b|(?<=word count: )\d/,
);

/** "One" is a number, not an article or a pronoun, where it is the answer: "the total was one". */
export const STATED_ONE = at(
  /(?<=^|\n|[:=はが] ?|\b(?:is|was|were|are|to|of|at|e|foi|era|sao|foram|de|es|fue|son) )(?:one|uma?|un[oa]?|一)(?=$|[\n.,;。]| {2}|です|だ|でし| (?:in|n[oa]|em|en) )/,
  /一[件社台冊]/,
);

/** Set phrases whose digits state no quantity. */
export const NUMERIC_TERMS = list('24/7 24x7 2d 3d 2fa 1:1 1-on-1 one-on-one 401(k) 0-day');
