import { expect, test } from 'vitest';
import { agentSettings, roleSettings } from '../../core/agent/settings.ts';
import { REDACTED, redact } from '../../core/io/secrets.ts';

test('an empty block has every default', () => {
  const defaults = { command: 'claude', model: 'sonnet', effort: 'medium', timeout: 600_000, env: {} };
  expect(agentSettings.parse({})).toEqual(defaults);
});

test('variables need no quotes in YAML', () => {
  expect(agentSettings.parse({ env: { API_TIMEOUT_MS: 0, FLAG: true } }).env).toEqual({
    API_TIMEOUT_MS: '0',
    FLAG: 'true',
  });
});

test('credentials become secrets, and other values stay readable', () => {
  agentSettings.parse({
    env: {
      ANTHROPIC_API_KEY: 'sk-ant-api-1\n',
      HTTPS_PROXY: 'http://me:proxy-password@proxy:3128',
      ANTHROPIC_BASE_URL: 'https://gateway.example',
    },
  });
  expect(redact('sk-ant-api-1 proxy-password https://gateway.example')).toBe(
    `${REDACTED} ${REDACTED} https://gateway.example`,
  );
});

test.each([
  [{ env: { ANTHROPIC_API_KEY: 'a', CLAUDE_CODE_OAUTH_TOKEN: 'b' } }, 'env.ANTHROPIC_API_KEY'],
  [{ env: { CLAUDE_CODE_DISABLE_ATTACHMENTS: 0 } }, 'env.CLAUDE_CODE_DISABLE_ATTACHMENTS'],
  [{ env: { ANTHROPIC_API_KEY: null } }, 'env.ANTHROPIC_API_KEY'],
  [{ model: '--help' }, 'model'],
  [{ effort: 'hihg' }, 'effort'],
  [{ timeout: '0s' }, 'timeout'],
])('refuses %j', (settings, key) => {
  expect(agentSettings.safeParse(settings).error?.issues.map(({ path }) => path.join('.'))).toEqual([key]);
});

test('a role can be given the web, and never a shell or a file', () => {
  const allowed = (tool) => roleSettings.safeParse({ tools: [tool] }).success;
  expect(['WebSearch', 'WebFetch', 'Bash', 'Read', 'Write'].filter(allowed)).toEqual(['WebSearch', 'WebFetch']);
});
