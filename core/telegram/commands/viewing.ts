import { reportPosts } from '../../engine/post-report.ts';
import { outcomeAsSeen, outcomeInWords, reportRun } from '../../engine/report.ts';
import { critical, describeFinding } from '../../gate/report.ts';
import { localTime } from '../../io/calendar.ts';
import { costInWords } from '../../io/money.ts';
import { versionOf } from '../../model/drafts.ts';
import { kindOfId } from '../../model/ids.ts';
import type { Problem } from '../../notices/health/health.ts';
import { withoutMiddle } from '../../notices/parts.ts';
import { buttonsAmong } from '../../notices/telegram/buttons.ts';
import { inChat } from '../../notices/telegram/commands.ts';
import { nameOf, sendableDraft } from '../../notices/wording/draft.ts';
import { findRun } from '../../operator/find.ts';
import { draftActions, proposalActions, runActions } from '../../operator/views/allowed.ts';
import { openPost } from '../../operator/views/post.ts';
import { openProposal } from '../../operator/views/proposals.ts';
import { describePost, describeRun } from '../../operator/views/run-wording.ts';
import { type DomainStatus, statusOf } from '../../operator/views/status.ts';
import { describeSpend, remarksOn } from '../../operator/views/status-wording.ts';
import { describeExpected } from '../../runs/evolve/content.ts';
import { loadDomain } from '../../workspace/domain.ts';
import { isLeased } from '../../workspace/lease.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import type { Answer, Command } from './command.ts';

export const status: Command = async (workspace) => {
  const status = await statusOf(workspace, { libraries: true });
  const { healthy, timezone, pending, problems, domains } = status;
  const body = sections(
    listed(
      'Waiting for you:',
      pending.map(({ id, domain, state, title }) => `/show ${id} (${domain}, ${state}): ${title}`),
    ),
    listed('Incidents:', problems.map(describeProblem)),
    domains.map((domain) => describeDomain(domain, timezone)).join('\n') || 'There is no domain.',
    describeSpend(status),
  );
  return { title: healthy ? 'Healthy.' : 'Unhealthy.', body };
};

export const show: Command = (workspace, { text }) =>
  ({ post: showPost, proposal: showProposal, run: showRun })[kindOfId(text)](workspace, text);

/** It comes with fresh buttons, for a draft whose own notice has scrolled away. */
async function showPost(workspace: Workspace, id: string): Promise<Answer> {
  const { name, state, post, draft, content, report, edit } = await openPost(workspace, id);
  const warnings = report.findings.filter(({ severity }) => severity === 'WARNING');
  const body = sections(
    edit && `Your edit has not been through the gate, and this is the text before it. To go on: /retry ${edit.run}`,
    sendableDraft(content, report.findings),
    listed('The gate blocks it:', critical(report.findings).map(describeFinding)),
    listed("The gate's warnings:", warnings.map(describeFinding)),
    reportPosts(state, draft).map(describePost).join('\n'),
  );
  return {
    domain: name,
    title: `${name}: ${post.id}, ${nameOf(draft)}`,
    body,
    buttons: buttonsAmong(
      draftActions(state, draft).map((action) => ({ action, id: post.id, version: versionOf(draft) })),
    ),
    images: content.assets.map(({ name, hash }) => ({ name, hash })),
  };
}

async function showProposal(workspace: Workspace, typed: string): Promise<Answer> {
  const { id, domain, theme, state, ordered, reason, proposal, diff, observation, rationale, expected, result } =
    await openProposal(workspace, typed);
  const grounds = `Seen: ${observation}\nWhy: ${rationale}\nExpected: ${describeExpected({ expected })}`;
  return {
    title: `${domain}: ${id} ("${theme}") is ${state}`,
    body: sections(reason, proposal, diff, grounds, result?.text),
    buttons: buttonsAmong(proposalActions({ state, ordered }).map((action) => ({ action, id }))),
  };
}

async function showRun(workspace: Workspace, typed: string): Promise<Answer> {
  const { name, state, found } = await findRun(workspace, typed);
  const domain = await loadDomain(workspace, name);
  const whole = await reportRun(workspace, domain, found.id);
  const seen = outcomeAsSeen(found, whole.posts, await isLeased(workspace, name));
  const report = state.behind ? whole : { ...whole, failure: undefined, ...seen };
  return {
    title: `${name}: run ${found.id}, ${outcomeInWords(report)}`,
    body: sections(describeRun(report, domain.timezone), `It cost ${costInWords(report)}.`),
    buttons: buttonsAmong(runActions(state, found.id).map((action) => ({ action, id: found.id }))),
  };
}

function describeDomain(domain: DomainStatus, zone: string): string {
  const { name, last_run, next_run, timezone = zone } = domain;
  const when = (time: string) => localTime(Date.parse(time), timezone);
  const facts = [
    ...remarksOn(domain, zone),
    last_run ? `last run ${when(last_run.at)}, ${outcomeInWords(last_run)}` : 'no run yet',
    next_run && `next ${when(next_run)}`,
  ];
  return `${name}: ${facts.filter(Boolean).join('; ')}`;
}

function describeProblem({ domains, step, title, message, fix, next, action, ...failure }: Problem): string {
  const where = [domains.join(', '), title ?? `${step} (${failure.class})`].filter(Boolean).join(': ');
  const what = `${where}: ${withoutMiddle(message, 300, 100)}`;
  return [what, fix, `Next: ${action ? inChat([action]) : next}`].filter(Boolean).join('\n');
}

function listed(heading: string, lines: string[]): string | undefined {
  return lines.length > 0 ? [heading, ...lines].join('\n') : undefined;
}

function sections(...texts: (string | undefined)[]): string {
  return texts.filter(Boolean).join('\n\n');
}
