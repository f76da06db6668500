import { spawn } from 'node:child_process';
import { chmodSync, readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { describeEnding, runProcess, succeeded } from '../../core/io/process.ts';
import { rememberSecret } from '../../core/io/secrets.ts';
import { temporaryFolder } from '../support/folders.ts';
import { allGone, pidsIn } from '../support/processes.ts';

const run = (command, options = {}) => runProcess(command, { cwd: '/', timeout: 30_000, ...options });

/** Ignores SIGTERM, as do its two children, one of which is in a session of its own. */
const STUBBORN = [
  process.execPath,
  '-e',
  `process.on('SIGTERM', () => {});
   const start = (detached) => child_process.spawn('sh', ['-c', 'trap "" TERM; echo $$ >> pids; exec sleep 60'], { detached });
   start(true);
   start(false);
   fs.appendFileSync('pids', process.pid + '\\n');`,
];

describe('input and output', () => {
  test('keeps arguments as text, and the status and both streams apart', async () => {
    const result = await run(['sh', '-c', 'printf %s "$0"; echo oops >&2; exit 3', '$(date) "日本語" *']);
    expect(result.stdout.toString()).toBe('$(date) "日本語" *');
    expect(succeeded(result)).toBe(false);
    expect(describeEnding(result)).toBe('exited with status 3: oops');
  });

  test('delivers a large input whole, also to a program that opens /dev/stdin', async () => {
    const input = 'あ'.repeat(1_000_000);
    expect((await run(['cat', '/dev/stdin'], { input })).stdout.toString() === input).toBe(true);
  });

  test('hangs neither on input that is never read nor on input that was never given', async () => {
    expect(succeeded(await run('true', { input: Buffer.alloc(1_000_000) }))).toBe(true);
    expect(succeeded(await run('cat'))).toBe(true);
  });

  test('gives the child the environment asked for and no more', async () => {
    const { stdout } = await run(['/usr/bin/env'], { env: { ONLY: 'this', tree: 'kept' } });
    expect(
      stdout
        .toString()
        .match(/^(?!_=|SHLVL=0).+/gm)
        ?.sort(),
    ).toEqual(['ONLY=this', 'tree=kept']);
  });

  test.each([['yes'], ['yes >&2'], ['head -c 1001 /dev/zero']])('bounds the output of %s', async (command) => {
    const { ending, stdout, stderr } = await run(command, { maxOutput: 1000 });
    expect(ending).toEqual({ kind: 'too-much-output', limit: 1000 });
    expect(stdout.length + stderr.length).toBe(1000);
  });

  test('never shows part of a secret where the tail of stderr is cut', async () => {
    rememberSecret('hunter2-correct-horse');
    const result = await run(`printf 'hunter2-correct-horse%0490d' 0 >&2; exit 1`);
    expect(describeEnding(result)).not.toContain('horse');
  });
});

describe('a program that cannot start', () => {
  test.each([
    [['no-such-program']],
    ['no-such-program --flag "a b"'],
    [['./not-executable']],
    ['./not-executable'],
    [['./no-interpreter']],
    [['echo', 'a\0b']],
    [['echo', 'x'.repeat(3_000_000)]],
    [[]],
  ])('is not-started (%#)', async (command) => {
    const cwd = temporaryFolder({ 'not-executable': 'true', 'no-interpreter': '#!/no/such/shell\n' });
    chmodSync(join(cwd, 'no-interpreter'), 0o755);
    expect((await run(command, { cwd })).ending.kind).toBe('not-started');
  });

  test('names the missing program or folder', async () => {
    expect(describeEnding(await run(['no-such-program']))).toMatch(/^could not be started \(no-such-program: /);
    expect(describeEnding(await run('true', { cwd: '/no/such/folder' }))).toContain('/no/such/folder');
  });

  test.each([['true; no-such-program'], ['sh script'], ['. ./script'], [['sh', 'script']]])(
    'is not claimed of %j, which may have acted first',
    async (command) => {
      const cwd = temporaryFolder({ script: 'true\nno-such-program\n' });
      expect((await run(command, { cwd })).ending).toEqual({ kind: 'exited', code: 127 });
    },
  );
});

describe('the process tree', () => {
  test('a deadline ends a program whose child holds the pipe', async () => {
    expect((await run('sleep 600 & sleep 600', { timeout: 100 })).ending).toEqual({ kind: 'timed-out', after: 100 });
  });

  test('a deadline of weeks does not pass at once', async () => {
    expect(succeeded(await run('sleep 0.05', { timeout: 2 ** 32 }))).toBe(true);
  });

  test('a program may clean up after SIGTERM', async () => {
    const [cwd, stop] = [temporaryFolder(), new AbortController()];
    const result = run('trap "echo tidy; exit" TERM; echo $$ > pids; sleep 60 & wait', { cwd, signal: stop.signal });
    await pidsIn(join(cwd, 'pids'), 1);
    stop.abort();
    expect(await result).toMatchObject({ ending: { kind: 'aborted' }, stdout: Buffer.from('tidy\n') });
  });

  test('an abort while the program is starting ends it', async () => {
    const stop = new AbortController();
    const result = run('sleep 600', { signal: stop.signal, timeout: 3000 });
    stop.abort();
    expect((await result).ending.kind).toBe('aborted');
  });

  test('nothing starts once the signal has aborted', async () => {
    const cwd = temporaryFolder();
    expect((await run('touch ran', { cwd, signal: AbortSignal.abort() })).ending.kind).toBe('aborted');
    expect(readdirSync(cwd)).toEqual([]);
  });

  test('a program that kills its own group is reported as killed', async () => {
    expect((await run('kill -KILL 0')).ending).toEqual({ kind: 'killed', signal: 'SIGKILL' });
  });

  test('background jobs neither delay nor outlive a normal exit', async () => {
    const result = await run('sleep 600 & echo $!');
    expect(succeeded(result)).toBe(true);
    await allGone([Number(result.stdout)]);
  });

  test('ignoring SIGTERM or leaving the group saves no one', async () => {
    const [cwd, stop] = [temporaryFolder(), new AbortController()];
    const result = run(STUBBORN, { cwd, signal: stop.signal });
    const pids = await pidsIn(join(cwd, 'pids'), 3);
    stop.abort();
    await result;
    await allGone(pids);
  });

  test('our own kill -9 leaves no process and no file', async () => {
    const [cwd, TMPDIR] = [temporaryFolder(), temporaryFolder()];
    const script = `const { runProcess } = await import(${JSON.stringify(resolve('core/io/process.ts'))});
      await runProcess(${JSON.stringify(STUBBORN)}, { cwd: ${JSON.stringify(cwd)}, input: 'a draft', timeout: 60000 });`;
    const parent = spawn(process.execPath, ['--import', 'tsx', '--input-type=module', '-e', script], {
      env: { ...process.env, TMPDIR },
    });
    onTestFinished(() => void parent.kill('SIGKILL'));
    const pids = await pidsIn(join(cwd, 'pids'), 3);
    parent.kill('SIGKILL');
    await allGone(pids);
    expect(readdirSync(TMPDIR).filter((name) => !name.startsWith('tsx'))).toEqual([]);
  });
});
