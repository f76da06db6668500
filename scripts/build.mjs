// Bundles core/ and its libraries into one file, cli.js, in dist/ or in the folder given. One file starts much sooner
// than hundreds, and a running daemon is not disturbed when a later build replaces it. Beside it go
// document-reader.js, the program that reads Word, PDF, EPUB and Excel files, and cover-painter.js, which draws covers.
import { readFile, rm, writeFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const root = fileURLToPath(new URL('..', import.meta.url));
const outdir = resolve(process.argv[2] ?? `${root}dist`);
const { peerDependencies } = JSON.parse(await readFile(`${root}package.json`, 'utf8'));

/**
 * @type {import('esbuild').Plugin} Leaves out the locales that we never ask a library for. They are half of zod, and
 * transliterate would build a table for each at every start.
 */
const withoutLocales = {
  name: 'without-locales',
  setup(plugin) {
    plugin.onLoad({ filter: /zod.v4.locales.index\.js$/ }, () => ({
      contents: "export { default as en } from './en.js';",
    }));
    plugin.onLoad({ filter: /transliterate.locale-replacements\.js$/ }, () => ({ contents: 'export default {};' }));
  },
};

await rm(outdir, { recursive: true, force: true });
await build({
  absWorkingDir: root,
  entryPoints: {
    cli: 'core/cli/main.ts',
    'document-reader': 'core/content/documents/document-reader.ts',
    'cover-painter': 'core/content/cover/cover-painter.ts',
  },
  outdir,
  bundle: true,
  platform: 'node',
  target: 'node20',
  format: 'esm',
  // Libraries written as CommonJS call `require` for Node's own modules.
  banner: { js: "const require = process.getBuiltinModule('node:module').createRequire(import.meta.url);" },
  // sharp is a native module, which cannot be bundled. linkedom and PDF.js are large, and few runs need them.
  external: [...Object.keys(peerDependencies), 'linkedom', 'pdfjs-dist', 'sharp'],
  plugins: [withoutLocales],
  minify: true,
  // Keeps a crash report short, since Node prints the whole line that threw.
  lineLimit: 200,
  sourcemap: 'linked',
  sourcesContent: false,
  logLevel: 'warning',
});

// V8 keeps a program's source in memory, at two bytes a character if any one is outside Latin-1. esbuild escapes those in
// strings, and leaves them in regular expressions, where an escape means the same.
const program = resolve(outdir, 'cli.js');
/** @param {string} character */
const escaped = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
await writeFile(program, (await readFile(program, 'utf8')).replaceAll(/[\u0080-\uffff]/g, escaped));
