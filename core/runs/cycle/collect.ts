import * as z from 'zod';
import {
  type Collected,
  collected,
  Evidence,
  labelled,
  totalBytes,
  withoutDuplicates,
} from '../../content/evidence.ts';
import { sha256 } from '../../io/hash.ts';
import type { Filed } from '../../model/backlog.ts';
import { isSeen } from '../../model/evidence.ts';
import { append, runStep } from '../../recovery/step.ts';
import type { Job } from '../../workspace/lease.ts';
import { evidenceSources } from '../../workspace/wiring.ts';
import { indexed } from './collect/library.ts';
import { measure } from './collect/measure.ts';
import { evidenceBytes, factsOf, noteAsEvidence, shareOut } from './collect/offer.ts';
import { offeredAgain, passedOverNotes } from './collect/passed-over.ts';
import { type Intake, readSource } from './collect/read-source.ts';
import { agendaOf, MOST_BACKLOG_ITEMS } from './plan/agenda.ts';
import { evidenceOf, readyToOffer } from './plan/topic-evidence.ts';

/** All that a run has to go on. */
export const Collection = z.object({
  evidence: z.array(Evidence),
  /** There is new evidence, an open backlog item or a newly fired rule, or a topic can be researched. */
  hasWork: z.boolean(),
  /** Its only work is that a topic can be researched. */
  onlyResearch: z.boolean().optional(),
  /** The open backlog items on offer. */
  backlog: z.array(z.string()),
  /** The rules that have fired. A firing has an identity, so that it is new until a plan has been offered it. */
  rules: z.array(z.object({ identity: z.string(), text: z.string(), firedOn: z.string().optional() })),
  /** Each recent post with its figures. Roles wrote the titles, so this is not evidence. */
  figures: z.array(z.string()).optional(),
  /** Posts that the channels' accounts had before harness-ops first posted there. */
  earlierPosts: z.array(
    z.object({ title: z.string(), url: z.string().optional(), publishedAt: z.number(), language: z.string() }),
  ),
  missing: z.array(z.string()),
});
export type Collection = z.infer<typeof Collection>;

export function collect(job: Job): Promise<Collection> {
  return runStep(job, { name: 'collect', result: Collection, nature: 'group' }, async () => {
    const intakes: Intake[] = [];
    for (const { name, settings } of evidenceSources(job.domain)) intakes.push(await readSource(job, name, settings));
    const measured = await measure(job);
    const reports = [...intakes.map(({ report }) => report), ...measured.reports];
    const state = await append(job, () => [{ type: 'sources.read', run: job.id, sources: reports }]);

    const news = [...intakes.map(({ items }) => items), state.notes.map(noteAsEvidence)];
    const { due, free } = agendaOf(job.domain, state, job.workspace.clock.now());
    const backlog = await readyToOffer(job, [...due, ...free].slice(0, MOST_BACKLOG_ITEMS));
    const brought = await Promise.all(backlog.map((item) => broughtBack(job, item)));
    const metrics = measured.evidence.map((item) => collected(item, { source: 'metrics', kind: 'metric', own: false }));
    // The offline agent quotes all that it is offered, and would quote a standing page in every digest.
    const references = job.run.offline ? [] : intakes.map(({ references = [] }) => references);
    const items = withoutDuplicates(shareOut([...news, ...brought, ...references], evidenceBytes(job.domain)));
    const room = evidenceBytes(job.domain) - totalBytes(items);
    const passedOver = [...intakes.flatMap(({ passedOver = [] }) => passedOver), ...passedOverNotes(state)];
    const again = news.flat().length > 0 ? offeredAgain(state, passedOver, room) : [];
    const rules = measured.rules
      .filter((rule) => rule.state === 'fired')
      .map(({ name, since, raisedOn, text, then }) => ({
        identity: sha256(`${name} ${since}`).slice(0, 16),
        text: `${text} So: ${then}`,
        firedOn: raisedOn,
      }));

    const problems = intakes.flatMap(({ report, problems }) => problems.map((problem) => `${report.name}: ${problem}`));
    for (const msg of problems) job.runtime.log({ level: 'warn', msg, ...job.about, step: 'collect' });
    const canResearch = job.domain.settings.research !== undefined && !job.run.offline;
    const hasNews =
      news.flat().length > 0 || backlog.length > 0 || rules.some(({ identity }) => !isSeen(state, identity));
    return {
      evidence: labelled([...withoutDuplicates([...items, ...again]), ...factsOf(job.prose), ...metrics]),
      hasWork: hasNews || canResearch,
      onlyResearch: !hasNews && canResearch,
      backlog: backlog.map(({ id }) => id),
      rules,
      figures: measured.figures,
      earlierPosts: measured.earlierPosts,
      missing: reports.flatMap(({ name, failure }) => (failure ? name : [])),
    };
  });
}

async function broughtBack(job: Job, item: Filed): Promise<Collected[]> {
  return Promise.all((await evidenceOf(job, item)).map((evidence) => indexed(job, evidence)));
}
