import { describe, expect, test } from 'vitest';
import { daily, day, range, rule, total, World } from './world.ts';

const lowEngagement = rule({ when: 'reactions / views < 1.5%', for: '4w' });
const LOW = { views: 1000, reactions: 5 };
const HIGH = { views: 1000, reactions: 500 };

/** A post a week from day 0. */
const weekly = () => range(0, 12).reduce((world, week) => world.post(`p${week}`, week * 7), new World());
const published = (n) => range(0, Math.floor(n / 7)).map((week) => `p${week}`);
function run(world, n, counts, judged = lowEngagement) {
  world.on(n).answer(published(n).map((id) => total(id, n, counts)));
  return world.judge(judged);
}

describe('streaks', () => {
  test('fires on the day that four weeks are up, and keeps one start throughout', () => {
    const world = weekly();
    const statuses = range(0, 30).map((n) => run(world, n, LOW));
    expect(statuses.map(({ state }) => state)).toEqual([...Array(28).fill('holding'), 'fired', 'fired', 'fired']);
    expect(new Set(statuses.map(({ since }) => since)).size).toBe(1);
    expect(statuses[28].text).toBe(
      'reactions / views < 1.5% has held since 2026-03-01; now at 0.5% (4 posts, 20 reactions and 4,000 views on blog, from posts of the last 4w).',
    );
  });

  test('fires although it ran only twice', () => {
    const world = weekly();
    expect([0, 31].map((n) => run(world, n, LOW).state)).toEqual(['holding', 'fired']);
  });

  test('does not bridge months in which nothing was measured', () => {
    const world = weekly();
    expect([0, 80].map((n) => run(world, n, LOW).state)).toEqual(['holding', 'holding']);
  });

  test('fires at its first evaluation when dated rows show the four weeks', () => {
    const world = weekly().on(30);
    world.answer(range(0, 29).flatMap((n) => published(n).map((id) => daily(id, n, LOW))));
    expect(world.judge(lowEngagement)).toMatchObject({ state: 'fired', value: 0.005 });
  });

  test('a good spell between two runs ends the streak', () => {
    const world = weekly();
    run(world, 0, LOW);
    world.on(30).answer(range(1, 30).flatMap((n) => published(n).map((id) => total(id, n, n === 20 ? HIGH : LOW))));
    expect(world.judge(lowEngagement)).toMatchObject({ state: 'holding', since: expect.stringContaining(day(21)) });
  });

  test('an outage neither clears a fired rule nor fires it anew', () => {
    const world = weekly();
    const fired = [0, 28].map((n) => run(world, n, LOW))[1];
    world.on(29).fail();
    expect(world.judge(lowEngagement)).toMatchObject({ state: 'no-data', text: expect.stringContaining('failed') });
    expect(run(world, 30, LOW)).toMatchObject({ state: 'fired', since: fired.since, raisedOn: day(28) });
  });

  test('an edited condition does not inherit the streak, and an edited consequence does', () => {
    const world = weekly();
    for (const n of range(0, 28)) run(world, n, n < 27 ? LOW : { views: 1000, reactions: 1 });
    expect(world.judge(rule({ when: '(reactions/views) < 1.5 %', for: '3w' })).state).toBe('fired');
    const edited = world.judge(rule({ when: 'reactions / views < 0.2%', for: '4w' }));
    expect(edited).toMatchObject({ state: 'holding', since: expect.stringContaining(day(27)) });
  });

  test('without `for` it fires at once, clears at once, and is journaled only when something changes', () => {
    const [world, atOnce] = [weekly(), rule({ when: 'reactions < 10' })];
    expect([LOW, LOW, HIGH].map((counts) => run(world, 0, counts, atOnce).state)).toEqual(['fired', 'fired', 'clear']);
    expect(world.entries.filter(({ type }) => type === 'rule')).toHaveLength(2);
  });

  test('starves after its own period without data', () => {
    const world = weekly();
    expect([5, 32, 33].map((n) => world.on(n).judge(lowEngagement).state)).toEqual(['no-data', 'no-data', 'starved']);
  });
});

describe('missing is not zero', () => {
  const judge = (when, samples) => {
    const world = new World().post('a', 0).post('b', 1).post('c', 2).on(20);
    world.answer(samples);
    return world.judge(rule({ when }));
  };
  const twoOfThree = [total('a', 20, { views: 10, reactions: 0 }), total('b', 20, { views: 20, reactions: 0 })];

  test.each([
    ['views < 100', [], 'views are missing for 3 of 3 posts'],
    ['views < 100', twoOfThree, 'views are missing for 1 of 3 posts'],
    ['views / posts < 100', twoOfThree.slice(1), 'missing for 2 of 3'],
    ['likes < 3', twoOfThree, 'likes are missing for 3 of 3 posts, which have only views and reactions'],
    ['views / reactions > 1', twoOfThree, 'divides by zero'],
    ['views < 100', ['a', 'b', 'c'].map((id) => total(id, 3, LOW)), 'missing for 3 of 3'],
  ])('%s cannot be evaluated, case %#', (when, samples, why) => {
    expect(judge(when, samples)).toMatchObject({ state: 'no-data', text: expect.stringContaining(why) });
  });

  test('a ratio is judged on the posts that have both of its metrics', () => {
    const status = judge('reactions / views < 1%', [...twoOfThree, total('c', 20, { reactions: 50 })]);
    expect(status).toMatchObject({ state: 'fired', figures: { posts: 2, views: 30, reactions: 0 } });
    expect(status.text).toContain('leaving out 1 without figures');
  });

  test("yesterday's post does not hold a rule up", () => {
    const world = new World().post('a', 0).post('new', 19).on(20);
    world.answer([total('a', 20, { views: 10 })]);
    expect(world.judge(rule({ when: 'views < 100' })).state).toBe('fired');
  });

  test('an empty window has no sums, but a true count of posts', () => {
    const world = new World().post('a', 0).on(40);
    expect(world.judge(rule({ when: 'views < 1' })).text).toContain('no posts in the last 4w');
    expect(world.judge(rule({ when: 'posts < 1' })).state).toBe('fired');
    expect(new World().judge(rule({ when: 'posts < 1' })).state).toBe('no-data');
  });
});
