import { wasEditedByHand } from '../../channels/edited.ts';
import { formatDuration } from '../../config/values.ts';
import { localTime } from '../../io/calendar.ts';
import { DAY } from '../../io/clock.ts';
import type { FailureData } from '../../io/failure.ts';
import { times } from '../../io/words.ts';
import type { DomainState } from '../../model/domain.ts';
import { liveDrafts, postsOf } from '../../model/drafts.ts';
import { failedPosts } from '../../model/failing.ts';
import type { Trouble } from '../../model/incidents.ts';
import { isOver, isUnsent, lastFailureOf, type Post, postState, timesSent } from '../../model/posts.ts';
import { type Run, unfinishedRuns } from '../../model/runs.ts';
import type { Missed } from '../../model/schedule.ts';
import type { Steps } from '../../model/steps.ts';
import { isTakenUp } from '../../runs/cycle/filing.ts';
import { agendaOf } from '../../runs/cycle/plan/agenda.ts';
import type { Domain } from '../../workspace/domain.ts';
import { channelName, channelSettingsOf } from '../../workspace/wiring.ts';
import { causeOf } from '../incidents.ts';
import { lateTopics } from './calendar.ts';

const SOURCE_FAILURES_TO_NOTIFY = 3;
/** Under a week, so that a weekly domain's missed slot always counts. */
const IDLE_FOR = 6 * DAY;

/** All that is wrong with a domain now. A failure that is still being retried does not count yet. */
export function troublesIn(domain: Domain, state: DomainState, now: number): Trouble[] {
  const posts = liveDrafts(state).flatMap((draft) => postsOf(state, draft).filter((post) => !isOver(post, draft)));
  return [
    ...behind(domain, state),
    ...stoppedRuns(state),
    ...stoppedPosts(domain, state),
    ...[...unfinishedRuns(state), ...posts].flatMap((owner) => paused(domain, owner)),
    ...posts.flatMap((post) => unsettled(domain, state, post, now)),
    ...unreadable(domain, state),
    ...missedCycles(domain, state),
    ...lateTopics(domain, state, now),
  ].map((trouble) => ({ ...trouble, domain: domain.name }));
}

/** When the next submitted post runs out of its `live_within`. No record announces that trouble. */
export function nextDeadline({ settings }: Domain, state: DomainState, now: number): number {
  const deadlines = liveDrafts(state)
    .flatMap((draft) => postsOf(state, draft).filter((post) => postState(post, draft) === 'submitted'))
    .map(({ channel, delivery }) => {
      const within = settings.channels.find((it) => channelName(it) === channel)?.live_within;
      return delivery && within ? delivery.sentAt + within : 0;
    });
  return Math.min(...deadlines.filter((deadline) => deadline > now));
}

export function brokenState(domain: string, failure: FailureData): Trouble {
  const did = 'Nothing more is done for this domain until that is mended. Other domains go on.';
  return { cause: causeOf(failure), domain, step: 'store', failure, did, next: { action: 'state verify' } };
}

function behind({ name }: Domain, state: DomainState): Trouble[] {
  const did = 'No run goes on and nothing is sent until that is settled.';
  return state.behind ? [{ cause: `behind:${name}`, step: 'state', did, ...state.behind }] : [];
}

/**
 * The edits and submissions that failed, and have not been done again or decided otherwise. Each has a notice of its
 * own, so none opens an incident.
 */
export function failedRequests({ name: domain }: Domain, state: DomainState): { trouble: Trouble; since?: number }[] {
  const runs = Object.values(state.runs).filter(isRequest);
  return runs.flatMap((run, index) => {
    const { id, end, endedAt = 0, draft, submitted } = run;
    if (end?.ending !== 'failed') return [];
    const isRedone = runs.slice(index + 1).some((it) => it.draft === draft && it.submitted?.title === submitted?.title);
    if (isRedone || (draft && (state.drafts[draft]?.decidedAt ?? Infinity) > endedAt)) return [];
    const { step, failure } = end;
    const did = `${stoppedRequest(run)} Cancel it if you no longer want it.`;
    return {
      since: endedAt,
      trouble: { cause: `failed:${id}`, domain, step, failure, did, next: { action: 'retry', id } },
    };
  });
}

/** Such as `2 slots, from 2026-03-02 07:00 to 2026-03-09 07:00`. */
export function describeMissed({ first, last, count }: Omit<Missed, 'isMadeUp'>, zone: string): string {
  if (count === 1) return `the slot of ${localTime(last, zone)}`;
  return `${count ?? 'many'} slots, from ${localTime(first, zone)} to ${localTime(last, zone)}`;
}

export function stoppedRequest({ id, purpose }: Run): string {
  const what = purpose === 'recheck' ? 'was to update a post whose source has changed' : 'you asked for';
  return `Stopped run ${id}, which ${what}.`;
}

export function isRequest({ kind }: Run): boolean {
  return kind === 'amend' || kind === 'submit' || kind === 'translate';
}

