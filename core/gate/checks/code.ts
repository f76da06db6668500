import { wording } from '../text/fold.ts';
import { doubtful, type Outcome } from './outcome.ts';
import type { Subject } from './subject.ts';

/** Nothing here can run code, so a block that is not copied from the evidence is only pointed out. */
export function* checkCode({ page, evidence }: Subject): Iterable<Outcome> {
  for (const block of page.blocks.filter(({ kind }) => kind === 'code')) {
    const code = page.visible.slice(block.start, block.end);
    const wanted = wording(code);
    if (wanted === '') continue;
    const item = evidence.find((each) => each.wording.includes(wanted));
    yield item
      ? { span: block, verdict: 'backed', evidence: item.id, quote: code }
      : doubtful(block, 'This code is not in the evidence, and nothing has run it.');
  }
}
