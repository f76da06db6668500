import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { describeChecks } from '../../core/cli/text/check.ts';
import { fromDraftFile } from '../../core/content/draft-file.ts';
import { checkDraft, readBatch } from '../../core/operator/views/check.ts';
import { temporaryFolder } from '../support/folders.ts';
import { serve } from '../support/server.ts';
import { commandLine } from '../support/workspace.ts';

const EVIDENCE = 'Median latency fell from 120 ms to 45 ms.';
const GOOD = 'Median latency fell to 45 ms.\n';
const BAD = 'Good news 🎉\n\nThe queue is faster.\nMedian latency fell to 99 ms.\n';

const inFolder = (files: Record<string, string | Uint8Array>) => commandLine(temporaryFolder(files));
const crlf = (text: string) => text.replaceAll('\n', '\r\n');
const utf16 = (text: string) => Buffer.from(`\ufeff${text}`, 'utf16le');

test('a draft saved on Windows blocks, with offsets into its own text, and no workspace is needed or made', async () => {
  const { json, list } = inFolder({ 'post.md': utf16(crlf(BAD)), 'notes.txt': utf16(EVIDENCE) });
  const { verdict, findings, code } = await json('check', 'post.md', '--evidence', 'notes.txt');
  const start = crlf(BAD).indexOf('99 ms');
  expect({ verdict, code }).toEqual({ verdict: 'block', code: 1 });
  expect(findings).toEqual([
    {
      severity: 'CRITICAL',
      kind: 'number',
      start,
      end: start + 5,
      text: '99 ms',
      open: true,
      sentence: expect.stringContaining('99 ms'),
      message: expect.any(String),
    },
  ]);
  expect(list('.')).toEqual(['notes.txt', 'post.md']);
});

test('a finding that spans a line end keeps it, whichever it is', () => {
  const draft = 'Intro.\n\nThe report says "the queue has never\nlost a single job" today.\n';
  const [clean] = checkDraft(draft, [{ text: EVIDENCE }], 'en').findings;
  expect(clean.text).toContain('never\nlost');
  for (const ending of ['\r\n', '\r']) {
    const saved = draft.replaceAll('\n', ending);
    const [{ start, end, text }] = checkDraft(saved, [{ text: EVIDENCE }], 'en').findings;
    expect(text).toBe(clean.text.replaceAll('\n', ending));
    expect(saved.slice(start, end)).toBe(text);
  }
});

test('files and pages are labelled in the order given, and each of several drafts has its verdict', async () => {
  const page = await serve((_, response) => response.end(`<html><body><p>${EVIDENCE}</p></body></html>`));
  const { json } = inFolder({
    'other.md': 'The office moved.',
    'right.md': 'Median latency fell to 45 ms. [E2]',
    'wrong.md': 'Median latency fell to 45 ms. [E1]',
  });
  const { results, code } = await json('check', 'right.md', 'wrong.md', '--evidence', 'other.md', page.url);
  expect(results).toMatchObject([
    { id: 'right.md', verdict: 'pass' },
    { id: 'wrong.md', verdict: 'block' },
  ]);
  expect(code).toBe(1);
});

test.each(['http://localhost:49200/a', 'http://0.0.0.0:8000/docs', 'http://127.0.0.1:54323'])(
  "%s is the reader's machine, and needs no evidence",
  (url) => expect(checkDraft(`Open ${url} and sign in.`, [{ text: 'It works.' }], 'en').findings).toEqual([]),
);

test("a file's name is not evidence", async () => {
  const { json } = inFolder({ 'post.md': 'There were 731 failures.', '731 failures.txt': 'Some jobs failed.' });
  expect(await json('check', 'post.md', '--evidence', '731 failures.txt')).toMatchObject({ verdict: 'block' });
});

