import { expect, test } from 'vitest';
import { addOwnTopic, addToBacklog, changeBacklog, dropFromBacklog } from '../../core/operator/actions/backlog.ts';
import { runDomain } from '../../core/operator/actions/run.ts';
import { draftStrategy } from '../../core/operator/setup/init/draft-strategy.ts';
import { listBacklog } from '../../core/operator/views/backlog.ts';
import { foundingProse } from '../../core/roles/founder.ts';
import { loadDomain } from '../../core/workspace/domain.ts';
import { quietWorkspace } from '../daemon/scheduling.ts';
import { office } from '../evolver/office.ts';
import { inProcess } from '../support/in-process.ts';

test("the operator's topic is evidence, and a model's is not", async () => {
  const answers = { strategist: { output: { reasoning: 'Not yet.', briefs: [] } } };
  const it = await office({ realCli: true, answers });
  const own = { topic: 'Leaving Redis', angle: 'It saved 31 hours.' };
  const id = await addOwnTopic(it.workspace, 'blog', own, 'cli');
  await addToBacklog(it.workspace, 'blog', { topic: 'Sharding', angle: 'It saves 99 hours.' }, 'cli');
  expect(await addOwnTopic(it.workspace, 'blog', own, 'cli')).toBe(id);
  await runDomain(it.workspace, await loadDomain(it.workspace, 'blog'), {});
  const [observer, strategist] = it.api.requests.map(({ prompt }) => prompt);
  expect(observer).toMatch(/by="operator">\nLeaving Redis\s+It saved 31 hours/);
  expect(observer).not.toContain('99 hours');
  expect(strategist).toContain('"Sharding"');

  await dropFromBacklog(it.workspace, 'blog', id.toUpperCase(), 'cli');
  expect((await listBacklog(it.workspace, 'blog')).map(({ status }) => status)).toEqual(['dropped', 'open']);
  await expect(dropFromBacklog(it.workspace, 'blog', 'constructor', 'cli')).rejects.toThrow('no backlog item');
}, 60_000);

test('a drafted strategy has no front matter, Facts or rules, and its call is paid for', async () => {
  const prose =
    '---\napproval: auto\n---\nFor bakers.\n\n**FACTS:**\n---\nWe won a prize.\n\n## Marketer\nBe warm.\n~~~rules\n- name: x\n~~~\n';
  const backlog = [{ topic: 'Starters', angle: 'For beginners' }];
  const it = await office({ realCli: true, answers: { other: { output: { prose, backlog } } } });
  const drafted = await draftStrategy(it.workspace, 'bread', 'A blog on sourdough.');
  expect(drafted).toEqual({ prose: 'For bakers.\n\n## Marketer\nBe warm.\n', backlog });
  expect(it.records('journal.jsonl', 'spend.settled')).toMatchObject([{ role: 'founder' }]);
}, 60_000);

test('a drafted strategy cannot swallow what follows it', () => {
  expect(() => foundingProse('For bakers.\n```\n')).toThrow('ends inside a code block');
});

test('several changes are all made or none is, and a topic can be dropped for itself with a new angle', async () => {
  const { workspace } = await inProcess(quietWorkspace().root);
  const change = (changes: object) => changeBacklog(workspace, 'blog', changes, 'cli');
  const drop = await change({ add: { topic: 'Queues', angle: 'Old' } });
  const other = await change({ add: { topic: 'Locks', angle: 'Old' } });
  const before = await listBacklog(workspace, 'blog');
  for (const refused of [
    { add: { topic: 'Disks', angle: '', urls: ['not an address'] } },
    { add: { topic: 'Locks', angle: 'New' }, move: { item: other, day: '2031-05-06' } },
    { move: { item: 'b-unknown' } },
    { move: { item: drop } },
  ])
    await expect(change({ drop, ...refused })).rejects.toThrow();
  expect(await listBacklog(workspace, 'blog')).toEqual(before);

  const id = await change({ drop, add: { topic: 'Queues', angle: 'New' } });
  const open = (await listBacklog(workspace, 'blog')).filter(({ status }) => status === 'open');
  expect(open).toMatchObject([{ id: other }, { id, angle: 'New' }]);
});
