import { expect, test } from 'vitest';
import { DAY, iso } from '../../core/io/clock.ts';
import { METRICS_JOURNAL } from '../../core/model/metrics.ts';
import { approve, reject } from '../../core/operator/actions/decide.ts';
import { evolveNow } from '../../core/operator/actions/evolve.ts';
import { openProposal } from '../../core/operator/views/proposals.ts';
import type { Suggestion } from '../../core/roles/evolver.ts';
import { inventedFigure } from '../../core/runs/evolve/figures.ts';
import { BY, office, suggestion } from './office.ts';

const locked = suggestion('locked', { edits: [{ find: 'No hype.', replace: 'Some hype.' }] });

test('a bad proposal costs the good one beside it nothing, and the next Evolver hears why', async () => {
  const it = await office();
  const { proposals } = await it.evolve(locked, suggestion('alpha'));
  expect([proposals.length, it.prompts.length]).toEqual([1, 1]);
  const [notice] = await it.notices();
  expect(notice.body).toContain('+Mind the alpha rule now.');
  expect(notice.next).toEqual(['approve', 'reject'].map((action) => ({ action, id: proposals[0].id })));
  await it.evolve();
  expect(it.prompts[1]).toMatch(/Thrown away last time.*\n- "locked".*Quality bar/);
});

test('a reply with nothing usable gets one repair, and a second such reply is no incident', async () => {
  const it = await office();
  it.script([locked], [suggestion('alpha')]);
  expect((await evolveNow(it.workspace, 'blog')).proposals).toHaveLength(1);
  expect(it.prompts[1]).toMatch(/could not be used\n"locked".*Quality bar/);
  expect(await it.evolve(locked)).toMatchObject({ proposals: [], dropped: [{ theme: 'locked' }], failure: undefined });
  expect(it.prompts).toHaveLength(4);
});

test('with no history, the Evolver may say so in figures, and may invent none', async () => {
  const it = await office();
  const said = [
    '0 posts were published in the last 4 weeks.',
    'No drafts in four weeks.',
    'We published 4 posts.',
    'Views fell by 10%.',
    'Posts average 2,400 characters.',
  ];
  const { proposals } = await it.evolve(
    ...said.map((observation, n) => suggestion('alpha', { observation }, `${'x'.repeat(n)}y`)),
  );
  expect(proposals.map(({ observation }) => observation)).toEqual(said.slice(0, 2));
});

test("a target in a past proposal does not become a fact, and the operator's reason does", async () => {
  const it = await office();
  const { proposals } = await it.evolve(suggestion('alpha', { proposal: 'Aim for 900 views.' }));
  await reject(it.workspace, proposals[0].id, BY, 'We only get 40 views.');
  it.nextWeek();
  const claims = ['900', '40'].map((n) => suggestion('bravo', { theme: n, observation: `Posts get ${n} views.` }));
  expect((await it.evolve(...claims)).proposals.map(({ theme }) => theme)).toEqual(['40']);
});

test.each([
  [true, { observation: 'Only 3 of 8 drafts were published.' }],
  [false, { observation: 'Views fell by 73%.' }],
  [false, { observation: 'Views fell by `73%` <!-- or 74% -->.' }],
  [false, { observation: 'Titles average 60 characters.' }],
  [true, { proposal: 'Cap titles at 60 chars.' }],
  [false, { theme: 'the 43% slump' }],
  [false, { theme: '340 readers left' }],
  [true, { theme: 'titles under 60 characters' }],
  [true, { theme: 'short titles 2' }],
  [true, { rationale: 'This should lift views by 15%.' }],
  [true, { rationale: '閲覧数15%増を目指す。' }],
  [false, { rationale: 'This should help, because 73% of readers leave.' }],
  [true, { rationale: 'The goal is 15% more views. Expect 300 a post.' }],
  [false, { rationale: 'Our target audience grew 340% last year.' }],
  [false, { rationale: 'Engagement was lower than expected at 1.2%.' }],
  [false, { rationale: 'We missed the goal by 81%.' }],
  [false, { proposal: 'Cut the intro, which loses 73% of readers.' }],
])('figures pass (%s) in %j', (passes, texts) => {
  const shown = { texts: ['8 drafts: 5 rejected, 3 published.'], today: '2026-03-07' };
  const given = suggestion('alpha', texts) as Suggestion;
  expect(inventedFigure(given, 'Keep titles under 60 characters.', shown) === undefined).toBe(passes);
});

test.each([
  [true, 'The two August posts have 54 each.'],
  [true, 'Older posts on en had 54 subscribes.'],
  [false, 'The two August posts have 64 each.'],
  [false, 'The UPS post had 54 views.'],
  [false, 'Only two posts were measured.'],
])('a figure that was shown is refused only if it is surely of something else (%s): %s', (passes, observation) => {
  const texts = [
    '"The UPS lasted forty seconds" (en, 2026-08-25): 4,658 views, 54 subscribes',
    'few-subscribers (fired): now at 0.142% (6 posts, 24 subscribes and 16,845 views on en, from posts of the last 12w).',
  ];
  const given = suggestion('alpha', { observation }) as Suggestion;
  expect(inventedFigure(given, '', { texts, today: '2026-12-19' }) === undefined).toBe(passes);
});

test('a change after which posts did worse is reported once, when due, with a revert button', async () => {
  const it = await office();
  const day = (offset: number) => iso(it.clock.time + offset * DAY).slice(0, 10);
  const offsets = [-30, -25, -20, -15, -10, -5, 5, 10, 15, 20, 25, 30];
  const origin = { channel: 'folder', source: 'channel' };
  const posts = offsets.map((n) => ({ id: `p${n}`, ref: `${n}`, title: 'A post', publishedAt: `${day(n)}T09:00:00Z` }));
  await it.workspace.store.journal(METRICS_JOURNAL, 'blog').transact(() => [
    { type: 'earlier-posts', channel: 'folder', posts },
    ...offsets.map((n) => {
      const reading = { post: `p${n}`, published: day(n), day: day(n + 7), counts: { views: (n < 0 ? 400 : 90) + n } };
      return { type: 'reading', basis: 'total', ...origin, ...reading } as const;
    }),
    { type: 'read', ...origin, day: day(40), covers: [] },
  ]);
  const unmeasured = suggestion('bravo', { expected: { metric: 'signups', direction: 'up' } });
  const { proposals, dropped } = await it.evolve(suggestion('alpha'), unmeasured);
  expect(dropped).toEqual([{ theme: 'bravo', why: expect.stringContaining('"signups" is not measured') }]);
  const [{ id }] = proposals;
  await approve(it.workspace, id, BY);

  it.nextWeek(7);
  await it.tend();
  expect((await openProposal(it.workspace, id)).result).toBeUndefined();
  it.nextWeek();
  await it.tend();
  await it.tend();
  expect((await openProposal(it.workspace, id)).result?.verdict).toBe('worse');
  expect((await it.notices()).slice(1)).toMatchObject([
    { body: expect.stringMatching(/interval/), next: [{ action: 'revert', id }] },
  ]);
  await it.evolve();
  expect(it.prompts.at(-1)).toMatch(/Worse: at 7 days old[\s\S]*Measured: views\./);
});
