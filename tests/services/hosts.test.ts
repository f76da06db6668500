import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { stringify } from 'yaml';
import { MINUTE, SECOND } from '../../core/io/clock.ts';
import { agentSettingsFor, serveApi } from '../support/api.ts';
import { eventually, onceAt, startDaemon } from '../support/daemon.ts';
import { temporaryFolder } from '../support/folders.ts';
import { NOTE, newsroom } from '../support/newsroom.ts';
import { type Postgres, sql, startPostgres } from '../support/postgres.ts';
import { serve } from '../support/server.ts';
import { operatorChat } from '../support/services/operator-chat.ts';
import { commandLine, strategy } from '../support/workspace.ts';

let postgres: Postgres;
beforeAll(async () => {
  postgres = await startPostgres();
});
afterAll(() => postgres.close());

/** Hosts that each have a checkout of the same files, on one new database. */
async function hostsWith(names: string[], settings: object, files: Record<string, string>) {
  const url = await postgres.createDatabase();
  const all = { 'harness.yaml': stringify({ timezone: 'UTC', database_url: url, ...settings }), ...files };
  const hosts = await Promise.all(
    names.map(async (name) => {
      const host = commandLine(temporaryFolder(all), { HARNESS_OPS_HOST: name });
      return { ...host, daemon: await startDaemon(host) };
    }),
  );
  async function records(type: string) {
    const text = 'select journal, line from harness_ops.records where strpos(line, $1) > 0 order by journal, seq';
    const rows = await sql(url, text, [`"type":"${type}"`]);
    return rows.map(({ journal, line }) => ({ domain: journal.split('/')[0], ...JSON.parse(line) }));
  }
  return { hosts, records, url };
}

const pass = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

test('every slot publishes once, though one host dies, one freezes and the database restarts', async () => {
  const answer = newsroom();
  const hanging: { key: string; domain: string }[] = [];
  const resumed = new Map<string, number>();
  const caught = new Set<string>();
  let thaw = () => {};
  const thawed = new Promise<void>((resolve) => {
    thaw = resolve;
  });
  // The first host whose Marketer asks under each of these keys is held there, so that it is struck in mid-run.
  const api = await serveApi(async (request) => {
    const key = String(request.headers['x-api-key']);
    const domain = /Domain (d\d+)\./.exec(request.prompt)?.[1] ?? '';
    if (key.endsWith('steady') && !resumed.has(domain) && hanging.some((it) => it.domain === domain))
      resumed.set(domain, Date.now());
    if (request.role === 'marketer' && !key.endsWith('steady') && !caught.has(key)) {
      caught.add(key);
      hanging.push({ key, domain });
      await thawed;
    }
    return answer(request);
  });
  const hook = await serve((_, response) => response.end());
  const names = Array.from({ length: 60 }, (_, index) => `d${index}`);
  const channels = [{ type: 'webhook', url: hook.url, secret: 'whsec_c2VjcmV0LXNlY3JldC1zZWNyZXQtc2VjcmV0' }];
  const strategies = (schedule: string) =>
    Object.fromEntries(
      names.map((name) => [
        `domains/${name}/strategy.md`,
        strategy({ schedule, channels, gate: { reviewer: false }, evolver: { enabled: false } }, `Domain ${name}.`),
      ]),
    );
  const settings = {
    agent: agentSettingsFor(api, { ANTHROPIC_API_KEY: 'sk-ant-dummy-${HARNESS_OPS_HOST}' }),
    budget: { usd_per_call: 0.1 },
  };
  const files = { 'notes/queue.md': NOTE, ...strategies(onceAt(Date.now() - 60 * MINUTE)) };
  const { hosts, records } = await hostsWith(['killed', 'frozen', 'steady'], settings, files);
  const [killed, frozen, steady] = hosts;
  const slot = strategies(onceAt(Date.now() + 20 * SECOND));
  for (const host of hosts) host.write(slot);

  await eventually(() => expect(hanging).toHaveLength(2), 2 * MINUTE);
  killed.daemon.child.kill('SIGKILL');
  frozen.daemon.child.kill('SIGSTOP');
  const struckAt = Date.now();
  await eventually(() => expect(resumed.size).toBe(2), 5 * MINUTE);
  expect(Math.max(...resumed.values()) - struckAt).toBeLessThan(MINUTE);

  thaw();
  frozen.daemon.child.kill('SIGCONT');
  await pass(3 * SECOND);
  await postgres.restart('immediate');
  await eventually(async () => expect(await records('post.delivered')).toHaveLength(60), 7 * MINUTE);

  const each = [...names].sort();
  for (const type of ['run.started', 'run.ended', 'post.delivered'])
    expect((await records(type)).map(({ domain }) => domain).sort(), type).toEqual(each);
  // A webhook whose reply could not be recorded is sent again, under the same id.
  const sent = new Map(hook.requests.map(({ headers, body }) => [headers['webhook-id'], JSON.parse(body).data.domain]));
  expect([...sent.values()].sort()).toEqual(each);
  // A restart of the database gives every process its full time to beat again, the dead one too.
  await eventually(async () => {
    const { daemons, incidents, code } = await steady.json('status');
    const states = Object.fromEntries(daemons.map(({ host, state }) => [host, state]));
    expect(states).toEqual({ killed: 'dead', frozen: 'running', steady: 'running' });
    expect({ incidents, code }).toEqual({ incidents: [], code: 1 });
  });
  for (const { daemon } of [frozen, steady]) expect(await daemon.stop()).toMatchObject({ code: 0, stderr: '' });
});

