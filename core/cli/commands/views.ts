import * as z from 'zod';
import { addDays, localDay } from '../../io/calendar.ts';
import { UsageError } from '../../io/failure.ts';
import { kindOfId } from '../../model/ids.ts';
import { POST_STATES } from '../../model/posts.ts';
import { namesOf } from '../../operator/find.ts';
import { costsOf } from '../../operator/views/cost.ts';
import { explain } from '../../operator/views/explain.ts';
import { listPosts, listRuns } from '../../operator/views/lists.ts';
import { rulesOf } from '../../operator/views/metrics.ts';
import { statusOf } from '../../operator/views/status.ts';
import { readCall, tracePost, traceRun } from '../../operator/views/trace.ts';
import { command, count } from '../command.ts';
import { describeStatus } from '../text/status.ts';
import { describePostTrace, describeRunTrace } from '../text/trace.ts';
import { costTables, explanation, postsTable, rulesTable, runsTable } from '../text/view.ts';

const domain = z.string().optional();

const statusCommand = command({
  usage: 'status',
  summary: 'show what waits for you, what is wrong, each domain and the spend; exits 1 when unhealthy',
  example: 'status --json',
  input: z.object({}),
  async run(_, session) {
    const status = await statusOf(await session.view(), { libraries: true });
    return { json: status, text: describeStatus(status), code: status.healthy ? 0 : 1 };
  },
});

const runsCommand = command({
  usage: 'runs [domain]',
  summary: 'list runs, newest first',
  example: 'runs blog --last 5',
  options: { '--last <n>': 'how many (default: 20)' },
  input: z.object({ domain, last: count(20) }),
  async run(selection, session) {
    const workspace = await session.view();
    const runs = await listRuns(workspace, selection);
    return { json: { runs }, text: runsTable(runs, workspace.timezone) };
  },
});

const postsCommand = command({
  usage: 'posts [domain]',
  summary: 'list posts, newest first',
  example: 'posts blog --state published',
  options: { '--last <n>': 'how many (default: 50)', '--state <state>': 'only those in this state' },
  input: z.object({
    domain,
    last: count(50),
    state: z.enum(POST_STATES, `expected one of ${POST_STATES.join(', ')}`).optional(),
  }),
  async run({ state, ...selection }, session) {
    const workspace = await session.view();
    const posts = await listPosts(workspace, selection, state);
    return { json: { posts }, text: postsTable(posts, workspace.timezone) };
  },
});

const costCommand = command({
  usage: 'cost [domain]',
  summary: 'show model spend by domain, role and model, and for each published post',
  example: 'cost --since 2026-01-01',
  options: { '--since <day>': 'the first day to count (default: the last 30 days)' },
  input: z.object({ domain, since: z.iso.date('expected a day such as 2026-01-01').optional() }),
  async run({ domain, since }, session) {
    const workspace = await session.view();
    const costs = await costsOf(
      workspace,
      since ?? addDays(localDay(workspace.clock.now(), workspace.timezone), -29),
      domain,
    );
    return { json: costs, text: costTables(costs) };
  },
});

const traceCommand = command({
  usage: 'trace <id>',
  summary: "show a run's timeline, or the evidence behind each claim of a post",
  example: 'trace r-3n8w5c1d --prompt draft',
  options: {
    '--prompt <call>': "print what a model was asked, by the call's number or step",
    '--reply <call>': 'print what it answered',
  },
  input: z.object({ id: z.string(), prompt: z.string().optional(), reply: z.string().optional() }),
  async run({ id, prompt, reply }, session) {
    const workspace = await session.view();
    if (kindOfId(id) === 'proposal') throw new UsageError(`${id} is a proposal. See it with: harness-ops show ${id}`);
    const post = kindOfId(id) === 'post' ? await tracePost(workspace, id) : undefined;
    if (post && !prompt && !reply) return { json: post, text: describePostTrace(post, workspace.timezone) };
    const traced = await traceRun(workspace, post?.post.run ?? id);
    if (!prompt && !reply) return { json: traced, text: describeRunTrace(traced, workspace.timezone) };
    const json = {
      prompt: prompt && (await readCall(workspace, traced, prompt, 'prompt')),
      reply: reply && (await readCall(workspace, traced, reply, 'reply')),
    };
    return { json, text: [json.prompt, json.reply].filter(Boolean).join('\n---\n\n') };
  },
});

const rulesCommand = command({
  usage: 'rules <domain>',
  summary: "show each rule's value and streak",
  example: 'rules blog',
  input: z.object({ domain: z.string() }),
  async run({ domain }, session) {
    const rules = await rulesOf(await session.view(), await session.domain(domain));
    return { json: { rules }, text: rulesTable(rules) };
  },
});

const explainCommand = command({
  usage: 'explain [domain]',
  summary: 'print the harness as it is really set up, in a form that diff can compare',
  example: 'explain blog',
  input: z.object({ domain }),
  async run({ domain }, session) {
    const workspace = await session.view();
    const domains = [];
    for (const name of await namesOf(workspace, domain)) {
      domains.push({ name, sections: await explain(workspace, await session.domain(name)) });
    }
    return { json: { domains }, text: explanation(domains) };
  },
});

export const viewCommands = [
  statusCommand,
  runsCommand,
  postsCommand,
  costCommand,
  traceCommand,
  rulesCommand,
  explainCommand,
];
