// Bundles core/ into dist/, or into the folder given. Each dynamic import becomes a chunk that loads when first needed.
import { readFile, rm } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const root = fileURLToPath(new URL('..', import.meta.url));
const outdir = process.argv[2] ?? `${root}dist`;
const { dependencies, peerDependencies } = JSON.parse(await readFile(`${root}package.json`, 'utf8'));

/** The libraries that a command or a cycle always loads. As hundreds of small files, they would double its start-up. */
const BUNDLED =
  /^(zod|yaml|commander|croner|execa|p-limit|string-width|fastest-levenshtein|tinyglobby|mdast-|micromark)/;

/** @type {import('esbuild').Plugin} zod's `z` holds its messages in every language, which are half of its size. */
const englishOnly = {
  name: 'english-only',
  setup(plugin) {
    plugin.onLoad({ filter: /zod.v4.locales.index\.js$/ }, () => ({
      contents: "export { default as en } from './en.js';",
    }));
  },
};

await rm(outdir, { recursive: true, force: true });
await build({
  absWorkingDir: root,
  entryPoints: { cli: 'core/cli/main.ts' },
  outdir,
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  external: Object.keys({ ...dependencies, ...peerDependencies }).filter((name) => !BUNDLED.test(name)),
  // Bundled CommonJS needs `require` for Node's own modules.
  banner: {
    js: "import { createRequire as __createRequire } from 'node:module'; const require = __createRequire(import.meta.url);",
  },
  plugins: [englishOnly],
  minify: true,
  // For `node --enable-source-maps`, when a stack trace is needed.
  sourcemap: 'linked',
  sourcesContent: false,
  lineLimit: 200,
  logLevel: 'warning',
});
