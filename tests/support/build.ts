import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { resolve } from 'node:path';

/** Builds the program once for each test run, beside `dist/` rather than over it: a service may start from there. */
export default function build() {
  if (process.env.HARNESS_OPS_TEST_BIN) return;
  const folder = resolve(`.cache/test-build-${process.pid}`);
  execFileSync(process.execPath, ['scripts/build.mjs', folder], { stdio: 'inherit' });
  process.env.HARNESS_OPS_TEST_BIN = `${folder}/cli.js`;
  return () => rmSync(folder, { recursive: true, force: true });
}
