import { test } from 'vitest';
import { expectToSurviveKill, killPoints } from '../support/killed-cycle.ts';

// tests/slow/kill.test.ts does the same at every point.
test('a cycle survives kill -9 during a model call, and after a channel accepted the post', async () => {
  const points = await killPoints();
  for (const name of ['during process', 'after file', 'after request'])
    await expectToSurviveKill(points.lastIndexOf(name) + 1);
}, 120_000);
