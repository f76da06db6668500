import fc from 'fast-check';
import { Parser } from 'htmlparser2';
import MarkdownIt from 'markdown-it';
import { micromark } from 'micromark';
import { gfm, gfmHtml } from 'micromark-extension-gfm';
import { expect, test } from 'vitest';
import { buttondownChannel, buttondownSettings } from '../../core/channels/buttondown.ts';
import { discordChannel, discordSettings } from '../../core/channels/discord.ts';
import { ghostChannel, ghostSettings } from '../../core/channels/ghost.ts';
import { toHtml } from '../../core/channels/render/html.ts';
import { toMarkdown } from '../../core/channels/render/markdown.ts';
import { toPlainText } from '../../core/channels/render/plain-text.ts';
import { checkText } from '../../core/gate/check.ts';
import { readPage } from '../../core/gate/text/page.ts';
import { systemClock } from '../../core/io/clock.ts';
import { outgoing } from './site/posts.ts';

const citations = 'drop';
const markdown = (body: string, options = {}) => toMarkdown(outgoing({ body }), { citations, ...options });
const github = (text: string) =>
  micromark(text, { allowDangerousHtml: true, extensions: [gfm()], htmlExtensions: [gfmHtml()] });
const zenn = new MarkdownIt({ html: true, linkify: true });
/** Discord's Markdown has no HTML and no entities. */
const discordApp = new MarkdownIt().disable('entity');

const [context, url] = [{ root: '', cache: '', clock: systemClock }, 'http://127.0.0.1/unused'];
const ghost = ghostChannel(ghostSettings.parse({ type: 'ghost', base_url: url, token: 'a:1', citations }), context);
const buttondown = buttondownChannel(
  buttondownSettings.parse({ type: 'buttondown', base_url: url, token: 'a', citations }),
  context,
);
const discord = discordChannel(
  discordSettings.parse({ type: 'discord', url: 'http://127.0.0.1/webhooks/1/a', citations }),
  context,
);

/** Spaces, widths, bullets and the bars between cells are layout. */
const reading = (text: string, links: string[]) => ({
  text: text.normalize('NFKC').replaceAll(/[\s\u2060|-]/g, ''),
  links: links.map((url) => decodeURI(new URL(url).href)),
});

function inBrowser(html: string) {
  let text = '';
  const links: string[] = [];
  new Parser({
    ontext: (words) => {
      text += words;
    },
    onopentag: (_, { href }) => href && links.push(href),
  }).end(html);
  return reading(text, links);
}

function asPlainText(body: string) {
  const { text, links } = toPlainText(outgoing({ body }), { citations, mentions: true });
  return reading(
    text,
    links.map(({ url }) => url),
  );
}

function byGate(body: string) {
  const { visible, links } = readPage(`T\n\n${body}`, 3);
  return reading(
    visible.slice(1),
    links.map(({ url }) => url),
  );
}

/** Every channel sends one of these. */
const RENDERINGS = {
  'Markdown on a site': (body: string) => inBrowser(github(markdown(body))),
  'Markdown on DEV and Qiita': (body: string) => inBrowser(github(markdown(body, { mentions: true }))),
  'Markdown on Zenn': (body: string) => inBrowser(zenn.render(markdown(body))),
  MDX: (body: string) => inBrowser(github(markdown(body, { mdx: true }))),
  HTML: (body: string) => inBrowser(toHtml(outgoing({ body }), { citations })),
  'HTML on Ghost': (body: string) => inBrowser(ghost.render(outgoing({ body })).html),
  'HTML on Buttondown': (body: string) => inBrowser(buttondown.render(outgoing({ body })).html),
  Discord: (body: string) => inBrowser(discordApp.render(discord.render(outgoing({ body })).content)),
  'plain text': asPlainText,
};

const word = fc.constantFrom(
  ...[
    'これは',
    'を参照',
    'な',
    '重要',
    '「重要」',
    '（注）',
    '。',
    '、',
    '！',
    '７３％',
    '注意：',
    ' fast ',
    ' 73% ',
    ', ',
    '. ',
    '! ',
  ],
  ...[
    ' (see) ',
    ' AT&T ',
    ' &amp; ',
    ' a < b ',
    ' <b> ',
    ' {{ x }} ',
    ' {x} ',
    ' snake_case ',
    ' \\* ',
    ' @maria ',
    ' ',
  ],
);
const address = fc
  .tuple(
    fc.constantFrom('', ' ', '（', '「', ' (', ' **', ' __'),
    fc.constantFrom(
      'https://example.com',
      'https://example.com/doc',
      'https://example.com/a_(b)',
      'http://example.com/?a=1&b=2',
      'https://example.com/__init__.py',
      'https://example.com/wiki/東京',
      'www.example.com/a',
    ),
    fc.constantFrom(' ', '）', '」', ') ', '. ', '。', '、', '（注）', '！', '** ', '__ '),
  )
  .map((parts) => parts.join(''));
