import { expect, onTestFinished, test } from 'vitest';
import { Upkeep } from '../../core/daemon/upkeep.ts';
import { DAY, HOUR, iso, MINUTE } from '../../core/io/clock.ts';
import { statusOf } from '../../core/operator/views/status.ts';
import { harness, quiet, quietWorkspace, startScheduler } from '../daemon/scheduling.ts';
import { eventually, startDaemon } from '../support/daemon.ts';
import { temporaryFolder } from '../support/folders.ts';
import { inProcess, testClock } from '../support/in-process.ts';
import { serve } from '../support/server.ts';
import { BOT_TOKEN, operatorChat } from '../support/services/operator-chat.ts';
import { commandLine, workspace } from '../support/workspace.ts';

/** Puts a process's clock ahead by the milliseconds in the file `ahead`. Its timers go on as before, as in a suspend. */
const MOVABLE_CLOCK = `const Real = Date;
let ahead = 0;
setInterval(() => (ahead = Number(require('node:fs').readFileSync('ahead', 'utf8'))), 100).unref();
globalThis.Date = class extends Real {
  static now = () => Real.now() + ahead;
  constructor(...given) {
    super(...(given.length > 0 ? given : [Date.now()]));
  }
};`;

async function telegram() {
  const chat = await operatorChat();
  onTestFinished(chat.close);
  return chat;
}

async function statusIn(root: string, after = 0) {
  return statusOf((await inProcess(root, testClock(new Date(Date.now() + after).toISOString()))).workspace);
}

test('a stop lets a publish in flight finish and exits 0, with nothing said on Telegram', async () => {
  const chat = await telegram();
  let answer = () => {};
  const hook = await serve((_, response) => {
    answer = () => response.end();
  });
  const channels = [{ type: 'webhook', url: hook.url, secret: 'whsec_c2VjcmV0LXNlY3JldC1zZWNyZXQtc2VjcmV0' }];
  const settings = { schedule: '*/2 * * * * *', channels, gate: { reviewer: false } };
  const blog = await workspace({ settings, harness: { telegram: chat.settings } });
  const daemon = await startDaemon(blog);
  await eventually(() => expect(hook.requests).toHaveLength(1));
  await eventually(() => expect(chat.isPolled()).toBe(true));
  const stopped = daemon.stop('SIGINT');
  await eventually(() => expect(daemon.output.stdout).toContain('stopping'));
  daemon.child.kill('SIGTERM');
  answer();
  expect(await stopped).toMatchObject({ code: 0, stderr: '' });
  expect(blog.records(undefined, 'post.delivered')).toHaveLength(1);
  expect(daemon.lines()).toContainEqual(
    expect.objectContaining({ level: 30, domain: 'blog', run: expect.any(String), step: 'observe', msg: 'done' }),
  );
  expect(chat.texts()).toEqual([]);
  expect(await statusIn(blog.root, HOUR)).toMatchObject({ healthy: true, daemons: [{ state: 'stopped' }] });
});

test('a missing CLI is one notice at the first slot, and the bot answers meanwhile', async () => {
  const chat = await telegram();
  const settings = harness({ telegram: chat.settings, agent: { command: `/nowhere/${BOT_TOKEN}` } });
  const blog = quietWorkspace({ schedule: '* * * * * *' }, { 'harness.yaml': settings });
  const daemon = await startDaemon(blog);
  await eventually(() => expect(blog.records(undefined, 'run.ended').length).toBeGreaterThan(2));
  chat.say('/pause');
  await eventually(() => expect(chat.texts()).toHaveLength(2));
  expect(chat.texts()[0]).toContain('Claude Code was not found');
  expect(blog.records(undefined, 'domain.paused')).toHaveLength(1);
  expect(JSON.stringify([await daemon.stop(), chat.texts()])).not.toContain(BOT_TOKEN);
});

test('a daemon that wakes from a month of suspend goes on working, and stops when told', async () => {
  const blog = quietWorkspace({ schedule: '* * * * * *' }, { 'clock.cjs': MOVABLE_CLOCK, ahead: '0' });
  const daemon = await startDaemon(commandLine(blog.root, { NODE_OPTIONS: '--require ./clock.cjs' }));
  const waking = iso(Date.now() + 30 * DAY);
  blog.write({ ahead: String(30 * DAY) });
  await eventually(() => expect(blog.runs().filter(({ slot }) => slot > waking).length).toBeGreaterThan(1));
  expect(await daemon.stop()).toMatchObject({ code: 0 });
});

