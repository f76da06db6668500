// A `prepare` command: reads a draft on stdin, and draws its title as cover.svg.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';

const LINE_LENGTH = 28;
const LINE_HEIGHT = 84;

const [, written = ''] = /^title: (.*)$/m.exec(await text(process.stdin)) ?? [];
const lines = wrap(unquoted(written)).slice(0, 5);
const top = 340 - ((lines.length - 1) * LINE_HEIGHT) / 2;

writeFileSync(
  join(process.env.HARNESS_OPS_ASSETS, 'cover.svg'),
  `<svg xmlns="http://www.w3.org/2000/svg" width="1200" height="630" viewBox="0 0 1200 630">
  <rect width="1200" height="630" fill="#16324f"/>
  <g font-family="Georgia, serif" font-size="68" fill="#fff">
    ${lines.map((line, index) => `<text x="90" y="${top + index * LINE_HEIGHT}">${escaped(line)}</text>`).join('')}
  </g>
</svg>
`,
);

function unquoted(value) {
  if (value.startsWith('"')) return JSON.parse(value);
  return value.startsWith("'") ? value.slice(1, -1).replaceAll("''", "'") : value;
}

function wrap(title) {
  const lines = [''];
  for (const { segment } of new Intl.Segmenter(undefined, { granularity: 'word' }).segment(title)) {
    if (/[\p{L}\p{N}]/u.test(segment) && lines.at(-1) && lines.at(-1).length + segment.length > LINE_LENGTH)
      lines.push('');
    lines[lines.length - 1] += segment;
  }
  return lines;
}

/** A title is a model's text, and must not become markup. */
function escaped(line) {
  return line.trim().replaceAll(/[<>&]/g, (character) => `&#${character.charCodeAt(0)};`);
}
