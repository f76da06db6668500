import type { Passage } from '../evidence/item.ts';
import type { Span } from '../text/span.ts';
import { says } from './outcome.ts';
import { type Paragraph, type Subject, shown } from './subject.ts';

interface Leads {
  /** The same thing, in an item that the paragraph does not cite. */
  elsewhere?: Passage;
  /** The likeliest thing to have been meant. */
  nearest?: Passage;
}

/** Words the finding for something that is not in a paragraph's evidence, with what one repair needs. */
export function absence(subject: Subject, { cited }: Paragraph, span: Span, { elsewhere, nearest }: Leads): string {
  const labels = cited.map(({ id }) => id).join(' or ');
  const general = elsewhere?.item.metric ? 'the evidence, apart from metrics, which must be cited' : 'the evidence';
  const problem = `${shown(subject, span)} is not in ${labels ? `${labels}, which this paragraph cites` : general}.`;
  if (elsewhere)
    return `${problem} ${says(elsewhere)} If that is the source, cite [${elsewhere.item.id}] in this paragraph.`;
  return `${problem} ${nearest ? `The nearest is where ${says(nearest)} ` : ''}Write what the evidence has, or leave it out.`;
}
