import { setFlagsFromString } from 'node:v8';
import * as z from 'zod';
import { describeEvent, jsonLog } from '../../daemon/log.ts';
import { MINUTE, SECOND, systemClock } from '../../io/clock.ts';
import type { Log } from '../../io/log.ts';
import { command } from '../command.ts';
import { paint, printable } from '../text/style.ts';

/**
 * How long a stop waits for model calls. The files in ops/ allow the whole stop three minutes, but the unit that
 * `pm2 startup` installs allows only systemd's usual 90 s.
 */
const GRACE = process.env.pm_id === undefined ? 2 * MINUTE : 75 * SECOND;
/** After the daemon has stopped, the process exits within this long, even if a library still holds a socket. */
const LAST_HANDLES = 2 * SECOND;
/**
 * V8 flags that save memory at the cost of speed: no growing young generation, a tight heap and no optimised code. That
 * suits a daemon, which mostly waits and runs for months.
 */
const FRUGAL = '--semi-space-growth-factor=1 --optimize-for-size --no-opt --no-maglev';
const COLOURS = { debug: 'dim', info: undefined, warn: 'yellow', error: 'red' } as const;

const daemon = command({
  usage: 'daemon',
  summary: 'run every domain on its schedule until stopped, and answer on Telegram',
  example: 'daemon',
  input: z.object({}),
  async run(_, { root, json }) {
    const signals = stopSignals();
    setFlagsFromString(FRUGAL);
    const log = process.stdout.isTTY && !json ? terminalLog() : jsonLog();
    process.on('uncaughtException', (error) => {
      log({ level: 'error', msg: `crashed: ${error instanceof Error ? error.stack : error}` });
      process.exit(1);
    });
    // Loaded only now, so that the flags apply while it loads.
    const { runDaemon } = await import('../../daemon/daemon.ts');
    await runDaemon(root, { clock: systemClock, log, ...signals }).finally(() =>
      setTimeout(() => process.exit(), LAST_HANDLES).unref(),
    );
    return undefined;
  },
});

/**
 * The first signal begins a stop. A second one ends its grace, or on a terminal forces an exit. A wrapper such as npm
 * passes on a signal that its child also got, so two within a second count as one.
 */
function stopSignals(): { signal: AbortSignal; graceOver: AbortSignal } {
  const stop = new AbortController();
  const grace = new AbortController();
  stop.signal.addEventListener('abort', () => setTimeout(() => grace.abort(), GRACE).unref());
  let firstAt: number | undefined;
  for (const name of ['SIGINT', 'SIGTERM']) {
    process.on(name, () => {
      firstAt ??= performance.now();
      stop.abort();
      if (performance.now() - firstAt <= SECOND) return;
      if (name === 'SIGINT' && process.stdout.isTTY) process.exit(1);
      grace.abort();
    });
  }
  return { signal: stop.signal, graceOver: grace.signal };
}

function terminalLog(): Log {
  const { timeZone = 'UTC' } = new Intl.DateTimeFormat().resolvedOptions();
  return (event) => {
    const [line, colour] = [printable(describeEvent(event, systemClock.now(), timeZone)), COLOURS[event.level]];
    process.stdout.write(`${colour ? paint(colour, line) : line}\n`);
  };
}

export const daemonCommands = [daemon];
