import { expect, test } from 'vitest';
import { blocks, check } from '../checking.ts';

const evidence = [
  { text: 'See https://docs.example.com/guide?page=2. Mail help@example.com.', url: 'https://example.com/post/' },
];

test.each([
  '[the post](https://example.com/post)',
  '<http://www.example.com/post/#intro>',
  'https://example.com/post?utm_source=blog',
  '(see https://docs.example.com/guide?page=2).',
  '詳細はhttps://example.com/postを参照。',
  '[above](#intro)',
  'Write to help@example.com.',
  '`https://invented.example/in-code`',
])('%s is in the evidence', (draft) => expect(blocks(draft, evidence)).toEqual([]));

test.each([
  '[the post](https://example.com/pos)',
  '[the post](https://example.com/post/more)',
  '[the post](https://example.com/Post)',
  '[the guide](https://docs.example.com/guide?page=3)',
  '[the post](https://example.com.evil.test/post)',
  '[the post](https://example.com@evil.test/post)',
  '[https://example.com/post](https://evil.test/)',
  '[the post](/post/other)',
  '[the post]()',
  '![a chart](https://example.com/chart.png)',
  'www.evil.test/page',
  'sales@example.com',
])('%s is not', (draft) => expect(blocks(draft, evidence)).toEqual([`link: ${draft}`]));

test('a link by reference, in HTML or in the title is checked', () => {
  expect(blocks('See [this][a].\n\n[a]: https://evil.test/', evidence)).toEqual(['link: [this][a]']);
  expect(blocks('<a href="https://evil.test/x">this</a>', evidence)).toEqual(['link: https://evil.test/x']);
  expect(blocks('See https://evil.test\n\nText.', evidence, { bodyStart: 23 })).toEqual(['link: https://evil.test']);
});

test.each([
  ['example.org', 'https://example.org/any', true],
  ['example.org', 'https://blog.example.org/', true],
  ['example.org', 'https://notexample.org/', false],
  ['example.org', 'https://example.org.evil.test/', false],
  ['example.org', 'https://example.org:8443/', false],
  ['https://example.org/docs', 'https://example.org/docs/a', true],
  ['https://example.org/docs/', 'https://example.org/docs-old', false],
  ['example.org/docs', 'https://example.org/docs/../admin', false],
])('the allow-list entry %s and %s', (entry, url, allowed) => {
  expect(blocks(`[here](${url})`, [], { allowedLinks: [entry] })).toHaveLength(allowed ? 0 : 1);
});

test('our own post may be linked by its title, but its figures are not evidence', () => {
  const options = { ownPosts: [{ title: 'How Fabrikam cut costs by 40%', url: 'https://blog.test/costs' }] };
  expect(blocks('See [How Fabrikam cut costs by 40%](https://blog.test/costs).', [], options)).toEqual([]);
  expect(blocks('Costs fell [by 40%](https://blog.test/costs).', [], options)).toEqual(['number: 40%']);
});

test('a script address blocks even when the operator vouches', () => {
  expect(blocks('[go](javascript:void)', [], { vouched: true })).toEqual(['link: [go](javascript:void)']);
});

test('the message gives the address that was probably meant', () => {
  expect(check('https://example.com/posts', evidence).findings[0].message).toContain('https://example.com/post/');
});

test('a relative image must exist, when the images are known', () => {
  const assets = ['images/my chart.png'];
  expect(blocks('![a](./images/my%20chart.png) ![b](images/other.png)', [], { assets })).toEqual([
    'image: ![b](images/other.png)',
  ]);
  expect(blocks('![b](images/other.png)')).toEqual([]);
});
