import { expect, test } from 'vitest';
import { FILE, PROSE, suggestion } from '../evolver/office.ts';
import { DRAFT } from '../support/newsroom.ts';
import { workspace } from '../support/workspace.ts';

test('the command line takes a proposal from the model to the file, and back', async () => {
  const locked = suggestion('locked', { edits: [{ find: 'No hype.', replace: 'Some hype.' }] });
  const proposals = [suggestion('alpha'), locked, suggestion('bravo'), suggestion('charlie')];
  const it = await workspace({ prose: PROSE, answers: { evolver: { output: { proposals } } } });
  const before = it.read(FILE);
  const { stdout, code } = await it.cli('evolve', 'blog', '--json');
  const id = expect.stringMatching(/^e-/);
  const filed = JSON.parse(stdout);
  expect([code, filed]).toEqual([
    0,
    {
      muted: false,
      proposals: [
        { id, theme: 'alpha', state: 'pending' },
        { id, theme: 'bravo', state: 'pending' },
        { id, theme: 'charlie', state: 'held' },
      ],
    },
  ]);
  expect(it.read('domains/blog/evolution/EVO-0001.md')).toContain('-Mind the alpha rule.\n+Mind the alpha rule now.');
  expect(await it.json('evolve', 'blog')).toMatchObject({ muted: false, proposals: [], code: 0 });
  expect(it.roles()).toEqual(['evolver']);
  expect(it.api.requests[0].bytes).toBeLessThan(7400);

  const [first, second] = filed.proposals;
  expect((await it.json('status')).pending).toMatchObject([first, second].map(({ id }) => ({ id, kind: 'proposal' })));
  expect((await it.cli('show', first.id)).stdout).toContain('+Mind the alpha rule now.');
  const approvals = await Promise.all([first, first, second].map(({ id }) => it.json('approve', id)));
  expect(approvals.map(({ state, code }) => [state, code])).toEqual(Array(3).fill(['applied', 0]));
  expect(it.read(FILE)).toBe(before.replace('alpha rule', 'alpha rule now').replace('bravo rule', 'bravo rule now'));
  expect(await it.json('revert', first.id.toUpperCase())).toMatchObject({ state: 'reverted', code: 0 });
  expect(it.read(FILE)).toBe(before.replace('bravo rule', 'bravo rule now'));
  expect((await it.cli('proposals')).stdout).toMatch(/held +charlie[\s\S]*applied +bravo[\s\S]*reverted +alpha/);
});

test("the Evolver is shown the operator's edits and waivers", async () => {
  const it = await workspace({ settings: { approval: 'ask', gate: { reviewer: false } } });
  const [{ id }] = (await it.run()).posts;
  it.write({ 'edited.md': `# ${DRAFT.title}\n\nThe job queue moved to PostgreSQL. It took 9 days. [E1]\n` });
  await it.cli('edit', id, 'edited.md');
  await it.cli('waive', id, '--all', '--reason', 'I counted them');
  await it.cli('evolve', 'blog');
  const { prompt } = it.api.requests.at(-1);
  expect(prompt).toContain('they changed "Median latency fell from 120 ms to 45 ms." to "It took 9 days."');
  expect(prompt).toMatch(/operator waived.*\n.*number "9 days", because: "I counted them"/);
});
