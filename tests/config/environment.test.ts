import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { loadEnvironment } from '../../core/config/environment.ts';
import { SettingsError } from '../../core/config/problem.ts';
import { REDACTED, redact } from '../../core/io/secrets.ts';
import { temporaryFolder } from '../support/folders.ts';
import { mangled } from '../support/mangled.ts';

const FILE = `# a comment
export T_A=plain # why
T_B = "two words # kept" # why

  T_C='it is \${raw}'
T_D=pass#word==
T_E="one
two\\nthree"
T_F= # not yet
T_G=“ação”
T_TOKEN=a-long-credential`;

const EXPECTED = {
  T_A: 'plain',
  T_B: 'two words # kept',
  T_C: 'it is ${raw}',
  T_D: 'pass#word==',
  T_E: 'one\ntwo\nthree',
  T_F: '',
  T_G: 'ação',
};

test.each([
  ['UTF-8', Buffer.from(FILE)],
  ['a BOM and CRLF', Buffer.from(`\ufeff${FILE.replaceAll('\n', '\r\n')}`)],
  ['UTF-16', Buffer.from(`\ufeff${FILE}`, 'utf16le')],
])('reads .env saved with %s', async (_, bytes) => {
  expect(await loadEnvironment(temporaryFolder({ '.env': bytes }))).toMatchObject(EXPECTED);
  expect(redact('a-long-credential')).toBe(REDACTED);
});

test("the process's environment wins, and is left as it was", async () => {
  const environment = await loadEnvironment(temporaryFolder({ '.env': 'PATH=other\nT_A=1' }));
  expect(environment.PATH).toBe(process.env.PATH);
  expect(process.env.T_A).toBeUndefined();
});

test.each([{}, { '.env/pyvenv.cfg': '' }])('needs no .env file', async (files) => {
  expect(await loadEnvironment(temporaryFolder(files))).toEqual({ ...process.env });
});

test('names a malformed line without showing it', async () => {
  const error = await loadEnvironment(temporaryFolder({ '.env': 'A="1\n2"\nhunter2\nB="hunter2\n' })).catch(
    (thrown) => thrown,
  );
  expect(error.problems).toMatchObject([{ line: 3 }, { line: 4, key: 'B' }]);
  expect(error.message).not.toContain('hunter2');
});

test('a mangled file is refused by line, or leaves the line before it whole', async () => {
  const root = temporaryFolder();
  const outcomes = new Set();
  const holds = async (text: string) => {
    writeFileSync(join(root, '.env'), `T_FIRST=1\n${text}`);
    const result = await loadEnvironment(root).catch((error) => error);
    outcomes.add(result instanceof SettingsError);
    if (result instanceof SettingsError) expect(result.problems[0].line).toBeGreaterThan(1);
    else expect(result.T_FIRST).toBe('1');
  };
  await fc.assert(fc.asyncProperty(mangled(FILE, [...'"\'`“”#=\\\n ', 'export ']), holds), { seed: 1, numRuns: 200 });
  expect(outcomes.size).toBe(2);
});

test("a site's own variables in a shared .env do not make its address a secret", async () => {
  const file = 'AUTH_URL=https://blog.example\nCORS_HEADERS=content-type\nANTHROPIC_CUSTOM_HEADERS=x-key: 12345';
  await loadEnvironment(temporaryFolder({ '.env': file }));
  expect(redact('https://blog.example content-type x-key: 12345')).toBe(
    `https://blog.example content-type ${REDACTED}`,
  );
});
