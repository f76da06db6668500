import { expect, vi } from 'vitest';
import type { commandLine } from './workspace.ts';

/** Waits for a condition, for as long as a loaded machine may need. */
export function eventually<T>(check: () => T | Promise<T>, timeout = 45_000): Promise<T> {
  return vi.waitFor(check, { timeout, interval: 100 });
}

/** The real `harness-ops daemon`, once it is ready. */
export async function startDaemon({ start }: Pick<ReturnType<typeof commandLine>, 'start'>) {
  const daemon = start('daemon');
  await eventually(() => expect(daemon.output.stdout, daemon.output.stderr).toContain('"msg":"ready"'));
  return {
    ...daemon,
    lines: () =>
      daemon.output.stdout
        .split('\n')
        .slice(0, -1)
        .map((line) => JSON.parse(line)),
    stop(signal: NodeJS.Signals = 'SIGTERM') {
      daemon.child.kill(signal);
      return daemon.ended;
    },
  };
}

/** A schedule with one slot a year, at `time`. */
export function onceAt(time: number): string {
  const at = new Date(time);
  return `${at.getUTCSeconds()} ${at.getUTCMinutes()} ${at.getUTCHours()} ${at.getUTCDate()} ${at.getUTCMonth() + 1} *`;
}
