import { forbidden, type Outcome } from './outcome.ts';
import type { Subject } from './subject.ts';

export function* checkCitations({ page, evidence }: Subject): Iterable<Outcome> {
  const labels = new Set(evidence.map(({ id }) => id));
  const choice = labels.size > 0 ? `Cite one of ${[...labels].slice(0, 30).join(', ')}, or remove` : 'Remove';
  for (const citation of page.citations) {
    const unknown = citation.labels.filter((label) => !labels.has(label));
    if (unknown.length > 0)
      yield forbidden(citation, `There is no evidence ${unknown.slice(0, 5).join(' or ')}. ${choice} the citation.`);
  }
}
