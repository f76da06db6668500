import * as z from 'zod';

/** The common names. Each service's own counts are mapped to these; a file or a command may add others. */
export const COMMON_METRICS = [
  'views',
  'visitors',
  'reactions',
  'comments',
  'shares',
  'bookmarks',
  'clicks',
  'impressions',
] as const;
export type CommonMetric = (typeof COMMON_METRICS)[number];

/** Counts by metric. One that the service did not report is absent, never zero. */
export const Counts = z.record(z.string(), z.number());
export type Counts = z.infer<typeof Counts>;

/** What a metrics source measured for one page or post on one day. */
export const Sample = z.object({
  /** A post's id, its address, or the path of its address. */
  subject: z.string(),
  day: z.iso.date(),
  /** `daily` counts are that day's alone; `total` counts are all since publication. */
  basis: z.enum(['daily', 'total']),
  counts: Counts,
  /** It names no post, and says that the service left rows out: a post with no row that day is missing, not zero. */
  partial: z.literal(true).optional(),
});
export type Sample = z.infer<typeof Sample>;