const phrase = fc
  .array(
    fc.oneof({ arbitrary: word, weight: 3 }, address, fc.constantFrom(' `a<b>` ', '[文書](https://example.org/x)')),
    { minLength: 1, maxLength: 3 },
  )
  .map((parts) => parts.join(''));
const marked = fc
  .tuple(fc.constantFrom('**', '*'), phrase, fc.constantFrom('は', ' ', '。'))
  .map(([mark, words, next]) => `${mark}${words.trim() || 'a'}${mark}${next}`);
const line = fc.array(fc.oneof(phrase, marked), { minLength: 1, maxLength: 4 }).map((parts) => `文${parts.join('')}`);
const block = fc
  .tuple(fc.constantFrom('X', 'X', '## X', '> X', '<div>\nX\n</div>', '- X\n- 二', '| 列 |\n|---|\n| X |'), line)
  .map(([shape, words]) => shape.replace('X', () => words));
const draft = fc.array(block, { minLength: 1, maxLength: 2 }).map((blocks) => blocks.join('\n\n'));

test("each channel's readers get the links and the text that the gate read", () => {
  fc.assert(
    fc.property(draft, (body) => {
      const checked = byGate(body);
      for (const [name, render] of Object.entries(RENDERINGS)) expect(render(body), name).toEqual(checked);
    }),
    { seed: 17, numRuns: 50 },
  );
});

test('no run of marks joins or splits a number that the gate let through', () => {
  const numbers = (text: string) => text.match(/\d(?:[.,]?\d)*/g);
  const piece = fc.constantFrom(...'* ** *** **** _ __ ~ ~~ 1 23 4 5 . は 「 %'.split(' '));
  fc.assert(
    fc.property(fc.array(piece, { minLength: 4, maxLength: 12 }), (pieces) => {
      const body = `文${pieces.join('')}`;
      if (checkText(body, []).findings.some(({ kind }) => kind === 'markup')) return;
      for (const name of ['Markdown on a site', 'HTML', 'plain text'] as const)
        expect(numbers(RENDERINGS[name](body).text), name).toEqual(numbers(byGate(body).text));
    }),
    { seed: 17, numRuns: 100 },
  );
});

test.each([
  ['It took *4****5*4** ms.', ['markup']],
  ['It took ****「(5***1」 ms** 」', ['markup']],
  ['It costs $~~39~~29.', ['markup']],
  ['It took **4.5** ms, or **5**~**10**, 2*3, 1_000 or 5~10 and 20~30.', []],
])('the gate refuses markup inside a number: %s', (body, kinds) => {
  expect(checkText(body, []).findings.flatMap(({ kind, open }) => (open ? [] : kind))).toEqual(kinds);
});

test.each([
  ['5~10分、20~30分', '5\\~10分、20\\~30分'],
  ['It takes ~5 ms or ~10 ms.', 'It takes ~5 ms or ~10 ms.'],
  ['It was 5.[E1]12 failed, at [E1]-5 and 3[E1].', 'It was 5. 12 failed, at -5 and 3.'],
  ['（https://example.com/doc）を参照', '（[https://example.com/doc](https://example.com/doc)）を参照'],
  ['これは**「重要」**な', 'これは「**重要**」な'],
  ['旧~~https://example.com/a~~は', '旧 ~~[https://example.com/a](https://example.com/a)~~ は'],
  ['文**https://example.com/a（注）と**', '文[https://example.com/a](https://example.com/a)（注）と'],
  ['73% **https://example.com/a（注）', '73% \\*\\*[https://example.com/a](https://example.com/a)（注）'],
  ['文*_を参照。*は', '文\\_を参照。は'],
  ['。**注意  @maria* です', '。\\*\\*注意  @maria\\* です'],
  ['$a_{i}$ は**「重要」**な', '$a_{i}$ は「**重要**」な'],
  ['**注意：**本文', '**注意**：本文'],
  ['これは**`code`**です', 'これは`code`です'],
  ['See https://example.com/doc, **now**.', 'See https://example.com/doc, **now**.'],
])('%s is sent as %s', (body, sent) => {
  expect(markdown(body)).toBe(sent);
});

test('a service that finds links itself is shown where an address ends', () => {
  const body = '**https://example.com/doc**を参照、[文書](https://example.com/x)も';
  expect(toPlainText(outgoing({ body }), { citations, spellLinks: true }).text).toBe(
    'https://example.com/doc を参照、文書 (https://example.com/x)も',
  );
});
