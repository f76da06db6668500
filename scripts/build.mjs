// Builds the program into dist/, or into the folder given:
// - bundle-<hash>.cjs is core/ with its libraries. One file starts much sooner than hundreds, and a running daemon, which
//   has read all of it, is not disturbed when a later build replaces it. Beside it goes V8's code cache.
// - cli.js starts the bundle.
// - document-reader.js reads Word, PDF, EPUB and Excel files, and cover-painter.js draws covers.
import { execFileSync } from 'node:child_process';
import { readFile, rm, writeFile } from 'node:fs/promises';
import { basename, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { build } from 'esbuild';

const root = fileURLToPath(new URL('..', import.meta.url));
const outdir = resolve(process.argv[2] ?? `${root}dist`);
const { peerDependencies } = JSON.parse(await readFile(`${root}package.json`, 'utf8'));

/** @type {import('esbuild').Plugin} Leaves out zod's messages in other languages, which are half of its size. */
const englishOnly = {
  name: 'english-only',
  setup(plugin) {
    plugin.onLoad({ filter: /zod.v4.locales.index\.js$/ }, () => ({
      contents: "export { default as en } from './en.js';",
    }));
  },
};

/** @satisfies {import('esbuild').BuildOptions} */
const shared = {
  absWorkingDir: root,
  outdir,
  bundle: true,
  platform: 'node',
  target: 'node20',
  // sharp is a native module, which cannot be bundled.
  external: [...Object.keys(peerDependencies), 'pdfjs-dist', 'sharp'],
  plugins: [englishOnly],
  minify: true,
  // Keeps a crash report short, since Node prints the whole line that threw.
  lineLimit: 200,
  sourcemap: 'linked',
  sourcesContent: false,
  logLevel: 'warning',
};

await rm(outdir, { recursive: true, force: true });
const bundle = await buildBundle();
await build({
  ...shared,
  entryPoints: {
    cli: 'core/cli/main.ts',
    'document-reader': 'core/content/documents/document-reader.ts',
    'cover-painter': 'core/content/cover/cover-painter.ts',
  },
  format: 'esm',
  define: { BUNDLE: JSON.stringify(basename(bundle)) },
  // Libraries written as CommonJS call `require` for Node's own modules.
  banner: { js: "const require = process.getBuiltinModule('node:module').createRequire(import.meta.url);" },
});
writeCodeCache();

/** It is CommonJS, with `require` in place of `import()`, because Node 20 has no code cache for ES modules. */
async function buildBundle() {
  const { metafile } = await build({
    ...shared,
    entryPoints: ['core/cli/bundle.ts'],
    entryNames: '[name]-[hash]',
    outExtension: { '.js': '.cjs' },
    format: 'cjs',
    supported: { 'dynamic-import': false },
    define: { 'import.meta.url': 'bundleUrl' },
    banner: { js: "'use strict'; const bundleUrl = require('node:url').pathToFileURL(__filename).href;" },
    metafile: true,
  });
  const file = resolve(root, Object.keys(metafile.outputs).find((path) => path.endsWith('.cjs')) ?? '');
  // V8 keeps a program's source in memory, at two bytes a character if any one is outside Latin-1. esbuild escapes those
  // in strings, and leaves them in regular expressions, where an escape means the same.
  /** @param {string} character */
  const escaped = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  await writeFile(file, (await readFile(file, 'utf8')).replaceAll(/[\u0080-\uffff]/g, escaped));
  return file;
}

/** The cache holds the functions that have run. `help` loads every command, and so most of the modules. */
function writeCodeCache() {
  const code = `(await import(${JSON.stringify(pathToFileURL(resolve(outdir, 'cli.js')))})).writeCache()`;
  // A cache made under other V8 flags would be refused.
  const env = { ...process.env, NODE_OPTIONS: '' };
  execFileSync(process.execPath, ['--input-type=module', '--eval', code, 'cli.js', 'help'], { env });
}
