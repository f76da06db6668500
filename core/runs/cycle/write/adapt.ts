import { type Evidence, fitting, isStanding, labelled, withoutDuplicates } from '../../../content/evidence.ts';
import { openDraft } from '../../../gate/stored.ts';
import type { Origin } from '../../../model/drafts.ts';
import { append, runStep } from '../../../recovery/step.ts';
import { domainJournal } from '../../../workspace/domain.ts';
import type { Job } from '../../../workspace/lease.ts';
import { publishedArticles } from '../../../workspace/published.ts';
import type { Assignment } from '../assignment.ts';
import { Original } from '../assignment.ts';
import { evidenceBytes } from '../collect/offer.ts';
import { borrow } from '../pictures/picture.ts';
import { groundsOf } from './grounds.ts';

/**
 * Prepares a brief that adapts another domain's post. A post is a role's output and so never evidence: it is replaced
 * by the evidence that it was written from, under the labels that its text cites. Any other post is left out. If the
 * original has been taken down since it was chosen, the brief is dropped.
 */
export async function withOriginal(job: Job, assignment: Assignment): Promise<Assignment | undefined> {
  const { item, brief, suffix } = assignment;
  const isBriefed = ({ id }: Evidence) => brief.evidence.includes(id);
  const rest = assignment.evidence.filter(({ post }) => !post);
  const origin = assignment.evidence.find((it) => it.post && isBriefed(it))?.post;
  if (!origin) return { ...assignment, evidence: rest };

  const step = `original${suffix}`;
  const original = await runStep(job, { name: step, result: Original.nullable() }, () => openOriginal(job, origin));
  if (!original) {
    const msg = `Dropped "${brief.topic}": ${origin.domain} no longer has that post.`;
    job.runtime.log({ level: 'warn', msg, ...job.about, step });
    await append(job, ({ backlog }) => (backlog[item]?.closed ? [] : [{ type: 'backlog.dropped', item, by: job.id }]));
    return undefined;
  }
  const ours = labelled(
    rest.filter((it) => isBriefed(it) || isStanding(it)),
    original.evidence,
  );
  const all = withoutDuplicates([...original.evidence, ...ours]);
  const items = all.filter((it) => !isStanding(it));
  const evidence = [...fitting(items, evidenceBytes(job.domain)), ...all.filter(isStanding)];
  return { ...assignment, brief: { ...brief, evidence: original.cited }, evidence, original };
}

async function openOriginal({ workspace, artifacts }: Job, origin: Origin): Promise<Original | null> {
  const article = publishedArticles(await domainJournal(workspace, origin.domain).read()).get(origin.item);
  if (!article) return null;
  const theirs = workspace.store.artifacts(origin.domain);
  const opened = await openDraft(theirs, article.version);
  const { content } = opened;
  const cited = Object.keys(content.citations);
  return {
    writing: content,
    evidence: groundsOf(opened).filter(({ id, kind }) => kind !== 'metric' || cited.includes(id)),
    cited,
    assets: await borrow(content.assets, article.images, { from: theirs, to: artifacts }),
    canonical: content.canonical ?? article.url,
    lineage: [origin, ...(article.draft.adapts ?? [])],
  };
}
