import { cpSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { FILE, PROSE, suggestion } from '../evolver/office.ts';
import { eventually, startDaemon } from '../support/daemon.ts';
import { temporaryFolder } from '../support/folders.ts';
import { startPostgres } from '../support/postgres.ts';
import { commandLine, workspace } from '../support/workspace.ts';

test("the cap holds across hosts, and the evolver_host's daemon applies what another host approved", async () => {
  const postgres = await startPostgres();
  onTestFinished(postgres.close);
  const it = await workspace({
    prose: PROSE,
    settings: { schedule: '0 0 29 2 *', evolver: { schedule: '*/3 * * * * *' } },
    harness: { database_url: postgres.url, evolver_host: 'one' },
    answers: { evolver: { output: { proposals: ['alpha', 'bravo', 'charlie'].map((word) => suggestion(word)) } } },
  });
  const one = commandLine(it.root, { HARNESS_OPS_HOST: 'one' });
  const two = commandLine(temporaryFolder(), { HARNESS_OPS_HOST: 'two' });
  cpSync(one.root, two.root, { recursive: true });

  const daemon = await startDaemon(one);
  await eventually(() => expect(one.list('domains/blog/evolution')).toHaveLength(3));
  expect(await two.json('evolve', 'blog')).toMatchObject({ proposals: [], code: 0 });
  const [{ id }] = (await two.json('status')).pending;
  await two.cli('approve', id);
  await eventually(() => expect(one.read(FILE)).toContain('alpha rule now'), 90_000);
  await daemon.stop();

  expect(it.roles()).toEqual(['evolver']);
  expect(two.read(FILE)).toContain(PROSE);
  expect(two.list('domains/blog')).toEqual(['strategy.md']);
});
