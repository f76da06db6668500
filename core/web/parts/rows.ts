import { html } from 'hono/html';
import { stateInWords } from '../../engine/post-report.ts';
import { outcomeInWords } from '../../engine/report.ts';
import { costInWords } from '../../io/money.ts';
import type { PostRow, RunRow } from '../../operator/views/lists.ts';
import type { ProposalView } from '../../operator/views/proposals.ts';
import type { Html, Visit } from '../visit.ts';
import { row } from './section.ts';
import { badge, facts, pathTo, when, words } from './text.ts';

export function postRow(visit: Visit, post: PostRow): Html {
  const { id, title, channel, at } = post;
  return row(words(title), facts(channel, when(visit, at)), badge(stateInWords(post)), pathTo('posts', id));
}

export function runRow(visit: Visit, run: RunRow): Html {
  const { id, kind, purpose = kind, started_at, late, failure, reason, posts } = run;
  const about = posts[0]?.title ?? reason ?? failure?.message;
  const below = facts(kind !== 'cycle' && purpose, late && 'late', costInWords(run), about && words(about));
  return row(
    html`<span class="capital">${when(visit, started_at)}</span>`,
    below,
    badge(outcomeInWords(run)),
    pathTo('runs', id),
  );
}

export function proposalRow(visit: Visit, { id, theme, state, changed_at, result }: ProposalView): Html {
  const below = facts(when(visit, changed_at), result && `result: ${result.verdict.replaceAll('-', ' ')}`);
  return row(words(theme), below, badge(state), pathTo('proposals', id));
}
