import { z } from 'zod';
import { draftContent, isPublic } from '../gate/draft.ts';
import { type Candidate, type Gated, runGate } from '../gate/gate.ts';
import { ADDRESS_TO_COME, describeLimits, rehearse } from '../gate/limits.ts';
import { ownPosts } from '../gate/own-posts.ts';
import { critical, GATE_ERROR } from '../gate/report.ts';
import { Failure } from '../io/failure.ts';
import { Halt } from '../recovery/halt.ts';
import { runStep } from '../recovery/step.ts';
import { consult } from '../roles/consult.ts';
import type { Evidence } from '../roles/evidence.ts';
import { type MarketerTask, marketer } from '../roles/marketer.ts';
import type { Brief } from '../roles/strategist.ts';
import type { Version } from '../store/records/drafts.ts';
import { stepOf } from '../store/records/steps.ts';
import type { Job } from '../workspace/desk.ts';
import { type Edition, editionsOf } from '../workspace/wiring.ts';
import { withCitedPages } from './pages.ts';

/** One brief, ready for the Marketer. */
export interface Assignment {
  item: string;
  brief: Brief;
  evidence: Evidence[];
  languages: string[];
  rules: string[];
  /** Tells its steps from those of the run's other briefs. */
  suffix: string;
}

/** One edition of one brief, through the gate or held by it. */
export interface Written {
  item: string;
  edition: Edition;
  version: Version;
}

/** What one draft is written from. */
export interface Commission extends Pick<Assignment, 'brief' | 'evidence' | 'rules' | 'suffix'> {
  edition: Edition;
  canonical?: string;
  redraft?: MarketerTask['redraft'];
}

const MOST_OWN_POSTS = 12;

/** One draft for each edition, the canonical copy's first, since the others must leave room for its address. */
export async function writeUp(job: Job, assignment: Assignment): Promise<Written[]> {
  const all = editionsOf(job.workspace, job.domain);
  const written: Written[] = [];
  let canonical: string | undefined;
  for (const edition of all.filter(({ language }) => assignment.languages.includes(language))) {
    const suffix = assignment.suffix + (all.length > 1 ? ` ${edition.language} ${edition.format}` : '');
    const { version, content } = await write(job, { ...assignment, edition, suffix, canonical });
    canonical ??= await expectedAddress(job, edition, content);
    written.push({ item: assignment.item, edition, version });
  }
  return written;
}

/** Drafts and gates, round after round, until the gate passes it or the policy stops the repairs and it is held. */
export async function write(job: Job, commission: Commission): Promise<Gated> {
  const name = `gate${commission.suffix}`;
  const rounds: Promise<Gated>[] = [];
  const round = (index: number): Promise<Gated> => {
    rounds[index] ??= (async () => playRound(job, commission, index, index > 0 ? await round(index - 1) : undefined))();
    return rounds[index];
  };
  try {
    await runStep(job, { name, result: z.null(), nature: 'group' }, async ({ earlier }) => {
      const { version } = await round(earlier.attempts);
      if (version.blocked) throw new Failure('gate-blocked', version.blocked);
      return null;
    });
  } catch (error) {
    const isHeld = error instanceof Halt && error.step === name && error.setback.failure.class === 'gate-blocked';
    if (!isHeld || error.setback.action !== 'stop') throw error;
  }
  return round(stepOf(await job.journal.read(), job.id, name).attempts - 1);
}

async function playRound(job: Job, commission: Commission, index: number, previous?: Gated): Promise<Gated> {
  if (previous && !previous.version.blocked) return previous;
  const suffix = commission.suffix + (index > 0 ? ` #${index + 1}` : '');
  const findings = critical(previous?.report.findings ?? []);
  const { outlets } = commission.edition;
  // No rewriting mends a check that could not run, so the same draft meets the gate again.
  const drafted =
    previous && findings.every(({ kind }) => kind === GATE_ERROR)
      ? previous
      : await draft(
          job,
          suffix,
          previous
            ? {
                ...commission,
                evidence: previous.evidence,
                redraft: { ...commission.redraft, from: previous.content, findings },
              }
            : commission,
        );
  return runGate(job, suffix, {
    content: drafted.content,
    evidence: drafted.evidence,
    outlets,
    canonical: commission.canonical,
  });
}

async function draft(
  job: Job,
  suffix: string,
  commission: Commission,
): Promise<Pick<Candidate, 'content' | 'evidence'>> {
  const { edition, canonical, ...task } = commission;
  const { format, language } = edition;
  const canBrowse = !job.run.offline && Boolean(job.domain.settings.roles.marketer?.tools?.length);
  const { reply, offered } = await consult(job, `draft${suffix}`, marketer, {
    ...task,
    format,
    language,
    limits: await describeLimits(job.domain, edition, canonical),
    ownPosts: format === 'article' ? (await ownPosts(job)).slice(-MOST_OWN_POSTS) : [],
    images: [],
    canBrowse,
  });
  const { writing, evidence } = canBrowse
    ? await withCitedPages(job, suffix, reply, offered)
    : { writing: reply, evidence: offered };
  return { content: draftContent(writing, language, evidence), evidence };
}

async function expectedAddress({ domain }: Job, { outlets: [first] }: Edition, content: Gated['content']) {
  if (!first?.channel.address) return ADDRESS_TO_COME;
  const address = first.channel.address(await rehearse(domain, first, content));
  return isPublic(address) ? address : '';
}
