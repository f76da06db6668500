import { expect, test } from 'vitest';
import { systemClock } from '../../core/io/clock.ts';
import { runDoomed } from '../support/crash.ts';
import { eventually, rig } from '../telegram/rig.ts';

test('a command applies once and is answered, whichever write or request the daemon is killed at', async () => {
  const bin = String(process.env.HARNESS_OPS_TEST_BIN);
  let points: string[] = [];
  for (let atPoint = 1; !points.includes('after notice.delivered'); atPoint++) {
    // With no CLI a run ends at once, so a command that was applied twice would start a second.
    const { tg, root, start, records, outbox } = await rig(systemClock, {
      harness: { agent: { command: '/nowhere/claude' } },
      settings: { schedule: '0 7 29 2 *' },
    });
    tg.say('/run');
    ({ points } = await runDoomed(bin, root, ['daemon'], { atPoint, afterMs: 30_000 }));
    const daemon = start('daemon');
    await eventually(() => expect([records('journal.jsonl', 'update.followed').length, tg.updates]).toEqual([1, []]));
    await eventually(async () => expect(await outbox()).toEqual([]));
    daemon.child.kill('SIGTERM');
    await daemon.ended;
    const runs = records(undefined, 'run.started').map(({ run }) => run);
    expect(runs, points.at(-1)).toHaveLength(1);
    expect(tg.texts(), points.at(-1)).toContain(`Running blog: ${runs[0]}.`);
  }
  expect(points).toContain('after update.received');
});
