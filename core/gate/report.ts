import { z } from 'zod';
import { clipped } from '../io/words.ts';
import { Claim, Finding } from './finding.ts';

/** The operator's word that a finding does not matter. It holds for that span of that version alone. */
export const Waiver = Finding.pick({ kind: true, start: true, end: true, text: true }).extend({
  /** Tells apart the findings that are about the whole draft, and so have no span. */
  headline: z.string().optional(),
  reason: z.string(),
  by: z.string(),
});
export type Waiver = z.infer<typeof Waiver>;

/** What the gate made of one version of a draft. A waived finding is a WARNING here. */
export const Report = z.object({
  findings: z.array(Finding),
  claims: z.array(Claim),
  waivers: z.array(Waiver),
  /** The Reviewer's share of the findings and claims, once it has read this version. */
  review: z.object({ findings: z.array(Finding), claims: z.array(Claim) }).optional(),
  /** The operator wrote the draft and answers for its facts. */
  vouched: z.boolean(),
});
export type Report = z.infer<typeof Report>;

/** The kind of finding that says a check could not run, which no rewriting will mend. */
export const GATE_ERROR = 'gate-error';

/** A service would refuse the first; the second means that the draft was never checked. */
export const UNWAIVABLE = ['limit', GATE_ERROR];

export function critical(findings: Finding[]): Finding[] {
  return findings.filter(({ severity }) => severity === 'CRITICAL');
}

/** A finding about the draft as a whole. */
export function blocking(kind: string, message: string): Finding {
  return { severity: 'CRITICAL', kind, start: 0, end: 0, text: '', message };
}

export function waiverOf({ kind, start, end, text, message }: Finding, reason: string, by: string): Waiver {
  return { kind, start, end, text, headline: text ? undefined : headlineOf(message), reason, by };
}

export function waive(findings: Finding[], waivers: Waiver[]): Finding[] {
  return findings.map((finding) => {
    const { kind, start, end } = finding;
    const waiver = waivers
      .filter((it) => it.kind === kind && it.start === start && it.end === end)
      .find(({ headline }) => headline === undefined || headline === headlineOf(finding.message));
    if (!waiver || finding.severity !== 'CRITICAL' || UNWAIVABLE.includes(kind)) return finding;
    return { ...finding, severity: 'WARNING', message: `${finding.message} Waived by ${waiver.by}: ${waiver.reason}` };
  });
}

export function describeFinding({ kind, text, message }: Finding): string {
  const excerpt = message.includes(`"${text}"`) ? '' : clipped(text, 80);
  return `${kind}${excerpt && ` "${excerpt}"`}: ${message}`;
}

/** Why these findings block a draft, or `undefined` if they do not. */
export function whyBlocked(findings: Finding[]): string | undefined {
  const [first, ...others] = critical(findings);
  return first && `${describeFinding(first)}${others.length > 0 ? ` (and ${others.length} more)` : ''}`;
}

/** What follows a message's first line, such as a command's output, may differ each time that the gate runs. */
function headlineOf(message: string): string {
  return message.replace(/\n.*/s, '');
}
