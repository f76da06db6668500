import { describe, expect, test } from 'vitest';
import { DRAFT, realAgent, SUBSCRIPTION, scriptedAgent } from '../agent/calling.ts';
import { writeFiles } from '../support/folders.ts';

const NEEDS_OPERATOR = ['auth', 'billing', 'budget', 'config', 'refusal', 'rejected', 'unknown'];

function expectFailure(answer, failureClass: string) {
  expect(answer).not.toHaveProperty('output');
  expect(answer.failure.class).toBe(failureClass);
  expect(answer.failure.message).not.toMatch(/req_|msg_|request.id/i);
  expect(answer.reply).toContain(answer.failure.message);
  if (NEEDS_OPERATOR.includes(failureClass)) expect(answer.failure.fix).toMatch(/\w/);
}

describe('the real CLI', () => {
  test.each([
    ['a wrong key', 'auth', { status: 401 }],
    ['a 403', 'auth', { status: 403 }],
    ['a revoked token', 'auth', { status: 403, message: 'OAuth token has been revoked' }, SUBSCRIPTION],
    ['a disabled organisation', 'auth', { status: 400, message: 'This organization has been disabled.' }],
    ['no credit', 'billing', { status: 400, message: 'Your credit balance is too low to access the Anthropic API.' }],
    ['a long prompt', 'too-long', { status: 400, message: 'prompt is too long: 1200000 tokens > 1000000 maximum' }],
    ['a 413', 'too-long', { status: 413 }],
    ['endless output', 'too-long', { text: 'On and on', stopReason: 'max_tokens' }],
    ['another 400', 'rejected', { status: 400, message: 'tools.0: Field required' }],
    ['an unknown model', 'config', { status: 404, message: 'model: claude-sonnet-5-6' }],
    ['a 429', 'rate-limit', { status: 429, headers: { 'retry-after': '120' } }],
    ['a throttle that mentions the usage limit', 'rate-limit', { status: 429 }, SUBSCRIPTION],
    ['a 500 that mentions credit', 'transient', { status: 500, message: 'credit service: invalid API key' }],
    ['a 529', 'transient', { status: 529 }],
    ['a dropped connection', 'transient', { fault: 'reset' }],
    ['a stream cut inside a block', 'transient', { output: DRAFT, fault: 'cut' }],
    ["a proxy's page", 'transient', { status: 200, body: '<html>Sign in</html>' }],
    ['no headers', 'timeout', { fault: 'hang' }, { API_TIMEOUT_MS: '200' }],
    ['a refusal', 'refusal', { text: 'No.', stopReason: 'refusal' }],
    ['valid JSON as prose', 'invalid-output', { text: JSON.stringify(DRAFT) }],
    ['prose that quotes an error', 'invalid-output', { text: "You've hit your limit · resets 2am (UTC)" }],
    ['nothing', 'invalid-output', {}],
    ['turns without an answer', 'invalid-output', { tool: { name: 'Bash', input: {} } }],
  ])('%s is %s', async (_, failureClass, step, env = {}) => {
    const answer = await (await realAgent([step], env)).ask();
    expectFailure(answer, failureClass);
    expect(answer.usd).toBeTypeOf('number');
  });

  test('a usage limit lasts until the second that the API names', async () => {
    const reset = Math.floor(Date.now() / 1000) + 4321;
    const limit = { status: 'rejected', reset: String(reset), 'representative-claim': 'five_hour' };
    const headers = Object.fromEntries(Object.entries(limit).map(([k, v]) => [`anthropic-ratelimit-unified-${k}`, v]));
    const answer = await (await realAgent([{ status: 429, headers }], SUBSCRIPTION)).ask();
    expect(answer).toMatchObject({ usd: 0, failure: { class: 'usage-limit', retryAt: reset * 1000 } });
  });

  test("the API's spend cap is billing, and lasts until its date", async () => {
    const message =
      'You have reached your specified API usage limits. You will regain access on 2099-01-01 at 00:00 UTC.';
    const answer = await (await realAgent([{ status: 400, message }])).ask();
    expect(answer.failure).toMatchObject({ class: 'billing', retryAt: Date.parse('2099-01-01') });
  });

  test('an invalid reply is paid for, and its failure says what to repair', async () => {
    const answer = await (await realAgent([{ output: { title: 1 } }])).ask();
    expectFailure(answer, 'invalid-output');
    expect(answer.failure.message).toMatch(/required property 'body'.*title: must be string/);
    expect(answer.usd).toBeCloseTo(0.0012);
  });

  test('a call over its budget reports what it really spent', async () => {
    const { ask } = await realAgent([{ output: DRAFT, usage: { input_tokens: 100_000 } }]);
    const answer = await ask({ budgetUsd: 0.01 });
    expectFailure(answer, 'budget');
    expect(answer.usd).toBeGreaterThan(0.2);
  });

  test('a refused connection is transient', async () => {
    const { api } = await realAgent([]);
    const { ask } = await realAgent([], { ANTHROPIC_BASE_URL: api.url });
    await api.close();
    expectFailure(await ask(), 'transient');
  });

  test('a corrupt config file is named', async () => {
    const { api, ask } = await realAgent([]);
    writeFiles(api.configFolder, { '.claude.json': '{"cut' });
    const answer = await ask();
    expectFailure(answer, 'config');
    expect(answer.failure.message).toContain('.claude.json');
  });
});

