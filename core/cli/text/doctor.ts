import stringWidth from 'string-width';
import { counted } from '../../metrics/wording.ts';
import type { Check } from '../../operator/setup/doctor/check.ts';
import type { Result } from '../command.ts';
import { paint } from './style.ts';

/** A longer name has a line to itself. */
const NAME_WIDTH = 22;
const NEW_LINE = `\n${' '.repeat(NAME_WIDTH + 3)}`;

export function doctorResult(checks: Check[]): Result {
  const count = (status: Check['status']) => checks.filter((check) => check.status === status).length;
  const healthy = count('failed') === 0;
  const lines = checks.flatMap((check, index) => [
    ...(check.domain && check.domain !== checks[index - 1]?.domain ? [`\n${paint('bold', check.domain)}`] : []),
    describe(check),
  ]);
  const verdict = healthy
    ? paint('green', 'Nothing failed')
    : paint('red', `${counted(count('failed'), 'checks')} failed`);
  const others = [
    count('warning') > 0 && counted(count('warning'), 'warnings'),
    count('skipped') > 0 && `${count('skipped')} skipped`,
  ];
  const summary = [verdict, ...others].filter(Boolean).join(', ');
  return { json: { healthy, checks }, text: `${lines.join('\n')}\n\n${summary}.`, code: healthy ? 0 : 1 };
}

function describe(check: Check): string {
  const marks = {
    ok: paint('green', '✓'),
    warning: paint('yellow', '!'),
    failed: paint('red', '✗'),
    skipped: paint('dim', '-'),
  };
  const room = NAME_WIDTH - stringWidth(check.name);
  const gap = room < 0 ? NEW_LINE : ' '.repeat(room + 1);
  const details = [...check.message.split('\n'), ...('fix' in check ? [paint('cyan', `Fix: ${check.fix}`)] : [])];
  return `${marks[check.status]} ${check.name}${gap}${details.join(NEW_LINE)}`;
}
