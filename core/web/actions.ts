import { Hono } from 'hono';
import { classify, Refusal, UsageError } from '../io/failure.ts';
import { redact } from '../io/secrets.ts';
import { withUnixLineEnds } from '../io/text.ts';
import { kindOfId } from '../model/ids.ts';
import { editPost, revisePost, waiveFindings } from '../operator/actions/amend.ts';
import { addOwnTopic, dropFromBacklog, moveTopic, type Topic } from '../operator/actions/backlog.ts';
import { approve, reject } from '../operator/actions/decide.ts';
import type { Decider } from '../operator/actions/guards.ts';
import { pauseDomains, resumeDomains } from '../operator/actions/pause.ts';
import { revertProposal } from '../operator/actions/proposals.ts';
import { cancel, retry } from '../operator/actions/recover.ts';
import { type Resolution, resolvePost } from '../operator/actions/resolve.ts';
import { forgivingDoubleTaps } from './double-tap.ts';
import { calendarPage } from './pages/calendar.ts';
import { domainPage } from './pages/domain.ts';
import { editPage } from './pages/edit.ts';
import { postPage } from './pages/post.ts';
import { proposalPage } from './pages/proposal.ts';
import { runPage } from './pages/run.ts';
import { framed } from './parts/frame.ts';
import type { Env, Page, Visit } from './visit.ts';

/** Calls one of the operator's actions, and returns the domain that now has work. */
type Action = (visit: Visit, id: string) => Promise<{ domain: string | { name: string } }>;

/** Who the journal says decided. */
const by = 'web';

/** Each POST goes back to the page that it is about. One that is refused shows that page again, with the reason. */
export function actions(wake: (domain: string) => void): Hono<Env> {
  const app = new Hono<Env>();
  const once = forgivingDoubleTaps<Awaited<ReturnType<Action>>>();
  const on = (folder: string, page: (visit: Visit, id: string) => Promise<Page>, named: Record<string, Action>) => {
    for (const [name, action] of Object.entries(named)) {
      app.post(`/${folder}/:id/${name}`, async (c) => {
        const [visit, id] = [c.var.visit, c.req.param('id')];
        try {
          const { domain } = await once(`${c.req.path}?${visit.form}`, visit.workspace.clock, () => action(visit, id));
          wake(typeof domain === 'string' ? domain : domain.name);
          return c.redirect(`/${folder}/${encodeURIComponent(id)}`, 303);
        } catch (error) {
          const { message, fix } = classify(error);
          const refused = { ...visit, refusal: redact([message, fix].filter(Boolean).join('\n')) };
          const status = error instanceof Refusal ? 409 : error instanceof UsageError ? 400 : 500;
          return c.html(await framed(refused, await page(refused, id)), status);
        }
      });
    }
  };
  const recovery: Record<string, Action> = {
    retry: ({ workspace }, id) => retry(workspace, id, by),
    cancel: ({ workspace }, id) => cancel(workspace, id, by),
  };

  on('posts', postPage, {
    approve: ({ workspace, form }, id) => approve(workspace, id, deciderOf(form), form.get('at') ?? undefined),
    reject: ({ workspace, form }, id) => reject(workspace, id, deciderOf(form), typed(form, 'reason') || undefined),
    revise: ({ workspace, form }, id) => revisePost(workspace, id, typed(form, 'instruction'), deciderOf(form)),
    resolve,
    waive,
    'retry-change': ({ workspace, form }) => retry(workspace, typed(form, 'run'), by),
    'cancel-change': ({ workspace, form }) => cancel(workspace, typed(form, 'run'), by),
    ...recovery,
  });
  on('posts', editPage, {
    edit: ({ workspace, form }, id) =>
      editPost(workspace, id, { name: 'The draft', text: typed(form, 'text') }, deciderOf(form)),
  });
  on('runs', runPage, recovery);
  on('proposals', proposalPage, {
    approve: ({ workspace }, id) => approve(workspace, proposalId(id), { by }),
    reject: ({ workspace, form }, id) => reject(workspace, proposalId(id), { by }, typed(form, 'reason') || undefined),
    revert: ({ workspace }, id) => revertProposal(workspace, id, { by }),
  });
  on('domains', domainPage, {
    pause: ({ workspace }, domain) => pauseDomains(workspace, [domain], by).then(() => ({ domain })),
    resume: ({ workspace }, domain) => resumeDomains(workspace, [domain], by).then(() => ({ domain })),
  });
  on('calendar', calendarPage, {
    add: ({ workspace, form }, domain) => addOwnTopic(workspace, domain, topicOf(form), by).then(() => ({ domain })),
    date: ({ workspace, form }, domain) =>
      moveTopic(workspace, domain, typed(form, 'item'), typed(form, 'day') || undefined, by).then(() => ({ domain })),
    drop: ({ workspace, form }, domain) =>
      dropFromBacklog(workspace, domain, typed(form, 'item'), by).then(() => ({ domain })),
  });
  return app;
}

function topicOf(form: URLSearchParams): Topic {
  const [url, on, series] = ['url', 'on', 'series'].map((name) => typed(form, name) || undefined);
  return { topic: typed(form, 'topic'), angle: typed(form, 'angle'), urls: url ? [url] : undefined, on, series };
}

function waive({ workspace, form }: Visit, id: string) {
  const numbers = form.getAll('finding').map(Number);
  if (numbers.length === 0) throw new UsageError('Tick the findings that you waive.');
  return waiveFindings(workspace, id, numbers, typed(form, 'reason'), {
    ...deciderOf(form),
    report: typed(form, 'report'),
  });
}

/** The form says when its page was made. A request that does not is about the state as it arrives. */
function resolve({ workspace, form }: Visit, id: string) {
  const time = Number(form.get('shown')) || workspace.clock.now();
  return resolvePost(workspace, id, resolutionOf(form), { by, asOf: { time, when: 'opened that page' } });
}

/** A decision is on the text that was on the page, and on no later one. */
function deciderOf(form: URLSearchParams): Decider {
  const version = form.get('version');
  if (!version) throw new UsageError('The form does not say which version of the draft it is about.');
  return { by, version, editions: form.get('editions') ?? undefined };
}

/** Without this check, a post's id on a proposal's route would approve a draft without naming its version. */
function proposalId(id: string): string {
  if (kindOfId(id) !== 'proposal') throw new UsageError(`There is no proposal "${id}".`);
  return id;
}

function resolutionOf(form: URLSearchParams): Resolution {
  const [found, url] = [form.get('found'), typed(form, 'url')];
  if (found === 'absent' || found === 'drop' || found === 'removed' || found === 'overwrite') return { found };
  if (found !== 'published')
    throw new UsageError('Say whether the post is published, absent or removed, or is to be dropped or overwritten.');
  return { found, url: url || undefined };
}

/** A browser ends a field's lines with CRLF. */
function typed(form: URLSearchParams, name: string): string {
  return withUnixLineEnds(form.get(name) ?? '').trim();
}
