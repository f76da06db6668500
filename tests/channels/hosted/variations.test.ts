// A real service may differ from its stand-in. It must still get one copy, and what can be settled must be.
import { describe, expect, test } from 'vitest';
import { blueskyChannel, blueskySettings } from '../../../core/channels/bluesky.ts';
import { devtoChannel, devtoSettings } from '../../../core/channels/devto.ts';
import { mastodonChannel, mastodonSettings } from '../../../core/channels/mastodon.ts';
import { qiitaChannel, qiitaSettings } from '../../../core/channels/qiita.ts';
import { tabnewsChannel, tabnewsSettings } from '../../../core/channels/tabnews.ts';
import { wordpressChannel, wordpressSettings } from '../../../core/channels/wordpress.ts';
import { DAY, HOUR, SECOND } from '../../../core/io/clock.ts';
import { blueskyStandIn } from '../../support/services/bluesky.ts';
import { devtoStandIn } from '../../support/services/devto.ts';
import { mastodonStandIn } from '../../support/services/mastodon.ts';
import { qiitaStandIn } from '../../support/services/qiita.ts';
import { tabnewsStandIn } from '../../support/services/tabnews.ts';
import { wordpressStandIn } from '../../support/services/wordpress.ts';
import { failureOf, journaled } from '../contract.ts';
import { destinationOf } from './destination.ts';

const start = {
  bluesky: destinationOf(blueskyStandIn, blueskySettings, blueskyChannel),
  devto: destinationOf(devtoStandIn, devtoSettings, devtoChannel),
  mastodon: destinationOf(mastodonStandIn, mastodonSettings, mastodonChannel),
  qiita: destinationOf(qiitaStandIn, qiitaSettings, qiitaChannel),
  tabnews: destinationOf(tabnewsStandIn, tabnewsSettings, tabnewsChannel),
  wordpress: destinationOf(wordpressStandIn, wordpressSettings, wordpressChannel),
};

const stripped = (text: string) => text.replace(/<!--.*?-->/, '').trim();

/** A post that the service stored at this write, although its reply was lost. */
async function inDoubt(service, write = 1) {
  const post = await journaled(service);
  service.inject({ kind: 'reply lost after storing', write });
  expect(await failureOf(post.publish())).toMatchObject({ class: 'unknown-outcome' });
  return post;
}

describe('where comments are stripped', () => {
  test('qiita knows its post by its words, and not an earlier one with the same', async () => {
    const qiita = await start.qiita();
    const post = await inDoubt(qiita);
    qiita.items[0].body = stripped(qiita.items[0].body);
    expect(await post.reconcile()).toMatchObject({ ref: qiita.items[0].id });
    qiita.pass(DAY);
    expect(await (await journaled(qiita, { id: 'p-later' })).reconcile()).toBe('unsure');
  });

  test.each([
    ['devto', 'articles', 'body_markdown'],
    ['wordpress', 'posts', 'content'],
  ])("%s goes on with its own draft, and never with the operator's", async (type, rows, body) => {
    const service = await start[type]();
    const post = await inDoubt(service);
    const [ours] = service[rows];
    ours[body] = stripped(ours[body]);
    const theirs = service.add({ ...ours, id: 2, [body]: 'Unfinished thoughts.' });
    expect(await post.settle()).toMatchObject({ ref: '1', live: true });
    expect([service[rows].length, theirs[body]]).toEqual([2, 'Unfinished thoughts.']);
  });
});

describe('where replies have few fields', () => {
  test('qiita reads the bodies that its listing lacks', async () => {
    const qiita = await start.qiita();
    const post = await inDoubt(qiita);
    qiita.add({ title: post.draft.title });
    const rows = qiita.items.toReversed().map(({ id, title, created_at }) => ({ id, title, created_at, url: null }));
    qiita.intercept(({ path }) => (path.endsWith('/items') ? [200, rows] : undefined));
    expect(await post.reconcile()).toMatchObject({ ref: qiita.items[0].id, url: qiita.items[0].url });
    expect(await qiita.open().history()).toHaveLength(2);
  });

  test('devto counts the articles of a listing that does not say `published`', async () => {
    const devto = await start.devto();
    devto.intercept(() => [200, [{ id: 7, title: 'A', url: 'https://dev.to/a', page_views_count: 9 }]]);
    expect(await devto.open().measure(['7'])).toEqual(new Map([['7', { views: 9 }]]));
  });

  test("tabnews lists an account's posts though a row has no title", async () => {
    const tabnews = await start.tabnews();
    const row = { owner_username: 'writer', slug: 'a', title: 'A', published_at: '2026-03-01T00:00:00Z' };
    const rows = [{ ...row, slug: 'a-comment', title: null }, row];
    tabnews.intercept(({ query }) => (query.has('strategy') ? [200, rows] : undefined));
    expect(await tabnews.open().history()).toMatchObject([{ title: 'A' }]);
  });
});

describe('where reading back fails', () => {
  const UNREADABLE = [
    [404, { error: 'not found' }],
    [200, '<title>Checking your browser</title>'],
  ];

  test.each(
    Object.entries({ devto: 2, wordpress: 4, bluesky: 2, mastodon: 1 }).flatMap(([type, write]) =>
      UNREADABLE.map((answer) => [type, answer[0], write, answer]),
    ),
  )('%s, answered %i, sends again, since that is safe', async (type, _, write, answer) => {
    const service = await start[type]();
    const post = await inDoubt(service, write);
    service.intercept(({ method }) => (method === 'GET' ? answer : undefined));
    expect(await post.settle()).toMatchObject({ live: true });
    expect(service.copies()).toHaveLength(1);
  });

  test('mastodon does not once its key has run out, but knows its post without a source', async () => {
    const mastodon = await start.mastodon();
    const post = await inDoubt(mastodon);
    mastodon.pass(2 * HOUR);
    mastodon.intercept(({ method }) => (method === 'GET' ? UNREADABLE[1] : undefined));
    expect(await post.settle()).toBe('unsure');
    mastodon.intercept(({ path }) => (path.endsWith('/source') ? UNREADABLE[0] : undefined));
    expect(await post.settle()).toMatchObject({ ref: mastodon.statuses[0].id });
    expect(mastodon.copies()).toHaveLength(1);
  });
});

test('three domains that post to TabNews at once are not three posts within five seconds', async () => {
  const tabnews = await start.tabnews();
  const began = tabnews.now();
  await Promise.all(['p-a', 'p-b', 'p-c'].map(async (id) => (await journaled(tabnews, { id })).publish()));
  expect(tabnews.now() - began).toBeGreaterThan(5 * SECOND);
});
