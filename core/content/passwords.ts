// A password has no shape, so it is known by the words before it, or above it in a table.
import { isFiller } from '../io/credentials.ts';
import { sha256 } from '../io/hash.ts';
import { merged, REDACTED, type Secret } from '../io/secrets.ts';
import type { PasswordTrace } from '../model/evidence.ts';
import { embeddedTables } from './html/embedded-tables.ts';
import { splice } from './markdown.ts';
import { passwordCells } from './password-cells.ts';

/** All that stands before a password in English, Portuguese, Spanish and Japanese. */
const LEAD_INS = [
  /(?<![a-z])pass(?:word|phrase|code|wd)(?: (?:for|to|of|on)(?: [\w.()'-]+){1,5}?)?(?: (?:is|was)(?: now| still)?:? |["'*]* ?[:=]\** ?)/,
  // These stand before much else, so what follows must have a digit.
  /(?:\b(?:changed?|(?:re)?set|rotated?)(?: [\w'-]+){0,3} password(?: (?:for|of|on)(?: [\w.-]+){1,3}?)? to|\bpassword(?:['’]s| [-–—]| (?:is|was|has been) (?:changed|(?:re)?set) to)|\bpwd?(?::| is)) (?=\S{0,40}\d)/,
  /(?:_pass=|\bcurl [^\n]{0,80}?(?:-u|--user) ["']?[\w.@-]+:)(?=\S{0,40}\d)/,
  /\bsenha(?: (?:d[aeo]|para)(?: [\w.-]+){1,4}?)?(?: (?:é|era) | ?[:=] ?)/,
  /\bcontraseña(?: (?:del?|para)(?: [\w.-]+){1,4}?)?(?: (?:es|era) | ?[:=] ?)/,
  /(?:パスワード|暗証番号) ?(?:は、?|[:：=]) ?/,
];
const VALUE = /\**(?:["'`“「](?<quoted>[^"'`”」\n]{4,80})["'`”」]|(?<bare>[!-~]{4,80}))/.source;
const STATEMENT = new RegExp(`(?:${LEAD_INS.map(({ source }) => source).join('|')})${VALUE}`, 'gi');
/** A PIN is four to eight digits. "pin" is a verb in "pin 2048 pages", "we pin 4096" and "to pin to 2024". */
const PIN = new RegExp(
  '(?<![A-Za-z])(?:PIN|(?<!\\b(?:I|[Ww]e|must|should|will) |\\bto (?=pin to ))[Pp]in(?! \\d+ [A-Za-z]))' +
    "(?: code| number|コード|番号)?(?: (?:for|to|of|on|d[aeo]|del)(?: [\\w.'-]+){1,4}?)?" +
    '(?: (?:is|was|é|es|era)(?: now| still)?| (?:changed |(?:re)?set )?to)?[ *:：=は、"\'`「-]{0,6}(?<digits>\\d{4,8})(?![\\w%]|[.,-]\\d)',
  'g',
);
/** Digits that are unlikely to be a year or a round figure too. */
const ODD_DIGITS = /^(?!19|20)\d+(?<!00)$/;

/** Removes each password that a text states, and its other mentions. By their traces the gate still knows them. */
export function withoutPasswords(written: string): { text: string; passwords?: PasswordTrace[] } {
  const text = withReadableTables(written);
  const stated = statedPasswords(text);
  if (stated.length === 0) return { text };
  const passwords = asTraces(stated);
  const cuts = merged([...stated.map(asSecret), ...mentionsIn(text, passwords)]);
  return {
    text: splice(
      text,
      cuts.map((cut) => ({ ...cut, text: REDACTED })),
    ),
    passwords,
  };
}

/** The traces of the passwords that a text states. */
export function tracesOf(text: string): PasswordTrace[] {
  return asTraces(statedPasswords(withReadableTables(text)));
}

function asTraces(passwords: Stated[]): PasswordTrace[] {
  const distinct = new Map(passwords.map((stated) => [stated.value, stated]));
  return Array.from(distinct.values(), ({ value, isWord }) => ({
    hash: hashOf(value),
    length: value.length,
    isDistinctive: !isWord && (value.length >= 6 || ODD_DIGITS.test(value)),
  }));
}

/**
 * The passwords in a draft: one that it states, as in "the staging password is …", and any mention of one that the
 * evidence stated.
 */
export function passwordsIn(draft: string, known = tracesOf(draft)): Secret[] {
  // `password: s3cret` may be the writer's own sample, and "the password is everything" a figure of speech.
  const stated = statedPasswords(draft).filter(
    ({ value, isAssigned, isWord }) => !(isAssigned || isWord) || known.some(({ hash }) => hash === hashOf(value)),
  );
  return [...stated.map(asSecret), ...mentionsIn(draft, known)];
}

/** An HTML table with a password in it becomes rows of text, where no tag or entity hides a heading or a value. */
function withReadableTables(text: string): string {
  return splice(
    text,
    embeddedTables(text).filter((table) => inCells(table.text).length > 0),
  );
}

function mentionsIn(text: string, known: PasswordTrace[]): Secret[] {
  const distinctive = known.filter(({ isDistinctive }) => isDistinctive);
  if (distinctive.length === 0) return [];
  const hashes = new Set(distinctive.map(({ hash }) => hash));
  const lengths = [...new Set(distinctive.map(({ length }) => length))];
  const isLetterAt = (at: number) => /[a-z]/i.test(text.charAt(at));
  // The 4821 of 48210 or 0.4821 is no PIN.
  const isInNumber = ({ start, value }: { start: number; value: string }) =>
    /^\d+$/.test(value) &&
    (/\d[.,]$/.test(text.slice(Math.max(0, start - 2), start)) || /\d/.test(text.charAt(start + value.length)));
  // It may follow a flag, as in `mysql -phunter2`.
  return Array.from(text.matchAll(/(?<![a-z\d])\S|(?<=\s-[a-z])\S/gi), ({ index }) => index).flatMap((start) =>
    lengths
      .filter((length) => !isLetterAt(start + length))
      .map((length) => ({ start, value: text.slice(start, start + length) }))
      .filter((mention) => hashes.has(hashOf(mention.value)) && !isInNumber(mention))
      .map(asSecret),
  );
}

function asSecret({ start, value }: { start: number; value: string }): Secret {
  return { start, end: start + value.length, what: 'a password' };
}

function hashOf(password: string): string {
  return sha256(password).slice(0, 12);
}

/** Code, a path, an address, a length or the name of a method, which may all follow "password" without being one. */
const NO_PASSWORD =
  /^[a-z_][\w.]*[([]|^[a-z_]+(?:[._][a-z_]+)+$|^[/~.-]|:\/\/|^\d{1,3}[-+–]|^(?:sha|aes|md|argon|base|utf|pbkdf|scram)-?(?:\d|sha)|^(?:1password|null|none|true|false|string|text)$/i;
/** What is said of a password, and not what it is: "required", "case-sensitive", "wrong". */
const DESCRIPTION =
  /(?:ed|ing|ble|ive|al|ory|ary|ic|ent|ant|less|ous|ly|ad[ao]|id[ao]|ria|ect[ao]|et[ao])$|^(?:wrong|right|correct|incorrect|weak|strong|long|short|empty|blank|safe|secure|insecure|fine|good|enough|valid|gone|lost|stolen|hidden|known|unknown|shown|unique|random|simple|easy|same|there|here|dead|obsolete|private|unset|reset|yours|fraca|forte|segura|fuerte|single-use|one-time|write-only)$/i;
const WORD = /^\p{L}\p{Ll}*(?:-\p{Ll}+)?$/u;

interface Stated {
  value: string;
  start: number;
  isWord: boolean;
  /** It follows a colon or stands in a cell, as a writer's own sample may. */
  isAssigned: boolean;
}

function statedPasswords(text: string): Stated[] {
  const pins = Array.from(text.matchAll(PIN), ({ 0: statement, index, groups: { digits = '' } = {} }) => ({
    value: digits,
    start: index + statement.length - digits.length,
    isWord: false,
    isAssigned: /[:=]/.test(statement),
  }));
  return [...inSentences(text), ...pins, ...inCells(text)];
}

/** The "hunter2" of a cell that says "hunter2 (old)". */
const BEFORE_REMARK = /^(?=\S*\d)(?=\S*[a-z])\S{6,}(?= )/i;

function inCells(text: string): Stated[] {
  return passwordCells(text)
    .flatMap((cell) => [cell, { ...cell, value: BEFORE_REMARK.exec(cell.value)?.[0] ?? '' }])
    .map((cell) => ({
      ...cell,
      isWord: WORD.test(cell.value) || /^[\p{L} ]+ \p{L}+$/u.test(cell.value),
      isAssigned: true,
    }))
    .filter(({ value, isWord }) => mayBePassword(value) && !(isWord && DESCRIPTION.test(value)));
}

function mayBePassword(value: string): boolean {
  return value.length >= 4 && !isFiller(value) && !NO_PASSWORD.test(value);
}

function inSentences(text: string): Stated[] {
  return [...text.matchAll(STATEMENT)].flatMap((match) => {
    const { quoted, bare = '' } = match.groups ?? {};
    const value = quoted ?? bare.replace(/[.,;:)*"'`]+$|(?<=^[a-z]+)[!?]$/i, '');
    const isWord = WORD.test(value);
    // A plain word is the password only if the sentence ends with it: not in "the password is never logged".
    const next = text.slice(match.index + match[0].length, match.index + match[0].length + 1);
    const runsOn = value === bare && /[^\n\u3000-\u9fff]/.test(next);
    if (!mayBePassword(value)) return [];
    if (isWord && (DESCRIPTION.test(value) || (!quoted && runsOn))) return [];
    const offset = match[0].lastIndexOf(value);
    return { value, start: match.index + offset, isWord, isAssigned: /[:=][\s*"'`]*$/.test(match[0].slice(0, offset)) };
  });
}
