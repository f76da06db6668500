import { expect, test } from 'vitest';
import { digest } from '../../core/metrics/digest.ts';
import { daily, range, total, World } from './world.ts';

const texts = (world) => Object.fromEntries(digest(world).map(({ key, text }) => [key, text]));

function measured() {
  const world = new World()
    .post('a', 0, { title: 'Slow queries' })
    .post('b', 1, { url: 'https://example.com/notes/b' })
    .post('unmeasured', 2)
    .post('q', 2, { channel: 'qiita', language: 'ja' })
    .on(14);
  world.answer(range(0, 13).flatMap((n) => [daily('a', n, { views: n < 7 ? 100 : 150 }), daily('b', n, { views: 0 })]));
  world.answer([total('q', 14, { views: 40, reactions: 1 })], 'channel', 'qiita');
  return world;
}

test('every figure has its noun, its posts and its date', () => {
  expect(texts(measured())).toEqual({
    'channel:blog': '2 measured posts on blog from the last 90 days had 1,750 views on record as of 2026-03-14.',
    'channel:qiita':
      '1 measured post on qiita from the last 90 days had 40 views and 1 reaction on record as of 2026-03-15.',
    language: expect.stringMatching(/language en .* 1,750 views.*language ja .* 40 views/),
    path: expect.stringMatching(/under \/posts\/ .* 1,750 views.*under \/notes\/ .* 0 views/),
    'trend:blog': expect.stringMatching(/1,050 views in the 7 days to 2026-03-14, against 700 views .*: up 50%/),
    'best:blog': expect.stringContaining('"Slow queries", published on 2026-03-01, had 850 views at 7 days old'),
    'worst:blog': expect.stringContaining('"b", published on 2026-03-02, had 0 views'),
  });
});

test.each([
  ['the same curve ranks none', 10, undefined, undefined],
  ['a newer post that began better is the best', 15, expect.stringMatching(/^"new"/), expect.stringMatching(/^"old"/)],
])('posts are compared at one age: %s', (_, rate, best, worst) => {
  const world = new World().post('old', 0).post('new', 40).post('too young', 48).on(51);
  const curve = (id, from, views) => range(from, 50).map((n) => daily(id, n, { views }));
  world.answer([...curve('old', 0, 10), ...curve('new', 40, rate), ...curve('too young', 48, 1)]);
  const said = texts(world);
  expect([said['channel:blog'], said['best:blog'], said['worst:blog']]).toEqual([expect.any(String), best, worst]);
});

test('says nothing without data, once it is stale, or of a source that has just failed', () => {
  expect(digest(new World().post('a', 0))).toEqual([]);
  expect(digest(measured().on(40))).toEqual([]);
  const world = measured();
  world.fail();
  expect(Object.keys(texts(world))).toEqual(['channel:qiita']);
});

test('metrics known for different posts do not share a sentence', () => {
  const world = new World().post('a', 0).post('b', 0);
  world.answer([total('a', 0, { views: 10, reactions: 2 }), total('b', 0, { reactions: 3 })]);
  expect(texts(world)['channel:blog']).toMatch(/^1 measured post .* 10 views on .*\. 2 measured posts .* 5 reactions/);
});

test('running totals give a trend between posts of the same age', () => {
  const world = new World();
  for (const n of range(0, 63)) {
    if (n % 7 === 1) world.post(`p${n}`, n);
    const rate = ({ id }) => (id.slice(1) < 29 ? 10 : 5) * (n - id.slice(1));
    world.on(n).answer(world.posts.map((post) => total(post.id, n, { views: rate(post) })));
  }
  expect(texts(world)['trend:blog']).toMatch(/median of 35 views, against 70 views for the 4 before them: down 50%/);
});
