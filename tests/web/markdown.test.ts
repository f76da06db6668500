import fc from 'fast-check';
import { html } from 'hono/html';
import { parseHTML } from 'linkedom';
import { expect, test } from 'vitest';
import { renderBlocks } from '../../core/web/post/markdown.ts';
import { Marks } from '../../core/web/post/marks.ts';

const HEAD = 'A title\n\n';

/** `claimed` are passages of the body, as it is written. */
function render(body: string, ...claimed: string[]) {
  const text = HEAD + body;
  const claims = claimed.map((words) => {
    const start = text.indexOf(words, HEAD.length);
    return { kind: 'number', start, end: start + words.length, text: words, evidence: 'E1', quote: words };
  });
  const marks = new Marks(text, { findings: [], claims, waivers: [], vouched: false });
  const imageAt = (name: string) => (name === 'own.png' ? '/own' : undefined);
  const blocks = renderBlocks(body, { marks, bodyStart: HEAD.length, imageAt });
  const { document } = parseHTML(String(html`<main>${blocks.map(({ content }) => content)}</main>`));
  const all = (selector: string) => [...document.querySelectorAll(selector)];
  return { all, texts: (selector: string) => all(selector).map((it) => it.textContent) };
}

test.each([
  ['escapes and entities', 'R\\&D &amp; ops &copy; 4 \\*and\\* 45 ms on', '45 ms', ['45 ms']],
  ['a quotation of two lines', '> 4 of them\n> took 45 ms', '45 ms', ['45 ms']],
  ['characters of two units', '𠮷野家🎉の待ち時間は45分', '45分', ['45分']],
  ['emphasis', 'It took **45** ms.', '45** ms', ['45', ' ms']],
  ['a table', '| a | b |\n|---|---|\n| 4 \\| 5 | 45 ms |', '45 ms', ['45 ms']],
  ['code', '```sh\nsh --wait 45\n```', 'sh --wait', ['sh --wait']],
  ["a link's address", 'See [the notes](https://example.com/a).', 'https://example.com/a', ['the notes']],
])('a mark lands on its words, through %s', (_, body, claim, marked) => {
  const page = render(body, claim);
  expect(page.texts('mark')).toEqual(marked);
  expect(page.texts('a.ref')).toEqual(['1']);
});

test('markup stays text, only http links are links, and only own images load', () => {
  const page = render(
    '<script>alert(1)</script> <img src=x onerror=alert(1)>\n\n[a](javascript:alert(1)) [b][r] <data:text/html,x> ' +
      '[c](https://example.com/"x) ![d](https://example.com/d.png) ![e](own.png)\n\n[r]: JaVaScript:alert(1)',
  );
  expect(page.texts('p')[0]).toBe('<script>alert(1)</script> <img src=x onerror=alert(1)>');
  expect(page.all('a').map((link) => link.getAttribute('href'))).toEqual(['https://example.com/"x']);
  expect(page.all('img').map((image) => image.getAttribute('src'))).toEqual(['/own']);
  expect(page.texts('p')[1]).toContain('a (javascript:alert(1))');
});

test('marks never change the words, or put one link inside another', () => {
  const pieces = [
    '45',
    ' ms ',
    '**',
    '`',
    '\n',
    '\n\n',
    '> ',
    '- ',
    '&lt;',
    '\\*',
    '<b>',
    '[E1]',
    '[a ',
    '](https://example.com)',
    '字🎉',
  ];
  const words = (page: ReturnType<typeof render>) => {
    for (const ref of page.all('a.ref')) ref.remove();
    return page.texts('main');
  };
  const property = fc.property(
    fc.array(fc.constantFrom(...pieces), { maxLength: 30, size: 'max' }),
    fc.nat(30),
    (parts, cut) => {
      const body = parts.join('');
      const page = render(body, body.slice(cut, cut + 9));
      expect(page.all('a a, b')).toEqual([]);
      expect(words(page)).toEqual(words(render(body)));
    },
  );
  fc.assert(property, { seed: 1, numRuns: 50 });
});
