// Follows each guide that the README lists, with the page's own commands and settings.
import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { bareOrigin } from '../channels/site/origin.ts';
import type { ApiRequest } from '../support/api.ts';
import { eventually } from '../support/daemon.ts';
import { guide, STRATEGY } from '../support/guide.ts';
import { briefs, DRAFT, NOTE } from '../support/newsroom.ts';
import { serve } from '../support/server.ts';
import { githubStandIn } from '../support/services/github.ts';
import { BOT_TOKEN, OPERATOR, operatorChat } from '../support/services/operator-chat.ts';
import { hugoSites } from '../support/sites.ts';
import { CODE, edits, PROJECT, TEST } from '../support/workshop.ts';
import { labelOf, plan } from '../support/writing.ts';

/** A Strategist who picks this topic, on the item that has these words. */
const picking = (topic: string, words: string) => (request: ApiRequest) => plan([topic, [labelOf(request, words)]]);

/** A Marketer whose post is these sentences, each citing the item that has it. */
const stating =
  (title: string, ...sentences: string[]) =>
  (request: ApiRequest) => ({
    output: { title, body: sentences.map((it) => `${it} [${labelOf(request, it)}]`).join('\n\n') },
  });

test('every guide in the README is followed here', () => {
  const [, list = ''] = /^Guides.*\n\n((?:.+\n)+)/m.exec(readFileSync('README.md', 'utf8')) ?? [];
  const followed = readFileSync(import.meta.filename, 'utf8').match(/(?<=^guide\(')[^']+/gm);
  expect(followed).toEqual(list.match(/docs\/[\w-]+\.md/g));
});

guide('docs/getting-started.md', async ({ take, type, posts }) => {
  take('npm install --global --install-links git+<repository>'); // install.test.ts runs this.
  await type('run --offline');
  expect(posts()).toHaveLength(1);
  expect(await type('collect')).toContain('Queue migration');
  expect(await type('--dry-run')).toContain(DRAFT.title);
  expect(await type('approval: ask')).toContain('awaiting-approval');
  expect(posts()).toHaveLength(1);
  await type('approve');
  expect(posts()).toEqual(expect.arrayContaining([expect.stringContaining('from 120 ms to 45 ms')]));
  expect(posts()).toHaveLength(2);
});

/** Writes to the guide's lengths, and links the first two earlier posts that it is shown. */
function houseWriter(request: ApiRequest) {
  const [first, second] = Array.from(
    request.prompt.matchAll(/^(?:- )?(.+): (http\S+) \(\d{4}-/gm),
    ([, title, url]) => `[${title}](${url})`,
  );
  const [title, fact, links] = /in Japanese/.test(request.prompt)
    ? ['速いジョブキュー', '遅延の中央値は120 msから45 msに下がりました。', `${first}と${second}もどうぞ。`]
    : [DRAFT.title, 'Median latency fell from 120 ms to 45 ms.', `See also ${first} and ${second}.`];
  const paragraph = `${fact} [${labelOf(request, 'Median latency')}]\n\n`;
  return { output: { title, body: paragraph.repeat(90) + links } };
}

guide('docs/move-in.md', async ({ own, answers, take, type, shell, set, settings, read, write, json }) => {
  // A host that deploys each push at once. The real Hugo has its turn in tests/services.
  const host = await serve(({ url }, response) => {
    const [, ja, page] = /^(\/ja)?(.*)/.exec(url.pathname) ?? [];
    const file = `content${page}index${ja ? '.ja' : ''}.md`;
    if (origin.files().includes(file)) response.end(origin.read(file));
    else response.writeHead(404).end();
  });
  const origin = bareOrigin(Object.values(hugoSites(host.url))[0]);
  own['git@github.com:example/blog.git'] = origin.path;
  Object.assign(answers, { strategist: picking('Moving the job queue', 'Median latency'), marketer: houseWriter });

  expect(await type('init')).toMatch(/ja +2 found +content\/posts\/{key}\/index\.ja\.md/);
  expect(read(STRATEGY)).toContain('build: hugo');
  write({
    [STRATEGY]: read(STRATEGY).replaceAll('build: hugo', 'build: test -f hugo.toml'),
    '../notes/queue.md': NOTE,
  });
  set(STRATEGY, settings('internal_links: 2'));
  await type('doctor');
  await type('run blog');
  const { posts } = await json('posts');
  expect(posts).toMatchObject([{ state: 'awaiting-approval' }, { state: 'awaiting-approval' }]);
  const deciding = take('approve');
  for (const { id } of posts) await shell(deciding.replaceAll('<post>', id));

  expect((await json('posts')).posts).toMatchObject([{ state: 'published' }, { state: 'published' }]);
  for (const [prefix, file] of [
    ['', 'index.md'],
    ['/ja', 'index.ja.md'],
  ]) {
    const text = origin.read(`content/posts/a-faster-job-queue/${file}`);
    expect(text).toContain(`(${host.url}${prefix}/posts/retries/)`);
    expect(text).toContain(`(${host.url}${prefix}/posts/old/cron/)`);
  }
});

guide('docs/service.md', async ({ getStarted, own, type, shell, set, settings, read, write }) => {
  const [chat, monitor] = [await operatorChat(), await serve((_, response) => response.end())];
  onTestFinished(chat.close);
  await getStarted('');
  expect((await type('schedule')).match(/ 07:00 /g)).toHaveLength(5);

  chat.say('/start');
  own['<token>'] = BOT_TOKEN;
  const telegram = { ...settings('telegram').telegram, api_root: chat.url };
  set('harness.yaml', { telegram });
  expect(await type('doctor', 1)).toContain(`written to @Ops_bot: ${OPERATOR}`);
  set('harness.yaml', { telegram: { ...telegram, chat_id: OPERATOR } });
  await shell('harness-ops doctor');
  expect(chat.texts()).toEqual([expect.stringContaining('A test')]);

  write({ '.env': `${read('.env')}HEARTBEAT_URL=${monitor.url}\n` });
  set('harness.yaml', settings('heartbeat_url'));

  // The unit is enabled and verified under the reader's home, and not started.
  Object.assign(own, { 'sudo tee /etc': 'tee ~/etc', 'sudo systemctl enable --now': 'systemctl --root ~ enable' });
  await shell('mkdir -p ~/etc/systemd/system');
  await type('service systemd');
  const enabled = '~/etc/systemd/system/multi-user.target.wants/harness-ops.service';
  await shell(`test -L ${enabled} && systemd-analyze verify --recursive-errors=no ~/etc/systemd/system/*.service`);

  onTestFinished(async () => void (await shell('pm2 kill')));
  await type('service pm2');
  expect(await type('status')).toMatch(/running/);
  await eventually(() => expect(monitor.requests).not.toEqual([]));
  chat.say('/status', { from: 7, to: 7 });
  chat.say('/status');
  await eventually(() => expect(chat.texts().at(-1)).toContain('Healthy'));

  own['journalctl -u harness-ops -o cat'] = 'pm2 logs harness-ops --raw --nostream';
  expect(JSON.parse(await type('jq'))).toMatchObject({ level: 40, msg: expect.stringContaining('Ignored user 7') });
});

guide('docs/own-material.md', async ({ getStarted, answers, type, shell, set, settings, write, posts }) => {
  const [took, lasted, corrected] = ['It took 40 minutes.', 'It lasted 12 minutes.', 'The migration took 50 minutes'];
  await getStarted('');
  answers.marketer = [
    stating('The move', took),
    stating('The move', lasted, took),
    stating('The move', lasted, corrected),
  ];
  await type('note');
  await type('revise');
  expect(posts()).toEqual([expect.stringMatching(/12 minutes.*40 minutes/s)]);
  await type('update');
  expect(posts()).toEqual([expect.stringMatching(/12 minutes.*50 minutes/s)]);

  write({ 'drafts/queue.md': NOTE });
  await type('submit');
  expect(posts()).toContainEqual(expect.stringContaining('from 120 ms to 45 ms'));

  const wait = 'Double the wait after each failure.';
  write({
    'books/retries.md': `# Retrying\n\n${wait}\n`,
    'art/logo.svg': '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><rect width="9" height="9"/></svg>',
    'scripts/make-images.sh': '#!/bin/sh\ncp art/logo.svg "$HARNESS_OPS_ASSETS/chart.svg"\n',
  });
  await shell('chmod +x scripts/make-images.sh');
  set(STRATEGY, { ...settings('library'), ...settings('cover'), ...settings('prepare') });
  answers.strategist = picking('Retrying', wait);
  answers.marketer = (request) => ({
    output: { title: 'Retrying', body: `${wait} [${labelOf(request, wait)}]\n\n![The waits](chart.svg)` },
  });
  await shell('harness-ops run blog\nharness-ops approve <post>');
  expect(await shell('find out')).toMatch(/chart\.svg.*cover\.png|cover\.png.*chart\.svg/s);
});

guide('docs/research.md', async ({ getStarted, own, answers, type, shell, set, settings }) => {
  const [price, skipping] = ['The plan costs $20 a month.', 'A worker skips the rows that another has locked.'];
  const web = await serve(({ url }, response) =>
    response.end(
      `${url.pathname === '/pricing' ? price : skipping}\n\nThis page is kept up to date by those who run the service.`,
    ),
  );
  own['https://example.com'] = web.url;
  await getStarted('');
  answers.strategist = picking('What the new pricing means', price);
  answers.marketer = stating('The new price', price);
  expect(await type('--url')).toContain('awaiting-approval');

  set(STRATEGY, settings('standing'));
  expect(await shell('harness-ops collect blog')).toContain(price);

  // Only a host that `allow` names may be on loopback.
  set(STRATEGY, { research: { ...settings('research').research, allow: ['127.0.0.1'] } });
  const brief = {
    topic: 'How job queues use SKIP LOCKED',
    angle: 'Plain',
    evidence: [],
    research: ['What is skipped?'],
  };
  answers.strategist = { output: { reasoning: 'It is next.', briefs: [brief] } };
  answers.researcher = { output: { pages: [{ url: `${web.url}/locks`, why: 'It is the manual.' }] } };
  answers.marketer = stating('Skipping locked rows', skipping);
  expect(await type('trace')).toContain(`${web.url}/locks`);
});

guide('docs/calendar.md', async ({ getStarted, answers, type }) => {
  await getStarted('');
  answers.strategist = picking('Choosing a queue', 'Choosing a queue');
  answers.marketer = { output: { title: 'Choosing a queue', body: 'It is worth some thought.' } };
  await type('--series');
  expect(await type('--at')).toContain('scheduled');
  await type('--on friday');
  const calendar = await type('calendar');
  expect(calendar).toMatch(/^Mon .*\n +09:00 .* scheduled +Choosing a queue/m);
  expect(calendar).toMatch(/^Fri .* open +Why we left Redis/m);
});

guide('docs/recheck.md', async ({ getStarted, answers, type, shell, posts }) => {
  await getStarted();
  await shell('harness-ops run blog\nharness-ops approve <post>');
  expect(await type('recheck')).toMatch(/45 ms.*now says.*60 ms/s);
  answers.marketer = stating(DRAFT.title, 'Median latency fell to 60 ms.');
  await type('update');
  expect(posts()).toEqual([expect.stringContaining('60 ms')]);
  expect(await shell('harness-ops recheck blog')).toContain('published sentences: 0');
});

guide('docs/build.md', async ({ getStarted, own, answers, type, shell, set, settings, write, json }) => {
  const scripts = { test: 'sh check.sh', lint: 'sh -n greet.sh' };
  const origin = bareOrigin({
    ...PROJECT,
    'package.json': JSON.stringify({ scripts }),
    'package-lock.json': '{ "lockfileVersion": 3, "packages": { "": {} } }',
    '.npmrc': 'offline=true\nupdate-notifier=false\n',
  });
  const issue = {
    number: 1,
    title: 'Say bye',
    body: 'Please.',
    labels: ['ready'],
    author_association: 'OWNER' as const,
  };
  const github = await githubStandIn(origin.path, [issue]);
  await getStarted();
  answers.other = [
    { output: { prose: 'A to-do page.', backlog: [{ topic: 'Undo', angle: 'It restores an item.' }] } },
    undefined,
  ];
  expect(await type('init')).toContain('Undo');

  own['git@github.com:example/tool.git'] = origin.path;
  const { repository, sources, ...rest } = settings('kind: build');
  set('domains/tool/strategy.md', {
    ...rest,
    repository: { ...repository, pull_request: { ...github.pull_request, ...repository.pull_request } },
    sources: [{ ...sources[0], ...github.source }],
  });
  write({ '.env': `GITHUB_TOKEN=${github.pull_request.token}\n` });
  answers.strategist = picking('Say bye', 'Say bye');
  answers.builder = edits(CODE, TEST);
  answers.patchReviewer = { output: { meets: true, problems: [] } };
  expect(await type('run tool')).toContain('awaiting-approval');
  expect(await type('approve')).toContain('+echo bye');
  expect(github.pulls).toMatchObject([{ head: `harness-ops/${own['<post>']}` }]);

  github.merge();
  answers.strategist = briefs();
  await shell('harness-ops run tool');
  expect((await json('posts', 'tool')).posts).toMatchObject([{ state: 'published' }]);
  expect((await json('backlog', 'tool')).items).toContainEqual(
    expect.objectContaining({ topic: 'Say bye', status: 'done' }),
  );
});
