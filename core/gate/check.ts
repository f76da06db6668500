import { REDACTED } from '../io/secrets.ts';
import { checkBannedPhrases } from './checks/banned.ts';
import { checkChatter } from './checks/chatter.ts';
import { checkCitations } from './checks/citations.ts';
import { checkCode } from './checks/code.ts';
import { checkDates } from './checks/dates.ts';
import { checkHours } from './checks/hours.ts';
import { checkImages } from './checks/images.ts';
import { checkLabels } from './checks/labels.ts';
import { checkLanguage } from './checks/language.ts';
import { checkLinks } from './checks/links.ts';
import { checkNames } from './checks/names.ts';
import { checkNumbers } from './checks/numbers.ts';
import type { Check } from './checks/outcome.ts';
import { checkPlaceholders } from './checks/placeholders.ts';
import { checkQuotations } from './checks/quotations.ts';
import { readSubject } from './checks/subject.ts';
import { checkTimes } from './checks/times.ts';
import { checkVersions } from './checks/versions.ts';
import { checkWeekdays } from './checks/weekdays.ts';
import type { Claim, Finding } from './finding.ts';
import { type Secret, secretsIn } from './text/secrets.ts';
import { inOrder, mask } from './text/span.ts';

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

const CHECKS: [kind: string, check: Check][] = [
  ['citation', checkCitations],
  ['number', checkNumbers],
  ['number', checkLabels],
  ['date', checkDates],
  ['date', checkTimes],
  ['date', checkWeekdays],
  ['date', checkHours],
  ['version', checkVersions],
  ['name', checkNames],
  ['quote', checkQuotations],
  ['link', checkLinks],
  ['image', checkImages],
  ['code', checkCode],
  ['placeholder', checkPlaceholders],
  ['language', checkLanguage],
  ['banned', checkBannedPhrases],
  ['chatter', checkChatter],
];

/** The gate's deterministic layer: a pure function of the text, the evidence and the settings. */
export function checkText(
  text: string,
  evidence: readonly CheckEvidence[],
  options: CheckOptions = {},
): { findings: Finding[]; claims: Claim[] } {
  const secrets = secretsIn(text);
  const findings = secrets.map(secretFinding);
  const claims: Claim[] = [];
  // No other check sees a secret, so none can repeat it.
  const source = mask(text, secrets, '•');
  const subject = readSubject(source, evidence, options);

  for (const [kind, check] of CHECKS) {
    for (const outcome of check(subject)) {
      const { start, end } = outcome.inSource ? outcome.span : subject.page.locate(outcome.span);
      const place = { kind, start, end, text: source.slice(start, end) };
      if (outcome.verdict === 'backed') {
        claims.push({ ...place, evidence: outcome.evidence, quote: outcome.quote });
      } else {
        const blocks = outcome.verdict === 'forbidden' || (outcome.verdict === 'ungrounded' && !options.vouched);
        findings.push({
          severity: blocks ? 'CRITICAL' : 'WARNING',
          ...place,
          message: outcome.message,
        });
      }
    }
  }
  return { findings: inOrder(findings), claims: inOrder(claims) };
}

function secretFinding({ start, end, what }: Secret): Finding {
  const message = `This is ${what}. Remove it, and the words that need it. If it is real, replace it at its source.`;
  return { severity: 'CRITICAL', kind: 'secret', start, end, text: REDACTED, message };
}
