import { expect, test } from 'vitest';
import * as z from 'zod';
import { SourceSettings, sourceName } from '../../core/sources/registry.ts';

const name = (settings: object) => sourceName(SourceSettings.parse(settings));
const feed = (url: string) => name({ type: 'feed', url });

test('names never change, since evidence is known by them', () => {
  expect(
    [
      { type: 'files', path: 'notes/*.md' },
      { type: 'files', path: 'x', name: 'book' },
      { type: 'git' },
      { type: 'page', url: 'https://example.com/status/' },
      { type: 'github', repo: 'https://github.com/acme/tool.js.git' },
      { type: 'hackernews', query: 'postgres' },
    ].map(name),
  ).toEqual([
    'files:notes/*.md',
    'book',
    'git:.',
    'page:example.com/status',
    'github:acme/tool.js',
    'hackernews:postgres,story',
  ]);
});

test('a name holds no secret, and survives its renewal', () => {
  expect(feed('https://me:pw@example.com/feed.xml?api_key=one')).toBe('feed:example.com/feed.xml');
  expect(feed('https://example.com/f?id=1&token=one')).toBe(feed('https://example.com/f?id=1&token=two'));
  expect(feed('https://example.com/rss/9f8a7b6c5d4e3f21?u=hidden')).toMatch(/^feed:example.com\/rss\/~\w{10}~\w{10}$/);
  expect(name({ type: 'command', command: './bin/stats --token hidden' })).toMatch(/^command:stats~\w{10}$/);
});

test('sources that differ only in a query or an argument have different names', () => {
  expect(feed('https://example.com/f?channel=a')).not.toBe(feed('https://example.com/f?channel=b'));
  expect(name({ type: 'command', command: 'node a.js' })).not.toBe(name({ type: 'command', command: 'node b.js' }));
});

test('every key is described for editors, and no other key is taken', () => {
  for (const { properties, additionalProperties } of z.toJSONSchema(SourceSettings, { io: 'input' }).oneOf) {
    expect(Object.keys(properties).filter((key) => !properties[key].description)).toEqual([]);
    expect(additionalProperties).toBe(false);
  }
});
