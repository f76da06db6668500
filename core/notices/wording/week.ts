import { addDays } from '../../io/calendar.ts';
import { DAY } from '../../io/clock.ts';
import { classify } from '../../io/failure.ts';
import { dollars } from '../../io/money.ts';
import { oneLine } from '../../io/words.ts';
import type { DomainJournal, DomainState } from '../../model/domain.ts';
import { awaitsOperator, type Draft, liveDrafts, postsOf } from '../../model/drafts.ts';
import { editionsWith } from '../../model/editions.ts';
import { kindOfId } from '../../model/ids.ts';
import { deadLinksOf } from '../../model/links.ts';
import type { NoticeContent } from '../../model/outbox.ts';
import { spentIn } from '../../model/spend.ts';
import { workspaceJournal } from '../../recovery/runtime.ts';
import { StoreUnreachable } from '../../store/store.ts';
import { domainJournal } from '../../workspace/domain.ts';
import { domainNames } from '../../workspace/domain-folders.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { type Problem, problemsOf } from '../health/health.ts';
import { withoutMiddle } from '../parts.ts';
import { describeMissed } from './troubles.ts';

/** From the first instant of `monday` up to, but not including, that of the next. */
interface Week {
  monday: string;
  from: number;
  to: number;
}

/** The digest: what each domain published, what went wrong, what it cost, and what looks amiss now. */
export async function describeWeek(workspace: Workspace, week: Week): Promise<NoticeContent> {
  const shared = await workspaceJournal(workspace).read();
  const days = Array.from({ length: 7 }, (_, index) => addDays(week.monday, index));
  const spent = (domain?: string) => dollars(days.reduce((sum, day) => sum + spentIn(shared, day, domain), 0));
  const sections: string[] = [];
  for (const name of await domainNames(workspace)) {
    try {
      const journal = domainJournal(workspace, name);
      const { blocked, failures, missed } = await whatWentWrongIn(journal, week, workspace.timezone);
      const state = await journal.read();
      const posts = publishedIn(state, week);
      const counts = [`${posts.length} published`, `${blocked} blocked`, `${failures.length} failed${tally(failures)}`];
      const lines = [...firstOf(posts), ...firstOf(missed), ...concernsOf(state, workspace.clock.now())];
      sections.push([`${name}: ${counts.join(', ')}, ${spent(name)}`, ...lines].join('\n'));
    } catch (error) {
      if (error instanceof StoreUnreachable) throw error;
      sections.push(`${name}: its state cannot be read. ${classify(error).message}`);
    }
  }
  const open = (await problemsOf(workspace)).map(describeProblem);
  if (open.length > 0) sections.push(['Still open:', ...firstOf(open)].join('\n'));
  const title = `The week of ${week.monday} to ${days.at(-1)}`;
  return { level: 'info', title, body: [...sections, `Spent in all: ${spent()}`].join('\n\n') };
}

function describeProblem({ domains, step, message, next }: Problem): string {
  return `- ${domains.join(', ') || step}: ${withoutMiddle(oneLine(message), 200, 60)} Next: ${next}`;
}

/** From the journal itself, since state keeps only the latest runs. A draft counts once, however often it was blocked. */
async function whatWentWrongIn(
  journal: DomainJournal,
  { from, to }: Week,
  zone: string,
): Promise<{ blocked: number; failures: string[]; missed: string[] }> {
  const blocked = new Set<string>();
  const failures: string[] = [];
  const missed: string[] = [];
  for await (const record of journal.history()) {
    const at = Date.parse(record.at);
    // A miss is recorded when a daemon is back, which may be after the week has ended.
    if (record.type === 'slots.missed' && at >= from && Date.parse(record.first) < to) {
      const slots = { first: Date.parse(record.first), last: Date.parse(record.last), count: record.count };
      missed.push(`Missed ${describeMissed(slots, zone)} (${record.kind}).`);
    }
    if (at < from || at >= to) continue;
    if ((record.type === 'draft.filed' || record.type === 'draft.gated') && record.version.blocked)
      blocked.add(record.draft);
    if (record.type === 'run.ended' && record.end.ending === 'failed') failures.push(record.end.failure.class);
    if (record.type === 'step.failed' && record.action === 'stop' && kindOfId(record.owner) === 'post')
      failures.push(record.failure.class);
  }
  return { blocked: blocked.size, failures, missed };
}

