import * as z from 'zod';
import { baseUrl, secret } from '../../config/values.ts';
import { localDay } from '../../io/calendar.ts';
import { MINUTE } from '../../io/clock.ts';
import { isSuccess, refusal, replyJson, request } from '../../io/http.ts';
import type { Sample } from '../../metrics/sample.ts';
import type { MetricsSource, SourceContext } from '../source.ts';
import { allRows } from './paging.ts';
import { metricsSourceSettings } from './settings.ts';

export const PlausibleSettings = z.strictObject({
  type: z.literal('plausible').describe('Views and visitors from Plausible.'),
  site: z.string().trim().min(1).describe("The site's domain, as Plausible lists it."),
  token: secret.describe('A Stats API key.'),
  base_url: baseUrl.default('https://plausible.io').describe('The address of your Plausible.'),
  ...metricsSourceSettings,
});
type Settings = z.infer<typeof PlausibleSettings>;

export function openPlausible(settings: Settings, context: SourceContext): MetricsSource {
  return {
    metrics: ['views', 'visitors'],
    // Each host is asked about by itself, since imported figures can be filtered by host but not grouped by it.
    async measure({ from, to, hosts = [] }) {
      if (hosts.length === 0) return measureHost(settings, { from, to }, context);
      const samples: Sample[][] = [];
      for (const host of hosts) samples.push(await measureHost(settings, { from, to, host }, context));
      return samples.flat();
    },
  };
}

/** With no `host`, the whole site. */
async function measureHost(
  { base_url, token, site }: Settings,
  { from, to, host }: { from: string; to: string; host?: string },
  { clock, timezone, signal }: SourceContext,
): Promise<Sample[]> {
  const filters = host ? [['is', 'event:hostname', [host, `www.${host}`]]] : [];
  let today = localDay(clock.now(), timezone);
  const rows = await allRows('Plausible', async (offset) => {
    const reply = await request(`${base_url}/api/v2/query`, {
      headers: { authorization: `Bearer ${token}` },
      json: { ...QUERY, site_id: site, date_range: [from, to], filters, pagination: { limit: 10_000, offset } },
      timeout: MINUTE,
      signal,
    });
    if (!isSuccess(reply)) throw refusal(reply, 'Plausible', clock);
    const { results, meta, query } = replyJson(reply, Report);
    today = dayAtSite(clock.now(), query?.date_range[1]) ?? today;
    return { rows: results, total: meta?.total_rows };
  });
  return rows
    .filter(({ dimensions: [day] }) => day < today)
    .map(({ dimensions: [day, path], metrics: [views, visitors] }) => {
      return { subject: host ? `https://${host}${path}` : path, day, basis: 'daily', counts: { views, visitors } };
    });
}

const QUERY = {
  metrics: ['pageviews', 'visitors'],
  dimensions: ['time:day', 'event:page'],
  // Without a full order, a row can move from one page to another between requests.
  order_by: [
    ['time:day', 'asc'],
    ['event:page', 'asc'],
  ],
  include: { total_rows: true, imports: true },
};

const Report = z.object({
  results: z.array(
    z.object({ dimensions: z.tuple([z.iso.date(), z.string()]), metrics: z.tuple([z.number(), z.number()]) }),
  ),
  meta: z.object({ total_rows: z.int().optional() }).optional(),
  query: z
    .object({ date_range: z.array(z.string()) })
    .optional()
    .catch(undefined),
});

/** Days are those of the site's time zone, which a reply shows only as the offset of the range that it echoes. */
function dayAtSite(now: number, rangeEnd = ''): string | undefined {
  const offset = /T[\d:.]+(Z|[+-]\d\d:\d\d)$/.exec(rangeEnd)?.[1];
  return offset && localDay(now, offset === 'Z' ? 'UTC' : offset);
}