function stoppedRuns(state: DomainState): Trouble[] {
  return Object.values(state.failing).flatMap(({ owner, step, failure }) => {
    const run = state.runs[owner];
    if (!run || isRequest(run)) return [];
    // A later run of its kind has taken its place.
    const { id } = unfinishedRuns(state).find(({ kind }) => kind === run.kind) ?? run;
    const isOvertaken = id === owner && !!run.items?.length && run.items.every((it) => isTakenUp(state, it, owner));
    const did = `Stopped run ${owner}. The next slot will start a new one.`;
    return { cause: causeOf(failure), step, failure, did, next: { action: isOvertaken ? 'cancel' : 'retry', id } };
  });
}

function stoppedPosts({ settings }: Domain, state: DomainState): Trouble[] {
  return failedPosts(state).map(({ post, draft, step, failure }) => {
    const { id, channel } = post;
    const what = step === 'unpublish' ? `taking post ${id} down from ${channel}` : `post ${id} to ${channel}`;
    const hasChannel = channelSettingsOf(settings).some((it) => channelName(it) === channel);
    const isPointless = !hasChannel || (isUnsent(post) && isTakenUp(state, draft.item, draft.run));
    const current = postState(post, draft);
    const isStopped = current === 'failed' || current === 'expired' || (post.delivery && lastFailureOf(post));
    const giveUp = current === 'failed' && post.delivery ? 'resolve' : 'cancel';
    const goOn = wasEditedByHand(failure) ? 'resolve' : 'retry';
    const action = isStopped ? (isPointless ? giveUp : goOn) : 'show';
    return { cause: causeOf(failure), step, failure, did: `Gave up on ${what}.`, next: { action, id } };
  });
}

function missedCycles(domain: Domain, state: DomainState): Trouble[] {
  const { name, timezone } = domain;
  const { cycle } = state.missed;
  if (!cycle || cycle.isMadeUp || state.pausedAt !== undefined || wasIdle(domain, state, cycle)) return [];
  const message = `Missed ${describeMissed(cycle, timezone)}, while no daemon could work.`;
  const did = 'It was too late to make up for that (catch_up). The next slot runs as usual.';
  const failure: FailureData = { class: 'interrupted', message };
  return [{ cause: `missed:${name}`, step: 'schedule', failure, did, next: { action: 'run', id: name } }];
}

/**
 * Whether the last run had nothing to do, and no topic or note waited for the missed slots. Only a run can tell whether a source
 * has news, so this holds only for `IDLE_FOR`.
 */
function wasIdle(domain: Domain, state: DomainState, { last }: Missed): boolean {
  const run = Object.values(state.runs).findLast(({ kind }) => kind === 'cycle');
  if (run?.end?.ending !== 'skipped' || last - run.startedAt > IDLE_FOR) return false;
  const { due, free } = agendaOf(domain, state, last);
  const arrivals = [...[...due, ...free].map(({ filedAt }) => filedAt), ...state.notes.map(({ at }) => Date.parse(at))];
  return arrivals.every((at) => at > last);
}

function paused({ timezone }: Domain, { id, steps }: { id: string; steps: Steps }): Trouble[] {
  return Object.entries(steps).flatMap(([step, { held }]) => {
    if (!held) return [];
    const { failure, pause, next_at = '' } = held;
    const did = `Paused all that needs it until ${localTime(Date.parse(next_at), timezone)}, when work goes on by itself if it can.`;
    return {
      cause: pause ? `${failure.class}:${pause}` : causeOf(failure),
      step,
      failure,
      did,
      next: { action: 'retry', id },
    };
  });
}

function unsettled(domain: Domain, state: DomainState, post: Post, now: number): Trouble[] {
  const draft = state.drafts[post.draft];
  if (!draft) return [];
  const current = postState(post, draft);
  const lastFailure = lastFailureOf(post);
  const about = { cause: `unsettled:${post.id}`, next: { action: 'resolve', id: post.id } as const };
  if (current === 'unknown' && lastFailure?.action === 'stop') {
    const did = `"${draft.version.title}" may or may not be on ${post.channel}. It was sent ${times(timesSent(post))}, with no clear answer. Please look.`;
    return [{ ...about, step: 'publish', failure: lastFailure.failure, did }];
  }
  const deadline = domain.settings.channels.find((it) => channelName(it) === post.channel)?.live_within;
  if (current !== 'submitted' || !post.delivery || !deadline || now < post.delivery.sentAt + deadline) return [];
  const where = post.delivery.receipt.url ?? post.channel;
  const message = `"${draft.version.title}" is not live at ${where} after ${formatDuration(deadline)}.`;
  const failure: FailureData = { class: 'timeout', message, fix: "Look at the site's deploy, or its pull request." };
  return [{ ...about, step: 'confirm', failure, did: 'It is still being looked for, and its cross-posts wait.' }];
}

function unreadable({ name: domain }: Domain, { sources }: DomainState): Trouble[] {
  return sources.flatMap(({ name, fault, failedRuns, ...source }) => {
    const failure: FailureData | undefined = fault ? { class: 'source-unavailable', message: fault } : source.failure;
    if (!failure || failedRuns < SOURCE_FAILURES_TO_NOTIFY) return [];
    const did = `Went on without ${fault ? 'what is missing' : 'it'}, for ${SOURCE_FAILURES_TO_NOTIFY} or more runs in a row.`;
    return { cause: `source:${name}`, step: `read ${name}`, failure, did, next: { action: 'doctor', id: domain } };
  });
}