const QUIET = { sources: [], evolver: { enabled: false } };
const FILE = 'domains/blog/strategy.md';

test('with the database down each host says so once, and the slot that passed runs when it is back', async () => {
  const slack = await serve((_, response) => response.end('ok'));
  const heartbeat = await serve((_, response) => response.end());
  const settings = { slack_url: slack.url, heartbeat_url: heartbeat.url, agent: { command: process.execPath } };
  const { hosts, records } = await hostsWith(['a', 'b'], settings, { [FILE]: strategy(QUIET) });
  for (const host of hosts) host.write({ [FILE]: strategy({ ...QUIET, schedule: onceAt(Date.now() + 15 * SECOND) }) });
  await eventually(async () => expect((await records('schedule.set')).length).toBeGreaterThan(2));
  await postgres.stop();
  onTestFinished(() => postgres.start());
  await eventually(() => expect(slack.requests).toHaveLength(2));
  const pings = heartbeat.requests.length;
  await hosts[1].daemon.stop().then(({ code }) => expect(code).toBe(0));
  await pass(32 * SECOND);
  expect([slack.requests.length, heartbeat.requests.length]).toEqual([2, pings]);

  await postgres.start();
  await eventually(async () => expect(await records('run.ended')).toHaveLength(1));
  await eventually(() => expect(slack.requests[2]?.body).toContain('Recovered: the daemon on a'));
});

test('a daemon that starts while the database is down waits for it', async () => {
  const url = await postgres.createDatabase();
  const harness = stringify({ database_url: url, agent: { command: process.execPath } });
  const host = commandLine(
    temporaryFolder({ 'harness.yaml': harness, [FILE]: strategy({ ...QUIET, schedule: '* * * * * *' }) }),
  );
  await postgres.stop();
  onTestFinished(() => postgres.start());
  const daemon = await startDaemon(host);
  expect(await host.cli('daemon')).toMatchObject({ code: 1, stderr: expect.stringContaining('already running') });
  await postgres.start();
  await eventually(() => expect(daemon.output.stdout).toContain('run skipped'));
});

test('hosts that disagree show in status, and neither flap an incident nor undo a schedule', async () => {
  const chat = await operatorChat();
  onTestFinished(chat.close);
  const files = { [FILE]: strategy(QUIET), 'domains/news/strategy.md': strategy(QUIET) };
  const { hosts, records } = await hostsWith(['a', 'b'], { telegram: chat.settings }, files);
  const [a, b] = hosts;
  a.write({
    [FILE]: strategy({ schedule: 'never' }),
    'domains/news/strategy.md': strategy({ ...QUIET, schedule: '0 9 1 1 *' }),
  });
  await eventually(() => expect(chat.texts()).toEqual([expect.stringContaining(`${FILE}:2`)]));
  await pass(5 * SECOND);
  expect(await b.json('status')).toMatchObject({
    incidents: [{ domains: ['blog'] }],
    differences: [
      { domain: 'blog', hosts: expect.arrayContaining([{ host: 'a', strategy: 'broken' }]) },
      { domain: 'news' },
    ],
  });
  expect([chat.texts().length, (await records('schedule.set')).length, chat.violations]).toEqual([1, 5, []]);

  // Whichever of the two was polling Telegram, the one that is left answers.
  await a.daemon.stop('SIGKILL');
  chat.say('/pause');
  await eventually(async () => expect(await records('domain.paused')).toHaveLength(2));
  await startDaemon(a);
  await b.daemon.stop('SIGKILL');
  chat.say('/resume');
  await eventually(async () => expect(await records('domain.resumed')).toHaveLength(2));
  await eventually(() => expect(chat.texts().at(-1)).toContain('The daemon on b has died'), 2 * MINUTE);
});

test('a domain that only one host has is run, whichever host its jobs go to', async () => {
  const { hosts, records } = await hostsWith(
    ['a', 'b', 'c'],
    { agent: { command: process.execPath } },
    { [FILE]: strategy(QUIET) },
  );
  hosts[2].write({ 'domains/news/strategy.md': strategy({ ...QUIET, schedule: '* * * * * *' }) });
  await eventually(async () => expect((await records('run.ended')).length).toBeGreaterThan(4), 90 * SECOND);
  const { differences } = await hosts[0].json('status');
  expect(differences).toMatchObject([
    { domain: 'news', hosts: expect.arrayContaining([{ host: 'a', strategy: null }]) },
  ]);
});
