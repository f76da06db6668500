import { html } from 'hono/html';
import { stateInWords } from '../../engine/post-report.ts';
import { outcomeInWords } from '../../engine/report.ts';
import { UsageError } from '../../io/failure.ts';
import { costInWords, dollars } from '../../io/money.ts';
import { listed } from '../../metrics/wording.ts';
import { runActivity } from '../../operator/views/activity.ts';
import type { RunRow } from '../../operator/views/lists.ts';
import { readCall, traceRun } from '../../operator/views/trace.ts';
import { button, form, unfolding } from '../parts/forms.ts';
import { heldByPause } from '../parts/paused.ts';
import { orProblem, problem, row, rows, section } from '../parts/section.ts';
import { badge, facts, pathTo, when, words } from '../parts/text.ts';
import { timeline } from '../parts/timeline.ts';
import type { Html, Page, Visit } from '../visit.ts';

const NAMES: Record<RunRow['kind'], string> = {
  cycle: 'Run',
  submit: 'Submission',
  amend: 'Change to a draft',
  evolve: "Evolver's run",
};

export async function runPage(visit: Visit, typed: string): Promise<Page> {
  const trace = await traceRun(visit.workspace, typed);
  const { run, timeline: entries } = trace;
  const { id, domain, failure, reason } = run;
  const { working, isHeld, allowed, subjects } = await runActivity(visit.workspace, trace);
  const posts = run.posts.map((it) =>
    row(words(it.title), facts(it.channel), badge(stateInWords(it)), pathTo('posts', it.id)),
  );
  const retry = run.posts.some(({ sends }) => sends) ? 'Retry, and send again if that is safe' : 'Retry';
  const actions = [
    allowed.includes('retry') &&
      !working &&
      !isHeld &&
      form(visit, pathTo('runs', id, 'retry'), button(retry, 'primary')),
    allowed.includes('cancel') && cancelling(visit, id, working, lossOf(run, subjects)),
  ];
  const body = html`<header class="lead">
      ${facts(html`<a href="${pathTo('domains', domain)}">${words(domain)}</a>`, html`<code>${id}</code>`)}
      <h1>${NAMES[run.kind]} of ${when(visit, run.started_at)}</h1>
      ${facts(badge(working ? 'running' : outcomeInWords(run)), costInWords(run), run.late && 'late', run.offline && 'offline', reason && words(reason))}
    </header>
    ${isHeld && heldByPause(visit, domain)}
    ${failure && !working && !(isHeld && failure.class === 'interrupted') && problem(failure)}
    ${actions.some(Boolean) && html`<div class="actions">${actions}</div>`}
    ${posts.length > 0 && section('Posts', rows(posts, ''))}
    ${section('Timeline', timeline(visit, entries, id))}`;
  return { title: `${NAMES[run.kind]} ${id}`, domain, working, body };
}

/** What one model call was asked, and what it answered. */
export async function callPage({ workspace }: Visit, typed: string, number: string): Promise<Page> {
  const trace = await traceRun(workspace, typed);
  const { id, domain } = trace.run;
  const { call, step } = trace.timeline.find((entry) => String(entry.call?.number) === number) ?? {};
  if (!call) throw new UsageError(`${id} has no call "${number}".`);
  const part = (name: 'prompt' | 'reply') =>
    orProblem(async () => html`<pre>${words(indented(await readCall(workspace, trace, number, name)))}</pre>`);
  const body = html`<header class="lead">
      ${facts(html`<a href="${pathTo('runs', id)}">Run ${id}</a>`, step)}
      <h1 class="capital">${call.role}</h1>
      ${facts(call.model, call.usd !== undefined && dollars(call.usd))}
    </header>
    ${section('Reply', await part('reply'))}
    ${section('Prompt', await part('prompt'))}`;
  return { title: `${step} of ${id}`, domain, body };
}

/** While work is under way there is no confirmation, since the page reloads itself and would close it. */
function cancelling(visit: Visit, id: string, working: boolean, loss: string): Html {
  const cancel = (content: Html) => form(visit, pathTo('runs', id, 'cancel'), content);
  if (working) return cancel(button('Cancel the run'));
  const question = html`<p>${words(loss)}</p>${button('Cancel the run', 'danger')}`;
  return unfolding('Cancel…', cancel(question));
}

/** What cancelling the run comes to. */
function lossOf({ kind }: RunRow, subjects: string[]): string {
  if (kind === 'amend') return 'The change is dropped, and the draft goes on as it was.';
  if (kind === 'evolve') return 'The Evolver proposes nothing more in this run.';
  if (subjects.length > 0)
    return `Its subject and its unsent posts are dropped: ${listed(subjects.map((topic) => `"${topic}"`))}.`;
  return kind === 'cycle'
    ? 'It has no subject of its own, so a later run may still write from the same evidence.'
    : 'Its unsent posts are dropped.';
}

/** A reply is usually JSON on one line, and one that failed may be anything. */
function indented(text: string): string {
  try {
    return JSON.stringify(JSON.parse(text), null, 2);
  } catch {
    return text;
  }
}
