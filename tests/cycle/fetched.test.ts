import { expect, test } from 'vitest';
import { Fetched } from '../../core/content/evidence.ts';
import { addOwnTopic } from '../../core/operator/actions/backlog.ts';
import { partsThatFit, readFetched } from '../../core/runs/cycle/collect/fetched.ts';
import { listedHosts } from '../../core/sources/web/hosts.ts';
import { ResearchSettings } from '../../core/workspace/research-settings.ts';
import { openBlog } from '../support/blog.ts';
import { serve } from '../support/server.ts';

// These addresses are only compared. Nothing connects to them.
test.each([
  ['https://example.com/a', 'private too'],
  ['https://EXAMPLE.com.:8443/', 'private too'],
  ['https://docs.example.com/', 'public'],
  ['https://notexample.com/', 'refused'],
  ['https://example.com.example.net/', 'refused'],
  ['https://a.ads.example.com./', 'refused'],
  ['https://bücher.example/', 'private too'],
  ['https://bücher.example:8443/', 'refused'],
])('by the lists of research, %s is %s', (address, expected) => {
  const rules = listedHosts({ allow: ['Example.com', 'bücher.example:443'], deny: ['ads.example.com'] });
  const url = new URL(address);
  expect(rules.refusal(url) ? 'refused' : rules.mayBePrivate(url) ? 'private too' : 'public').toBe(expected);
});

test.each(['https://example.com', '*.example.com', '.example.com', 'a:b', ''])('"%s" is not a host', (host) => {
  expect(ResearchSettings.safeParse({ deny: [host] }).error?.issues[0].message).toContain('expected a host');
});

test('an offline digest quotes a standing page once', async () => {
  const site = await serve((_, response) => response.end('# Pricing\n\nThe team plan is billed for each seat.'));
  const sources = [
    { type: 'page', url: site.url, standing: true },
    { type: 'files', path: 'notes/*.md' },
  ];
  const blog = await openBlog({ settings: { sources } });
  await blog.post();
  expect(await blog.post()).toMatchObject({ outcome: 'published' });
  expect(blog.list('out').filter((name) => blog.read(`out/${name}`).includes('each seat'))).toHaveLength(1);
});

test('a long page gives the sections on the subject, and each says how to read it again', async () => {
  const section = (title: string) => `## ${title}\n\n${`All about ${title}. `.repeat(600)}`;
  const site = await serve((_, response) => response.end(['setup', 'logging', 'vacuum'].map(section).join('\n\n')));
  const blog = await openBlog({ settings: { evidence_kb: 15 } });
  const domain = await blog.domain();
  const page = await readFetched(blog.workspace, domain, { url: site.url, by: 'operator' });
  const parts = partsThatFit(domain, [page], 'When does vacuum run?', []);
  expect(parts).toMatchObject([{ text: expect.stringMatching(/^## vacuum/), own: false }]);
  expect(await readFetched(blog.workspace, domain, Fetched.parse(parts[0].fetched))).toEqual(page);
  await expect(readFetched(blog.workspace, domain, { url: site.url, by: 'researcher' })).rejects.toThrow('public');
  const archived = readFetched(blog.workspace, domain, { url: site.url, by: 'operator' }, [`${site.url}/`]);
  await expect(archived).rejects.toThrow('your own posts');

  const adding = (url: string) => addOwnTopic(blog.workspace, 'blog', { topic: 'A', angle: '', urls: [url] }, 'cli');
  await expect(adding('notes/queue.md')).rejects.toThrow('is not an address');
  await expect(adding(`${site.url}/?token=abc`)).rejects.toThrow('a password or a token');
  await expect(adding(site.url.replace('//', '//me:pw@'))).rejects.toThrow('a password or a token');
  await adding(site.url);
  await expect(adding(`${site.url}/other`)).rejects.toThrow('other pages');
});
