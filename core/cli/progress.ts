import type { LogEvent } from '../io/log.ts';
import { dollars } from '../io/money.ts';
import { redact } from '../io/secrets.ts';
import { paint, printable } from './text/style.ts';

const STEP_WIDTH = 26;
const CLEAR_LINE = '\r\x1b[2K';

/** Shows each step on stderr as it ends, and on a terminal also while it runs. */
export function showProgress({ level, msg, domain, step, ms, usd }: LogEvent): void {
  const { stderr } = process;
  const isLive = stderr.isTTY && process.env.TERM !== 'dumb';
  const label = printable([domain, step].filter(Boolean).join(' '));
  if (level === 'debug') {
    if (isLive && msg === 'started') stderr.write(`${CLEAR_LINE}${`… ${label}`.slice(0, stderr.columns - 1)}`);
    return;
  }
  const mark = level === 'info' ? paint('green', '✓', stderr) : paint(level === 'warn' ? 'yellow' : 'red', '!', stderr);
  const cost = usd === undefined ? '' : `  ${dollars(usd)}`;
  const detail = ms === undefined ? printable(redact(msg)) : `${(ms / 1000).toFixed(1).padStart(5)}s`;
  const line = ms === undefined && !step ? `${label} ${detail}`.trim() : `${label.padEnd(STEP_WIDTH)} ${detail}`;
  stderr.write(`${isLive ? CLEAR_LINE : ''}${mark} ${line}${paint('dim', cost, stderr)}\n`);
}
