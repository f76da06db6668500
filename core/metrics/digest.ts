import { localDay } from '../io/calendar.ts';
import { DAY } from '../io/clock.ts';
import { clipped } from '../io/words.ts';
import { dayNumber, dayOf } from '../model/track.ts';
import { pathPrefix } from './addresses.ts';
import { COMPARED_AGE, type Figure, figureOn, figuresAtAge } from './figures.ts';
import type { MeasuredPost, Measurements } from './posts.ts';
import { COMMON_METRICS } from './sample.ts';
import { trendOf } from './trend.ts';
import { counted, listed } from './wording.ts';

/** A sentence or two of figures, each beside its noun, for a draft to cite. */
interface MetricItem {
  key: string;
  title: string;
  text: string;
}

/** A post that has current figures. */
interface Row {
  post: MeasuredPost;
  figures: Map<string, Figure>;
}

const RECENT_DAYS = 90;
const MOST_GROUPS = 4;
const MOST_RECENT_POSTS = 12;
const LONGEST_TITLE = 100;

/**
 * The few things that the metrics show. Every sum says how many posts are in it and when they were read, and a post
 * without a current figure is in none. The comparisons are on one metric, and most are on the busiest channel.
 */
export function digest(measurements: Measurements): MetricItem[] {
  const { posts, now } = measurements;
  const recent = rowsOf(
    measurements,
    posts.filter(({ publishedAt }) => publishedAt > now - RECENT_DAYS * DAY),
  );
  // An account that has been quiet still has a baseline in its latest posts.
  const rows = recent.length > 0 ? recent : rowsOf(measurements, latest(posts, 200));
  const [metric] = metricsOf(rows);
  if (!metric) return [];
  const scope = recent.length > 0 ? `from the last ${RECENT_DAYS} days` : `from over ${RECENT_DAYS} days ago`;

  const channels = groups(rows, metric, ({ channel }) => channel);
  const totals = channels.map(([channel, own]) => ({
    key: `channel:${channel}`,
    title: `Totals on ${channel}`,
    text: totalsText(own, metricsOf(own).slice(0, 6), `on ${channel} ${scope}`),
  }));
  const [[channel, own] = ['', []]] = channels;
  const split = (key: string, parts: [string, Row[]][], phrase: (name: string) => string): MetricItem[] => {
    const sentences = parts.map(([name, part]) => totalsText(part, [metric], `${phrase(name)} ${scope}`));
    const said = sentences.filter(Boolean);
    return said.length < 2 ? [] : [{ key, title: `Totals by ${key}`, text: said.join(' ') }];
  };
  const trend = trendOf(measurements, channel, metric);
  return [
    ...totals,
    ...split(
      'language',
      groups(rows, metric, ({ language }) => language),
      (tag) => `in the language ${tag}`,
    ),
    ...split('path', groups(own, metric, pathPrefix), (prefix) => `under ${prefix} on ${channel}`),
    ...(trend ? [{ key: `trend:${channel}`, title: `Trend on ${channel}`, text: trend }] : []),
    ...extremes(measurements, own, metric, `on ${channel} ${scope}`),
  ];
}

/** A line for each of the latest posts that have figures, newest first, so that a role can see what was read. */
export function recentFigures(measurements: Measurements): string[] {
  const { posts, state, timezone } = measurements;
  const measured = posts.filter(({ id }) => state.tracks[id]);
  return rowsOf(measurements, latest(measured, MOST_RECENT_POSTS)).map((row) => {
    const { title, channel, publishedAt } = row.post;
    const sums = metricsOf([row])
      .slice(0, 4)
      .map((metric) => counted(sum(figuresOf([row], metric)), metric));
    return `"${clipped(title, LONGEST_TITLE)}" (${channel}, ${localDay(publishedAt, timezone)}): ${sums.join(', ')}`;
  });
}

/** The metrics that any post has had, by their exact names. */
export function measuredMetrics({ state }: Measurements): string[] {
  return [...new Set(Object.values(state.tracks).flatMap((tracks) => tracks.flatMap(({ metrics }) => metrics)))];
}

function latest(posts: MeasuredPost[], count: number): MeasuredPost[] {
  return posts.toSorted((a, b) => b.publishedAt - a.publishedAt).slice(0, count);
}

