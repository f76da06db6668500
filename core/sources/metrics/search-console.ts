import * as z from 'zod';
import { baseUrl } from '../../config/values.ts';
import type { MetricsSource, SourceContext } from '../source.ts';
import { connectToGoogle, keyFile } from './google.ts';
import { allRows } from './paging.ts';
import { metricsSourceSettings } from './settings.ts';

export const SearchConsoleSettings = z.strictObject({
  type: z.literal('search-console').describe('Clicks and impressions from Google Search Console.'),
  site: z
    .string()
    .trim()
    .regex(/^(sc-domain:|https?:\/\/)\S+$/, 'expected sc-domain:example.com or https://example.com/')
    .describe('The property, as Search Console names it: sc-domain:example.com or https://example.com/.'),
  key_file: keyFile,
  base_url: baseUrl.default('https://searchconsole.googleapis.com').describe('The root of the API.'),
  ...metricsSourceSettings,
});

export function openSearchConsole(
  settings: z.infer<typeof SearchConsoleSettings>,
  context: SourceContext,
): MetricsSource {
  // The name of a URL-prefix property always ends in a slash, and Google answers 403 without it.
  const site = settings.site.startsWith('http') ? settings.site.replace(/\/?$/, '/') : settings.site;
  const api = {
    name: 'Search Console',
    scope: 'https://www.googleapis.com/auth/webmasters.readonly',
    url: `${settings.base_url}/webmasters/v3/sites/${encodeURIComponent(site)}/searchAnalytics/query`,
  };
  return {
    metrics: ['clicks', 'impressions'],
    async measure({ from, to }) {
      const query = await connectToGoogle(api, settings.key_file, context);
      const rows = await allRows(api.name, (startRow) =>
        query({ ...QUERY, startDate: from, endDate: to, startRow }, Report),
      );
      return rows.map(({ keys: [day, subject], clicks, impressions }) => {
        // A link to a section has a row of its own, but is shown under its page's result, which is counted already.
        return {
          subject,
          day,
          basis: 'daily',
          counts: { clicks, impressions: subject.includes('#') ? 0 : impressions },
        };
      });
    },
  };
}

/** `final` leaves out the days that Google has not finished counting. */
const QUERY = { dimensions: ['date', 'page'], dataState: 'final', rowLimit: 25_000 };

const Report = z.object({
  rows: z
    .array(z.object({ keys: z.tuple([z.iso.date(), z.string()]), clicks: z.number(), impressions: z.number() }))
    .default([]),
});
