import { expect, onTestFinished, test } from 'vitest';
import { systemClock } from '../../core/io/clock.ts';
import { domainJournal } from '../../core/workspace/domain.ts';
import { startPostgres } from '../support/postgres.ts';
import { eventually, rig } from '../telegram/rig.ts';

test('a command written while the database is down stays with Telegram, and then applies once on one of two hosts', async () => {
  const postgres = await startPostgres();
  onTestFinished(postgres.close);
  const { tg, first, open, workspace, answerTo, logged, outbox } = await rig(systemClock, {
    harness: { database_url: postgres.url },
  });
  const second = await open();
  first.startBot();
  second.startBot();
  await answerTo('/pause');
  await eventually(async () => expect([tg.isPolled(), await outbox()]).toEqual([true, []]));

  await postgres.stop('immediate');
  tg.say('/run blog');
  await eventually(() => expect(logged.filter(({ level }) => level === 'warn')).toHaveLength(2));
  expect(tg.updates).toHaveLength(1);
  await postgres.start();

  await eventually(() => expect([tg.texts().at(-1), tg.updates]).toEqual([expect.stringMatching(/^Running blog/), []]));
  expect(Object.keys((await domainJournal(workspace, 'blog').read()).runs)).toHaveLength(1);
  expect([tg.messages.length, tg.violations]).toEqual([2, []]);
  expect(tg.count('getUpdates')).toBeLessThan(12);
});
