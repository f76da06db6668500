import { expect, test } from 'vitest';
import { effectOf } from '../../core/metrics/effect.ts';
import { AUDIENCES, simulate } from '../../scripts/simulate-effect.ts';
import { range, timeOn, total, World } from './world.ts';

/** A post every five days, which gains `rate(n)` views a day. The change is on day 40. */
function history(rate, { every = 1, source = (_n) => 'channel' } = {}) {
  const world = new World().on(95);
  for (const n of range(0, 15).map((index) => index * 5)) {
    const read = range(n, 95).filter((day) => day % every === 0);
    world.post(`p${n}`, n).answer(
      read.map((day) => total(`p${n}`, day, { views: rate(n) * (day - n) })),
      source(n),
    );
  }
  return world;
}
const effect = (world, direction = 'up') => effectOf(world, { at: timeOn(40), metric: 'views', direction });
const tripled = (n) => (n < 40 ? 10 : 30) + (n % 3);

test('older posts do not win for having had longer', () => {
  expect(effect(history(() => 10))).toMatchObject({ verdict: 'no-clear-change', after: { posts: 8, median: 70 } });
});

test('a rise is better or worse by what was promised, and comes with counts and an interval', () => {
  const world = history(tripled);
  expect(effect(world).text).toMatch(/^Better: .* 8 posts .* 217 views, against 77 .*interval \+\d+ to \+\d+\)/);
  expect(effect(world, 'down').verdict).toBe('worse');
});

test('weekly readings are enough, and monthly ones are not', () => {
  expect(effect(history(tripled, { every: 7 })).verdict).toBe('better');
  expect(effect(history(tripled, { every: 30 })).verdict).toBe('too-little-data');
});

test('a new counter at the time of the change is no effect', () => {
  expect(effect(history(tripled, { source: (n) => (n < 40 ? 'old' : 'new') })).verdict).toBe('too-little-data');
});

test.each(Object.entries(AUDIENCES))('with no real effect it is wrong at most one time in ten: %s', (_, audience) => {
  for (const postsPerWeek of [1, 5]) {
    const { better, worse } = simulate({ audience, postsPerWeek, factor: 1 }, 300);
    expect(better + worse).toBeLessThanOrEqual(0.1);
  }
});

test('it usually finds a tripling', () => {
  expect(simulate({ audience: AUDIENCES['log-normal'], postsPerWeek: 5, factor: 3 }, 200).better).toBeGreaterThan(0.8);
});
