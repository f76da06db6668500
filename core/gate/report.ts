import * as z from 'zod';
import { collected } from '../content/evidence.ts';
import { clipped } from '../io/words.ts';
import { Style } from '../workspace/style-settings.ts';
import { Claim, Finding } from './finding.ts';
import { Reviewed, Rulings } from './review/records.ts';

/** The operator's word that a finding does not matter. It holds for that span of that version alone. */
export const Waiver = Finding.pick({ kind: true, start: true, end: true, text: true }).extend({
  /** Tells apart the findings that are about the whole draft, and so have no span. */
  headline: z.string().optional(),
  reason: z.string(),
  by: z.string(),
});
export type Waiver = z.infer<typeof Waiver>;

const list = z.array(z.string());
const CheckedUnder = z.object({
  reviewer: z.boolean(),
  allowed_links: list,
  known_names: list,
  banned_phrases: list,
  commands: z.array(z.union([z.string(), list])),
});

/** What the gate made of one version of a draft. A waived finding is a WARNING here. */
export const Report = z.object({
  findings: z.array(Finding),
  claims: z.array(Claim),
  waivers: z.array(Waiver),
  /** The Reviewer's share of the findings and claims, once it has read this version. */
  review: Reviewed.optional(),
  /** What the Reviewer has said of this version and the earlier ones. */
  rulings: Rulings.optional(),
  /** The operator wrote the draft and answers for its facts. */
  vouched: z.boolean(),
  /** The domain's `gate` as the checks ran. Absent in a report by 0.1.0. */
  settings: CheckedUnder.optional(),
  style: Style.optional(),
});
export type Report = z.infer<typeof Report>;

/** The kind of finding that says a check could not run, which no rewriting will mend. */
export const GATE_ERROR = 'gate-error';

/** The kind of warning that makes a patch wait for the operator, even under `approval: auto`. */
export const FOR_THE_OPERATOR = 'approval';

/** A service would refuse the first, and the second means that the draft was never checked. The rest are a patch's. */
const UNWAIVABLE = ['limit', GATE_ERROR, 'patch', 'checks', 'tests'];

export function isWaivable({ kind }: Finding): boolean {
  return !UNWAIVABLE.includes(kind);
}

export function whyAsk(findings: Finding[]): string | undefined {
  return findings.flatMap(({ kind, message }) => (kind === FOR_THE_OPERATOR ? message : [])).join(' ') || undefined;
}

export function critical(findings: Finding[]): Finding[] {
  return findings.filter(({ severity }) => severity === 'CRITICAL');
}

/** Those that block at once, and that no proof can close. */
export function final(findings: Finding[]): Finding[] {
  return critical(findings).filter(({ open }) => !open);
}

/** What the checks found, with the Reviewer's word in place of each open finding that was put to it. */
export function withReview<Checked extends Pick<Report, 'findings' | 'claims' | 'waivers'>>(
  checked: Checked,
  review: Reviewed,
) {
  const wasAsked = (finding: Finding) => review.questions.some((question) => isAt(question, finding));
  const findings = [...checked.findings.filter((it) => !wasAsked(it)), ...waive(review.findings, checked.waivers)];
  return { ...checked, findings, claims: [...checked.claims, ...review.claims], review };
}

export function waiverOf({ kind, start, end, text, message }: Finding, reason: string, by: string): Waiver {
  return { kind, start, end, text, headline: text ? undefined : headlineOf(message), reason, by };
}

/** A waiver is the operator's own word, so the Reviewer need not refuse the same span again. */
export function waiverAsEvidence({ text, reason }: Waiver) {
  const item = { key: text, text: `The operator vouches for "${text}" in this draft: ${reason}` };
  return collected(item, { source: 'waiver', kind: 'facts', own: true });
}

export function waive(findings: Finding[], waivers: Waiver[]): Finding[] {
  return findings.map((finding) => {
    const waiver = waivers
      .filter((it) => isAt(it, finding))
      .find(({ headline }) => headline === undefined || headline === headlineOf(finding.message));
    if (!waiver || finding.severity !== 'CRITICAL' || !isWaivable(finding)) return finding;
    return { ...finding, severity: 'WARNING', message: `${finding.message} Waived by ${waiver.by}: ${waiver.reason}` };
  });
}

export function describeFinding({ kind, text, message }: Finding): string {
  const excerpt = message.includes(`"${text}"`) ? '' : clipped(text, 80);
  return `${kind}${excerpt && ` "${excerpt}"`}: ${message}`;
}

/** Why these findings block a draft, or `undefined` if they do not. */
export function whyBlocked(findings: Finding[]): string | undefined {
  const [first, ...others] = critical(findings).toSorted((a, b) => Number(a.open ?? false) - Number(b.open ?? false));
  return first && `${describeFinding(first)}${others.length > 0 ? ` (and ${others.length} more)` : ''}`;
}

function isAt(place: Pick<Finding, 'kind' | 'start' | 'end'>, { kind, start, end }: Finding): boolean {
  return place.kind === kind && place.start === start && place.end === end;
}

/** What follows a message's first line, such as a command's output, may differ each time that the gate runs. */
function headlineOf(message: string): string {
  return message.replace(/\n.*/s, '');
}
