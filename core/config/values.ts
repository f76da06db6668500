import * as z from 'zod';
import { DAY, HOUR, MINUTE, SECOND, WEEK } from '../io/clock.ts';
import { rememberSecret } from '../io/secrets.ts';
import { standardEncoding } from '../io/text.ts';

const UNITS = { w: WEEK, d: DAY, h: HOUR, m: MINUTE, s: SECOND, ms: 1 };

/** Milliseconds in `30s`, `10m` or `4w`, or `undefined` if the text is no duration. */
export function parseDuration(text: string): number | undefined {
  const [, amount, unit] = /^(\d{1,9}(?:\.\d{1,9})?) ?([a-z]{1,2})$/.exec(text.trim()) ?? [];
  const size = Object.entries(UNITS).find(([name]) => name === unit)?.[1];
  return size === undefined ? undefined : Math.round(Number(amount) * size);
}

/** The inverse of `parseDuration`, in the largest unit that is exact. */
export function formatDuration(ms: number): string {
  const [unit, size] = Object.entries(UNITS).find(([, size]) => ms >= size && ms % size === 0) ?? ['ms', 1];
  return `${ms / size}${unit}`;
}

const EXPECTED_DURATION = 'expected a duration such as 100ms, 30s, 10m, 2h, 7d or 4w';

/** Read as milliseconds. Give it a default with `.prefault('10m')`. */
export const duration = z.string(EXPECTED_DURATION).transform((text, context) => {
  const ms = parseDuration(text);
  if (ms !== undefined) return ms;
  context.addIssue({ code: 'custom', message: EXPECTED_DURATION });
  return z.NEVER;
});

/** A duration of at least a day. It catches `6m` written for six months. */
export const longDuration = duration.refine(
  (ms) => ms >= DAY,
  'expected at least 1d (m is minutes; six months is 26w)',
);

/** A credential. Parsing it is what keeps it out of logs, state, notices and drafts. */
export const secret = z
  .string()
  .trim()
  .min(1)
  .overwrite((value) => {
    rememberSecret(value);
    return value;
  });

export const httpUrl = z.url({ protocol: /^https?$/, error: 'expected an http or https address' });

/** Whoever has such an address can use it. */
export const secretUrl = secret.pipe(httpUrl);

/** A label that browsers know. A byte order mark wins over it. */
export const encoding = z
  .string()
  .refine(standardEncoding, 'expected an encoding such as utf-8, windows-1250, shift_jis or gbk');

/** The root of a service's API, without a trailing slash. */
export const baseUrl = httpUrl.overwrite((url) => url.replace(/\/+$/, ''));

/** A line for the shell, or a program and its arguments. It is the operator's own, and runs in the workspace. */
export const command = z.union([z.string().min(1), z.array(z.string()).min(1)], {
  error: 'expected a command line, or a list of a program and its arguments',
});

/**
 * Country codes that are mistaken for languages. They are valid tags, so the gate would take the draft for an unknown
 * language and check less.
 */
export const COUNTRIES = new Map([
  ['jp', 'ja'],
  ['cn', 'zh'],
  ['us', 'en'],
]);

/** A BCP 47 tag in its canonical spelling, so that `pt_br` and `pt-BR` are one edition. */
export const language = z.string().transform((tag, context) => {
  const nearest = COUNTRIES.get(tag.trim().toLowerCase());
  try {
    const [canonical] = Intl.getCanonicalLocales(tag.trim().replaceAll('_', '-'));
    if (canonical && /^[a-z]{2,3}(-|$)/.test(canonical) && !nearest) return canonical;
  } catch {
    // Reported below.
  }
  context.addIssue({ code: 'custom', message: 'expected a language tag such as en, pt-BR or ja', params: { nearest } });
  return z.NEVER;
});
