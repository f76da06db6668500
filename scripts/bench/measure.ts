import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { median } from '../../core/metrics/statistics.ts';

const BIN = resolve('dist/cli.js');
const ENV = { PATH: process.env.PATH };

interface Invocation {
  cwd: string;
  env?: NodeJS.ProcessEnv;
  input?: string;
}

/** Milliseconds from a program's start to its exit. It must succeed. */
export async function timed(
  program: string,
  args: string[],
  { cwd, env = ENV, input = '' }: Invocation,
): Promise<number> {
  const began = performance.now();
  const child = spawn(program, args, { cwd, env: { HOME: cwd, ...env }, stdio: ['pipe', 'ignore', 'ignore'] });
  child.stdin.end(input);
  const [code] = await once(child, 'exit');
  if (code !== 0) throw new Error(`${program} ${args.join(' ')} exited with ${code} in ${cwd}`);
  return performance.now() - began;
}

export function timedCommand(root: string, ...args: string[]): Promise<number> {
  return timed(process.execPath, [BIN, ...args], { cwd: root });
}

/** A Node process, once it has printed a line that holds `ready`. */
export async function startNode(cwd: string, args: string[]) {
  const began = performance.now();
  const child = spawn(process.execPath, args, {
    cwd,
    env: { HOME: cwd, ...ENV },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exited = once(child, 'exit');
  const lines = createInterface({ input: child.stdout });
  await new Promise((resolve, reject) => {
    lines.on('line', (line) => line.includes('ready') && resolve(line));
    exited.then(() => reject(new Error(`It ended before it was ready, in ${cwd}`)));
  });
  return {
    readyAfter: performance.now() - began,
    lines,
    /** Resident memory, in MiB. */
    memory: () => Number(execFileSync('ps', ['-o', 'rss=', '-p', String(child.pid)])) / 1024,
    stop: () => child.kill() && exited,
  };
}

export function startDaemon(root: string) {
  return startNode(root, [BIN, 'daemon']);
}

/**
 * The medians of two measurements, taken in turns so that a change in the machine's load affects both. The first of
 * each is dropped.
 */
export async function sideBySide(value: () => Promise<number>, baseline: () => Promise<number>, rounds = 25) {
  const pairs: [number, number][] = [];
  for (let round = 0; round <= rounds; round++) pairs.push([await value(), await baseline()]);
  const medianOf = (side: 0 | 1) => median(pairs.slice(1).map((pair) => pair[side]));
  return { value: medianOf(0), baseline: medianOf(1) };
}

export async function timeToReady(root: string): Promise<number> {
  const daemon = await startDaemon(root);
  await daemon.stop();
  return daemon.readyAfter;
}
