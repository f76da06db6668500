import type { DraftContent } from '../../../content/draft.ts';
import {
  type Collected,
  collected,
  type Evidence,
  labelled,
  OWN_ARTICLE,
  withoutDuplicates,
} from '../../../content/evidence.ts';
import type { Gated } from '../../../gate/gate.ts';

const ARTICLE = { source: OWN_ARTICLE, kind: 'item', own: true } as const;

/** The evidence behind a draft, with the cited items first. Its own text counts only if the operator wrote it. */
export function groundsOf({ content, evidence, report }: Omit<Gated, 'version'>): Evidence[] {
  const isCited = ({ id }: Evidence) => id in content.citations;
  const grounds = evidence.toSorted((a, b) => Number(isCited(b)) - Number(isCited(a)));
  return report.vouched ? withMore(grounds, [articleAsEvidence(content)]) : grounds;
}

export function articleAsEvidence({ title, summary, body }: Pick<DraftContent, 'title' | 'summary' | 'body'>) {
  return collected({ key: 'article', title, text: summary ? `${summary}\n\n${body}` : body }, ARTICLE);
}

/**
 * Adds evidence without changing any existing label. It goes first, because a prompt that is too long loses its last
 * items. A new text of the operator's article replaces the old one, whose facts they have withdrawn.
 */
export function withMore(evidence: Evidence[], more: Collected[]): Evidence[] {
  const isArticle = ({ source }: Collected) => source === ARTICLE.source;
  const old = more.some(isArticle) ? evidence.find(isArticle) : undefined;
  const added = labelled(withoutDuplicates(more), evidence).map((item) =>
    old && isArticle(item) ? { ...item, id: old.id } : item,
  );
  return withoutDuplicates([...added, ...evidence.filter((item) => item !== old)]);
}
