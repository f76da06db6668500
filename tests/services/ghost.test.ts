import { beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { EditedByHand } from '../../core/channels/edited.ts';
import { ghostChannel, ghostSettings } from '../../core/channels/ghost.ts';
import { plainTextOf } from '../../core/content/html/text.ts';
import { systemClock } from '../../core/io/clock.ts';
import { request } from '../../core/io/http.ts';
import { findPost } from '../../core/operator/find.ts';
import { channelVersions } from '../../core/operator/views/previews.ts';
import { channelContract, type Fault, failureOf, journaled, outgoing } from '../channels/contract.ts';
import { ALT, ARTICLE, covered } from '../channels/hosted/covered.ts';
import { exceeded } from '../channels/hosted/destination.ts';
import { newAttempt } from '../channels/site/posts.ts';
import { temporaryFolder } from '../support/folders.ts';
import { inProcess, testClock } from '../support/in-process.ts';
import { discordStandIn } from '../support/services/discord.ts';
import { faultyProxy } from '../support/services/proxy.ts';
import { workspace } from '../support/workspace.ts';
import { startGhost } from './ghost-server.ts';

const MAILING = { newsletter: 'default-newsletter' };
let ghost: Awaited<ReturnType<typeof startGhost>>;

beforeAll(async () => {
  ghost = await startGhost();
  return ghost.stop;
});

const posts = async (status = 'published') =>
  (await ghost.admin('GET', `posts/?formats=html&filter=status:${status}`)).posts;

/** What has reached Mailgun, once Ghost has nothing left to send. */
async function mails() {
  await vi.waitFor(async () => {
    const { emails } = await ghost.admin('GET', 'emails/?filter=status:[pending,submitting]');
    expect(emails).toEqual([]);
  }, 60_000);
  return ghost.mails;
}

/** An empty site. */
async function start(changes = {}) {
  (await mails()).length = 0;
  for (const { id } of await posts('[draft,published]')) await ghost.admin('DELETE', `posts/${id}/`);
  const proxy = await faultyProxy(ghost.url);
  const root = temporaryFolder();
  let { token } = ghost;

  return {
    open() {
      const settings = ghostSettings.parse({ type: 'ghost', base_url: proxy.url, token, ...changes });
      return ghostChannel(settings, { root, cache: root, clock: systemClock });
    },
    copies: async () => (await posts()).map(({ html, url }) => ({ text: html, url })),
    async inject(fault: Fault) {
      if ('write' in fault) return proxy.strike(fault.kind, fault.write);
      if (fault.kind === 'unreachable') return proxy.disconnect();
      if (fault.kind === 'refusal')
        return proxy.alter((passing) => {
          passing.body = Buffer.from(String(passing.body).replace('"status":"published"', '"status":"no-such"'));
        });
      token = token.replace(/:.*/, ':00');
      return () => {
        token = ghost.token;
      };
    },
  };
}

channelContract('ghost, on a real site,', {
  start: () => start(),
  writes: 2,
  inapplicable: { 'rate limit': 'The Admin API has none.' },
});

test('mails nothing unless it is given a newsletter', async () => {
  await (await journaled(await start())).publish();
  expect(await mails()).toEqual([]);
});

test.each(['reply lost before storing', 'reply lost after storing', 'error after storing', 'stored late'] as const)(
  '%s: the newsletter is mailed once, whatever follows',
  async (kind) => {
    const site = await start(MAILING);
    const post = await journaled(site);
    const mend = await site.inject({ kind, write: 2 });
    await failureOf(post.publish());
    const receipt = await post.settle();
    await mend();
    await site.open().update(post.payload, receipt, newAttempt());
    await site.open().unpublish(receipt);
    await post.publish();
    expect(await mails()).toHaveLength(1);
    expect(await site.open().confirm(receipt, post.draft)).toMatchObject({ live: true });
    expect(await site.open().measure([receipt.ref])).toEqual(new Map([[receipt.ref, { impressions: 0, clicks: 0 }]]));
  },
);

test('an e-mail that Mailgun refuses is a failure, though the post is on the site', async () => {
  const site = await start(MAILING);
  ghost.mailgun.status = 401;
  onTestFinished(() => void Object.assign(ghost.mailgun, { status: 200 }));
  const receipt = await (await journaled(site)).publish();
  expect(receipt.live).toBe(false);
  await mails();
  expect((await failureOf(site.open().confirm(receipt, outgoing()))).message).toContain('could not mail it');
});

test('a newsletter that does not exist is a fault of the settings, and the check names those that do', async () => {
  const site = await start({ newsletter: 'weekly' });
  const post = await journaled(site);
  expect(await failureOf(post.publish())).toMatchObject({ class: 'config' });
  expect((await failureOf(site.open().check(post.payload))).message).toContain('default-newsletter');
  expect(await site.copies()).toEqual([]);
});

test('takes up the draft whose reply was lost, and leaves no other', async () => {
  const site = await start();
  const post = await journaled(site);
  await site.inject({ kind: 'reply lost after storing', write: 1 });
  await failureOf(post.publish());
  expect(await post.settle()).toMatchObject({ url: `${ghost.url}/why-our-queue-stalled/` });
  expect(await posts('draft')).toEqual([]);
});

test("a draft's text stays text, on the site and in the e-mail", async () => {
  const text = '<script>alert(1)</script> <!--members-only--> {email} {{x}} %%{uuid}%% {name, "you"}';
  const body = `${text}\n\n\`\`\`\n${text}\n\`\`\`\n\n| A |\n|---|\n| ~~cell~~ |`;
  await (await journaled(await start(MAILING), { title: '<b>R&D</b>', body })).publish();
  const mail = String((await mails())[0].get('html'));
  expect(plainTextOf(mail)).toContain('<b>R&D</b>');
  for (const html of [(await posts())[0].html, mail]) {
    expect(plainTextOf(html).split(text).length).toBeGreaterThan(2);
    expect(html).toMatch(/<s\b[^>]*>cell/);
  }
});

test('its limits are those of Ghost', async () => {
  const site = await start();
  const channel = site.open();
  const full = { title: '😀'.repeat(255), summary: '😀'.repeat(300) };
  const post = await journaled(site, full);
  expect(exceeded(channel, post.payload)).toEqual([]);
  await post.publish();
  for (const field of ['title', 'summary']) {
    const over = await journaled(site, { [field]: `${full[field]}a` });
    expect(exceeded(channel, over.payload)).toEqual([`${field}/characters`]);
    expect(await failureOf(over.publish())).toMatchObject({ class: 'rejected' });
  }
});

test('features the cover, and knows where it is after a lost reply', async () => {
  const site = await start();
  const post = await covered(site, { body: '![A queue](cover.svg)' });
  await site.inject({ kind: 'reply lost after storing', write: 3 });
  await failureOf(post.publish());
  const address = (await post.settle()).assets['cover.svg'];
  expect((await request(address)).headers['content-type']).toBe('image/png');
  expect(await posts()).toMatchObject([
    {
      feature_image: address,
      feature_image_alt: ALT,
      canonical_url: ARTICLE,
      html: expect.stringContaining(address),
      tags: [{ name: 'queues' }, { name: 'PostgreSQL' }],
    },
  ]);
});

test('an update stops at an edit by hand', async () => {
  const site = await start();
  const post = await journaled(site);
  const receipt = await post.publish();
  const [{ id, updated_at }] = await posts();
  await ghost.admin('PUT', `posts/${id}/`, { posts: [{ title: 'Mine', updated_at }] });
  await expect(site.open().update(post.payload, receipt, post.attempt())).rejects.toThrow(EditedByHand);
});

test("lists the site's posts, without the text of those for members, and leaves a slug to its owner", async () => {
  const site = await start();
  const { slug } = outgoing();
  const paid = { title: 'Paid', slug, html: '<p>Secret</p>', visibility: 'paid', status: 'published' };
  await ghost.admin('POST', 'posts/?source=html', { posts: [{ ...paid, published_at: '2026-01-01T00:00:00.000Z' }] });
  await (await journaled(site)).publish();
  expect(await site.open().history()).toMatchObject([
    { url: `${ghost.url}/${slug}-2/`, marked: true, body: expect.stringContaining('drains in order') },
    { title: 'Paid', marked: false, body: undefined },
  ]);
});

test('through the command line, an article is previewed, published, mailed once, announced, updated and taken down', async () => {
  await start();
  const discord = await discordStandIn();
  const channels = [{ type: 'ghost', base_url: ghost.url, token: ghost.token, ...MAILING }, discord.settings];
  const desk = await workspace({
    settings: { cover: {}, approval: 'ask', gate: { reviewer: false }, channels },
    files: { 'a.md': '# Why jobs wait\n\nJobs wait in a queue.', 'b.md': '# Why jobs queue\n\nJobs wait their turn.' },
    answers: { marketer: { output: { title: 'On queues', body: 'Why jobs wait.' } } },
  });
  expect((await desk.cli('doctor', '--offline')).stdout).toContain('mailed by default-newsletter');
  const [article, short] = (await desk.json('submit', 'blog', 'a.md')).runs[0].posts;
  expect(await posts('[draft,published]')).toEqual([]);
  const here = await inProcess(desk.root, { ...testClock(), ...systemClock });
  const [{ preview }] = await channelVersions(here.workspace, await findPost(here.workspace, article.id));

  await desk.cli('approve', article.id);
  await mails();
  await here.advance();
  await desk.cli('approve', short.id);
  const [first] = await posts();
  expect(preview).toMatchObject({
    text: expect.stringContaining('<p>Jobs wait in a queue.</p>'),
    fields: { Title: first.title, 'Mailed to': MAILING.newsletter },
    cover: { alt: first.feature_image_alt },
  });
  expect([...discord.messages.values()]).toMatchObject([
    { content: expect.stringContaining(first.url), attachments: [{ description: 'Why jobs wait' }] },
  ]);

  await desk.cli('update', article.id, 'b.md');
  await desk.cli('approve', article.id);
  const [second] = await posts();
  expect(second).toMatchObject({ url: first.url, title: 'Why jobs queue', feature_image_alt: 'Why jobs queue' });
  expect(second.feature_image).not.toBe(first.feature_image);
  expect(await desk.cli('unpublish', article.id)).toMatchObject({ code: 0 });
  expect(await posts()).toEqual([]);
  expect(await mails()).toHaveLength(1);
});

test('an update that has no cover takes the old one away', async () => {
  const site = await start();
  const [first, second] = [await covered(site), await journaled(site)];
  await site.open().update(second.payload, await first.publish(), { ...newAttempt(), sent: async () => first.payload });
  expect(await posts()).toMatchObject([{ feature_image: null }]);
});
