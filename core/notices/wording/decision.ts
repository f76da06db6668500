import { critical, describeFinding, isWaivable } from '../../gate/report.ts';
import { openDraft } from '../../gate/stored.ts';
import type { DomainState } from '../../model/domain.ts';
import { awaitsOperator, type Draft, leadPost, liveDrafts, postsOf, versionOf } from '../../model/drafts.ts';
import { otherWaitingEditions } from '../../model/editions.ts';
import type { NoticeContent } from '../../model/outbox.ts';
import { describeHold } from '../../publish/hold.ts';
import { sideBySide } from '../../runs/amend/side-by-side.ts';
import type { Domain } from '../../workspace/domain.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import type { Announcement } from '../outbox.ts';
import { buttonsAmong } from '../telegram/buttons.ts';
import { nameOf, sendableDraft, withoutSecretsOf } from './draft.ts';
import { describeSideBySide } from './recheck.ts';

type Editions = ReturnType<typeof otherWaitingEditions>;

/**
 * A request for each draft that waits for the operator. Only the last of an article's editions offers to approve them
 * all, so that every text which that button covers is above it in the chat.
 */
export function decisionAnnouncements(workspace: Workspace, domain: Domain, state: DomainState): Announcement[] {
  const waiting = liveDrafts(state)
    .filter(awaitsOperator)
    .sort((a, b) => a.gatedAt - b.gatedAt);
  return waiting.map((draft, place) => {
    const others = otherWaitingEditions(state, draft);
    const isLast = others.drafts.length > 0 && others.drafts.every((it) => waiting.indexOf(it) < place);
    return {
      key: `draft:${draft.id}:${draft.gatedAt}`,
      write: () => decisionNotice(workspace, domain, state, draft, isLast ? others : undefined),
    };
  });
}

async function decisionNotice(
  workspace: Workspace,
  domain: Domain,
  state: DomainState,
  draft: Draft,
  others: Editions | undefined,
): Promise<NoticeContent> {
  const { content, report } = await openDraft(workspace.store.artifacts(domain.name), draft.version);
  const id = leadPost(state, draft);
  const version = versionOf(draft);
  const blockers = critical(report.findings).map((finding, index) => `${index + 1}. ${describeFinding(finding)}`);
  const warnings = report.findings
    .filter(({ severity }) => severity === 'WARNING')
    .map((it) => `- ${describeFinding(it)}`);
  const isBlocked = draft.status === 'blocked';
  const isUpdate = draft.published && draft.published.hash !== draft.version.hash;
  const subject = `${isUpdate ? 'the update of ' : ''}${nameOf(draft)}`;
  const recheck = await sideBySide(workspace.store.artifacts(domain.name), state, draft, content);
  const parts = [
    recheck && withoutSecretsOf(content, report.findings, describeSideBySide(recheck)),
    sendableDraft(content, report.findings),
    `For: ${postsOf(state, draft)
      .map(({ channel }) => channel)
      .join(', ')}`,
    describeHold(state, draft, domain.timezone, workspace.clock.now()),
    isBlocked && draft.owed && 'Its other editions are written once it passes.',
    isBlocked && ['The gate blocks it (gate-blocked):', ...blockers].join('\n'),
    warnings.length > 0 && ["The gate's warnings:", ...warnings].join('\n'),
    others &&
      [
        'Its other editions, above, wait too:',
        ...others.drafts.map((it) => `- ${leadPost(state, it)}, ${nameOf(it)}`),
      ].join('\n'),
  ];
  const held = isBlocked ? `\nIt is held, and nothing was ${isUpdate ? 'changed' : 'published'}.` : '';
  const waiver = critical(report.findings).some(isWaivable) ? (['waive'] as const) : [];
  const remedies = [content.patch ? 'revise' : 'edit', ...waiver] as const;
  const actions = [...(isBlocked ? remedies : (['approve'] as const)), 'reject' as const];
  const next = actions.map((action) => ({ action, id, version }));
  return {
    level: 'decision',
    domain: domain.name,
    title: isBlocked ? `${domain.name}: the gate blocked ${subject}` : `${domain.name}: approve ${subject}?`,
    body: `${parts.filter(Boolean).join('\n\n')}\n${held}`,
    next,
    buttons: others && [...buttonsAmong(next), { action: 'approve', id, version, editions: others.id }],
    images: content.assets.map(({ name, hash }) => ({ name, hash })),
  };
}
