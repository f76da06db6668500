import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { shippedPath } from '../../core/io/shipped.ts';
import { eventually } from '../support/daemon.ts';
import { temporaryFolder } from '../support/folders.ts';
import { workspace } from '../support/workspace.ts';

/** A copy of the build, installed with no database driver. */
function installed() {
  const root = temporaryFolder();
  const dist = join(root, 'dist');
  cpSync(dirname(String(process.env.HARNESS_OPS_TEST_BIN)), dist, { recursive: true });
  cpSync(shippedPath('package.json'), join(root, 'package.json'));
  mkdirSync(join(root, 'node_modules'));
  for (const path of ['core', 'node_modules/proper-lockfile']) symlinkSync(shippedPath(path), join(root, path));
  return { dist, bin: join(dist, 'cli.js') };
}

const node = (...args: string[]) => execFileSync(process.execPath, args, { encoding: 'utf8', env: {}, stdio: 'pipe' });

test('with source maps on, a stack names the source files', () => {
  const probe = `process.stdout.write = () => console.error(new Error().stack) ?? process.exit(1); import(process.argv[1])`;
  expect(() => node('--enable-source-maps', '--eval', probe, installed().bin, '--version')).toThrow(
    /at .*core\/cli\/program\.ts:\d+/,
  );
});

test('a database driver that is not installed is named', () => {
  const root = temporaryFolder({ 'harness.yaml': 'database_url: postgres://127.0.0.1:1/ops\n', 'domains/.keep': '' });
  expect(() => node(installed().bin, '-C', root, 'status')).toThrow('the package pg is not installed');
});

test('a daemon whose build is deleted after it has started still runs a whole cycle', async () => {
  const { dist, bin } = installed();
  const blog = await workspace({ settings: { schedule: '*/2 * * * * *' } });
  await blog.cli('pause', 'blog');
  const env = { PATH: process.env.PATH, HOME: temporaryFolder() };
  const daemon = spawn(process.execPath, [bin, 'daemon'], { cwd: blog.root, env });
  onTestFinished(() => void daemon.kill('SIGKILL'));
  await once(daemon.stdout, 'data');
  rmSync(dist, { recursive: true });
  await blog.cli('resume', 'blog');
  await eventually(() => expect(blog.list('out')).toHaveLength(1));
});
