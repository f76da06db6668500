import { reportPosts } from '../engine/post-report.ts';
import { critical, describeFinding } from '../gate/report.ts';
import { UsageError } from '../io/failure.ts';
import { reportOf } from '../model/drafts.ts';
import { otherWaitingEditions } from '../model/editions.ts';
import { kindOfId } from '../model/ids.ts';
import { readableDraft } from '../notices/wording/draft.ts';
import { describeSideBySide } from '../notices/wording/recheck.ts';
import { draftActions } from '../operator/views/allowed.ts';
import { type OpenPost, openOtherEditions, openPost } from '../operator/views/post.ts';
import { openProposal } from '../operator/views/proposals.ts';
import type { Workspace } from '../workspace/workspace.ts';
import type { Result } from './command.ts';
import { describeProposal } from './text/evolver.ts';
import { describePosts } from './text/run.ts';
import { paint } from './text/style.ts';

/** Whatever the id names. */
export async function show(
  workspace: Workspace,
  id: string,
  { raw, editions }: { raw?: boolean; editions?: boolean },
): Promise<Result> {
  const kind = kindOfId(id);
  if (kind === 'post') {
    const opened = await openPost(workspace, id);
    if (raw) return { ...showPost(opened), text: opened.asFile };
    return editions ? showEditions(workspace, opened) : withEditionsNamed(opened);
  }
  if (kind === 'run') throw new UsageError(`${id} is a run. See it with: harness-ops trace ${id}`);
  if (raw || editions) throw new UsageError(`--${raw ? 'raw' : 'editions'} is for a post, and ${id} is a proposal.`);
  const proposal = await openProposal(workspace, id);
  return { json: proposal, text: describeProposal(proposal) };
}

function withEditionsNamed(opened: OpenPost): Result {
  const { state, post, draft } = opened;
  const { json, text } = showPost(opened);
  const isAlone = otherWaitingEditions(state, draft).drafts.length === 0;
  const hint = `Other editions wait too. To read and approve them together: harness-ops show ${post.id} --editions`;
  return { json, text: isAlone ? text : `${text}\n\n${hint}` };
}

/** Only this prints the id that approves all the editions, since only this shows them. */
async function showEditions(workspace: Workspace, opened: OpenPost): Promise<Result> {
  const { id, others } = await openOtherEditions(workspace, opened);
  const [own, rest] = [showPost(opened), others.map(showPost)];
  const next =
    others.length > 0
      ? `To approve them all: harness-ops approve ${opened.post.id} --editions ${id}`
      : 'No other edition can be approved with it.';
  return {
    json: { ...own.json, editions: { id, others: rest.map(({ json }) => json) } },
    text: [...[own, ...rest].map(({ text }) => text), next].join(`\n\n${paint('dim', '---')}\n\n`),
  };
}

/** A draft for the operator to decide on. CRITICAL findings have the numbers that `waive` takes. */
function showPost({ name, state, post, draft, content, report, edit, recheck }: OpenPost) {
  const posts = reportPosts(state, draft);
  const waiver =
    draftActions(state, draft, report.findings).includes('waive') &&
    `To waive one: harness-ops waive ${post.id} <number> --report ${reportOf(draft)} --reason <text>`;
  const warnings = report.findings.filter(({ severity }) => severity === 'WARNING');
  const findings = [
    ...critical(report.findings).map(
      (finding, index) => `${index + 1}. ${paint('red', 'CRITICAL')} ${describeFinding(finding)}`,
    ),
    ...warnings.map((finding) => `   ${paint('yellow', 'WARNING')} ${describeFinding(finding)}`),
  ];
  const failures = posts.flatMap(({ id, failure }) =>
    failure && failure.class !== 'gate-blocked' ? [`${id}: ${failure.class}: ${failure.message}`, failure.fix] : [],
  );
  return {
    json: {
      id: post.id,
      domain: name,
      run: draft.run,
      hash: draft.version.hash,
      report: reportOf(draft),
      draft: content,
      findings: report.findings,
      posts,
      recheck,
      edit: edit && { run: edit.run, ...edit.writing },
    },
    text: [
      recheck && describeSideBySide(recheck),
      readableDraft(content),
      findings.join('\n'),
      describePosts(posts),
      failures.filter(Boolean).join('\n'),
      waiver,
      edit &&
        `Your edit has not been through the gate, and the text above is the one before it.\nTo read it: harness-ops show ${post.id} --raw. To go on: harness-ops retry ${edit.run}`,
    ]
      .filter(Boolean)
      .join('\n\n'),
  };
}
