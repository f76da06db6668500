import { cpSync } from 'node:fs';
import { expect, test } from 'vitest';
import { FILE, PROSE, suggestion } from '../evolver/office.ts';
import { runDoomed } from '../support/crash.ts';
import { temporaryFolder } from '../support/folders.ts';
import { commandLine, workspace } from '../support/workspace.ts';

test('killed on either side of any record, approve and revert are finished by the next command', async () => {
  const edits = [{ find: 'Keep it short.', replace: 'Keep it short.\nEnd with a question.' }];
  const answers = { evolver: { output: { proposals: [suggestion('ending', { edits })] } } };
  const it = await workspace({ prose: PROSE, answers });
  const before = it.read(FILE);
  const [{ id }] = (await it.json('evolve', 'blog')).proposals;

  for (const [command, state, text] of [
    ['approve', 'applied', `${before}End with a question.\n`],
    ['revert', 'reverted', before],
  ]) {
    // The first point is before the order is on record.
    for (let atPoint = 2; atPoint <= 6; atPoint++) {
      const copy = commandLine(temporaryFolder());
      cpSync(it.root, copy.root, { recursive: true });
      const { killed } = await runDoomed(String(process.env.HARNESS_OPS_TEST_BIN), copy.root, [command, id], {
        atPoint,
      });
      const { proposals } = await copy.json('proposals');
      expect([killed, proposals[0].state, copy.read(FILE)]).toEqual([true, state, text]);
    }
    await it.cli(command, id);
  }
});
