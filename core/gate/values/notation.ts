import { primaryOf } from '../text/language.ts';

/** How a text writes its values. What is left open is read both ways. */
export interface Notation {
  /** A primary tag. */
  language?: string;
  decimalMark?: '.' | ',';
  dayFirst?: boolean;
  /** A year is only ever part of a date, so that `views: 2024` is a count. */
  noLoneYears?: boolean;
}

const WELL_KNOWN: Record<string, Omit<Notation, 'language'>> = {
  en: { decimalMark: '.', dayFirst: false },
  ja: { decimalMark: '.', dayFirst: false },
  pt: { decimalMark: ',', dayFirst: true },
  // Spain writes 1.234,5 and Mexico 1,234.5.
  es: { dayFirst: true },
};

/** The notation of a text that we know to be in the language `tag`. */
export function notationOf(tag: string): Notation {
  return { language: primaryOf(tag), ...(WELL_KNOWN[tag.toLowerCase()] ?? fromLocaleData(tag)) };
}

/** The notation of a text whose language was only detected, so that its region is unknown. */
export function guessedNotation(language: string | undefined): Notation {
  if (language === undefined) return {};
  return language === 'en' ? { language, decimalMark: '.' } : notationOf(language);
}

function fromLocaleData(tag: string): Omit<Notation, 'language'> {
  try {
    const [locale] = Intl.NumberFormat.supportedLocalesOf(tag.replaceAll('_', '-'));
    if (!locale) return {};
    const order = new Intl.DateTimeFormat(locale).formatToParts(0).map(({ type }) => type);
    return {
      decimalMark: new Intl.NumberFormat(locale).format(1.5).includes(',') ? ',' : '.',
      dayFirst: order.indexOf('day') < order.indexOf('month'),
    };
  } catch {
    // Not a language tag.
    return {};
  }
}
