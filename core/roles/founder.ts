import * as z from 'zod';
import { splitFrontMatter } from '../content/front-matter.ts';
import { readOutline } from '../content/outline.ts';
import { Failure } from '../io/failure.ts';
import { fencedBlocks, sections, sectionText } from '../workspace/prose.ts';

/** What the call that starts a domain returns. */
export const Founding = z.object({
  prose: z.string(),
  backlog: z.array(z.object({ topic: z.string(), angle: z.string() })),
});
export type Founding = z.infer<typeof Founding>;

/** A model's prose without what only the operator may write: front matter, Facts, rules, and text that is hidden. */
export function foundingProse(written: string): string {
  const lines = written.replaceAll(/\r\n?|[\u2028\u2029]/g, '\n').replaceAll(/[^\P{Cc}\n\t]/gu, '');
  const prose = sections(splitFrontMatter(lines).body)
    .filter(({ name }) => name !== 'facts')
    .map(({ heading, level, text }) => [heading && `${'#'.repeat(level)} ${heading}`, text].filter(Boolean).join('\n'))
    .join('\n\n')
    .trim();
  // Taking one thing out can bring another to light, so what is left is read again.
  const flaw = flawIn(prose);
  if (flaw) throw new Failure('invalid-output', `The strategy that the model drafted ${flaw}.`, { fix: 'Try again.' });
  return `${prose}\n`;
}

function flawIn(prose: string): string | undefined {
  if (!prose) return 'is empty';
  if (readOutline(prose).unclosed) return 'ends inside a code block or a comment';
  const oversteps =
    splitFrontMatter(prose).yaml !== undefined ||
    sectionText(prose, 'facts') !== undefined ||
    fencedBlocks(prose, 'rules').length > 0;
  return oversteps ? 'has front matter, Facts or rules' : undefined;
}
