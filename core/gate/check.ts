import { passwordsIn, tracesOf } from '../content/passwords.ts';
import { merged, REDACTED, type Secret, secretsIn } from '../io/secrets.ts';
import { checkBannedPhrases } from './checks/banned.ts';
import { checkChatter } from './checks/chatter.ts';
import { checkCitations } from './checks/citations.ts';
import { checkCode } from './checks/code.ts';
import { checkDates } from './checks/dates.ts';
import { checkImages } from './checks/images.ts';
import { checkLabels } from './checks/labels.ts';
import { checkLanguage } from './checks/language.ts';
import { checkLinks } from './checks/links.ts';
import { checkMarkup } from './checks/markup.ts';
import { checkNames } from './checks/names.ts';
import { checkNumbers } from './checks/numbers.ts';
import type { Check } from './checks/outcome.ts';
import { checkPlaceholders } from './checks/placeholders.ts';
import { checkPrivacy } from './checks/privacy.ts';
import { checkQuotations } from './checks/quotations.ts';
import { type CheckOptions, readSubject } from './checks/subject.ts';
import { checkTimes } from './checks/times.ts';
import { checkVersions } from './checks/versions.ts';
import { checkWeekdays } from './checks/weekdays.ts';
import type { CheckEvidence } from './evidence/item.ts';
import type { Claim, Finding } from './finding.ts';
import { sentencesIn } from './sentences.ts';
import { inOrder, mask, spanAt } from './text/span.ts';

const CHECKS: [kind: string, check: Check][] = [
  ['citation', checkCitations],
  ['number', checkNumbers],
  ['number', checkLabels],
  ['date', checkDates],
  ['date', checkTimes],
  ['date', checkWeekdays],
  ['version', checkVersions],
  ['name', checkNames],
  ['quote', checkQuotations],
  ['link', checkLinks],
  ['private', checkPrivacy],
  ['image', checkImages],
  ['code', checkCode],
  ['placeholder', checkPlaceholders],
  ['markup', checkMarkup],
  ['language', checkLanguage],
  ['banned', checkBannedPhrases],
  ['chatter', checkChatter],
];

/** The kinds of finding that the Reviewer may close with a proof. Every other kind is final. */
const OPEN = ['number', 'date', 'version', 'name', 'quote', 'code'];

/** Each finding holds a copy of its sentence, which for a dump of figures would come to gigabytes. */
const MOST_SENTENCES = 1000;
const LONGEST_SENTENCE = 10_000;

/** The gate's deterministic layer: a pure function of the text, the evidence and the settings. */
export function checkText(
  text: string,
  evidence: readonly CheckEvidence[],
  options: CheckOptions = {},
): { findings: Finding[]; claims: Claim[] } {
  const { secrets, source, subject } = readWithoutSecrets(text, evidence, options);
  const claims: Claim[] = [];
  const sentences = sentencesIn(subject.page, source);
  const findings = secrets.map((secret) => secretFinding(secret, spanAt(sentences, secret.start)?.text));

  for (const [kind, check] of CHECKS) {
    for (const outcome of check(subject)) {
      const { start, end } = outcome.inSource ? outcome.span : subject.page.locate(outcome.span);
      const place = { kind, start, end, text: source.slice(start, end) };
      if (outcome.verdict === 'backed') {
        claims.push({ ...place, evidence: outcome.evidence, quote: outcome.quote });
      } else {
        const blocks = outcome.verdict === 'forbidden' || (outcome.verdict === 'ungrounded' && !options.vouched);
        const sentence = (spanAt(sentences, start) ?? spanAt(sentences, end - 1))?.text;
        const isQuoted = sentence && sentence.length <= LONGEST_SENTENCE && findings.length < MOST_SENTENCES;
        findings.push({
          severity: blocks ? 'CRITICAL' : 'WARNING',
          ...place,
          message: outcome.message,
          ...(blocks && OPEN.includes(kind) && { open: true }),
          sentence: isQuoted ? sentence : undefined,
        });
      }
    }
  }
  return { findings: inOrder(findings), claims: inOrder(claims) };
}

/**
 * No other check sees a secret, so none can repeat it. One that markup disguises shows in what a reader sees. The
 * operator may give readers a demo's password or an invitation's link, but never a key.
 */
function readWithoutSecrets(text: string, evidence: readonly CheckEvidence[], options: CheckOptions) {
  const isGiven = (words: string) =>
    options.vouched || evidence.some((item) => item.forPublication && item.text.includes(words));
  const passwords = evidence.flatMap((item) => [...(item.passwords ?? []), ...tracesOf(item.text)]);
  const find = (within: string) => [
    ...secretsIn(within).filter(({ inLink, start, end }) => !(inLink && isGiven(within.slice(start, end)))),
    ...passwordsIn(within, passwords).filter(({ start, end }) => !isGiven(within.slice(start, end))),
  ];
  const read = (secrets: Secret[]) => {
    const source = mask(text, secrets, '•');
    return { secrets, source, subject: readSubject(source, evidence, options) };
  };
  const first = read(merged(find(text)));
  const { page } = first.subject;
  const disguised = find(page.visible).map((secret) => ({ ...secret, ...page.locate(secret) }));
  return disguised.length > 0 ? read(merged([...first.secrets, ...disguised])) : first;
}

function secretFinding({ start, end, what }: Secret, sentence: string | undefined): Finding {
  const message = `This is ${what}. Remove it, and the words that need it. If it is real, replace it at its source.`;
  return { severity: 'CRITICAL', kind: 'secret', start, end, text: REDACTED, message, sentence };
}
