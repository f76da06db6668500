import { expect, test } from 'vitest';
import type { ArchivedPost } from '../../core/archive/archive.ts';
import { editionIn } from '../../core/archive/editions.ts';
import { stemsFor } from '../../core/archive/listing.ts';
import { search } from '../../core/archive/related.ts';
import { repeatedIn } from '../../core/runs/cycle/plan/coverage.ts';
import { passageOf } from '../../core/runs/cycle/write/voice.ts';

const ARCHIVE: ArchivedPost[] = [
  ['en', 'Why we moved our job queue to PostgreSQL', 'Redis lost jobs.'],
  ['en', 'Postgres vacuum', 'How a queue of dead rows builds up.'],
  ['en', 'What is new in Node', ''],
  ['ja', 'ジョブキューをPostgreSQLに移行した理由', ''],
  ['ja', '障害の振り返りを書く', 'ポストモーテムの書き方。'],
].map(([language = '', title = '', summary]) => {
  return { language, title, stems: stemsFor(title, summary), publishedAt: '2020-01-01', urls: [], generated: false };
});
const numbers = (posts: ArchivedPost[]) => posts.map((post) => ARCHIVE.indexOf(post));

test.each([
  ['en', 'Queues', [0, 1]],
  ['en', 'Gardening', []],
  ['ja', '先週の障害について', [4]],
  ['ja', 'Tuning PostgreSQL', [3]],
])('in %s, the posts related to "%s" are found', (language, about, expected) => {
  expect(numbers(search(ARCHIVE, language, about))).toEqual(expected);
});

test.each([
  ['Moving the job queue to PostgreSQL', [0]],
  ['ジョブキューのPostgreSQLへの移行', [3]],
  ['What is new in Node 24', []],
  ['Postgres vacuum stalls on replicas', []],
])('"%s" repeats only an old post that covers it', (text, expected) => {
  expect(numbers(repeatedIn(ARCHIVE, { text, cites: [], versions: [] }))).toEqual(expected);
});

test('among thousands of posts that share its common words, the one with the rare word is first', () => {
  const titles = [...Array.from({ length: 3000 }, (_, n) => `Tuning the job queue, part ${n}`), 'Sharding'];
  const archive = titles.map((title) => ({ ...ARCHIVE[0], title, stems: stemsFor(title) }));
  expect(search(archive, 'en', 'Sharding the job queue')[0]?.title).toBe('Sharding');
});

test('a passage is whole paragraphs of prose, with nothing private', () => {
  const long = 'So it goes. '.repeat(50).trim();
  const text = [
    'import Chart from "./chart.astro"',
    '## Start\nI like [small](https://a.example) tools.<!-- Ask Dana -->',
    '<!--\n\nNot yet announced.\n\n-->',
    '```sh\nls\n\npwd\n```',
    'Write to dana@acme-corp.com.',
    'It runs on db1.acme.internal.',
    'The staging password is hunter2-xk9.',
    long,
    'One too many.',
  ];
  expect(passageOf(text.join('\n\n'))).toBe(`I like small tools.\n\n${long}`);
  expect(passageOf(text.join('\n\n'), 1)).toBe('I like small tools.');
});

test('editions are paired by the name that ends their addresses, and never for having none', () => {
  const at = (language: string, ...urls: string[]) => ({ ...ARCHIVE[0], language, urls }) as ArchivedPost;
  const japanese = [
    at('ja'),
    at('ja', 'https://a.example/ja/soil/index.html'),
    at('ja', 'https://a.example/ja/redis/'),
  ];
  expect(editionIn('ja', japanese, at('en', 'https://a.example/redis/index.html'))).toBe(japanese[2]);
  expect(editionIn('ja', japanese, at('en'))).toBeUndefined();
});
