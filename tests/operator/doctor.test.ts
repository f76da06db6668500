import { chmodSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { examine } from '../../core/operator/setup/doctor/doctor.ts';
import { pauseOf } from '../../core/recovery/pauses.ts';
import { workspaceJournal } from '../../core/recovery/runtime.ts';
import { checkNotices } from '../../core/telegram/check.ts';
import { openWorkspace } from '../../core/workspace/workspace.ts';
import { bareOrigin } from '../channels/site/origin.ts';
import { temporaryFolder } from '../support/folders.ts';
import { serve } from '../support/server.ts';
import { qiitaStandIn } from '../support/services/qiita.ts';
import { policy, strategy, workspace } from '../support/workspace.ts';

async function doctor(root: string, offline = false) {
  const checks = await examine(root, { domains: [], offline, checkNotices });
  return Object.fromEntries(checks.map((check) => [[check.domain, check.name].join(' ').trim(), check]));
}

const said = (status: string, words: string) => ({ status, message: expect.stringContaining(words) });

test('a healthy workspace costs one counted call, publishes nothing, and reopens a paused log-in', async () => {
  const qiita = await qiitaStandIn();
  const channels = [{ type: 'folder', path: 'out' }, qiita.settings];
  const { root, json, api, records, list } = await workspace({ settings: { channels } });
  const opened = await openWorkspace(root);
  const pause = { pause: pauseOf(opened.agent.account), failure: { class: 'auth', message: 'Expired' } } as const;
  await workspaceJournal(opened).transact(() => [{ type: 'pause.set', ...pause, until: '2999-01-01T00:00:00.000Z' }]);
  await opened.store.close();

  const { healthy, checks, code } = await json('doctor');
  expect({ healthy, code }).toEqual({ healthy: true, code: 0 });
  expect(checks.filter(({ status }) => status !== 'ok')).toEqual([]);
  expect(checks.map(({ name }) => name)).toEqual(expect.arrayContaining(['log-in', 'state', 'channel qiita']));
  expect(api.requests).toHaveLength(1);
  expect(records('journal.jsonl').map(({ type }) => type)).toEqual([
    'pause.set',
    'spend.reserved',
    'spend.settled',
    'pause.due',
  ]);
  expect([...list('out'), ...qiita.copies()]).toEqual([]);
});

test('no failure hides another, and each has a fix', async () => {
  const qiita = await qiitaStandIn();
  const slack = await serve((_, response) => response.writeHead(404).end());
  const { root } = await workspace({
    answers: { other: { status: 401 } },
    harness: { concurency: 3, heartbeat_url: '${UNSET_HEARTBEAT}', slack_url: `${slack.url}/hook` },
    settings: {
      aproval: 'auto',
      sources: [
        { type: 'files', name: 'gone', path: 'gone.md' },
        { type: 'files', name: 'notes', path: 'notes' },
        { type: 'metrics', name: 'sheet', path: 'gone.csv' },
      ],
      channels: [
        { type: 'devto', token: '${UNSET_DEVTO}', base_url: qiita.url },
        { ...qiita.settings, token: 'an-expired-token' },
      ],
    },
    files: {
      '.env': 'OTHER=1\n',
      'recovery-policy.md': policy('gate-blocked | continue | |'),
      'domains/unread/strategy.md': '---\nschedule: [\n---\n',
      'domains/well/strategy.md': strategy(),
      'data/well/journal.jsonl': 'not a record\nnor this\n',
    },
  });
  chmodSync(join(root, '.env'), 0o644);
  const checks = await doctor(root);
  expect(checks).toMatchObject({
    'log-in': { status: 'failed', class: 'auth' },
    'harness.yaml': { status: 'failed', message: expect.stringMatching(/"concurrency".*UNSET_HEARTBEAT/s) },
    'recovery-policy.md': said('failed', 'recovery-policy.md:3'),
    secrets: { status: 'warning', fix: expect.stringContaining('chmod 600') },
    slack: { status: 'failed' },
    state: said('failed', 'well/journal.jsonl'),
    'blog strategy.md': { status: 'failed', message: expect.stringMatching(/UNSET_DEVTO.*"approval"/s) },
    'blog source gone': said('failed', 'gone.md does not exist'),
    'blog source notes': said('ok', '1 item'),
    'blog source sheet': said('failed', 'gone.csv'),
    'blog channel qiita': { status: 'failed', class: 'auth' },
    'unread strategy.md': { status: 'failed' },
    'unread sources and channels': { status: 'skipped' },
    'well channel folder': { status: 'ok' },
  });
  expect(Object.values(checks).filter((check) => check.status === 'failed' && !check.fix)).toEqual([]);
});

test('no call is made offline, or on a default that stands in for a mistyped budget', async () => {
  const { root, api } = await workspace({ harness: { budgte: { usd_per_day: 1 } } });
  expect((await doctor(root))['log-in']).toMatchObject(said('skipped', 'budget'));
  expect((await doctor(root, true))['log-in']).toMatchObject(said('skipped', '--offline'));
  expect(api.requests).toEqual([]);
});

test('outside a workspace it says how to make one, still looks for the CLI, and leaves nothing', async () => {
  const root = temporaryFolder({ 'harness.yaml': 'agent: { command: ./no-claude }\n' });
  expect(await doctor(root)).toMatchObject({
    'Claude Code': { status: 'failed', fix: expect.stringContaining('Install') },
    domains: { status: 'failed', fix: expect.stringContaining('harness-ops init') },
  });
  expect(existsSync(join(root, 'data'))).toBe(false);
});

test('a misnamed strategy, and a sheet that names none of the posts, are warnings', async () => {
  const sources = [
    { type: 'files', path: 'notes/*.md' },
    { type: 'metrics', name: 'stats', path: 'stats.csv' },
  ];
  const files = { 'domains/news/Strategy.md.txt': strategy(), 'stats.csv': 'date,path,views\n2020-01-01,/other,3\n' };
  const { root, cli } = await workspace({ settings: { sources }, files });
  await cli('run', '--offline');
  expect(await doctor(root, true)).toMatchObject({
    'news Strategy.md.txt': { status: 'warning', fix: 'Save it as domains/news/strategy.md.' },
    'blog source stats': said('warning', 'no row names a post'),
  });
});

test("a site's languages are built one at a time, so that a slow machine does not time them out", async () => {
  const busy = join(temporaryFolder(), 'busy');
  const site = { type: 'git', repo: bareOrigin().path, build: `mkdir ${busy} && sleep 0.3 && rmdir ${busy}` };
  const channels = ['en', 'ja'].map((name) => ({ ...site, name, language: name, path: name }));
  const built = said('ok', 'the site builds');
  const { root } = await workspace({ settings: { channels } });
  expect(await doctor(root, true)).toMatchObject({ 'blog channel en': built, 'blog channel ja': built });
});
