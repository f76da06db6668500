import * as z from 'zod';

/** The settings that every source of metrics has beside its own. */
export const metricsSourceSettings = {
  name: z.string().min(1).optional().describe('What readings and failures call it. Default: its type and address.'),
  channel: z.string().min(1).optional().describe('The channel whose pages it measures. Default: the first.'),
};
