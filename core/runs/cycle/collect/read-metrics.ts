import * as z from 'zod';
import { listAnew } from '../../../archive/listing.ts';
import { localDay } from '../../../io/calendar.ts';
import { iso } from '../../../io/clock.ts';
import { derivedId } from '../../../io/hash.ts';
import { hostsOf } from '../../../metrics/addresses.ts';
import { allDays, dueDays, duePosts, isListingDue } from '../../../metrics/due.ts';
import { mismatch } from '../../../metrics/mismatch.ts';
import { type MeasuredPost, type Measurements, withEarlierPosts } from '../../../metrics/posts.ts';
import { answerEntries, missingEntries } from '../../../metrics/readings.ts';
import type { Sample } from '../../../metrics/sample.ts';
import type { DomainState } from '../../../model/domain.ts';
import type { SourceReport } from '../../../model/evidence.ts';
import { METRICS_JOURNAL, MetricsEntry, type Origin, OWN_COUNTS } from '../../../model/metrics.ts';
import { isSheet, type MetricsSource } from '../../../sources/source.ts';
import { type Domain, domainJournal } from '../../../workspace/domain.ts';
import type { Job } from '../../../workspace/lease.ts';
import { channelsOf, type DomainChannel, metricsSources } from '../../../workspace/wiring.ts';
import type { Workspace } from '../../../workspace/workspace.ts';
import { sourceStep } from './source-step.ts';

/** An account that is listed a part in each run is listed no further than this. */
const MOST_EARLIER_POSTS = 4000;

/** Brings `metrics.jsonl` up to date. Earlier posts come first, so that the same run measures them. */
export async function readMetrics(job: Job): Promise<SourceReport[]> {
  const channels = channelsOf(job.workspace, job.domain);
  const reports: SourceReport[] = [];
  for (const channel of channels) reports.push(...(await readEarlierPosts(job, channel)));
  for (const channel of channels) reports.push(...(await readOwnCounts(job, channel)));
  for (const { name, channel, source } of metricsSources(job.workspace, job.domain))
    reports.push(await readMetricsSource(job, { channel, source: name }, source));
  return reports;
}

/** A domain's posts and figures as they stand. It reads no source and writes nothing. */
export async function measurementsOf(workspace: Workspace, domain: Domain): Promise<Measurements> {
  const state = await workspace.store.journal(METRICS_JOURNAL, domain.name).read();
  const ours = publishedPosts(await domainJournal(workspace, domain.name).read());
  const posts = withEarlierPosts(ours, state, channelsOf(workspace, domain));
  return { state, posts, timezone: domain.timezone, now: workspace.clock.now() };
}

export async function recordMetrics({ workspace, domain, lease }: Job, entries: MetricsEntry[]): Promise<void> {
  if (entries.length > 0) await workspace.store.journal(METRICS_JOURNAL, domain.name).transact(() => entries, lease);
}

function publishedPosts({ posts, drafts }: DomainState): MeasuredPost[] {
  return Object.values(posts).flatMap(({ id, channel, draft: draftId, delivery, closed }) => {
    const draft = drafts[draftId];
    if (!draft || closed || delivery?.liveAt === undefined) return [];
    const { url } = delivery.receipt;
    // A post that the operator resolved has an empty ref, which a service would take for a request about all posts.
    const ref = delivery.receipt.ref || undefined;
    const { language, published = draft.version } = draft;
    return [{ id, channel, language, title: published.title, url, ref, publishedAt: delivery.liveAt }];
  });
}

async function readEarlierPosts(job: Job, channel: DomainChannel): Promise<SourceReport[]> {
  const { name, language, perRun } = channel;
  const history = channel.history?.bind(channel);
  // A site's figures come by address, so without one there is nothing to measure.
  if (!history || (channel.serves && !('url' in channel.settings && channel.settings.url))) return [];
  const measurements = await measurementsOf(job.workspace, job.domain);
  if (!isListingDue(measurements, name)) return [];
  // A service that rations its calls is listed a part at a time, so what is known of it is kept.
  const known = perRun && measurements.state.accounts.find((account) => account.channel === name);
  const before = known?.more && known.posts.at(-1)?.ref;
  const report = await readingStep(job, `${name} earlier posts`, async () => {
    // The archive keeps a listing of articles, so that an account is not asked twice.
    const isWhole = channel.format === 'article' && !perRun;
    const listed = await (isWhole ? listAnew(job, channel) : history({ domain: job.domain.name, language }, before));
    const read = listed.flatMap(({ ref, title, url, publishedAt }) => {
      const time = Date.parse(publishedAt);
      return Number.isNaN(time) ? [] : [{ id: derivedId('e', name, ref), ref, title, url, publishedAt: iso(time) }];
    });
    const posts = [...new Map([...(known?.posts ?? []), ...read].map((post) => [post.ref, post])).values()];
    const more = listed.length === perRun?.listed && (!known || known.more) && posts.length < MOST_EARLIER_POSTS;
    return [{ type: 'earlier-posts', channel: name, posts, ...(more && { more }) }];
  });
  return [report];
}

async function readOwnCounts(job: Job, channel: DomainChannel): Promise<SourceReport[]> {
  const measure = channel.measure?.bind(channel);
  if (!measure) return [];
  const measurements = await measurementsOf(job.workspace, job.domain);
  const posts = duePosts(measurements, channel.name, channel.perRun?.measured, channel.measuredAtAges);
  if (posts.length === 0) return [];
  const origin = { channel: channel.name, source: OWN_COUNTS };
  const read = async () => {
    const counts = await measure(posts.flatMap(({ ref }) => ref ?? []));
    const day = localDay(measurements.now, measurements.timezone);
    // A post that the service leaves out is recorded without counts, so that it is missing and not due again at once.
    const samples = posts.map(
      ({ id, ref = '' }): Sample => ({ subject: id, day, basis: 'total', counts: counts.get(ref) ?? {} }),
    );
    return answerEntries({ ...measurements, posts }, { ...origin, samples });
  };
  return [await orMissing(job, measurements, origin, await readingStep(job, `${channel.name} counts`, read))];
}

async function readMetricsSource(job: Job, origin: Origin, source: MetricsSource): Promise<SourceReport> {
  const measurements = await measurementsOf(job.workspace, job.domain);
  // Any day of a sheet may have been edited.
  const days = isSheet(source) ? allDays(measurements, origin.channel) : dueDays(measurements, origin);
  const report = await readingStep(job, origin.source, async () => {
    const samples = await source.measure({ ...days, hosts: hostsOf(measurements.posts, origin.channel) });
    const msg = mismatch(measurements, origin, samples, isSheet(source));
    if (msg) job.runtime.log({ level: 'warn', msg, ...job.about, step: 'collect' });
    return answerEntries(measurements, { ...origin, from: days.from, samples });
  });
  return orMissing(job, measurements, origin, report);
}

/** Entries are appended after the step, so that a full disk is not blamed on the source. Repeating them is harmless. */
async function readingStep(job: Job, name: string, read: () => Promise<MetricsEntry[]>): Promise<SourceReport> {
  const reading = await sourceStep(job, name, z.array(MetricsEntry), read);
  if ('failure' in reading) return { name, failure: reading.failure };
  await recordMetrics(job, reading.value);
  return { name };
}

async function orMissing(job: Job, measurements: Measurements, origin: Origin, report: SourceReport) {
  if (report.failure) await recordMetrics(job, missingEntries(measurements, origin, report.failure));
  return report;
}
