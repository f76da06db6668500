import { expect, test } from 'vitest';
import { loadEnvironment } from '../../core/config/environment.ts';
import { REDACTED, redact } from '../../core/io/secrets.ts';
import { temporaryFolder } from '../support/folders.ts';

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
