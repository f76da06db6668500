#!/usr/bin/env node
// dist/cli.js. It runs the bundle beside it from V8's code cache, which saves parsing megabytes at every start.
import { readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { Script } from 'node:vm';
import { crc32 } from 'node:zlib';

/** The bundle's file name, which scripts/build.mjs fills in. It holds a hash of the bundle's code. */
declare const BUNDLE: string;

const require = createRequire(import.meta.url);
const bundle = fileURLToPath(new URL(BUNDLE, import.meta.url));

/** V8 hardly checks that a cache fits, so its name says which code and which Node it is for. Another Node does without. */
const cache = `${bundle}.${process.version}-${process.platform}-${process.arch}.cache`;
export const script = new Script(`(function (module, require, __filename) {${readFileSync(bundle, 'utf8')}\n})`, {
  filename: bundle,
  cachedData: readCache(),
});

/** For the build. V8 crashes on a damaged cache, so the file begins with a checksum. */
export function writeCache(): void {
  const data = script.createCachedData();
  writeFileSync(cache, Buffer.concat([checksumOf(data), data]));
}

/** A cache only saves time, so the program starts without one that is missing, unreadable or damaged. */
function readCache(): Buffer | undefined {
  try {
    const file = readFileSync(cache);
    const data = file.subarray(8);
    return file.subarray(0, 8).equals(checksumOf(data)) ? data : undefined;
  } catch {
    return undefined;
  }
}

/** Eight bytes, which keeps the data after it aligned as V8 wants it. */
function checksumOf(data: Buffer): Buffer {
  return Buffer.from(crc32(data).toString(16).padStart(8, '0'));
}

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
