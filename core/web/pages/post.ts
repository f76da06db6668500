import { html } from 'hono/html';
import { reportPosts, stateInWords } from '../../engine/post-report.ts';
import { iso } from '../../io/clock.ts';
import { classify } from '../../io/failure.ts';
import { awaitsOperator, postsOf } from '../../model/drafts.ts';
import { findPost } from '../../operator/find.ts';
import { draftActivity } from '../../operator/views/activity.ts';
import { draftActions } from '../../operator/views/allowed.ts';
import { type OpenPost, openPost } from '../../operator/views/post.ts';
import { statusOf } from '../../operator/views/status.ts';
import { tracePost } from '../../operator/views/trace.ts';
import { heldByPause } from '../parts/paused.ts';
import { orProblem, problem, section } from '../parts/section.ts';
import { badge, facts, pathTo, when, words } from '../parts/text.ts';
import { timeline } from '../parts/timeline.ts';
import { article, evidenceList } from '../post/article.ts';
import { openChangeOf } from '../post/change.ts';
import { channelList } from '../post/channels.ts';
import { decisionOn, rejectionOf } from '../post/decision.ts';
import { otherEditions } from '../post/editions.ts';
import { patchView } from '../post/patch.ts';
import { sideBySideOf } from '../post/side-by-side.ts';
import { versionList } from '../post/versions.ts';
import type { Content, Html, Page, Visit } from '../visit.ts';

type Found = Pick<OpenPost, 'name' | 'state' | 'post' | 'draft'>;

export async function postPage(visit: Visit, id: string): Promise<Page> {
  const { workspace } = visit;
  const opened = await openPost(workspace, id).catch(classify);
  if (opened instanceof Error) return withoutText(visit, await findPost(workspace, id), problem(opened));
  const { name, state, post, draft } = opened;
  const { timeline: entries } = await tracePost(workspace, post.id);
  // The state is live, and the gate may have finished a new version while this one was being read.
  if (state.drafts[draft.id]?.version.report !== draft.version.report) return postPage(visit, id);
  const activity = await draftActivity(workspace, opened, entries);
  const { change, isChanging, sendsAt, isSending, working, isHeld, timezone } = activity;

  const notices = [
    isSending && working && 'It is on its way.',
    !isSending && sendsAt < Infinity && html`It is next due to be sent ${when(visit, iso(sendsAt), timezone)}.`,
    draft.status === 'rejected' && draft.reason && html`Your reason: ${words(draft.reason)}`,
  ];
  const isDecided = !awaitsOperator(draft);
  const hasMoved = reportPosts(state, draft).some((it) => it.state !== draft.status);
  const body = html`${lead(visit, opened)}
    ${isHeld && heldByPause(visit, name)}
    ${notices.map((notice) => notice && html`<p class="notice" role="status">${notice}</p>`)}
    ${(isDecided || hasMoved) && section('Channels', channelList(visit, state, draft))}
    ${isDecided && (await orProblem(() => nextUp(visit)))}
    ${opened.recheck && sideBySideOf(opened.recheck)}
    ${change && openChangeOf(visit, opened, change, working)}
    ${opened.content.patch ? patchView(opened, opened.content.patch) : article(opened)}
    ${!opened.content.patch && section('On each channel', await orProblem(() => versionList(visit, opened)))}
    ${!working && !isChanging && decisionOn(visit, opened, activity)}
    ${!working && !isChanging && (await orProblem(() => otherEditions(visit, opened, activity.timezone)))}
    ${section('Evidence', evidenceList(opened))}
    ${section('History', timeline(visit, entries))}`;
  return { title: draft.version.title, domain: name, working, body };
}

/** For a draft whose artifacts have expired or are damaged. */
function withoutText(visit: Visit, found: Found, why: Html): Page {
  const { name, state, post, draft } = found;
  const body = html`${lead(visit, found)}<h1>${words(draft.version.title)}</h1>${why}
    ${section('Channels', channelList(visit, state, draft))}
    ${draftActions(state, draft).includes('reject') && html`<div class="actions">${rejectionOf(visit, post, draft)}</div>`}`;
  return { title: draft.version.title, domain: name, body };
}

function lead(visit: Visit, { name, state, post, draft }: Found): Html {
  const channels = postsOf(state, draft).map(({ channel }) => channel);
  const own = reportPosts(state, draft).find(({ id }) => id === post.id);
  const about = facts(
    badge(own && !awaitsOperator(draft) ? stateInWords(own) : draft.status),
    html`<a href="${pathTo('domains', name)}">${words(name)}</a>${state.pausedAt !== undefined && ' (paused)'}`,
    html`for ${words(channels.join(', '))}`,
    html`<a href="${pathTo('runs', draft.run)}">written ${when(visit, iso(draft.filedAt))}</a>`,
    html`<code>${post.id}</code>`,
  );
  return html`<header class="lead">${about}</header>`;
}

/** A link to the oldest thing that still waits for the operator. */
async function nextUp({ workspace }: Visit): Promise<Content> {
  const [next] = (await statusOf(workspace)).pending.toSorted((a, b) => a.since.localeCompare(b.since));
  const href = next && pathTo(next.kind === 'post' ? 'posts' : 'proposals', next.id);
  return next && html`<p class="next quiet">Waiting for you: <a href="${href}">${words(next.title)}</a></p>`;
}
