import * as z from 'zod';
import { parseJson } from '../io/json.ts';

/** Fields come and go between releases of the CLI, and an odd one must not hide the rest. */
const maybe = <T extends z.ZodType>(field: T) => field.optional().catch(undefined);
const text = maybe(z.string());

const Result = z.object({
  type: z.literal('result'),
  subtype: text,
  is_error: maybe(z.boolean()),
  result: text,
  errors: maybe(z.array(z.string())),
  structured_output: z.unknown().optional(),
  total_cost_usd: maybe(z.number().nonnegative()),
  startup_failure_reason: text,
  stop_reason: text,
  terminal_reason: text,
  api_error: text,
  api_error_status: maybe(z.number()),
});
export type Result = z.infer<typeof Result>;

const Event = z.discriminatedUnion('type', [
  Result,
  z.object({ type: z.literal('system'), subtype: z.literal('init'), model: text }),
  z.object({ type: z.literal('assistant'), error: text }),
  z.object({
    type: z.literal('rate_limit_event'),
    rate_limit_info: z.object({ status: z.literal('rejected'), resetsAt: z.number(), rateLimitType: text }),
  }),
]);

/** What we need of all that the CLI printed. */
export interface Transcript {
  result?: Result;
  model?: string;
  /** The `error` of the last assistant event. */
  error?: string;
  /** When the usage limit that refused the call resets, in epoch milliseconds. */
  resetsAt?: number;
  /** Which limit that was, such as `five_hour` or `seven_day_opus`. */
  limit?: string;
}

/** Reads stream-json, passing over unknown events and whatever is no event. */
export function readTranscript(stdout: string): Transcript {
  const transcript: Transcript = {};
  for (const line of stdout.split('\n')) {
    const event = Event.safeParse(parseJson(line)).data;
    if (event?.type === 'result') transcript.result = event;
    if (event?.type === 'system') transcript.model = event.model;
    if (event?.type === 'assistant') transcript.error = event.error;
    if (event?.type === 'rate_limit_event') {
      transcript.resetsAt = event.rate_limit_info.resetsAt * 1000;
      transcript.limit = event.rate_limit_info.rateLimitType;
    }
  }
  return transcript;
}
