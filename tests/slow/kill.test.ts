import { expect, test } from 'vitest';
import { expectToSurviveKill, killPoints } from '../support/killed-cycle.ts';

test('a cycle survives kill -9 just before and just after every journal write and every outside effect', async () => {
  const points = await killPoints();
  expect(points).toEqual(expect.arrayContaining(['before file', 'after request', 'during process', 'after approved']));
  const queue = [...points.entries()];
  const lane = async () => {
    for (const [index, name] of take(queue)) {
      await expectToSurviveKill(index + 1).catch((error) => {
        queue.length = 0;
        throw new Error(`Killed ${name} (point ${index + 1}): ${error.message}`, { cause: error });
      });
    }
  };
  await Promise.all([lane(), lane()]);
}, 1_800_000);

function* take<T>(queue: T[]) {
  for (let next = queue.shift(); next; next = queue.shift()) yield next;
}
