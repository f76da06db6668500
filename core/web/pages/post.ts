import { html } from 'hono/html';
import { iso, SECOND } from '../../io/clock.ts';
import { classify } from '../../io/failure.ts';
import { openPost } from '../../operator/amendments.ts';
import { findPost } from '../../operator/find.ts';
import { reportPosts } from '../../operator/report.ts';
import { statusOf } from '../../operator/status.ts';
import { tracePost } from '../../operator/views/trace.ts';
import { awaitsOperator, type Draft, postsOf } from '../../store/records/drafts.ts';
import { postState, setbackOf } from '../../store/records/posts.ts';
import type { Run } from '../../store/records/runs.ts';
import { orProblem, problem, section } from '../parts/section.ts';
import { badge, facts, pathTo, when, words } from '../parts/text.ts';
import { timeline } from '../parts/timeline.ts';
import { article, evidenceList } from '../post/article.ts';
import { channelList } from '../post/channels.ts';
import { decisionOn } from '../post/decision.ts';
import type { Content, Page, Visit } from '../visit.ts';

/** A post that has not left this long after its approval is waiting for its turn, which may be hours away. */
const MOMENT_TO_SEND = 10 * SECOND;

export async function postPage(visit: Visit, id: string): Promise<Page> {
  const { workspace } = visit;
  const opened = await openPost(workspace, id).catch(classify);
  const { name, state, post, draft } = opened instanceof Error ? await findPost(workspace, id) : opened;
  const change = Object.values(state.runs).findLast((run) => run.draft === draft.id);
  const isChanging = change !== undefined && !change.end;
  const isJustApproved = draft.status === 'approved' && workspace.clock.now() - draft.decidedAt < MOMENT_TO_SEND;
  const isSending = postsOf(state, draft).some((it) => {
    const current = postState(it, draft);
    return current === 'publishing' || (current === 'scheduled' && isJustApproved);
  });
  const working = isSending || (isChanging && !setbackOf(change));
  const about = facts(
    badge(awaitsOperator(draft) ? draft.status : postState(post, draft)),
    html`<a href="${pathTo('domains', name)}">${words(name)}</a>`,
    html`for ${words(
      postsOf(state, draft)
        .map(({ channel }) => channel)
        .join(', '),
    )}`,
    html`<a href="${pathTo('runs', draft.run)}">written ${when(visit, iso(draft.filedAt))}</a>`,
    html`<code>${post.id}</code>`,
  );
  const top = html`<header class="lead">${about}</header>
    ${change && changeNotice(change, draft)}
    ${isSending && html`<p class="notice" role="status">Approved. It is on its way.</p>`}
    ${draft.status === 'rejected' && draft.reason && html`<p class="notice">Your reason: ${words(draft.reason)}</p>`}`;
  const channels = section('Channels', channelList(visit, state, draft));
  const shown = { title: draft.version.title, domain: name, working };
  if (opened instanceof Error)
    return { ...shown, body: html`${top}<h1>${words(draft.version.title)}</h1>${problem(opened)}${channels}` };

  const isOpen = awaitsOperator(draft);
  const body = html`${top}
    ${!isOpen && channels}
    ${!isOpen && (await orProblem(() => nextUp(visit)))}
    ${article(opened)}
    ${!working && !isChanging && decisionOn(visit, opened)}
    ${isOpen && reportPosts(state, draft).some((it) => it.state !== draft.status) && channels}
    ${section('Evidence', evidenceList(opened))}
    ${section('History', await orProblem(async () => timeline(visit, (await tracePost(workspace, post.id)).timeline)))}`;
  return { ...shown, body };
}

/** What the operator asked for, if it is still under way or came to nothing. */
function changeNotice(change: Run, draft: Draft): Content {
  const link = html`<a href="${pathTo('runs', change.id)}">Open its run</a>`;
  const failure = change.end?.ending === 'failed' ? change.end.failure : !change.end && setbackOf(change)?.failure;
  if (failure && change.startedAt >= draft.decidedAt)
    return html`<p class="notice bad">Your change ${change.end ? 'failed' : 'is waiting'}: ${failure.message} ${link}</p>`;
  return !change.end && html`<p class="notice" role="status">Your change is going through the gate. ${link}</p>`;
}

/** One decision leads to the next. */
async function nextUp({ workspace }: Visit): Promise<Content> {
  const [next] = (await statusOf(workspace)).pending.toSorted((a, b) => a.since.localeCompare(b.since));
  const href = next && pathTo(next.kind === 'post' ? 'posts' : 'proposals', next.id);
  return next && html`<p class="next quiet">Waiting for you: <a href="${href}">${words(next.title)}</a></p>`;
}
