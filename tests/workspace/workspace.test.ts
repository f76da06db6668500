import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { SettingsError } from '../../core/config/problem.ts';
import { readWorkspaceFiles } from '../../core/workspace/workspace.ts';
import { temporaryFolder } from '../support/folders.ts';

async function refusal(root: string): Promise<string> {
  const error = await readWorkspaceFiles(root).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(SettingsError);
  return error.message;
}

test.each([
  ['harness.yml', 'harness.yaml'],
  ['harness.yaml.txt', 'harness.yaml'],
  ['recovery_policy.md', 'recovery-policy.md'],
  ['.env.txt', '.env'],
])('%s is not passed over in silence', async (name, meant) => {
  expect(await refusal(temporaryFolder({ [name]: '' }))).toBe(
    `${name}: is not read under this name. Rename it to ${meant}.`,
  );
});

test('settings that are out of reach are not replaced by the defaults', async () => {
  const root = temporaryFolder();
  symlinkSync('unmounted/harness.yaml', join(root, 'harness.yaml'));
  expect(await refusal(root)).toBe('harness.yaml: is a link to a file that does not exist');
  expect(await refusal(temporaryFolder({ 'harness.yaml/x': '' }))).toBe('harness.yaml: cannot be read (EISDIR)');
});

test.each([
  ['keep_artifacts: 6m', 'keep_artifacts: expected at least 1d (m is minutes'],
  ['web: { token: $WEB_TOKEN }', 'web.token: a variable needs braces'],
  ['agent: { env: { ANTHROPIC_API_KEY: $KEY } }', 'agent.env.ANTHROPIC_API_KEY: a variable needs braces'],
  ['database_url: state.db', 'database_url: expected a PostgreSQL address'],
])('refuses %s', async (yaml, message) => {
  expect(await refusal(temporaryFolder({ 'harness.yaml': yaml }))).toContain(`harness.yaml:1: ${message}`);
});
