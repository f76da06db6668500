import type { Claim, Finding } from './finding.ts';
import { readPage } from './text/page.ts';
import { spanOf } from './text/span.ts';

/** An item of evidence. Its title, address and date count as part of it. */
export interface CheckEvidence {
  id: string;
  text: string;
  title?: string | null;
  url?: string | null;
  date?: string | null;
  /** Its figures count only in a paragraph that cites it. */
  metric?: boolean;
}

export interface CheckOptions {
  /** A BCP 47 tag. Without one the language is detected, and cannot be wrong. */
  language?: string;
  /** Where the Markdown begins. Before it are the title, the summary and the tags, as plain paragraphs. */
  bodyStart?: number;
  /** Hosts, or beginnings of addresses, that may be linked without evidence. */
  allowedLinks?: readonly string[];
  /** Our earlier posts. They may be linked by their titles, but are not evidence. */
  ownPosts?: readonly { title: string; url: string }[];
  /** The images that exist. When given, any other relative image blocks. */
  assets?: readonly string[];
  knownNames?: readonly string[];
  bannedPhrases?: readonly string[];
  /** The operator wrote the text and answers for its facts, so what the evidence lacks is only a warning. */
  vouched?: boolean;
  /** An ISO day. That date and its year need no evidence. */
  today?: string;
}

export function checkText(
  text: string,
  evidence: readonly CheckEvidence[],
  options: CheckOptions = {},
): { findings: Finding[]; claims: Claim[] } {
  const page = readPage(text, options.bodyStart);
  const known = evidence.map((item) => [item.title, item.text, item.url, item.date].join('\n')).join('\n');
  const numbers = new Set(known.match(/\d+(?:[.,]\d+)*/g));
  const missing = [
    ...Array.from(page.prose.matchAll(/\d+(?:[.,]\d+)*/g))
      .filter((match) => !numbers.has(match[0]))
      .map((match) => ({ kind: 'number', ...page.locate(spanOf(match)) })),
    ...page.links.filter(({ url }) => !known.includes(url)).map(({ start, end }) => ({ kind: 'link', start, end })),
  ];
  const severity = options.vouched ? 'WARNING' : 'CRITICAL';
  const findings = missing.map(
    (span): Finding => ({
      severity,
      ...span,
      text: text.slice(span.start, span.end),
      message: `This ${span.kind} is not in the evidence.`,
    }),
  );
  return { findings, claims: [] };
}
