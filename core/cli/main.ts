#!/usr/bin/env node
// dist/cli.js. It runs the bundle beside it from V8's code cache, which saves parsing megabytes at every start.
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { Script } from 'node:vm';

/** The bundle's file name, which scripts/build.mjs fills in. It holds a hash of the bundle's code. */
declare const BUNDLE: string;

const require = createRequire(import.meta.url);
const bundle = fileURLToPath(new URL(BUNDLE, import.meta.url));

/** V8 hardly checks that a cache fits, so its name says which code and which Node it is for. Another Node does without. */
export const cache = `${bundle}.${process.version}-${process.platform}-${process.arch}.cache`;
export const script = new Script(`(function (module, require, __filename) {${readFileSync(bundle, 'utf8')}\n})`, {
  filename: bundle,
  cachedData: existsSync(cache) ? readFileSync(cache) : undefined,
});

function load(): typeof import('./bundle.ts') {
  // Node applies a source map only to a file that it has loaded itself.
  if (process.sourceMapsEnabled) return require(bundle);
  const module = { exports: undefined as never };
  script.runInThisContext()(module, require, bundle);
  return module.exports;
}

// A pipe that its reader has closed, as `head` does, is no failure.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});
process.exitCode = await load().runProgram(process.argv.slice(2));