/** One line for each article, however many of its editions first went live in the week. */
function publishedIn(state: DomainState, { from, to }: Week): string[] {
  const drafts = Object.values(state.drafts).filter((it) => liveAt(state, it) >= from && liveAt(state, it) < to);
  return drafts.flatMap((draft) => {
    const editions = editionsWith(state, draft).filter((it) => drafts.includes(it));
    if (editions[0] !== draft) return [];
    const url = postsOf(state, draft).find(({ delivery }) => delivery?.receipt.url)?.delivery?.receipt.url;
    const count = editions.length > 1 && `(${editions.length} editions)`;
    return [`- ${(draft.published ?? draft.version).title}`, count, url].filter(Boolean).join(' ');
  });
}

function concernsOf(state: DomainState, now: number): string[] {
  const waiting = liveDrafts(state).filter(awaitsOperator).length;
  const dead = deadLinksOf(state).map(
    ({ post, title, url, why }) => `Dead link in ${post} ("${title}"): ${url} (${why})`,
  );
  return [...silenceOf(state, now), ...(waiting > 0 ? [`Drafts waiting for you: ${waiting}`] : []), ...firstOf(dead)];
}

/** How many of the latest gaps between posts the usual gap is taken from. With fewer, `DEFAULT_SILENCE` applies. */
const USUAL_GAPS = { most: 20, least: 3 };
const DEFAULT_SILENCE = 14 * DAY;

/**
 * Warns of a silence that is over three times the median gap, and longer than the second longest. The longest is left
 * out so that one past outage does not hide the next.
 */
function silenceOf(state: DomainState, now: number): string[] {
  const times = Object.values(state.drafts)
    .map((draft) => liveAt(state, draft))
    .filter(Number.isFinite)
    .sort((a, b) => a - b);
  const gaps = times
    .slice(1)
    .map((time, index) => time - (times[index] ?? time))
    // Posts that went out together count as one.
    .filter((gap) => gap > DAY / 2)
    .slice(-USUAL_GAPS.most)
    .sort((a, b) => a - b);
  const usual = gaps.length >= USUAL_GAPS.least ? gaps[gaps.length >> 1] : undefined;
  const silence = now - (times.at(-1) ?? state.beganAt ?? now);
  if (silence <= (usual ? Math.max(3 * usual, gaps.at(-2) ?? 0) : DEFAULT_SILENCE)) return [];
  const habit = usual ? ` It usually publishes every ${inDays(usual)}.` : '';
  return [`Nothing published for ${inDays(silence)}.${habit}${state.pausedAt === undefined ? '' : ' It is paused.'}`];
}

function liveAt(state: DomainState, draft: Draft): number {
  return Math.min(...postsOf(state, draft).map(({ delivery }) => delivery?.liveAt ?? Infinity));
}

const LONGEST_LIST = 10;

function firstOf(lines: string[]): string[] {
  const rest = lines.length - LONGEST_LIST;
  return rest > 0 ? [...lines.slice(0, LONGEST_LIST), `and ${rest} more`] : lines;
}

function tally(classes: string[]): string {
  const counts = [...new Set(classes)].map((name) => `${classes.filter((it) => it === name).length} ${name}`);
  return counts.length > 0 ? ` (${counts.join(', ')})` : '';
}

function inDays(span: number): string {
  const days = Math.max(1, Math.round(span / DAY));
  return days === 1 ? 'day' : `${days} days`;
}
