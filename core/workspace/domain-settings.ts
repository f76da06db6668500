import * as z from 'zod';
import { roleSettings } from '../agent/settings.ts';
import { MaintainedRepository } from '../channels/patches.ts';
import { ChannelSettings } from '../channels/registry.ts';
import { cron, publishAt, timezone } from '../config/schedule.ts';
import { command, duration, language, longDuration } from '../config/values.ts';
import { CoverSettings } from '../content/cover/order.ts';
import { MetricsSourceSettings } from '../sources/metrics/registry.ts';
import { SourceSettings } from '../sources/registry.ts';
import { usd } from './harness-settings.ts';
import { ResearchSettings } from './research-settings.ts';
import { Style } from './style-settings.ts';

const list = z.array(z.string().min(1)).default([]);

const gate = z.strictObject({
  reviewer: z
    .boolean()
    .default(true)
    .describe('Have a fresh model call judge every sentence, and prove what the checks could not match.'),
  allowed_links: list.describe('Hosts, or beginnings of addresses, that a draft may link without evidence.'),
  known_names: list.describe('Names that a draft may use without evidence, such as your own.'),
  banned_phrases: list.describe('Words that block a draft.'),
  commands: z
    .array(command)
    .default([])
    .describe('Your own checks. Each gets the draft on stdin, and blocks unless it exits 0.'),
});

const count = (fallback: number) => z.int().positive().default(fallback);

const evolver = z.strictObject({
  enabled: z.boolean().default(true).describe('Whether the daemon runs the Evolver.'),
  schedule: cron.default('0 9 * * sat').describe('When it runs.'),
  locked: z
    .array(z.string())
    .default(['Facts', 'Quality bar', 'Evolver'])
    .describe('Sections that it can never change.'),
  max_lines: count(20).describe('The most lines that a proposal may change, added plus removed.'),
  max_characters: count(2400).describe('The most characters in those lines.'),
  proposals_per_week: count(2).describe('The most proposals put to you in an ISO week.'),
  mute_theme_after: count(3).describe('Consecutive weeks of rejection that mute a theme.'),
  mute_after: count(3).describe('Consecutive weeks with every proposal rejected that mute the Evolver.'),
  review_after: longDuration.prefault('8w').describe('How long after a change its effect is measured.'),
});

const budget = z.strictObject({
  usd_per_call: usd.optional().describe('The most that one of its model calls may spend.'),
  usd_per_run: usd.optional().describe('The most that one of its runs may spend.'),
  usd_per_day: usd.optional().describe('The most that it may spend in a calendar day.'),
  usd_per_month: usd.optional().describe('The most that it may spend in a calendar month.'),
});

const role = roleSettings.optional();

/** The front matter of `strategy.md`. */
export const DomainSettings = z.strictObject({
  kind: z
    .enum(['publish', 'build'])
    .default('publish')
    .describe('Whether it publishes posts, or maintains a repository.'),
  schedule: cron.describe('When a run starts, as a cron expression.'),
  timezone: timezone.optional().describe("The zone of its schedules. Default: the workspace's."),
  language: language.prefault('en').describe('The language that it writes in, as a BCP 47 tag.'),
  approval: z.enum(['ask', 'auto']).default('ask').describe('Whether a draft that passed the gate waits for you.'),
  posts_per_run: z.int().min(1).max(20).default(1).describe('How many briefs a run writes up, at most 20.'),
  max_pending: count(3).describe('Runs are skipped while this many drafts wait for you.'),
  post_ttl: duration.prefault('7d').describe('How long a post may wait, for you or for its turn, before it expires.'),
  publish_at: publishAt
    .optional()
    .describe('Holds approved posts until a time of day, such as "09:30", or a cron slot.'),
  disclosure: z.string().optional().describe('A line added to every post, such as that a model helped to write it.'),
  evidence_kb: z
    .int()
    .min(1)
    .max(2000)
    .default(100)
    .describe('How much evidence a role is given at once, at most 2000. The rest waits.'),
  sources: z
    .array(z.discriminatedUnion('type', [...SourceSettings.options, ...MetricsSourceSettings.options]))
    .default([])
    .describe('Where evidence and metrics come from.'),
  research: ResearchSettings.optional().describe('Lets topics be looked up on the web. {} takes the defaults.'),
  channels: z.array(ChannelSettings).min(1).default([]).describe('Where posts go. The first holds the canonical copy.'),
  repository: MaintainedRepository.optional().describe('What a domain of the kind `build` has in place of channels.'),
  voice: z
    .union([z.string().min(1), z.array(z.string().min(1))], {
      error: 'expected a file, a folder, a glob, or a list of them',
    })
    .optional()
    .describe("Your own writing, as examples of manner. Default: the archive's posts that harness-ops did not write."),
  cover: CoverSettings.optional().describe('Draws a cover from the title of each article. {} takes the defaults.'),
  prepare: command
    .optional()
    .describe('Makes images for each article. It reads the draft on stdin and writes them into $HARNESS_OPS_ASSETS.'),
  style: Style.optional().describe('The house style, which code holds each article to.'),
  gate: gate.prefault({}).describe('The factcheck gate.'),
  roles: z
    .strictObject({
      observer: role,
      strategist: role,
      researcher: roleSettings.omit({ tools: true }).optional(),
      marketer: role,
      builder: roleSettings.omit({ tools: true }).optional(),
      reviewer: role,
      evolver: role,
    })
    .default({})
    .describe('The model, effort and tools of each role.'),
  budget: budget.default({}).describe("This domain's caps, which hold as well as the workspace's."),
  evolver: evolver.prefault({}).describe('The weekly Evolver.'),
});
export type DomainSettings = z.infer<typeof DomainSettings>;

/**
 * Requires `channels` or `repository`, by the domain's kind, and refuses the settings that this kind has no use for.
 * It runs even if other settings have mistakes, so `settings` may be incomplete.
 */
export function checkKind(settings: DomainSettings, context: z.RefinementCtx): void {
  const { kind, channels, repository, gate } = settings ?? {};
  const complain = (message: string, ...path: string[]) => context.addIssue({ code: 'custom', path, message });
  const hasChannels = !Array.isArray(channels) || channels.length > 0;
  if (kind === 'publish' && repository) complain('is for a domain with "kind: build"', 'repository');
  else if (kind === 'publish' && !hasChannels) complain('expected a list of at least one channel', 'channels');
  if (kind !== 'build') return;
  if (!repository) complain('expected at least repo and checks, since the kind is build', 'repository');
  if (hasChannels) complain('a domain of the kind build has none: its patches go to repository', 'channels');
  for (const key of ['cover', 'prepare', 'research'] as const) if (settings[key]) complain('is for posts alone', key);
  if (gate?.commands?.length) complain('are for posts. Use repository.checks', 'gate', 'commands');
}
