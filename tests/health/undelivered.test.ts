import { expect, test } from 'vitest';
import { LiveFiles } from '../../core/daemon/files.ts';
import { pingHeartbeat } from '../../core/daemon/heartbeat.ts';
import { advance } from '../../core/engine/driver.ts';
import { DAY, MINUTE } from '../../core/io/clock.ts';
import { deliverNotices } from '../../core/notices/deliver.ts';
import { remindOfIncidents } from '../../core/notices/incidents.ts';
import { runDomain } from '../../core/operator/actions/run.ts';
import { tryNotices } from '../../core/operator/setup/doctor/notices.ts';
import { statusOf } from '../../core/operator/views/status.ts';
import { checkNotices } from '../../core/telegram/check.ts';
import { loadDomain } from '../../core/workspace/domain.ts';
import { testClock } from '../support/in-process.ts';
import { serve } from '../support/server.ts';
import { queue, rig } from '../telegram/rig.ts';

test('an outage of 40 days is unhealthy, stops the heartbeat, loses nothing and asks for nothing that has lapsed', async () => {
  const clock = testClock();
  const monitor = await serve((_, response) => response.end());
  const { tg, workspace } = await rig(clock, { harness: { heartbeat_url: monitor.url } });
  const domain = await loadDomain(workspace, 'blog');
  const after = async (wait: number) => {
    clock.pass(wait);
    await advance(workspace, domain);
    await remindOfIncidents(workspace);
    await deliverNotices(workspace);
    await pingHeartbeat(new LiveFiles(workspace));
    return [(await statusOf(workspace)).problems.map(({ message }) => message), monitor.requests.length];
  };
  tg.fault = () => 'proxy';
  await runDomain(workspace, domain, { offline: true });
  expect(await after(MINUTE)).toEqual([[], 1]);
  for (let round = 0; round < 4; round++)
    expect(await after(10 * DAY)).toEqual([[expect.stringMatching(/not reached telegram.*502/)], 1]);
  tg.fault = () => undefined;
  expect(await after(MINUTE)).toEqual([[], 2]);
  expect(tg.messages.map(({ text, buttons }) => [text.split('\n')[0], buttons.length])).toEqual([
    [expect.stringMatching(/^No longer open: blog: approve/), 0],
    [expect.stringMatching(/has expired$/), 1],
    ['telegram failed (transient)', 0],
    [expect.stringMatching(/^Still failing/), 0],
    [expect.stringMatching(/^Recovered/), 0],
  ]);
});

test('a request is not sent as live when its time has run out, even before a turn has recorded that', async () => {
  const clock = testClock();
  const { tg, workspace } = await rig(clock);
  await runDomain(workspace, await loadDomain(workspace, 'blog'), { offline: true });
  clock.pass(8 * DAY);
  await deliverNotices(workspace);
  expect(tg.messages).toMatchObject([{ text: expect.stringContaining('It is expired.'), buttons: [] }]);
});

test('notices that no process has tried to send are a problem too, which doctor ends', async () => {
  const clock = testClock();
  const { tg, workspace } = await rig(clock);
  await queue(workspace, { title: 'one' });
  clock.pass(DAY);
  expect(await statusOf(workspace)).toMatchObject({ healthy: false, incidents: [{ step: 'telegram', told: false }] });
  await tryNotices(workspace, checkNotices);
  expect([tg.texts().at(-1), (await statusOf(workspace)).healthy, tg.violations]).toEqual(['one', true, []]);
});
