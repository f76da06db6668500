import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { DAY, systemClock } from '../../core/io/clock.ts';
import { request } from '../../core/io/http.ts';
import { connectChannel } from '../../core/operator/actions/connect.ts';
import { renameChannel, renameDomain } from '../../core/operator/actions/rename.ts';
import { dryRunOf } from '../../core/operator/actions/run.ts';
import { checkDomain } from '../../core/operator/setup/doctor/domain.ts';
import { loadDomain } from '../../core/workspace/domain.ts';
import { channelsOf } from '../../core/workspace/wiring.ts';
import { allow } from '../channels/hosted/connected.ts';
import { inProcess, testClock } from '../support/in-process.ts';
import { listen } from '../support/server.ts';
import { linkedinStandIn } from '../support/services/linkedin.ts';
import { xStandIn } from '../support/services/x.ts';
import { strategy, workspace } from '../support/workspace.ts';
import { png, staticSite, writersDesk } from '../support/writing.ts';

const ARTICLE = '---\ncover: { image: a.png, alt: A rota }\n---\n# My rota\n\nIt was worth the effort.\n';
const short = { output: { title: 'My rota', body: 'My rota (and how it came about).' } };
const X_LOGIN = 'data/.logins/blog/x.json';

async function freeAddress(): Promise<string> {
  const server = await listen(() => {});
  await server.close();
  return `${server.url}/callback`;
}

/** Starts `connect`, and allows the app. `back` is where the browser is sent. */
async function connecting(desk: Awaited<ReturnType<typeof workspace>>, channel: string, stdin: 'pipe' | 'ignore') {
  const started = desk.startWith(stdin, ['connect', 'blog', channel, '--json']);
  await vi.waitUntil(() => started.output.stderr.includes('paste'), { timeout: 60_000 });
  return { ...started, back: await allow(/^http\S+/m.exec(started.output.stderr)?.[0] ?? '') };
}

async function connectInProcess({ workspace }: Awaited<ReturnType<typeof writersDesk>>, channel: string) {
  const visit = async ({ address }: { address: string }) => new URL(await allow(address)).searchParams;
  await connectChannel(workspace, await loadDomain(workspace, 'blog'), channel, visit);
}

test('posts wait for a log-in, by browser or pasted, then go out with the cover, and no token is shown or journaled', async () => {
  const [site, x, linkedin, redirect_uri] = await Promise.all([
    staticSite(),
    xStandIn(),
    linkedinStandIn(),
    freeAddress(),
  ]);
  const channels = [site.channel, { ...x.settings, redirect_uri }, { ...linkedin.settings, redirect_uri }];
  const desk = await workspace({
    settings: { channels, gate: { reviewer: false } },
    files: { 'a.md': ARTICLE, 'a.png': png() },
    answers: { marketer: short },
  });
  site.root = desk.root;
  const held = await desk.cli('submit', 'blog', 'a.md');
  expect(held.stdout + held.stderr).toContain('harness-ops connect blog x');

  const mistaken = await connecting(desk, 'x', 'pipe');
  mistaken.child.stdin?.write(`${mistaken.back.replace('state=', 'state=0')}\n`);
  expect(await mistaken.ended).toMatchObject({ code: 2, stdout: expect.stringContaining('Start again') });

  const pasted = await connecting(desk, 'x', 'pipe');
  pasted.child.stdin?.write(`\n ${pasted.back}\n`);
  expect(JSON.parse((await pasted.ended).stdout)).toMatchObject({ channel: 'x', account: '@writer' });

  const browsed = await connecting(desk, 'linkedin', 'ignore');
  expect(await request(`${redirect_uri}?state=stale&code=old`)).toMatchObject({ status: 404 });
  expect(await request(browsed.back)).toMatchObject({ status: 200 });
  expect(await browsed.ended).toMatchObject({ code: 0 });

  await (await inProcess(desk.root, { ...testClock(), ...systemClock })).advance();
  expect([...x.posts.values()]).toMatchObject([{ text: expect.stringContaining('/my-rota/'), alts: ['A rota'] }]);
  expect(linkedin.copies()).toMatchObject([{ text: expect.stringContaining('(and how it came about)') }]);

  // The token expires, and two processes need it at once. X takes each refresh token only once.
  desk.write({ [X_LOGIN]: JSON.stringify({ ...JSON.parse(desk.read(X_LOGIN)), expiresAt: 0 }) });
  const doctors = await Promise.all([desk.cli('doctor', '--offline'), desk.cli('doctor', '--offline')]);
  for (const { stdout } of doctors) expect(stdout).toContain('signed in as @writer');
  expect(x.requests.filter(({ body }) => body.includes('grant_type=refresh_token'))).toHaveLength(1);

  expect(statSync(join(desk.root, X_LOGIN)).mode & 0o777).toBe(0o600);
  const stored = readdirSync(join(desk.root, 'data'), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && !entry.parentPath.includes('.logins'))
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), 'utf8'));
  const all = JSON.stringify([stored, doctors, pasted.output, browsed.output]);
  expect([...x.oauth.secrets, ...linkedin.oauth.secrets].filter((secret) => all.includes(secret))).toEqual([]);
}, 120_000);

