import { type Evidence, fitting, isStanding, labelled, withoutDuplicates } from '../../../content/evidence.ts';
import type { Filed } from '../../../model/backlog.ts';
import type { Brief } from '../../../roles/strategist.ts';
import { isReference } from '../../../sources/registry.ts';
import type { Job } from '../../../workspace/lease.ts';
import { evidenceSources } from '../../../workspace/wiring.ts';
import { evidenceBytes } from '../collect/offer.ts';
import { evidenceOf } from './topic-evidence.ts';

/**
 * What the Marketer writes an item from: its own evidence in full, the standing pages, the Facts, and the `metrics`
 * that its brief names. If it has no brief, or no evidence, metrics or questions to research, it also gets as much of
 * the run's news as fits, and every metric.
 */
export async function evidenceFor(job: Job, item: Filed, metrics: string[] | undefined, offered: Evidence[]) {
  const own = labelled(await evidenceOf(job, item), offered);
  const standing = offered.filter(isStanding);
  const news = offered.filter(({ kind }) => kind === 'item');
  const withOwn = (more: Evidence[]) => fitting(withoutDuplicates([...own, ...more]), evidenceBytes(job.domain));
  if (!metrics || (own.length + metrics.length === 0 && !item.research)) return [...withOwn(news), ...standing];
  const references = evidenceSources(job.domain).flatMap(({ name, settings }) => (isReference(settings) ? name : []));
  return [
    ...withOwn(news.filter(({ source }) => references.includes(source))),
    ...standing.filter(({ kind, id }) => kind === 'facts' || metrics.includes(id)),
  ];
}

/** A backlog item as a brief, which names its evidence by the labels that it has in this run. */
export function briefOf({ topic, angle, cites, research }: Filed, evidence: Evidence[]): Brief {
  return {
    topic,
    angle,
    research,
    evidence: evidence.filter(({ identity }) => cites.includes(identity)).map(({ id }) => id),
  };
}
