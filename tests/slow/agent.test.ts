import { expect, test } from 'vitest';
import { DRAFT, realAgent } from '../agent/calling.ts';

const BOUNDED = { CLAUDE_CODE_MAX_RETRIES: '2' };

test("the CLI's own retries ride out a short outage", async () => {
  const { ask } = await realAgent([{ status: 529 }, { status: 500 }, { output: DRAFT }], BOUNDED);
  expect(await ask()).toMatchObject({ output: DRAFT });
});

test.each([
  [401, 'auth'],
  [429, 'rate-limit'],
  [502, 'transient'],
])('a lasting %i is %s after three requests', async (status, failureClass) => {
  const { api, ask } = await realAgent([{ status }], BOUNDED);
  expect(await ask()).toMatchObject({ usd: 0, failure: { class: failureClass } });
  expect(api.requests).toHaveLength(3);
});

test.each([
  ['an overload in mid-stream', { text: 'Half', fault: 'error' }],
  ['a stream that ends early', { output: DRAFT, fault: 'eof' }],
  ['a stream cut after a text block', { text: 'Half', fault: 'cut', faultAfter: 'content_block_stop' }],
])('%s is transient', async (_, step) => {
  expect(await (await realAgent([step], BOUNDED)).ask()).toMatchObject({ failure: { class: 'transient' } });
});

test('a connection that drops after a whole answer loses nothing', async () => {
  const { ask } = await realAgent([{ output: DRAFT, fault: 'cut', faultAfter: 'content_block_stop' }]);
  expect(await ask()).toMatchObject({ output: DRAFT });
});

test('our deadline ends a stalled stream, which API_TIMEOUT_MS does not', async () => {
  const { ask } = await realAgent([{ output: DRAFT, fault: 'stall' }], { API_TIMEOUT_MS: '1000' }, { timeout: '8s' });
  expect(await ask()).toMatchObject({ usd: undefined, failure: { class: 'timeout' } });
});

test('a prompt over the limit of stdin is too long, and free', async () => {
  const { ask } = await realAgent([{ output: DRAFT }]);
  expect(await ask({ prompt: 'Evidence '.repeat(1_300_000) })).toMatchObject({
    usd: 0,
    failure: { class: 'too-long' },
  });
});
