import { execFileSync } from 'node:child_process';
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { temporaryFolder } from './support/folders.ts';

const BYTECODE = new URL('../scripts/build/bytecode.mjs', import.meta.url).href;

test('a bundle runs from its bytecode, but never from that of another text of the same length', () => {
  const bundle = (word: string) => `module.exports = { say: () => '${word}' };`;
  const folder = temporaryFolder({ 'program.cjs': bundle('old') });
  const file = join(folder, 'program.cjs');
  const node = (code: string) => {
    const script = `import { load, saveBytecode } from '${BYTECODE}'; const file = process.argv[1]; ${code}`;
    return execFileSync(process.execPath, ['--input-type=module', '-e', script, file], { encoding: 'utf8' });
  };

  node('await saveBytecode(file)');
  expect(readdirSync(folder).filter((name) => name.endsWith('.bytecode'))).toHaveLength(1);
  expect(node('console.log(load(file).say())')).toBe('old\n');
  writeFileSync(file, bundle('new'));
  expect(node('console.log(load(file).say())')).toBe('new\n');
});
