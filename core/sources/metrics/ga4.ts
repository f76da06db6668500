import * as z from 'zod';
import { timezone } from '../../config/schedule.ts';
import { baseUrl } from '../../config/values.ts';
import { addDays, localDay } from '../../io/calendar.ts';
import type { Sample } from '../../metrics/sample.ts';
import type { MetricsSource, SourceContext } from '../source.ts';
import { connectToGoogle, keyFile } from './google.ts';
import { allRows } from './paging.ts';
import { metricsSourceSettings } from './settings.ts';

const EXPECTED_PROPERTY = "expected the property's numeric id, such as 123456789, not the G- id of a stream";

export const Ga4Settings = z.strictObject({
  type: z.literal('ga4').describe('Views and visitors from Google Analytics 4.'),
  property: z
    .union([z.int().positive(), z.string().regex(/^(properties\/)?\d+$/, EXPECTED_PROPERTY)], EXPECTED_PROPERTY)
    .transform((id) => String(id).replace('properties/', ''))
    .describe("The property's numeric id."),
  key_file: keyFile,
  base_url: baseUrl.default('https://analyticsdata.googleapis.com').describe('The root of the Data API.'),
  ...metricsSourceSettings,
});

export function openGa4(settings: z.infer<typeof Ga4Settings>, context: SourceContext): MetricsSource {
  const api = {
    name: 'Google Analytics',
    scope: 'https://www.googleapis.com/auth/analytics.readonly',
    url: `${settings.base_url}/v1beta/properties/${settings.property}:runReport`,
  };
  return {
    metrics: ['views', 'visitors'],
    async measure({ from, to }) {
      const query = await connectToGoogle(api, settings.key_file, context);
      const start = from < FIRST_DAY ? FIRST_DAY : from;
      const dateRanges = [{ startDate: start, endDate: to }];
      const pages: z.infer<typeof Metadata>[] = [];
      const rows = await allRows(api.name, async (offset) => {
        const report = await query({ ...QUERY, dateRanges, offset }, Report);
        pages.push(report.metadata);
        return { rows: report.rows, total: report.rowCount };
      });
      // Google goes on processing a day throughout the next.
      const unfinished = addDays(localDay(context.clock.now(), pages[0]?.timeZone ?? context.timezone), -1);
      const isSampled = pages.some(({ samplingMetadatas }) => samplingMetadatas?.length);
      const lacksRows = pages.some((page) => page.dataLossFromOtherRow || page.subjectToThresholding);
      // A sampled figure is an estimate, which must not be quoted as a count.
      const samples = (isSampled ? [] : rows)
        .filter(({ dimensionValues: [day] }) => day >= from && day < unfinished)
        .map(({ dimensionValues: [day, host, path], metricValues: [views, visitors] }): Sample => {
          return { subject: `https://${host}${path}`, day, basis: 'daily', counts: { views, visitors } };
        });
      for (let day = start; (isSampled || lacksRows) && day <= to && day < unfinished; day = addDays(day, 1))
        samples.push({ subject: '', day, basis: 'daily', counts: {}, partial: true });
      return samples;
    },
  };
}

/** The API refuses any earlier start. */
const FIRST_DAY = '2015-08-14';

/** One property often counts several hosts, which may have the same paths. */
const DIMENSIONS = ['date', 'hostName', 'pagePath'];

const QUERY = {
  dimensions: DIMENSIONS.map((name) => ({ name })),
  metrics: [{ name: 'screenPageViews' }, { name: 'totalUsers' }],
  // Without a full order, a row can move from one page to another between requests.
  orderBys: DIMENSIONS.map((dimensionName) => ({ dimension: { dimensionName } })),
  limit: 50_000,
};

const cell = z.object({ value: z.string() }).transform(({ value }) => value);
const day = cell.transform((text) => text.replace(/^(\d{4})(\d\d)(\d\d)$/, '$1-$2-$3'));
const count = cell.pipe(z.string().regex(/^\d+(\.\d+)?$/)).transform(Number);

const Metadata = z.object({
  timeZone: timezone.optional().catch(undefined),
  dataLossFromOtherRow: z.boolean().optional(),
  subjectToThresholding: z.boolean().optional(),
  samplingMetadatas: z.array(z.unknown()).optional(),
});

/** An empty report has no `rows` or `rowCount`. An undated row has `(other)`, which sorts before any day. */
const Report = z.object({
  rows: z
    .array(
      z.object({
        dimensionValues: z.tuple([day.pipe(z.iso.date().or(z.literal('(other)'))), cell, cell]),
        metricValues: z.tuple([count, count]),
      }),
    )
    .default([]),
  rowCount: z.int().optional(),
  metadata: Metadata.default({}),
});
