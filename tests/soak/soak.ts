// npm run soak [-- <faults> [<seed>]]
// Runs the built program and the real CLI through random kills and faults, and counts what was lost or doubled.
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { stringify } from 'yaml';
import { agentSettingsFor, listenApi, type Step } from '../support/api.ts';
import { repeatedSteps, runDoomed } from '../support/crash.ts';
import { briefs, newsroom } from '../support/newsroom.ts';
import { isRunning } from '../support/processes.ts';
import { listen } from '../support/server.ts';

const [wanted = 1000, seed = 1] = process.argv.slice(2).map(Number);
const BIN = resolve('dist/cli.js');
const LANES = 2;
const API_FAULTS: Step[] = [{ status: 500 }, { status: 529 }, { status: 429 }, { fault: 'reset' }, { text: 'Sure!' }];
const POLICY = `| Class | Action | Tries | Wait |
|---|---|---|---|
| transient | retry | 100 | 1ms |
| rate-limit | retry | 100 | 1ms |
| interrupted | retry | 100 | |
| invalid-output | repair | 100 | |
| unknown-outcome | reconcile | 3 | 1ms |
`;

const faults = { kills: 0, api: 0, channel: 0 };
const found = { lost: 0, doubled: 0, repeatedSteps: 0, orphans: 0, damagedJournals: 0 };
let stories = 0;
let resolved = 0;

await Promise.all(Array.from({ length: LANES }, (_, lane) => soak(randomFrom(seed * LANES + lane))));
console.log(`${faults.kills} kills, ${faults.api} API faults and ${faults.channel} channel faults (seed ${seed})`);
console.log(
  `${stories} stories to 3 channels; ${resolved} posts were left to the operator, who looked and resolved them`,
);
console.table(found);
process.exitCode = Object.values(found).some(Boolean) ? 1 : 0;

async function soak(random: () => number) {
  const root = mkdtempSync(join(tmpdir(), 'harness-ops-soak-'));
  let story = 0;
  const title = () => `Batch ${story} is out`;
  const answer = newsroom({
    strategist: () => briefs(`Batch ${story}`),
    marketer: () => ({ output: { title: title(), body: `Batch ${story} is out. [E1]` } }),
  });
  const api = await listenApi((request) => {
    if (random() > 0.12) return answer(request);
    faults.api++;
    return API_FAULTS[Math.floor(random() * API_FAULTS.length)];
  });
  // As Standard Webhooks asks, the receiver keeps one copy for each id.
  const received = new Map<string, string>();
  const hook = await listen(({ headers, body }, response) => {
    const fate = random();
    if (fate > 0.1) received.set(String(headers['webhook-id']), JSON.parse(body).data.title);
    if (fate > 0.3) return response.end();
    faults.channel++;
    return random() < 0.5 ? response.destroy() : response.writeHead(502).end();
  });
  setUp(root, agentSettingsFor(api), hook.url);

  const copies: Record<string, () => string[]> = {
    folder: () =>
      readdirSync(join(root, 'out')).flatMap((name) =>
        name.startsWith('.') ? [] : readFileSync(join(root, 'out', name), 'utf8'),
      ),
    webhook: () => [...received.values()],
    command: () => readFileSync(join(root, 'sent.jsonl'), 'utf8').split('\n'),
  };
  const count = (channel: string, text: string) => copies[channel]().filter((copy) => copy.includes(text)).length;
  const cli = async (...args: string[]) => JSON.parse((await runDoomed(BIN, root, [...args, '--json'])).stdout);

  while (faults.kills + faults.api + faults.channel < wanted) {
    story++;
    stories++;
    writeFileSync(join(root, `notes/${story}.md`), `${title()}.\n`);
    for (let killed = true; killed; ) {
      const doom = random() < 0.7 ? { atPoint: Math.ceil(random() * 45) } : { afterMs: 200 + random() * 1800 };
      const run = await runDoomed(BIN, root, ['run'], doom);
      killed = run.killed;
      faults.kills += Number(killed);
      for (let tries = 0; tries < 100 && run.children.some(isRunning); tries++) await sleep(50);
      found.orphans += run.children.filter(isRunning).length;
    }
    for (let pending = (await cli('status')).pending; pending.length > 0; pending = (await cli('status')).pending) {
      const { id } = pending[0];
      const { channel } = (await cli('show', id)).posts.find((post) => post.id === id);
      await cli('resolve', id, count(channel, title()) > 0 ? '--published' : '--absent');
      resolved++;
    }
  }

  for (let each = 1; each <= story; each++) {
    for (const channel of Object.keys(copies)) {
      const posted = count(channel, `Batch ${each} is out`);
      found.lost += Number(posted === 0);
      found.doubled += Math.max(0, posted - 1);
    }
  }
  const journal = readFileSync(join(root, 'data/blog/journal.jsonl'), 'utf8').trim().split('\n');
  found.repeatedSteps += repeatedSteps(journal.map((line) => JSON.parse(line))).length;
  found.damagedJournals += (await cli('state', 'verify')).problems.length;
  await Promise.all([api.close(), hook.close()]);
  if (Object.values(found).some(Boolean)) console.log(`The workspace is kept in ${root}`);
  else rmSync(root, { recursive: true });
}

function setUp(root: string, agent: object, url: string) {
  // A killed call counts at its reservation, so the caps must be out of the way.
  const budget = { usd_per_call: 1, usd_per_run: 1e6, usd_per_day: 1e6, usd_per_month: 1e6 };
  const channels = [
    { type: 'folder', path: 'out' },
    { type: 'webhook', url },
    { type: 'command', command: 'post=$(cat); printf "%s\\n" "$post" >> sent.jsonl' },
  ].map((channel) => ({ ...channel, max_per_day: 200 }));
  const settings = { schedule: '0 7 * * *', approval: 'auto', sources: [{ type: 'files', path: 'notes' }], channels };
  for (const folder of ['domains/blog', 'notes', 'out']) mkdirSync(join(root, folder), { recursive: true });
  writeFileSync(join(root, 'domains/blog/strategy.md'), `---\n${stringify(settings)}---\n`);
  writeFileSync(join(root, 'harness.yaml'), stringify({ agent, budget }));
  writeFileSync(join(root, 'recovery-policy.md'), POLICY);
  writeFileSync(join(root, 'sent.jsonl'), '');
}

/** Park and Miller's generator. */
function randomFrom(start: number) {
  let state = start * 7919;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}