test('a process that is killed as it first uses a refreshed token has stored it', async () => {
  const x = await xStandIn();
  const desk = await writersDesk({ settings: { channels: [x.settings] } });
  await connectInProcess(desk, 'x');
  const doctor = desk.start('doctor', '--offline');
  const mend = x.intercept(({ path }) => void (path === '/2/users/me' && doctor.child.kill('SIGKILL')));
  expect(await doctor.ended).toMatchObject({ code: null });
  mend();
  expect((await desk.cli('doctor', '--offline')).stdout).toContain('signed in as @writer');
  expect(x.requests.filter(({ body }) => body.includes('grant_type=refresh_token'))).toHaveLength(1);
});

test('a dry run and the daemon do not both spend one refresh token', async () => {
  const clock = testClock();
  const x = await xStandIn(clock);
  const desk = await writersDesk({ settings: { channels: [x.settings] } }, clock);
  await connectInProcess(desk, 'x');
  clock.pass(DAY);
  const domain = await loadDomain(desk.workspace, 'blog');
  const checks = [desk.workspace, dryRunOf(desk.workspace)].map((it) => channelsOf(it, domain)[0].check({}));
  expect(await Promise.all(checks)).toEqual(['signed in as @writer', 'signed in as @writer']);
});

test('the operator is told once, a week before a log-in lapses, and a rename keeps the log-in', async () => {
  const clock = testClock();
  const linkedin = await linkedinStandIn(clock);
  const desk = await writersDesk({ settings: { channels: [linkedin.settings] }, answers: { marketer: short } }, clock);
  await connectInProcess(desk, 'linkedin');
  await desk.run();
  const warningsAfter = async (days: number) => {
    clock.pass(days * DAY);
    await desk.advance();
    return (await desk.notices()).filter(({ key }) => key.startsWith('login:'));
  };
  expect(await warningsAfter(52)).toEqual([]);
  const body = expect.stringContaining('harness-ops connect blog linkedin');
  expect(await warningsAfter(1)).toMatchObject([{ title: expect.stringContaining('lapses on 2026-05-01'), body }]);
  expect(await warningsAfter(1)).toHaveLength(1);

  desk.write({ 'domains/blog/strategy.md': strategy({ channels: [{ ...linkedin.settings, name: 'my page' }] }) });
  const by = 'test';
  await renameChannel(desk.workspace, await loadDomain(desk.workspace, 'blog'), {
    from: 'linkedin',
    to: 'my page',
    by,
  });
  await renameDomain(desk.workspace, { from: 'blog', to: 'news', by });
  expect((await checkDomain(desk.workspace, 'news')).at(-1)).toMatchObject({
    status: 'warning',
    fix: 'Log in again with: harness-ops connect news "my page"',
  });
});