describe('another release, or a broken one', () => {
  const result = (fields) => `cat <<'END'\n${JSON.stringify({ type: 'result', subtype: 'success', ...fields })}\nEND`;

  test.each([
    ['Claude AI usage limit reached|1762952400', 'usage-limit'],
    ['Claude usage limit reached. Your limit will reset at 9am (America/Chicago).', 'usage-limit'],
    ["You've hit your limit · resets Apr 23 at 4pm (America/Recife)", 'usage-limit'],
    ["You've hit your session limit · resets 5:10pm (Europe/Paris)", 'usage-limit'],
    ['API Error: Rate limit reached', 'rate-limit'],
    ['API Error: The operation timed out.', 'timeout'],
    ['API Error: 500 {"type":"error","request_id":"req_011CX"}', 'transient'],
    ['Failed to authenticate: OAuth session expired and could not be refreshed', 'auth'],
    ['OAuth token has expired. Please obtain a new token or refresh your existing token.', 'auth'],
  ])('"%s" is %s, with or without is_error', async (text, failureClass) => {
    for (const script of [result({ is_error: true, result: text }), result({ is_error: false, result: text })]) {
      const answer = await scriptedAgent(script).ask();
      expectFailure(answer, failureClass);
      expect(answer.failure.retryAt !== undefined).toBe(failureClass === 'usage-limit');
    }
  });

  test.each([
    [`echo "error: unknown option '--safe-mode'" >&2; exit 1`, 'config', 0],
    ['echo "Error: claude native binary not installed." >&2; exit 126', 'config', 0],
    ['exit 0', 'invalid-output', undefined],
    ['echo garbage; exit 1', 'unknown', undefined],
    ['exit 143', 'interrupted', undefined],
    ['kill -KILL $$', 'interrupted', undefined],
    ['yes "$(printf %01000d 0)"', 'too-long', undefined],
    [`${result({ is_error: false, structured_output: DRAFT, total_cost_usd: 0.5 })}\nexit 1`, 'unknown', 0.5],
    [result({ is_error: true, structured_output: DRAFT, total_cost_usd: 0.5 }), 'unknown', 0.5],
  ])('%j is %s', async (script, failureClass, usd) => {
    const answer = await scriptedAgent(script).ask();
    expectFailure(answer, failureClass);
    expect(answer.usd).toBe(usd);
  });
});
