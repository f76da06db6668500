import { READING } from '../../agent/arguments.ts';
import { formatDuration } from '../../config/values.ts';
import { FailureClass } from '../../io/failure.ts';
import { sha256 } from '../../io/hash.ts';
import { dollars } from '../../io/money.ts';
import type { Caps } from '../../recovery/caps.ts';
import type { Rule } from '../../recovery/policy.ts';
import { standingBrief } from '../../roles/role.ts';
import type { Domain } from '../../workspace/domain.ts';
import { proseFor, ROLES, sectionText } from '../../workspace/prose.ts';
import {
  approvalFor,
  channelName,
  channelsOf,
  type DomainChannel,
  editionsOf,
  evidenceSources,
  metricsSources,
} from '../../workspace/wiring.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { buildStages, patchRules, surveyStage } from './explain-build.ts';

/**
 * A domain's harness as it is really set up, under the six headings of Natural-Language Agent Harnesses
 * (arXiv 2603.25723). One fact a line, and nothing of the time or the machine, so that two set-ups can be compared.
 */
export async function explain(workspace: Workspace, domain: Domain): Promise<Record<string, string[]>> {
  return {
    Stages: stages(workspace, domain),
    Roles: await roles(workspace, domain),
    'State rules': stateRules(workspace, domain),
    'Verification rules': verificationRules(workspace, domain),
    'Recovery rules': FailureClass.options.map((name) => `${name}: ${recovery(workspace.policy[name])}`),
    'Stopping conditions': stoppingConditions(workspace, domain),
  };
}

function stages(workspace: Workspace, domain: Domain): string[] {
  const { schedule, evolver, repository } = domain.settings;
  return [
    `schedule: "${schedule}" in ${domain.timezone}`,
    'preflight: the CLI is there and budget is left',
    ...(repository ? [surveyStage(repository)] : []),
    ...evidenceSources(domain).map(
      ({ name, settings }) => `collect: ${name}${settings.library ? ', as a library' : ''}`,
    ),
    ...metricsSources(workspace, domain).map(({ name, channel }) => `collect: metrics of ${channel} from ${name}`),
    'observe: the Observer says what the evidence shows',
    ...(repository ? buildStages(repository, domain.settings) : writingStages(workspace, domain)),
    'recheck: each week code reads the sources of published claims, and the operator decides on any update',
    `evolve: ${evolver.enabled ? `"${evolver.schedule}"` : 'only by hand'}`,
  ];
}

function writingStages(workspace: Workspace, domain: Domain): string[] {
  const { posts_per_run, gate } = domain.settings;
  return [
    `plan: the Strategist returns briefs, and ${posts_per_run} go on`,
    ...researchStage(domain),
    ...editionsOf(workspace, domain).map(
      ({ format, language }) => `draft: the Marketer writes the ${language} ${format}`,
    ),
    `gate: deterministic checks${gate.reviewer ? ', then the Reviewer' : ' alone'}`,
    `approval: ${describeApproval(domain)}`,
    ...channelsOf(workspace, domain).map((channel, index) => `publish: ${destination(channel, domain, index)}`),
  ];
}

function researchStage({ settings: { research } }: Domain): string[] {
  if (!research) return [];
  const { pages, allow, deny } = research;
  const hosts = `${allow.join(', ') || 'the public web'}${deny.length > 0 ? `, but not ${deny.join(', ')}` : ''}`;
  return [`research: the Researcher names pages, and code reads up to ${pages} from ${hosts}`];
}

function destination({ name, language, settings, disclosure }: DomainChannel, domain: Domain, index: number): string {
  const at = settings.publish_at ?? domain.settings.publish_at;
  const traits = [
    settings.type,
    language,
    index === 0 && 'canonical',
    at && `at "${at}"`,
    disclosure && 'with a disclosure',
  ];
  return `${name} (${traits.filter(Boolean).join(', ')})`;
}

async function roles({ root, settings: { agent } }: Workspace, { settings, prose }: Domain): Promise<string[]> {
  const unused = [
    !settings.gate.reviewer && 'reviewer',
    !settings.research && 'researcher',
    settings.repository ? 'marketer' : 'builder',
  ];
  const lines = ROLES.filter((role) => !unused.includes(role)).map(async (role) => {
    const { model = agent.model, effort = agent.effort } = settings.roles[role] ?? {};
    const [tools, strategy] =
      role === 'researcher'
        ? [['WebSearch'], sectionText(prose, role) ?? '']
        : [role === 'builder' ? READING : (settings.roles[role]?.tools ?? []), proseFor(prose, role)];
    const texts = `prompt ${fingerprint(await standingBrief(root, role, settings.kind))}, strategy ${fingerprint(strategy)}`;
    return `${role}: model ${model}, effort ${effort}, tools ${tools.join(' ') || 'none'}, ${texts}`;
  });
  return [
    ...(await Promise.all(lines)),
    `every role: returns JSON, and has no shell, no files${settings.repository ? " but the Builder's clone," : ''} and no secret of a channel`,
  ];
}