test('the carets line up under Japanese, after a tab, on a line too long to show', () => {
  const draft = `# 速度\r\n\r\n${'とても'.repeat(40)}遅延は\t99 msでした。\r\n`;
  const checked = checkDraft(draft, [{ text: '遅延は45 msでした。' }], 'ja');
  const [heading, line, carets] = describeChecks([{ id: 'post.md', draft, ...checked }]).split('\n');
  expect(heading).toMatch(/^post\.md:3:125: error: .*99 ms/);
  expect(line).toBe(`    3 | …ても${'とても'.repeat(8)}遅延は 99 msでした。`);
  expect(carets).toBe(`      | ${' '.repeat(1 + 2 * 29 + 1)}^^^^^`);
});

test('a batch gives a result for each line, and fails if any blocks', async () => {
  const lines = [
    { id: 'a', lang: 'en', draft: GOOD, evidence: [EVIDENCE], label: 'supported' },
    { id: 7, draft: crlf(BAD), evidence: [EVIDENCE] },
  ].map((record) => JSON.stringify(record));
  const { json } = inFolder({ 'batch.jsonl': `\ufeff${lines.join('\r\n\r\n')}` });
  const { results, code } = await json('check', '--batch', 'batch.jsonl');
  expect(results).toMatchObject([
    { id: 'a', verdict: 'pass', findings: [] },
    { id: 7, verdict: 'block', findings: [{ start: crlf(BAD).indexOf('99 ms') }] },
  ]);
  expect(code).toBe(1);
});

test.each([
  ['{"id":1,', 'b.jsonl:3: expected one whole JSON object'],
  ['{"id":1,"draft":"x","evidence":"x"}', 'b.jsonl:3: evidence: expected a list of texts'],
  ['{"id":1,"lang":"english","draft":"x","evidence":[]}', 'b.jsonl:3: lang: expected a language tag'],
])('the bad record %s is named by its line', (record, complaint) => {
  expect(() => readBatch(`{"id":0,"draft":"x","evidence":[]}\n\n${record}\n`, 'b.jsonl')).toThrow(complaint);
});

test.each([
  [['post.md'], '--evidence'],
  [['post.md', '--evidence', 'gone.md'], 'There is no file gone.md'],
  [['post.md', '--evidence', 'chart.gif'], 'chart.gif cannot be read: it is not a text file'],
])('check %j is bad input, not a verdict', async (args, complaint) => {
  const { cli } = inFolder({ 'post.md': GOOD, 'chart.gif': 'GIF89a\0\0\0\0' });
  expect(await cli('check', ...args)).toMatchObject({
    code: 2,
    stdout: '',
    stderr: expect.stringContaining(complaint),
  });
});

test('a file in another encoding is refused until --encoding names it', async () => {
  const saved = iconv.encode(`Zażółć. ${GOOD}`, 'windows-1250');
  const { cli, json } = inFolder({ 'post.md': saved, 'notes.txt': saved });
  const refused = await cli('check', 'post.md', '--evidence', 'notes.txt');
  expect(refused).toMatchObject({ code: 2, stderr: expect.stringMatching(/not valid UTF-8.*--encoding/) });
  const named = await json('check', 'post.md', '--encoding', 'windows-1250', '--evidence', 'notes.txt');
  expect(named).toMatchObject({ code: 0, findings: [] });
});

test.each([
  '+++\ntitle = "Down to 99 ms"\nweight = 77\n+++\n',
  '+++\r\ndescription = """\r\nDown\r\nto 99 ms"""\r\ntitle = "Faster"\r\nweight = 77\r\n+++\r\n',
  '---\ntitle: Faster: down to 99 ms\nweight: 77\n---\n',
  '---\nTitle: Down to 99 ms\nlayout: {{ 77\n---\n',
])('of the front matter %j, it checks what submit would publish and nothing else', (matter) => {
  const draft = matter + GOOD;
  const { title, summary, body } = fromDraftFile(draft, 'post.md');
  expect(`${title} ${summary}`).toContain('99 ms');
  expect(body).toBe(GOOD);
  const { findings } = checkDraft(draft, [{ text: EVIDENCE }], 'en');
  expect(findings.map(({ start, end }) => draft.slice(start, end))).toEqual(['99 ms']);
});
