// Why a dated topic will not go out on its day, told as soon as that is known.
import { nextSlot } from '../../config/schedule.ts';
import { addDays, endOfDay, localDay, localTime, startOfDay } from '../../io/calendar.ts';
import { MINUTE } from '../../io/clock.ts';
import { type BacklogItem, isOwed } from '../../model/backlog.ts';
import type { DomainState } from '../../model/domain.ts';
import { awaitsOperator, type Draft, leadPost, liveDrafts, postsOf } from '../../model/drafts.ts';
import type { Trouble } from '../../model/incidents.ts';
import { isUnsent, lastFailureOf } from '../../model/posts.ts';
import { unfinishedRuns } from '../../model/runs.ts';
import { awaitedPart, isNear } from '../../runs/cycle/plan/agenda.ts';
import { countPending } from '../../runs/cycle/preflight.ts';
import type { Domain } from '../../workspace/domain.ts';

interface Situation {
  domain: Domain;
  state: DomainState;
  item: BacklogItem;
  day: string;
  now: number;
}

interface Obstacle {
  why: string;
  next: Trouble['next'];
}

export function lateTopics(domain: Domain, state: DomainState, now: number): Trouble[] {
  return Object.values(state.backlog).flatMap((item) => {
    const obstacle = obstacleTo(domain, state, item, now);
    if (!obstacle) return [];
    const { id, topic, on, closed } = item;
    const message = `"${topic}" is planned for ${on}, but ${obstacle.why}`;
    const fix = `To give it another day: harness-ops backlog ${domain.name} --move ${id} --on <day>`;
    const did = closed ? 'No run will write it until it has a new day.' : 'It is kept, and goes out as soon as it can.';
    const failure = { class: 'timeout', message, fix } as const;
    const over = {
      title: `${domain.name}: "${topic}" is no longer behind schedule`,
      body: `It has gone out, can be on time after all, or was moved or dropped. See: harness-ops calendar ${domain.name}`,
    };
    const wording = { title: `"${topic}" is behind schedule`, over };
    return { cause: `late:${id}:${on}`, step: 'calendar', wording, failure, did, next: obstacle.next };
  });
}

/** A topic can become late at midnight, which no record announces. */
export function nextLateness({ timezone }: Domain, { backlog }: DomainState, now: number): number {
  const hasDated = Object.values(backlog).some((item) => item.on && isOwed(item));
  return hasDated ? endOfDay(localDay(now, timezone), timezone) : Infinity;
}

export function obstacleTo(domain: Domain, state: DomainState, item: BacklogItem, now: number): Obstacle | undefined {
  const { id, on: day, closed } = item;
  if (!day || !isOwed(item)) return undefined;
  if (closed)
    return { why: `it was given up, as ${closed.why}.`, next: `harness-ops backlog ${domain.name} --drop ${id}` };
  const situation = { domain, state, item, day, now };
  if (state.pausedAt !== undefined && now >= startOfDay(addDays(day, -1), domain.timezone))
    return { why: `${domain.name} is paused.`, next: `harness-ops resume ${domain.name}` };
  const draft = liveDrafts(state).find((it) => it.item === id);
  return draft ? toSending(situation, draft) : (inSeries(situation) ?? toWriting(situation));
}

function toSending({ domain: { timezone }, state, day, now }: Situation, draft: Draft): Obstacle | undefined {
  // An approval that names a time is a later word than the day.
  if (draft.sendAt !== undefined && now < endOfDay(localDay(draft.sendAt, timezone), timezone)) return undefined;
  const id = leadPost(state, draft);
  const hasBegun = now >= startOfDay(day, timezone);
  const isOver = now >= endOfDay(day, timezone);
  if (draft.status === 'blocked' && hasBegun)
    return { why: 'the gate blocks its draft.', next: { action: 'show', id } };
  // A draft that was written on the day has only just been put to the operator.
  if (awaitsOperator(draft) && (draft.filedAt < startOfDay(day, timezone) ? hasBegun : isOver))
    return { why: 'its draft waits for your approval.', next: { action: 'show', id } };
  const [post] = postsOf(state, draft);
  if (!isOver || !post || !isUnsent(post)) return undefined;
  const cause = lastFailureOf(post)?.failure.message ?? 'It waits for the daemon, or for its turn on the channel.';
  return { why: `it has not been sent. ${cause}`, next: { action: 'show', id } };
}

function inSeries({ domain, state, item, day, now }: Situation): Obstacle | undefined {
  const part = awaitedPart(state, item);
  if (!part) return undefined;
  const next = `harness-ops backlog ${domain.name}`;
  if (part.on && part.on > day) return { why: `the part before it, "${part.topic}", is planned for ${part.on}.`, next };
  const isAwaitedInTime = part.on === day || now < startOfDay(day, domain.timezone);
  if (isAwaitedInTime && nextRun(domain, state, now) < endOfDay(day, domain.timezone)) return undefined;
  return { why: `the part before it, "${part.topic}", is not published yet.`, next };
}

function toWriting({ domain, state, item, day, now }: Situation): Obstacle | undefined {
  const { name, settings, timezone } = domain;
  const end = endOfDay(day, timezone);
  const running = unfinishedRuns(state).find(({ kind }) => kind === 'cycle');
  const held = running && lastFailureOf(running);
  if (running && Math.max(now, Date.parse(held?.next_at ?? '') || 0) < end) return undefined;
  if (running)
    return {
      why: `run ${running.id} has not finished. ${held?.failure.message ?? ''}`.trim(),
      next: { action: 'status' },
    };
  if (isNear(domain, day, now) && countPending(state) >= settings.max_pending)
    return { why: 'runs are skipped until you decide on a draft (max_pending).', next: { action: 'status' } };
  const slot = nextRun(domain, state, now);
  if (slot < end) return undefined;
  const { end: last } =
    Object.values(state.runs).findLast((run) => run.kind === 'cycle' && run.startedAt >= item.filedAt) ?? {};
  const why = [
    Number.isFinite(slot) ? `the next run is not until ${localTime(slot, timezone)}.` : 'no run is to come.',
    last?.ending === 'failed' && `The last one failed: ${last.failure.message}`,
    last?.ending === 'skipped' && `The last one was skipped: ${last.reason}`,
    last?.ending === 'done' && item.setbacks?.at(-1)?.why,
  ];
  return { why: why.filter(Boolean).join(' '), next: { action: 'run', id: name } };
}

/** A slot that has only just come still counts, unless the daemon has served it. */
function nextRun({ settings, timezone }: Domain, { cursors }: DomainState, now: number): number {
  return nextSlot(settings.schedule, timezone, Math.min(now, Math.max(cursors.cycle?.at ?? 0, now - MINUTE)));
}
