import type { Readable, Writable } from 'node:stream';
import { LONGEST_TIMER, SECOND } from './clock.ts';

export interface Limits {
  /** Milliseconds. */
  timeout: number;
  /** Bytes, for each of stdout and stderr. */
  maxOutput?: number;
  signal?: AbortSignal;
}

export type Ending =
  | { kind: 'exited'; code: number }
  | { kind: 'killed'; signal: string }
  | { kind: 'not-started'; reason: string }
  | { kind: 'timed-out'; after: number }
  | { kind: 'too-much-output'; limit: number }
  | { kind: 'aborted' };

export interface ProcessResult {
  stdout: Buffer;
  stderr: Buffer;
  ending: Ending;
}

const DEFAULT_MAX_OUTPUT = 16 * 2 ** 20;
/** Between SIGTERM and SIGKILL. */
const GRACE = 2 * SECOND;
/**
 * How long to wait for the output pipes to close after the process tree is killed. Only a process that escaped the tree
 * can keep them open.
 */
const DRAIN = 250;

export interface Running {
  pid: number;
  stdout: Readable;
  stderr: Readable;
  tether: Writable;
  exit: Promise<Ending>;
}

/** Collects a child's output until it ends or passes a limit, and then ends its whole process tree. */
export async function supervise(child: Running, limits: Limits): Promise<ProcessResult> {
  const { timeout, maxOutput = DEFAULT_MAX_OUTPUT, signal } = limits;
  let stop: (ending: Ending) => void = () => {};
  const stopped = new Promise<Ending>((resolve) => {
    stop = resolve;
  });
  const abort = () => stop({ kind: 'aborted' });
  const tooMuch: Ending = { kind: 'too-much-output', limit: maxOutput };
  const stdout = capture(child.stdout, maxOutput, () => stop(tooMuch));
  const stderr = capture(child.stderr, maxOutput, () => stop(tooMuch));
  const finished = Promise.all([child.exit, closed(child.stdout), closed(child.stderr)]);
  const swept = closed(child.tether);

  const deadline = setTimeout(() => stop({ kind: 'timed-out', after: timeout }), Math.min(timeout, LONGEST_TIMER));
  signal?.addEventListener('abort', abort);
  // It may have aborted while the child was starting.
  if (signal?.aborted) abort();
  const ending = await Promise.race([child.exit, stopped]);
  clearTimeout(deadline);
  signal?.removeEventListener('abort', abort);

  if (ending.kind !== 'exited' && ending.kind !== 'killed') {
    child.tether.write('\n');
    await atMost(GRACE, finished);
  }
  child.tether.end();
  await atMost(5 * GRACE, swept);
  killGroup(child.pid);
  await atMost(DRAIN, finished);
  for (const stream of [child.stdout, child.stderr, child.tether]) stream.destroy();

  // The last of the output may arrive after the exit, and output that was cut must never pass for a success.
  const cut = ending.kind === 'exited' && (stdout.overflowed() || stderr.overflowed());
  return { stdout: stdout.bytes(), stderr: stderr.bytes(), ending: cut ? tooMuch : ending };
}

function capture(stream: Readable, limit: number, onOverflow: () => void) {
  const chunks: Buffer[] = [];
  let size = 0;
  stream.on('data', (chunk: Buffer) => {
    if (size < limit) chunks.push(chunk);
    size += chunk.length;
    if (size > limit) onOverflow();
  });
  return { bytes: () => Buffer.concat(chunks, Math.min(size, limit)), overflowed: () => size > limit };
}

function closed(stream: Readable | Writable): Promise<unknown> {
  return new Promise((resolve) => stream.on('error', () => {}).once('close', resolve));
}

/**
 * Waits for `work` for at most `ms`, and then for one more turn of the event loop, since on a busy machine a timer can
 * fire before data that has already arrived is read.
 */
function atMost(ms: number, work: Promise<unknown>): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(() => setImmediate(resolve), ms);
    void work.then(() => resolve(clearTimeout(timer)));
  });
}

/** A last resort, in case the watcher (see tether.ts) was itself killed or stopped. */
function killGroup(pid: number): void {
  try {
    process.kill(-pid, 'SIGKILL');
  } catch {
    // Already gone, as it nearly always is.
  }
}
