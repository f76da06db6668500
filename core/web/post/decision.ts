import { html } from 'hono/html';
import { critical, isWaivable } from '../../gate/report.ts';
import { listed } from '../../metrics/wording.ts';
import { type Draft, postsOf, reportOf, versionOf } from '../../model/drafts.ts';
import { otherWaitingEditions } from '../../model/editions.ts';
import type { Post } from '../../model/posts.ts';
import { draftActions } from '../../operator/views/allowed.ts';
import type { OpenPost } from '../../operator/views/post.ts';
import { button, field, form, unfolding } from '../parts/forms.ts';
import { pathTo, words } from '../parts/text.ts';
import type { Content, Visit } from '../visit.ts';
import { describeFinding } from './findings.ts';

export const UNDER_AUTO = html`Under <code>approval: auto</code>, a draft that then passes is published without asking.`;

interface Timing {
  timezone: string;
  /** Says until when the draft is held, if it is. */
  hold?: string;
}

/** What the operator can do with a draft. It comes after the text, which is to be read first. */
export function decisionOn(visit: Visit, opened: OpenPost, { timezone, hold }: Timing): Content {
  const { state, post, draft } = opened;
  const posts = postsOf(state, draft).filter(({ closed }) => !closed);
  const allowed = draftActions(state, draft, opened.report.findings);
  if (allowed.length === 0) return undefined;
  const act = (name: string, ...content: Content[]) =>
    form(visit, pathTo('posts', post.id, name), content, { version: versionOf(draft), report: reportOf(draft) });
  const where = words(listed(posts.map(({ channel }) => channel)));
  const isPatch = draft.format === 'patch';
  const situation =
    draft.status === 'approved'
      ? 'It is approved and has not gone out yet.'
      : draft.status === 'blocked'
        ? 'Nothing is published while the gate blocks it.'
        : html`It has passed the gate. Approving sends this ${isPatch ? 'patch, as a branch,' : 'text'}${opened.edit && ', without your edit,'} to <strong>${where}</strong>.`;
  const waiver = allowed.includes('waive') && waiverFields(visit, opened);
  const instruction = field(
    visit,
    'instruction',
    `What should the ${isPatch ? 'Builder' : 'Marketer'} change?`,
    'required',
  );
  const hasOthers = otherWaitingEditions(state, draft).drafts.length > 0;
  const isApproved = draft.status === 'approved';
  const timed = act(
    'approve',
    timeField(visit, timezone),
    button(isApproved ? 'Set the time' : 'Approve for that time', 'primary'),
  );
  return html`<section class="decision" aria-label="Your decision">
    <p>${situation} ${hold} ${hasOthers && html`To approve <a href="#editions">its other editions</a> with it, read on.`}</p>
    <div class="actions">
      ${allowed.includes('approve') && act('approve', button(hold ? 'Approve' : `Approve and ${isPatch ? 'push' : 'publish'}`, 'primary'))}
      ${(allowed.includes('approve') || isApproved) && unfolding('Schedule…', timed, visit.form.has('at'))}
      ${!isPatch && html`<a class="button ${draft.status === 'blocked' && 'primary'}" href="${pathTo('posts', post.id, 'edit')}">Edit</a>`}
      ${waiver && unfolding('Waive…', act('waive', waiver), visit.form.has('waiving'))}
      ${unfolding('Revise…', act('revise', instruction, button('Write it again', 'primary')), visit.form.has('instruction'))}
      ${rejectionOf(visit, post, draft)}
    </div>
  </section>`;
}

export function timeField(visit: Visit, timezone: string): Content {
  return field(visit, 'at', `When, in ${timezone}?`, 'required', html`type="datetime-local"`);
}

/** It needs no artifact, so even a draft that can no longer be opened can be rejected. */
export function rejectionOf(visit: Visit, post: Post, draft: Draft): Content {
  const fields = [
    field(visit, 'reason', 'Why? The next run reads it.', 'optional'),
    button('Reject the draft', 'danger'),
  ];
  const rejection = form(visit, pathTo('posts', post.id, 'reject'), fields, { version: versionOf(draft) });
  return unfolding('Reject…', rejection, visit.form.has('reason') && !visit.form.has('waiving'));
}

function waiverFields(visit: Visit, { report, recheck }: OpenPost): Content {
  const findings = critical(report.findings);
  const boxes = findings.map((finding, index) => {
    const state = isWaivable(finding) ? findings.length === 1 && 'checked' : 'disabled';
    return html`<label class="choice"><input type="checkbox" name="finding" value="${index + 1}" ${state}>
      <span>${describeFinding(finding)}</span></label>`;
  });
  return [
    html`<fieldset><legend>Let these pass, on your word</legend>${boxes}</fieldset><input type="hidden" name="waiving">`,
    field(visit, 'reason', 'Why? It is kept with the approval.', 'required'),
    !recheck && html`<p class="facts">${UNDER_AUTO}</p>`,
    button('Waive and check again', 'primary'),
  ];
}
