import { nextSlot } from '../../../config/schedule.ts';
import { addDays, startOfDay } from '../../../io/calendar.ts';
import { type BacklogItem, earlierParts, isOwed, openItems } from '../../../model/backlog.ts';
import type { DomainState } from '../../../model/domain.ts';
import type { Domain } from '../../../workspace/domain.ts';

/** The open backlog, as a run at one moment is to treat it. */
export interface Agenda {
  /** Written whatever the Strategist chooses: dated topics, the earliest first, and then the next part of each series. */
  due: BacklogItem[];
  /** The Strategist's to choose. */
  free: BacklogItem[];
  /** Kept for a day that is not near yet, or behind an earlier part of their series. */
  later: BacklogItem[];
}

/** The most that one run is offered. */
export const MOST_BACKLOG_ITEMS = 10;

export function agendaOf(domain: Domain, state: DomainState, now: number): Agenda {
  const agenda: Agenda = { due: [], free: [], later: [] };
  for (const item of openItems(state)) {
    if (awaitedPart(state, item) || (item.on && !isNear(domain, item.on, now))) agenda.later.push(item);
    else agenda[item.on || item.series ? 'due' : 'free'].push(item);
  }
  agenda.due.sort((a, b) => (a.on ?? '9').localeCompare(b.on ?? '9'));
  return agenda;
}

/**
 * Whether it is time to write a topic for `day`: from the day before, or sooner if no run is left before the day begins.
 * That leaves the operator time to decide, and the evidence little time to age.
 */
export function isNear({ settings, timezone }: Domain, day: string, now: number): boolean {
  const isEve = now >= startOfDay(addDays(day, -1), timezone);
  return isEve || nextSlot(settings.schedule, timezone, now) >= startOfDay(day, timezone);
}

/** The last earlier part that is not public yet. A part is written only once it can link those before it. */
export function awaitedPart(state: DomainState, item: BacklogItem): BacklogItem | undefined {
  return earlierParts(state, item).findLast(isOwed);
}
