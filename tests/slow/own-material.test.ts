import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { shippedPath } from '../../core/io/shipped.ts';
import type { ApiRequest } from '../support/api.ts';
import { testClock } from '../support/in-process.ts';
import { evidenceIn } from '../support/reviewing.ts';
import { qiitaStandIn } from '../support/services/qiita.ts';
import { strategy } from '../support/workspace.ts';
import { labelOf, plan, staticSite, writersDesk } from '../support/writing.ts';

const DAY = 24 * 3600 * 1000;

function marketer(request: ApiRequest) {
  const { prompt } = request;
  const correction = labelOf(request, '55 minutes');
  const [minutes, story] = correction ? [55, correction] : [40, labelOf(request, '40 minutes')];
  const chapter = labelOf(request, 'Five retries');
  if (prompt.includes('in Japanese')) {
    const body = `リトライが集中して、${minutes}分間止まりました。[${story}]\n\n![待ち時間の図](backoff.png)`;
    return { output: { title: 'リトライは間隔を空けて', tags: ['retry'], body } };
  }
  const title = prompt.includes('# The operator asks') ? 'Double the wait' : 'On retries & queues';
  const body = `I watched retries keep our queue down for ${minutes} minutes. [${story}]\n\nFive retries span 31 seconds. [${chapter}]\n\n![The waits](backoff.png)`;
  return { output: { title, body } };
}

/** Backs each sentence that has a figure with the line of evidence that has it too. */
function reviewer({ prompt }: ApiRequest) {
  const lines = evidenceIn(prompt).flatMap(({ id, text }) =>
    text.split('\n').map((quote) => ({ evidence: id, quote })),
  );
  const verdicts = Array.from(prompt.matchAll(/^(S\d+): (.*)/gm), ([, sentence, words]) => {
    const figure = /\d\d/.exec(words)?.[0];
    const backing = figure && lines.find(({ quote }) => quote.includes(figure));
    return backing ? { sentence, verdict: 'supported', ...backing } : { sentence, verdict: 'opinion' };
  });
  return { output: { verdicts } };
}

test('note, draft with a picture, revise, approve, a site, a translated cross-post days later, an update to both', async () => {
  const [site, qiita] = await Promise.all([staticSite(), qiitaStandIn()]);
  const japan = {
    language: 'ja',
    sources: [{ type: 'posts', domain: 'library', library: true }],
    channels: [qiita.settings],
  };
  const desk = await writersDesk(
    {
      files: { 'domains/japan/strategy.md': strategy(japan) },
      answers: {
        strategist: (request) =>
          plan(['Retries', ['Retrying', '40 minutes'].flatMap((words) => labelOf(request, words) ?? [])]),
        marketer,
        reviewer,
      },
    },
    testClock(new Date().toISOString()),
  );
  site.root = desk.root;
  cpSync(shippedPath('domains/examples/library'), join(desk.root, 'domains/library'), { recursive: true });
  const shipped = desk.read('domains/library/strategy.md');
  desk.write({ 'domains/library/strategy.md': shipped.replace(/\{ type: folder.*\}/, JSON.stringify(site.channel)) });

  await desk.cli('note', 'library', 'I watched retries keep our queue down for 40 minutes.');
  const drafted = await desk.json('run', 'library');
  expect(drafted.runs, drafted.stderr).toMatchObject([{ outcome: 'awaiting-approval' }]);
  const [{ id }] = drafted.runs[0].posts;
  expect((await desk.json('revise', id, 'Give it a title that says what to do.')).runs).toMatchObject([
    { outcome: 'awaiting-approval' },
  ]);
  expect((await desk.cli('show', id)).stdout).toContain('Images: backoff.png, cover.svg (the cover)');
  expect(desk.list('out')).toEqual([]);

  const address = `${site.url}/double-the-wait/`;
  expect(await desk.json('approve', id)).toMatchObject({ outcome: 'published', posts: [{ url: address }] });
  expect(desk.read('out/double-the-wait/cover.svg')).toContain('Double the wait');
  expect(readFileSync(join(desk.root, 'out/double-the-wait/backoff.png'))).toEqual(
    readFileSync(shippedPath('domains/examples/library/book/figures/backoff.png')),
  );

  desk.clock.pass(3 * DAY);
  expect((await desk.run({}, 'japan')).outcome).toBe('published');
  for (const part of ['40分間', `](${address}backoff.png)`, address]) expect(qiita.items[0].body).toContain(part);

  const updated = await desk.json('update', id, '--instruction', 'The queue was down for 55 minutes.');
  expect(updated.runs).toMatchObject([{ outcome: 'awaiting-approval', posts: [{ update: 'awaiting-approval' }] }]);
  expect(qiita.items[0].body).toContain('40分間');
  expect(await desk.json('approve', id)).toMatchObject({
    code: 0,
    posts: [{ url: address }],
    runs: [{ domain: 'japan', outcome: 'published', posts: [{ url: qiita.items[0].url }] }],
  });
  expect(desk.list('out')).toEqual(['double-the-wait']);
  expect(desk.read('out/double-the-wait/index.md')).toContain('55 minutes');
  expect(qiita.items).toHaveLength(1);
  for (const part of ['55分間', `](${address}backoff.png)`]) expect(qiita.items[0].body).toContain(part);
}, 180_000);