function stateRules({ settings }: Workspace, domain: Domain): string[] {
  return [
    `store: append-only journals in ${settings.database_url ? 'PostgreSQL' : 'data/'}, written before each effect`,
    'resuming: a finished step is never run again; a run keeps the prose that it began with',
    `evidence: only what code collected or the operator wrote, ${domain.settings.evidence_kb} kB at a time; the rest waits`,
    `facts: ${sectionText(domain.prose, 'facts') ? fingerprint(sectionText(domain.prose, 'facts') ?? '') : 'none'}`,
    `artifacts: kept for ${formatDuration(settings.keep_artifacts)}, or for good behind a published post`,
    `missed slots: the latest runs once, if within ${formatDuration(settings.catch_up)}`,
    ...domain.rules.map((rule) => {
      const period = rule.for ? ` for ${formatDuration(rule.for)}` : '';
      return `rule ${rule.name}: when ${rule.when} over ${formatDuration(rule.posts)} of ${rule.channel}${period}, then: ${rule.then.trim()}`;
    }),
  ];
}

function verificationRules(workspace: Workspace, domain: Domain): string[] {
  const { gate, evolver, repository } = domain.settings;
  const locked = `locked against the Evolver: ${['the front matter', ...evolver.locked].join(', ')}`;
  if (repository) return [...patchRules(repository, domain.settings), locked];
  const bar = sectionText(domain.prose, 'quality bar');
  return [
    'grounding: figures, dates, versions, names, quotations and links must be in the evidence',
    'hygiene: no secret, placeholder, wrong language or dead link',
    ...gate.allowed_links.map((link) => `allowed link: ${link}`),
    ...gate.known_names.map((name) => `known name: ${name}`),
    ...gate.banned_phrases.map((phrase) => `banned phrase: ${phrase}`),
    ...gate.commands.map((command) => `command: ${[command].flat().join(' ')}`),
    ...channelsOf(workspace, domain).flatMap(({ name, limits }) =>
      limits.map(({ field, max, unit }) => `limit on ${name}: ${field} at most ${max} ${unit}`),
    ),
    `reviewer: ${gate.reviewer ? `a verdict on every sentence${bar ? ', and the Quality bar' : ''}` : 'off'}`,
    'door: only a draft whose hash is in factcheck-approved.jsonl is sent',
    'repeats: a topic of the last 30 days is dropped',
    locked,
  ];
}

function recovery({ action, tries, wait }: Rule): string {
  const waits = wait && [...new Set([wait.min, wait.max])].map(formatDuration).join('..');
  return [action, tries > 0 && `${tries} tries`, waits && `wait ${waits}`].filter(Boolean).join(', ');
}

function stoppingConditions(workspace: Workspace, domain: Domain): string[] {
  const { budget, max_pending, post_ttl, evolver } = domain.settings;
  const { agent, concurrency } = workspace.settings;
  const caps = (whose: string, amounts: Partial<Caps>) =>
    Object.entries(amounts).map(([setting, usd]) => `${setting} of ${whose}: ${dollars(usd)}`);
  return [
    ...caps('the workspace', workspace.settings.budget),
    ...caps('the domain', budget),
    `a model call: ends after ${formatDuration(agent.timeout)}`,
    `runs at once: ${concurrency}`,
    'a run is skipped: with no new evidence, open backlog item or newly fired rule',
    `a run is skipped: with ${max_pending} ${domain.settings.repository ? 'patches open' : 'drafts waiting for the operator'}`,
    `a post expires: after ${formatDuration(post_ttl)}`,
    ...channelsOf(workspace, domain).map(({ name, settings: { max_per_day, min_gap } }) => {
      return `posts on ${name}: ${max_per_day} a day${min_gap ? `, ${formatDuration(min_gap)} apart` : ''}`;
    }),
    `proposals: ${evolver.proposals_per_week} a week, each of at most ${evolver.max_lines} lines and ${evolver.max_characters} characters`,
    `a theme is muted: after ${evolver.mute_theme_after} weeks of rejection`,
    `the Evolver is muted: after ${evolver.mute_after} weeks of rejection`,
  ];
}

/** Shows that two texts differ without printing them. */
function fingerprint(text: string): string {
  return sha256(text).slice(0, 8);
}

function describeApproval(domain: Domain): string {
  const names = domain.settings.channels.map(channelName);
  const asking = names.filter((name) => approvalFor(domain, [name]) === 'ask');
  if (asking.length === 0) return 'automatic';
  return `the operator decides on each draft${asking.length < names.length ? ` for ${asking.join(' or ')}` : ''}`;
}
