import { expect, test } from 'vitest';
import { mastodonChannel, mastodonSettings } from '../../core/channels/mastodon.ts';
import { HOUR, MINUTE } from '../../core/io/clock.ts';
import { mastodonStandIn } from '../support/services/mastodon.ts';
import { channelContract, failureOf, journaled, outgoing } from './contract.ts';
import { destinationOf, exceeded } from './hosted/destination.ts';

const start = destinationOf(mastodonStandIn, mastodonSettings, mastodonChannel);

channelContract('mastodon', { start });

test('an address counts as 23, and the full stop after it as one', async () => {
  const mastodon = await start();
  const channel = mastodon.open();
  const long = `https://example.com/${'a'.repeat(200)}`;
  const draft = (length: number) => ({ body: `${'👍🏽'.repeat(length)} ${long}.`, canonical: long });
  expect(exceeded(channel, await channel.render(outgoing(draft(451))))).toEqual(['body/characters']);
  expect(exceeded(channel, await channel.render(outgoing(draft(450))))).toEqual([]);
  expect(await (await journaled(mastodon, draft(450))).publish()).toMatchObject({ live: true });
});

test('mentions nobody, spells out links, and ends with the canonical address', async () => {
  const draft = outgoing({
    language: 'pt-BR',
    body: '**Oi** @ana@example.social [E1]',
    canonical: 'https://example.com/a',
  });
  expect(await (await start()).open().render(draft)).toMatchObject({
    status: 'Oi @\u2060ana@example.social (https://example.com/postmortem)\n\nhttps://example.com/a',
    language: 'pt',
  });
});

test('after the hour it finds its post behind newer ones, and does not send again if there is none', async () => {
  const mastodon = await start();
  const [landed, lost] = [await journaled(mastodon), await journaled(mastodon, { id: 'p-lost', body: 'Lost.' })];
  const receipt = await landed.publish();
  for (let count = 0; count < 45; count++) mastodon.add();
  mastodon.pass(HOUR);
  expect(await landed.settle()).toEqual(receipt);
  expect(await lost.settle()).toBe('unsure');
});

test('an older post with the very same text is not ours', async () => {
  const mastodon = await start();
  await (await journaled(mastodon, { id: 'p-older' })).publish();
  mastodon.pass(10 * MINUTE);
  expect(await (await journaled(mastodon)).reconcile()).toBe('resend');
});

test('a server that saved the post but not its key gets no second copy', async () => {
  const mastodon = await start();
  const post = await journaled(mastodon);
  const receipt = await post.publish();
  mastodon.keys.clear();
  expect(await post.settle()).toEqual(receipt);
});

test('a resend is allowed only while the server still has the key', async () => {
  const mastodon = await start();
  const post = await journaled(mastodon);
  mastodon.pass(54 * MINUTE);
  expect(await post.reconcile()).toBe('resend');
  mastodon.pass(2 * MINUTE);
  expect(await post.reconcile()).toBe('unsure');
  expect(mastodon.copies()).toEqual([]);
});

test('a token that may only write still settles within the hour', async () => {
  const mastodon = await start();
  const post = await journaled(mastodon);
  const receipt = await post.publish();
  mastodon.intercept(({ method }) =>
    method === 'GET' ? [403, { error: 'Outside the authorized scopes' }] : undefined,
  );
  expect(await post.settle()).toEqual(receipt);
});

test("the check refuses a limit above the server's", async () => {
  const channel = (await start({ max_characters: 1000 })).open();
  const failure = await failureOf(channel.check(await channel.render(outgoing())));
  expect(failure).toMatchObject({ class: 'config', fix: expect.stringContaining('500') });
});

test('measures, and lists public posts by their first line', async () => {
  const mastodon = await start();
  const { id } = mastodon.add({ text: 'R&D <3\n\nMore', favourites_count: 4, reblogs_count: 2, replies_count: 0 });
  mastodon.add({ visibility: 'direct' });
  expect(await mastodon.open().measure?.([id, '1'])).toEqual(new Map([[id, { reactions: 4, shares: 2, comments: 0 }]]));
  expect(await mastodon.open().history?.()).toMatchObject([{ ref: id, title: 'R&D <3' }]);
});

test('a name inside an address is no mention either', async () => {
  const draft = outgoing({ body: 'https://example.com/@ana https://example.com/#@ana' });
  const { status } = await (await start()).open().render(draft);
  expect(status).toBe('https://example.com/@ana https://example.com/#%40ana');
});
