// Bundles core/ into dist/, or into the folder given. A module behind a dynamic import still runs only when first needed.
import { readFile, rm } from 'node:fs/promises';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { saveBytecode } from './build/bytecode.mjs';

const root = fileURLToPath(new URL('..', import.meta.url));
const outdir = process.argv[2] ?? `${root}dist`;
const { dependencies, peerDependencies } = JSON.parse(await readFile(`${root}package.json`, 'utf8'));

/**
 * The libraries that a command or a cycle always loads: as hundreds of small files, they would double its start-up. And
 * two that cannot be `require`d on every Node.
 */
const BUNDLED =
  /^(zod|yaml|commander|croner|execa|p-limit|string-width|fastest-levenshtein|tinyglobby|mdast-|micromark|grammy|linkedom)/;

/** @type {import('esbuild').Plugin} zod's `z` holds its messages in every language, which are half of its size. */
const englishOnly = {
  name: 'english-only',
  setup(plugin) {
    plugin.onLoad({ filter: /zod.v4.locales.index\.js$/ }, () => ({
      contents: "export { default as en } from './en.js';",
    }));
  },
};

/** @satisfies {import('esbuild').BuildOptions} */
const shared = { absWorkingDir: root, bundle: true, platform: 'node', target: 'node20', logLevel: 'warning' };
const program = resolve(outdir, 'program.cjs');

await rm(outdir, { recursive: true, force: true });
await build({
  ...shared,
  entryPoints: ['core/cli/main.ts'],
  outfile: program,
  // Node 20 can keep bytecode only for a script, and a script has neither `import()` nor `import.meta`.
  format: 'cjs',
  supported: { 'dynamic-import': false },
  define: { 'import.meta.url': '__url' },
  banner: { js: "'use strict'; const __url = require('node:url').pathToFileURL(__filename).href;" },
  external: Object.keys({ ...dependencies, ...peerDependencies }).filter((name) => !BUNDLED.test(name)),
  plugins: [englishOnly],
  minify: true,
  // For `node --enable-source-maps`, when a stack trace is needed.
  sourcemap: 'linked',
  sourcesContent: false,
  lineLimit: 200,
});
await saveBytecode(program);
await build({ ...shared, entryPoints: { cli: 'scripts/build/launcher.mjs' }, outdir, format: 'esm' });
