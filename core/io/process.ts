import { type ChildProcess, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { closeSync, existsSync, openSync, unlinkSync, writeSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Writable } from 'node:stream';
import { stripVTControlCharacters } from 'node:util';
import { SECOND } from './clock.ts';
import { redact } from './secrets.ts';
import { type Ending, type Limits, type ProcessResult, type Running, supervise } from './supervise.ts';
import { refusalToStart, tethered } from './tether.ts';

export type { Ending, ProcessResult };

export interface ProcessOptions extends Limits {
  cwd: string;
  input?: string | Uint8Array;
  /** The whole environment. Default: ours. */
  env?: Record<string, string | undefined>;
}
const STDERR_TAIL = 500;

/**
 * Runs a program, or a line through `sh -c`. A failure of the program is returned as its `ending`, not thrown. Its
 * whole process tree is gone afterwards, even if we are killed first. `not-started` is given only when it is certain
 * that nothing ran.
 */
export async function runProcess(command: string | string[], options: ProcessOptions): Promise<ProcessResult> {
  if (options.signal?.aborted) return withoutOutput({ kind: 'aborted' });
  if (command.length === 0) return withoutOutput({ kind: 'not-started', reason: 'the command is empty' });
  if ([command].flat().some((part) => part.includes('\0')))
    return withoutOutput({ kind: 'not-started', reason: 'the command holds a NUL character' });

  const child = await start(command, options).catch((error: Error) => error);
  if (child instanceof Error) {
    // Node reports a missing folder as a missing program.
    const reason = existsSync(options.cwd) ? child.message : `the folder ${options.cwd} does not exist`;
    return withoutOutput({ kind: 'not-started', reason });
  }
  const result = await supervise(child, options);
  const reason = result.ending.kind === 'exited' && refusalToStart(command, result.ending.code, result.stderr);
  return reason ? withoutOutput({ kind: 'not-started', reason }) : result;
}

async function start(command: string | string[], { cwd, env, input }: ProcessOptions): Promise<Running> {
  const stdin = input === undefined ? 'ignore' : namelessFile(input);
  let child: ChildProcess;
  try {
    child = spawn('/bin/sh', tethered(command), { cwd, env, stdio: [stdin, 'pipe', 'pipe', 'pipe'], detached: true });
  } finally {
    if (stdin !== 'ignore') closeSync(stdin);
  }
  await once(child, 'spawn');
  const { pid, stdout, stderr, stdio } = child;
  const tether = stdio[3];
  if (!pid || !stdout || !stderr || !(tether instanceof Writable)) throw new Error('it was given no pipes');
  const exit = new Promise<Ending>((resolve) => {
    child.once('exit', (code, signal) =>
      resolve(code === null ? { kind: 'killed', signal: String(signal) } : { kind: 'exited', code }),
    );
  });
  return { pid, stdout, stderr, tether, exit };
}

export function succeeded({ ending }: ProcessResult): boolean {
  return ending.kind === 'exited' && ending.code === 0;
}

/** Completes a sentence that begins with the program's name: `exited with status 3: no such branch`. */
export function describeEnding({ ending, stderr }: ProcessResult): string {
  // Redacted before it is cut, or the cut could leave half of a secret.
  const said = redact(stripVTControlCharacters(stderr.toString())).trim();
  const tail = said.length > STDERR_TAIL ? `…${said.slice(-STDERR_TAIL)}` : said;
  return tail ? `${wording(ending)}: ${tail}` : wording(ending);
}

function wording(ending: Ending): string {
  switch (ending.kind) {
    case 'exited':
      return `exited with status ${ending.code}`;
    case 'killed':
      return `was killed by ${ending.signal}`;
    case 'not-started':
      return `could not be started (${ending.reason})`;
    case 'timed-out':
      return `did not finish within ${ending.after / SECOND}s`;
    case 'too-much-output':
      return `printed more than ${ending.limit} bytes`;
    case 'aborted':
      return 'was interrupted';
  }
}

/**
 * A deleted temporary file to use as stdin. With a pipe, our death could leave the child acting on half of its input.
 */
function namelessFile(content: string | Uint8Array): number {
  const path = join(tmpdir(), `harness-ops-${randomUUID()}`);
  const file = openSync(path, 'wx+', 0o600);
  try {
    unlinkSync(path);
    const bytes = Buffer.from(content);
    // Writing at a stated position leaves the file's own at the start, where the child will read.
    for (let done = 0; done < bytes.length; ) done += writeSync(file, bytes, done, bytes.length - done, done);
    return file;
  } catch (error) {
    closeSync(file);
    throw error;
  }
}

function withoutOutput(ending: Ending): ProcessResult {
  return { stdout: Buffer.alloc(0), stderr: Buffer.alloc(0), ending };
}
