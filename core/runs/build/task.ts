import * as z from 'zod';
import { type Evidence, isStanding, labelled, textIdentity } from '../../content/evidence.ts';
import { derivedId } from '../../io/hash.ts';
import { Filed } from '../../model/backlog.ts';
import type { DomainState } from '../../model/domain.ts';
import { leadPost, liveDrafts } from '../../model/drafts.ts';
import { append, runStep } from '../../recovery/step.ts';
import { askRole } from '../../roles/ask.ts';
import { buildStrategist } from '../../roles/builder.ts';
import { observer } from '../../roles/observer.ts';
import type { Brief } from '../../roles/strategist.ts';
import type { Job } from '../../workspace/lease.ts';
import type { Collection } from '../cycle/collect.ts';
import { agendaOf } from '../cycle/plan/agenda.ts';
import { asItem } from '../cycle/plan/briefs.ts';
import { isRepeat } from '../cycle/plan/repeats.ts';
import { evidenceOf } from '../cycle/plan/topic-evidence.ts';
import type { Branch } from './survey.ts';

/** What one patch is to do. */
export interface Task extends Pick<Filed, 'topic' | 'angle' | 'outside'> {
  item: string;
  evidence: Evidence[];
  /** The commit to start from. */
  base: string;
  /** It is to mend failing checks, and so needs no new test. */
  mends: boolean;
}

interface Choice {
  task?: Task;
  reasoning: string;
}

const MOST_BRIEFS = 20;

/** Failing checks need no plan. The sources' news stays unseen, for a run that finds the checks passing. */
export async function mendingTask(job: Job, branch: Branch, { evidence }: Collection): Promise<Choice> {
  const itemOf = (run: string) => derivedId('b', run, 'mend');
  const state = await job.journal.read();
  const open = liveDrafts(state).find(({ run, item }) => run !== job.id && item === itemOf(run));
  const reasoning = `The checks fail on ${branch.name}`;
  if (open) return { reasoning: `${reasoning}, and the patch for that, ${leadPost(state, open)}, is still open.` };
  const task = {
    item: itemOf(job.id),
    topic: `Mend the failing checks on ${branch.name}`,
    angle: `${reasoning} at ${branch.commit.slice(0, 10)}. Make them pass by mending the cause, and weaken no test.`,
    evidence: labelled([...branch.evidence, ...evidence.filter((item) => isStanding(item) || item.own)]),
    base: branch.commit,
    mends: true,
  };
  return { task, reasoning: `${reasoning}, so mending them came first.` };
}

/** The Strategist proposes; code matches its briefs to the backlog, files the new ones, and takes the first. */
export async function chooseTask(job: Job, branch: Branch, collection: Collection): Promise<Choice> {
  const evidence = [...collection.evidence, ...labelled(branch.evidence, collection.evidence)];
  const observed = await askRole(job, 'observe', observer, { ...collection, evidence, related: [] });
  const state = await job.journal.read();
  const backlog = collection.backlog.flatMap((id) => state.backlog[id] ?? []).filter(({ closed }) => !closed);
  const labelsOf = ({ cites }: Filed) => evidence.flatMap(({ id, identity }) => (cites.includes(identity) ? id : []));
  const { reply, offered } = await askRole(job, 'plan', buildStrategist, {
    evidence: observed.offered,
    observations: observed.reply.observations,
    rules: collection.rules.map(({ text }) => text),
    recent: underWay(state).map(({ topic, merged }) => `${topic} (${merged ? 'merged' : 'open'})`),
    backlog: backlog.map((item) => ({ topic: item.topic, angle: item.angle, evidence: labelsOf(item) })),
  });

  const { filed, chosen } = await runStep(job, { name: 'file', result: Sorted, nature: 'group' }, () =>
    sortBriefs(job, reply.briefs.slice(0, MOST_BRIEFS), offered),
  );
  const news = offered.filter(({ kind }) => kind === 'item');
  const planned = {
    type: 'run.planned' as const,
    run: job.id,
    seen: [...[...news, ...collection.rules].map(({ identity }) => identity), ...news.map(textIdentity)],
    libraries: [],
    filed,
    chosen: chosen ? [chosen.id] : [],
    declined: chosen ? [] : backlog.map(({ id }) => id),
    repeats: [],
  };
  await append(job, ({ runs }) => (runs[job.id]?.items ? [] : [planned]));
  if (!chosen) return { reasoning: reply.reasoning };

  const grounds = [...labelled(await evidenceOf(job, chosen), offered), ...offered.filter(isStanding)];
  const outside = chosen.outside ?? outsideIn(grounds);
  const task = { ...chosen, item: chosen.id, outside, evidence: grounds, base: branch.commit, mends: false };
  return { task, reasoning: reply.reasoning };
}

const Sorted = z.object({ filed: z.array(Filed), chosen: Filed.optional() });

async function sortBriefs(job: Job, briefs: Brief[], offered: Evidence[]): Promise<z.infer<typeof Sorted>> {
  const state = await job.journal.read();
  const { due, free, later } = agendaOf(job.domain, state, job.workspace.clock.now());
  const known = [...due, ...free, ...later, ...underWay(state)];
  const filed: Filed[] = [];
  const wanted = due.map((item) => Filed.parse(item));
  for (const [index, brief] of briefs.entries()) {
    const item = await asItem(job, derivedId('b', job.id, String(index)), { ...brief, research: [] }, offered);
    const same = sameAs(item, known);
    if (same && free.some(({ id }) => id === same.id)) wanted.push(Filed.parse(same));
    if (same || filed.some(({ topic }) => topic === item.topic)) continue;
    // Whatever a brief cites, any text that the Strategist read may have steered it.
    const outside = outsideIn([...offered.filter(({ id }) => brief.evidence.includes(id)), ...offered]);
    filed.push({ ...item, outside });
    wanted.push({ ...item, outside });
  }
  return { filed, chosen: wanted[0] };
}

/** Names the first item that someone other than the operator wrote. */
function outsideIn(evidence: Evidence[]): string | undefined {
  const item = evidence.find((it) => !it.own && !isStanding(it));
  return item && (item.url ?? `${item.source}: ${item.key}`);
}

/**
 * The known item that a brief repeats, if any. Similar words are not enough if the brief rests on new evidence: the
 * report of a bug in a feature sounds like the request for that feature.
 */
function sameAs({ topic, cites }: Filed, known: Filed[]): Filed | undefined {
  const subject = (text: string) => ({ text, cites: [], versions: [] });
  const isLike = (it: Filed) =>
    cites.every((identity) => it.cites.includes(identity)) && isRepeat(subject(topic), subject(it.topic));
  const isSameRequest = (it: Filed) => cites.length > 0 && cites.join() === it.cites.join();
  return known.find((it) => it.topic === topic) ?? known.find(isLike) ?? known.find(isSameRequest);
}

/** The items whose patches are open or merged. */
function underWay(state: DomainState) {
  const taken = liveDrafts(state).map(({ item }) => item);
  return Object.values(state.backlog).filter(
    ({ id, merged, closed }) => taken.includes(id) || (merged && closed?.status !== 'dropped'),
  );
}
