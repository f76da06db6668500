import stringWidth from 'string-width';
import type { Finding } from '../../gate/finding.ts';
import { counted } from '../../metrics/wording.ts';
import type { Checked } from '../../operator/views/check.ts';
import { paint, printable } from './style.ts';

/** How much of a long line is shown before a finding, of the finding, and after it, in graphemes. */
const [BEFORE, WITHIN, AFTER] = [30, 40, 20];
const graphemes = new Intl.Segmenter();

/** As a compiler prints them, so that editors and CI can follow `file:line:column`. */
export function describeChecks(checks: (Checked & { id: string | number; draft: string })[]): string {
  const described = checks.flatMap(({ id, draft, findings }) =>
    findings.toSorted((a, b) => a.start - b.start).map((finding) => describe(String(id), draft, finding)),
  );
  const findings = checks.flatMap((check) => check.findings);
  const errors = findings.filter(({ severity }) => severity === 'CRITICAL').length;
  const blocked = checks.filter(({ verdict }) => verdict === 'block').length;
  const verdict = blocked > 0 ? paint('red', 'Blocked') : paint('green', 'Passed');
  const share = checks.length === 1 ? '' : ` ${blocked || checks.length} of ${checks.length} drafts`;
  const counts = `${counted(errors, 'errors')}, ${counted(findings.length - errors, 'warnings')}`;
  return [...described, `${verdict}${share}: ${counts}.`].join('\n\n');
}

function describe(file: string, draft: string, { severity, kind, start, end, message }: Finding): string {
  const lines = draft.slice(0, start).split(/\r\n?|\n/);
  const before = lines.at(-1) ?? '';
  const rest = /^[^\r\n]*/.exec(draft.slice(start))?.[0] ?? '';
  const [colour, word] = severity === 'CRITICAL' ? (['red', 'error'] as const) : (['yellow', 'warning'] as const);
  const place = paint('bold', `${file}:${lines.length}:${[...before].length + 1}:`);
  const [lead, found] = [excerpt(before, -BEFORE), excerpt(rest.slice(0, end - start), WITHIN)];
  const trail = found.endsWith('…') ? '' : excerpt(rest.slice(end - start), AFTER);
  const gutter = String(lines.length).padStart(5);
  const carets = paint(colour, '^'.repeat(Math.max(1, stringWidth(found))));
  return [
    `${place} ${paint(colour, `${word}:`)} ${message.replaceAll(/\s*\n\s*/g, ' ')} [${kind}]`,
    `${gutter} | ${lead}${found}${trail}`,
    `${' '.repeat(gutter.length)} | ${' '.repeat(stringWidth(lead))}${carets}`,
  ].join('\n');
}

/** The first `most` graphemes, or with a negative number the last. Only a bounded piece of a long line is segmented. */
function excerpt(text: string, most: number): string {
  const [from, to] = most < 0 ? [most, Infinity] : [0, most];
  const all = visible(text.slice(20 * from, 20 * to));
  const kept = all.slice(from, to).join('');
  if (all.length <= Math.abs(most)) return kept;
  return most < 0 ? `…${kept}` : `${kept}…`;
}

/** A tab has no width of its own, so it becomes a space. */
function visible(text: string): string[] {
  return Array.from(graphemes.segment(printable(text).replaceAll('\t', ' ')), ({ segment }) => segment);
}