test('a second daemon is refused, and status fails for one that hangs or has died', async () => {
  const heartbeat = await serve((_, response) => response.end());
  const blog = quietWorkspace({}, { 'harness.yaml': harness({ heartbeat_url: heartbeat.url }) });
  expect(await statusIn(blog.root)).toMatchObject({ healthy: true, daemons: [] });
  const daemon = await startDaemon(blog);
  await eventually(() => expect(heartbeat.requests.length).toBeGreaterThan(0));
  expect(await blog.cli('daemon')).toMatchObject({ code: 1, stderr: expect.stringContaining(`${daemon.child.pid}`) });
  expect(await statusIn(blog.root)).toMatchObject({ healthy: true, daemons: [{ state: 'running' }] });

  daemon.child.kill('SIGSTOP');
  expect(await statusIn(blog.root, MINUTE)).toMatchObject({ healthy: false, daemons: [{ state: 'hung' }] });
  await daemon.stop('SIGKILL');
  expect(await blog.cli('status')).toMatchObject({ code: 1, stdout: expect.stringContaining('has died') });
});

test('a dashboard whose port is taken stops nothing, and moves when the setting does', async () => {
  const port = Number(new URL((await serve(() => {})).url).port);
  const blog = quietWorkspace({}, { 'harness.yaml': harness({ web: { port } }) });
  const daemon = await startDaemon(blog);
  await eventually(() => expect(daemon.output.stdout).toContain('the port is in use'));
  blog.write({ 'harness.yaml': harness({ web: { port: 0 } }) });
  await eventually(() => expect(daemon.output.stdout).toContain('dashboard at http://127.0.0.1:'));
  expect(await daemon.stop()).toMatchObject({ code: 0 });
});

test('a daemon that cannot start says so once, however often it is tried, and says when it can', async () => {
  const chat = await telegram();
  const good = harness({ telegram: chat.settings });
  const root = temporaryFolder({ 'harness.yaml': `${good}budget: [\n`, 'domains/blog/strategy.md': quiet() });
  const blog = commandLine(root, { TMPDIR: temporaryFolder() });
  for (const _ of [1, 2]) expect(await blog.cli('daemon')).toMatchObject({ code: 2 });
  expect(chat.texts()).toEqual([expect.stringMatching(/cannot start[\s\S]*harness\.yaml:\d/)]);
  blog.write({ 'harness.yaml': good });
  await startDaemon(blog);
  await eventually(() => expect(chat.texts()[1]).toContain('Recovered'));

  // Whatever stops a second one, the first goes on.
  blog.write({ 'harness.yaml': `${good}budget: [\n` });
  expect(await blog.cli('daemon')).toMatchObject({ code: 2, stdout: '' });
});

test('a daemon whose domains have gone says that it cannot start', async () => {
  const chat = await telegram();
  const root = temporaryFolder({ 'harness.yaml': harness({ telegram: chat.settings }) });
  expect(await commandLine(root, { TMPDIR: temporaryFolder() }).cli('daemon')).toMatchObject({ code: 2 });
  expect(chat.texts()).toEqual([expect.stringMatching(/cannot start \(config\)[\s\S]*no domains\/ folder/)]);
});

test('an upkeep task that fails on both sides of a restart is one notice, and one more when it works', async () => {
  const { workspace, registration, clock, notices } = await startScheduler(quietWorkspace().root, '2026-03-02T05:00Z');
  async function daemonsLife(run: () => Promise<void>) {
    const upkeep = new Upkeep([{ name: 'dashboard', every: MINUTE, run }]);
    for (let turn = 0; turn < 4; turn++) {
      await registration.report('chores', upkeep.troubles(await registration.reported('chores')));
      clock.pass(MINUTE);
      upkeep.startDue(workspace);
      await upkeep.idle();
    }
    return (await notices()).map(({ level }) => level);
  }
  for (const _ of [1, 2]) expect(await daemonsLife(() => Promise.reject(new Error('In use.')))).toEqual(['failure']);
  expect(await daemonsLife(async () => {})).toEqual(['failure', 'recovery']);
});

test('one death is no notice; a crash loop is one, and one more when the daemon stays up', async () => {
  const blog = quietWorkspace();
  const counts: number[] = [];
  for (const minute of [0, 1, 2, 3, 4])
    counts.push((await (await startScheduler(blog.root, `2026-03-02T05:0${minute}Z`)).notices()).length);
  expect(counts).toEqual([0, 0, 0, 1, 1]);
  const daemon = await startScheduler(blog.root, '2026-03-02T05:05Z');
  await daemon.at('2026-03-02T05:40Z');
  await daemon.registration.register();
  expect(await daemon.notices()).toMatchObject([
    { body: expect.stringContaining('keeps crashing') },
    { level: 'recovery' },
  ]);
});
