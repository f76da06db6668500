import * as z from 'zod';
import { publishAt } from '../config/schedule.ts';
import { duration, language } from '../config/values.ts';
import { RECENT_SENDS } from '../model/posts.ts';

/** The settings that every channel has beside its own. */
export const channelSettings = {
  name: z
    .string()
    .regex(/^[\p{L}\p{N}][\p{L}\p{N} ._-]*$/u, 'expected letters, digits, spaces, dots, hyphens or underscores')
    .optional()
    .describe('What posts and rules call it. Default: its type.'),
  language: language.optional().describe("The language of its edition. Default: the domain's."),
  approval: z
    .enum(['ask', 'auto'])
    .optional()
    .describe("In place of the domain's. A draft waits for you unless all of its channels are `auto`."),
  citations: z.enum(['link', 'drop']).default('link').describe('Link each citation to its evidence, or drop them all.'),
  disclosure: z.string().optional().describe("A line added to each post, in place of the domain's."),
  publish_at: publishAt
    .optional()
    .describe("Holds posts until this time of day or cron slot, in place of the domain's."),
  min_gap: duration.optional().describe('The least time between two posts.'),
  max_per_day: z.int().positive().max(RECENT_SENDS).default(100).describe('The most posts in one calendar day.'),
  live_within: duration.prefault('30m').describe('How long a submitted post may take to go live before you are told.'),
};
