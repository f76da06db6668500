import { iso } from './clock.ts';

/**
 * The ISO time of a date as feeds and front matter write it, in UTC unless it names a zone. A date such as 01/02/2026
 * gives nothing, since a wrong one could pass for fact.
 */
export function isoDate(written: string | undefined): string | undefined {
  const text = written?.trim().replaceAll(/\s+/g, ' ') ?? '';
  if (text.length > 64 || !(YEAR_FIRST.test(text) || NAMED_MONTH.test(text))) return undefined;
  const dated = text.replace(/^\p{L}+, *(?=\d)/u, '').replace(/\b[A-Z]{3,4}$/, (zone) => ZONES[zone] ?? zone);
  const time = Date.parse(ZONED.test(dated) ? dated : `${dated.replace(/(?<=\d)T(?=\d)/, ' ')} UTC`);
  return Number.isNaN(time) ? undefined : iso(time);
}

const YEAR_FIRST = /^\d{4}[-/]\d\d?[-/]\d\d?/;
const NAMED_MONTH =
  /\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?[ -](\d\d?,? \d{4}|(?<=\d[ -]\S+[ -])\d\d)/i;
const ZONED = /:\d\d(\.\d+)? ?(Z|UTC?|GMT|[ECMP][SD]T|[+-]\d\d)/i;

/** `Date.parse` knows only the zones of the United States. */
const ZONES: Record<string, string> = { JST: '+0900', KST: '+0900', BRT: '-0300', CET: '+0100', CEST: '+0200' };
