import { html } from 'hono/html';
import { listed } from '../../metrics/wording.ts';
import { channelsOfDraft, versionOf } from '../../model/drafts.ts';
import { type OpenPost, openOtherEditions } from '../../operator/views/post.ts';
import { button, form, unfolding } from '../parts/forms.ts';
import { section } from '../parts/section.ts';
import { facts, pathTo, words } from '../parts/text.ts';
import type { Content, Visit } from '../visit.ts';
import { article } from './article.ts';
import { timeField } from './decision.ts';
import { sideBySideOf } from './side-by-side.ts';

/** The other editions that await approval, each in full, and below them the button that approves all. */
export async function otherEditions(visit: Visit, opened: OpenPost, timezone: string): Promise<Content> {
  const { id, others } = await openOtherEditions(visit.workspace, opened);
  if (!id || others.length === 0) return undefined;
  const { post, draft } = opened;
  const texts = others.map(
    (
      it,
    ) => html`${facts(html`for ${channelsOf([it])}`, html`<a href="${pathTo('posts', it.post.id)}">its own page</a>`)}
      ${it.recheck && sideBySideOf(it.recheck)}${article(it, `${it.post.id}-`)}`,
  );
  const covered = draft.status === 'approved' ? others : [opened, ...others];
  const approval = (...content: Content[]) =>
    form(visit, pathTo('posts', post.id, 'approve'), content, { version: versionOf(draft), editions: id });
  const timed = approval(timeField(visit, timezone), button('Approve all for that time', 'primary'));
  return html`<div id="editions">${section('Its other editions', html`${texts}`)}</div>
    <section class="decision" aria-label="Your decision on all editions">
      <p>Approving sends the texts on this page to <strong>${channelsOf(covered)}</strong>.</p>
      <div class="actions">${approval(button('Approve all editions', 'primary'))}${unfolding('Schedule all…', timed)}</div>
    </section>`;
}

function channelsOf(editions: OpenPost[]): Content {
  return words(listed(editions.flatMap(({ state, draft }) => channelsOfDraft(state, draft))));
}
