import { expect, test } from 'vitest';
import { liveThroughAYear } from '../evolver/year.ts';

test('no cap gives way in a year through the real CLI', { timeout: 600_000 }, async () => {
  const { api } = await liveThroughAYear({ realCli: true });
  expect(api.requests.length).toBeGreaterThan(30);
  expect(Math.max(...api.requests.map(({ bytes }) => bytes))).toBeLessThan(7400);
});