function rowsOf({ state, timezone, now }: Measurements, posts: MeasuredPost[]): Row[] {
  const measured = posts.filter(({ id }) => state.tracks[id]);
  if (measured.length === 0) return [];
  const today = dayNumber(localDay(now, timezone));
  return measured.flatMap((post) => {
    const figures = new Map<string, Figure>();
    for (const metric of new Set(state.tracks[post.id]?.flatMap(({ metrics }) => metrics))) {
      const figure = figureOn(state, post, metric, today);
      if (figure) figures.set(metric, figure);
    }
    return figures.size > 0 ? [{ post, figures }] : [];
  });
}

/** The metrics that any row has: those of `COMMON_METRICS` first, in that order. */
function metricsOf(rows: Row[]): string[] {
  const present = new Set(rows.flatMap(({ figures }) => [...figures.keys()]));
  return [...new Set([...COMMON_METRICS.filter((metric) => present.has(metric)), ...present])];
}

/**
 * Groups the rows by name, and returns the few groups with the highest sum of `metric`. Groups without it come last.
 */
function groups(rows: Row[], metric: string, nameOf: (post: MeasuredPost) => string | undefined): [string, Row[]][] {
  const named = new Map<string, Row[]>();
  for (const row of rows) {
    const name = nameOf(row.post);
    if (name) named.set(name, [...(named.get(name) ?? []), row]);
  }
  const size = (group: Row[]) => (figuresOf(group, metric).length > 0 ? sum(figuresOf(group, metric)) : -1);
  return [...named].sort(([, a], [, b]) => size(b) - size(a)).slice(0, MOST_GROUPS);
}

/** Metrics share a sentence only if they are known for the very same posts, so that a ratio of them is a true one. */
function totalsText(rows: Row[], metrics: string[], where: string): string {
  const sentences = new Map<string, string[]>();
  for (const metric of metrics) {
    const ids = rows.flatMap(({ post, figures }) => (figures.has(metric) ? [post.id] : [])).join();
    if (ids) sentences.set(ids, [...(sentences.get(ids) ?? []), metric]);
  }
  return Array.from(sentences.values(), (shared) => {
    const figures = shared.flatMap((metric) => figuresOf(rows, metric));
    const count = figures.length / shared.length;
    const sums = listed(shared.map((metric) => counted(sum(figuresOf(rows, metric)), metric)));
    const caveat = shared.includes('visitors') ? ' A visitor counts once for each post and day.' : '';
    return `${counted(count, 'measured posts')} ${where} had ${sums} on record ${asOf(figures)}.${caveat}`;
  }).join(' ');
}

/** The best and the worst post, each as it stood at the same age. By their totals, the oldest would win. */
function extremes({ state, timezone }: Measurements, rows: Row[], metric: string, where: string): MetricItem[] {
  const ranked = rows
    .flatMap(({ post }) => {
      const values = figuresAtAge(state, post, metric).flatMap(({ day, before }) =>
        before.day === day ? before.value : [],
      );
      return values.length > 0 ? { post, value: Math.max(...values) } : [];
    })
    .sort((a, b) => b.value - a.value);
  const [best, worst] = [ranked[0], ranked.at(-1)];
  if (!best || !worst || best.value === worst.value) return [];
  const item = (key: 'best' | 'worst', { post, value }: typeof best): MetricItem => ({
    key: `${key}:${post.channel}`,
    title: `The post with the ${key === 'best' ? 'most' : 'fewest'} ${metric} at ${COMPARED_AGE} days old on ${post.channel}`,
    text:
      `"${post.title.replaceAll(/\s+/g, ' ')}", published on ${localDay(post.publishedAt, timezone)}, had ` +
      `${counted(value, metric)} at ${COMPARED_AGE} days old. Of the ${ranked.length} posts ${where} that were ` +
      `measured at that age, none had ${key === 'best' ? 'more' : 'fewer'}.`,
  });
  return [item('best', best), item('worst', worst)];
}

function figuresOf(rows: Row[], metric: string): Figure[] {
  return rows.flatMap(({ figures }) => figures.get(metric) ?? []);
}

function sum(figures: Figure[]): number {
  return figures.reduce((total, { value }) => total + value, 0);
}

function asOf(figures: Figure[]): string {
  const days = figures.map(({ day }) => day);
  const [first, last] = [dayOf(Math.min(...days)), dayOf(Math.max(...days))];
  return first === last ? `as of ${last}` : `when last read, between ${first} and ${last}`;
}
