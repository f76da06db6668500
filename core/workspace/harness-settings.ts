import * as z from 'zod';
import { agentSettings } from '../agent/settings.ts';
import { timezone } from '../config/schedule.ts';
import { baseUrl, duration, longDuration, secret, secretUrl } from '../config/values.ts';

export const usd = z.number().positive();

const budget = z.strictObject({
  usd_per_call: usd
    .default(2)
    .describe('The most for one model call, in US dollars. It can overshoot by one response.'),
  usd_per_run: usd.default(6).describe('The most that one run may spend.'),
  usd_per_day: usd.default(20).describe('The most that all domains may spend in a calendar day.'),
  usd_per_month: usd.default(150).describe('The most that all domains may spend in a calendar month.'),
});

const telegram = z.strictObject({
  token: secret.describe("The bot's token, from @BotFather."),
  chat_id: z.int().optional().describe('The chat that gets notices and may give commands. `doctor` helps to find it.'),
  message_thread_id: z.int().positive().optional().describe('In a group with topics, the topic that gets notices.'),
  users: z.array(z.int()).default([]).describe('In a group, the ids of the users who may act.'),
  api_root: baseUrl.default('https://api.telegram.org').describe('The address of the Bot API.'),
});

export const WebSettings = z.strictObject({
  port: z.int().min(0).max(65_535).default(7433).describe("The dashboard's port."),
  host: z.string().default('127.0.0.1').describe('The address that it listens on.'),
  token: secret.optional().describe('What every page asks for. Default: one is made and kept in data/.'),
});
export type WebSettings = z.infer<typeof WebSettings>;

const databaseUrl = secret.refine(
  (url) => /^postgres(ql)?:\/\//.test(url),
  'expected a PostgreSQL address such as postgres://user:password@host:5432/database',
);

/** `harness.yaml`. */
export const HarnessSettings = z.strictObject({
  timezone: timezone
    .optional()
    .describe("The zone of budgets' days, and of domains that name none. Default: the machine's."),
  concurrency: z.int().positive().default(2).describe('How many domains may work at once.'),
  catch_up: duration.prefault('12h').describe('How late a missed slot may still run.'),
  keep_artifacts: longDuration
    .prefault('90d')
    .describe(
      'How long prompts, replies and evidence are kept, unless a published post or an unfinished run rests on them.',
    ),
  budget: budget.prefault({}).describe('Caps on model spend, in US dollars.'),
  agent: agentSettings.prefault({}).describe('How the Claude Code CLI is called.'),
  telegram: telegram.optional().describe('Where notices go and commands come from.'),
  slack_url: secretUrl.optional().describe('A Slack-style incoming webhook that also gets every notice.'),
  heartbeat_url: secretUrl
    .optional()
    .describe('Fetched regularly while the scheduler turns and you have been told of every problem.'),
  web: WebSettings.optional().describe('The dashboard. Off unless set.'),
  database_url: databaseUrl.optional().describe('A PostgreSQL address, for several hosts. Default: files in data/.'),
  evolver_host: z
    .string()
    .optional()
    .describe('With several hosts, the one that applies approved proposals and pushes them.'),
});
export type HarnessSettings = z.infer<typeof HarnessSettings>;
