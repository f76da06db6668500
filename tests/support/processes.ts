import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { expect, vi } from 'vitest';

/** A zombie is dead: whether it has been reaped yet is up to the machine's init. */
export function isRunning(pid: number): boolean {
  const state = spawnSync('ps', ['-o', 'stat=', '-p', String(pid)], { encoding: 'utf8' }).stdout.trim();
  return state !== '' && !state.startsWith('Z');
}

/** Waits until a program has written `count` process ids to `file`. */
export function pidsIn(file: string, count: number): Promise<number[]> {
  const read = () => {
    const pids = existsSync(file) ? (readFileSync(file, 'utf8').match(/\d+\s/g) ?? []) : [];
    expect(pids).toHaveLength(count);
    return pids.map(Number);
  };
  return vi.waitFor(read, { timeout: 30_000 });
}

export function allGone(pids: number[]): Promise<void> {
  return vi.waitFor(() => expect(pids.filter(isRunning)).toEqual([]), { timeout: 10_000 });
}
