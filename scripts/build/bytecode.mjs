// Compiling the bundle would be half of a command's start-up, so the build saves V8's bytecode beside it.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { Script } from 'node:vm';
import { crc32 } from 'node:zlib';

/**
 * The exports of a CommonJS bundle. Without bytecode that suits this Node, it is merely slower.
 * @param {string} file
 */
export function load(file) {
  const require = createRequire(file);
  const { source, cache } = read(file);
  // Only Node's own loader applies a source map.
  if (process.sourceMapsEnabled || !existsSync(cache)) return require(file);
  const module = { exports: {} };
  new Script(source, { filename: file, cachedData: readFileSync(cache) }).runInThisContext()(module, require, file);
  return module.exports;
}

/** @param {string} file */
export async function saveBytecode(file) {
  const { setFlagsFromString } = await import('node:v8');
  const { source, cache } = read(file);
  // V8 would leave each function until its first call. It refuses bytecode that was saved under other flags.
  setFlagsFromString('--no-lazy');
  const script = new Script(source, { filename: file });
  setFlagsFromString('--lazy');
  writeFileSync(cache, script.createCachedData());
}

/**
 * V8 checks little more than its own version and the source's length, so the cache's name vouches for the rest.
 * @param {string} file
 */
function read(file) {
  const bytes = readFileSync(file);
  const runtime = JSON.stringify([process.platform, process.arch, process.versions, process.config]);
  return {
    source: `(function (module, require, __filename) {${bytes}\n})`,
    cache: `${file}.${crc32(runtime, crc32(bytes)).toString(16)}.bytecode`,
  };
}
