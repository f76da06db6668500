import { html } from 'hono/html';
import { reportPosts, stateInWords } from '../../engine/post-report.ts';
import { times } from '../../io/words.ts';
import type { DomainState } from '../../model/domain.ts';
import type { Draft } from '../../model/drafts.ts';
import { isUnsent, type Post } from '../../model/posts.ts';
import { type PostAction, postActions } from '../../operator/views/allowed.ts';
import { button, field, form, unfolding } from '../parts/forms.ts';
import { row, rows } from '../parts/section.ts';
import { badge, facts, outward, pathTo, words } from '../parts/text.ts';
import type { Content, Html, Visit } from '../visit.ts';

/** Where each post of a draft stands, and the actions for one that is stuck. */
export function channelList(visit: Visit, state: DomainState, draft: Draft): Html {
  const items = reportPosts(state, draft).map((report) => {
    const { id, channel, url, failure, update, sends } = report;
    const post = state.posts[id];
    const isStuck = report.state === 'expired' || (failure && failure.class !== 'gate-blocked');
    const actions = post && isStuck && recovery(visit, post, postActions(post, draft));
    const below = [
      facts(
        url && outward(url),
        sends && `sent ${times(sends)}`,
        update && `its update: ${update.replaceAll('-', ' ')}`,
      ),
      failure && html`<p class="lines small">${words(failure.message)} ${failure.fix}</p>`,
      actions && html`<div class="actions">${actions}</div>`,
    ];
    return row(words(channel), below, badge(stateInWords(report)));
  });
  return rows(items, 'It has no posts.');
}

function recovery(visit: Visit, post: Post, allowed: PostAction[]): Content {
  const act = (name: string, content: Content, hidden?: Record<string, string>) =>
    form(visit, pathTo('posts', post.id, name), content, hidden);
  const shown = String(visit.workspace.clock.now());
  const resolve = (found: string, ...content: Content[]) => act('resolve', content, { found, shown });
  const drop = [html`<p>It will not be sent to this channel.</p>`, button('Drop the post', 'danger')];
  const resend = [html`<p>If it is there after all, it will appear twice.</p>`, button('Send it again', 'danger')];
  const overwrite = [html`<p>Your edits on this channel will be lost.</p>`, button('Overwrite my edits', 'danger')];
  const removed = [
    html`<p>This records that it is gone, and takes nothing down.</p>`,
    button('Mark it removed', 'danger'),
  ];
  const leave = [html`<p>It stays on this channel as it is now.</p>`, button('Leave it up')];
  const address = field(visit, 'url', 'Its address', 'optional');
  const found = resolve('published', address, button('Mark it published', 'primary'));
  return [
    allowed.includes('retry') && act('retry', button(retryLabel(post), 'primary')),
    allowed.includes('published') && unfolding('It is there…', found, visit.form.has('url')),
    allowed.includes('absent') && unfolding('It is not there…', resolve('absent', resend)),
    allowed.includes('overwrite') && unfolding('Overwrite…', resolve('overwrite', overwrite)),
    allowed.includes('removed') && unfolding('I took it down…', resolve('removed', removed)),
    allowed.includes('drop') && unfolding('Drop…', resolve('drop', drop)),
    allowed.includes('cancel') &&
      (post.delivery ? unfolding('Leave it…', act('cancel', leave)) : unfolding('Drop…', act('cancel', drop))),
  ];
}

/** Retrying a post whose outcome is unknown looks for it, and sends it again if its channel can tell a repeat. */
function retryLabel(post: Post): string {
  if (isUnsent(post) || post.delivery?.receipt.live) return 'Retry';
  return post.delivery ? 'Look again' : 'Send again, if that is safe';
}
