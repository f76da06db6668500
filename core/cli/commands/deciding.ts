import { z } from 'zod';
import type { Started } from '../../operator/amendments.ts';
import type { Decision } from '../../operator/decisions.ts';
import type { ProposalDecision } from '../../operator/verdicts.ts';
import { command, type Result } from '../command.ts';
import type { Session } from '../session.ts';

const id = z.string();

const show = command({
  usage: 'show <id>',
  summary: "print a post's draft, with what the gate found",
  example: 'show p-7k2m9x4q',
  options: { '--raw': 'print only the draft, as a Markdown file to edit' },
  input: z.object({ id, raw: z.boolean().optional() }),
  async run({ id, raw }, session) {
    const [{ openPost }, { showPost }] = await Promise.all([
      import('../../operator/amendments.ts'),
      import('../post-text.ts'),
    ]);
    const opened = await openPost(await session.view(), id);
    return { ...showPost(opened), ...(raw && { text: opened.asFile }) };
  },
});

const approve = command({
  usage: 'approve <id>',
  summary: 'approve a post, with all the posts of its draft, and publish it; or apply a proposal',
  example: 'approve p-7k2m9x4q',
  input: z.object({ id }),
  async run({ id }, session) {
    const { approve } = await import('../../operator/verdicts.ts');
    return decided(session, await approve(await session.act(), id, session.decider));
  },
});

const reject = command({
  usage: 'reject <id>',
  summary: 'reject a post, with all the posts of its draft, or a proposal',
  example: 'reject p-7k2m9x4q --reason "Too much like an advert"',
  options: { '--reason <text>': 'why; the next run reads it' },
  input: z.object({ id, reason: z.string().optional() }),
  async run({ id, reason }, session) {
    const { reject } = await import('../../operator/verdicts.ts');
    return decided(session, await reject(await session.act(), id, session.decider, reason));
  },
});

const edit = command({
  usage: 'edit <id> [file]',
  summary: 'replace the text of an unsent draft, from a file or in your editor, and run the gate again',
  example: 'edit p-7k2m9x4q draft.md',
  input: z.object({ id, file: z.string().optional() }),
  async run({ id, file }, session) {
    const { editPost } = await import('../../operator/amendments.ts');
    const { text, version } = await newText(session, id, file);
    return followed(session, await editPost(await session.act(), id, text, { ...session.decider, version }));
  },
});

const waive = command({
  usage: 'waive <id> [finding...]',
  summary: 'let findings of a blocked draft pass, by their numbers in "show", and run the rest of the gate',
  example: 'waive p-7k2m9x4q 1 --reason "I measured this myself"',
  options: { '--reason <text>': 'why; kept in factcheck-approved.jsonl (required)', '--all': 'every finding' },
  input: z.object({
    id,
    finding: z.array(z.coerce.number<string>("expected a finding's number").int()),
    reason: z.string('a waiver needs --reason <text>'),
    all: z.boolean().optional(),
  }),
  async run({ id, finding, reason, all }, session) {
    const { waiveFindings } = await import('../../operator/amendments.ts');
    return followed(
      session,
      await waiveFindings(await session.act(), id, all ? 'all' : finding, reason, session.decider),
    );
  },
});

export const decidingCommands = [show, approve, reject, edit, waive];

/** Works a run that a command has started, and reports it as `run` does. */
export async function followed(session: Session, { domain, run }: Started): Promise<Result> {
  const [{ follow }, { followRelayed }, { runsResult }] = await Promise.all([
    import('../../operator/follow.ts'),
    import('../../operator/relayed.ts'),
    import('../run-text.ts'),
  ]);
  const workspace = await session.act();
  const report = await follow(workspace, domain, run);
  return runsResult([report, ...(await followRelayed(workspace, domain.name, report.posts))]);
}

/** Acts on a decision if its domain is free, and reports where the draft's posts now stand. */
export async function decided(session: Session, decision: Decision | ProposalDecision): Promise<Result> {
  if ('proposal' in decision) {
    const { proposal: id, message, ...rest } = decision;
    return { json: { id, ...rest }, text: message, code: decision.state === 'stale' ? 1 : 0 };
  }
  const [{ postsDecided }, { seeThrough }, { outcomeOf, needsAttention }, { describePosts, describeRun }] =
    await Promise.all([
      import('../../operator/decisions.ts'),
      import('../../operator/follow.ts'),
      import('../../operator/report.ts'),
      import('../run-text.ts'),
    ]);
  const workspace = await session.act();
  const turn = await seeThrough(workspace, decision.domain);
  const posts = await postsDecided(workspace, decision);
  const { outcome, failure } =
    turn.turn === 'broken' ? ({ outcome: 'failed', ...turn } as const) : outcomeOf(undefined, posts);
  const { followRelayed } = await import('../../operator/relayed.ts');
  const runs = await followRelayed(workspace, decision.domain.name, posts);
  const notes = [
    !decision.changed && 'That had been decided already.',
    turn.turn === 'busy' && 'Recorded. The process that is working on this domain will act on it.',
    failure && `${failure.class}: ${failure.message}`,
    failure?.fix,
    ...runs.map((run) => `\n${describeRun(run)}`),
  ];
  return {
    json: {
      id: decision.post,
      domain: decision.domain.name,
      outcome,
      failure,
      posts,
      ...(runs.length > 0 && { runs }),
    },
    text: [describePosts(posts), ...notes].filter(Boolean).join('\n'),
    code: [{ outcome }, ...runs].some((it) => needsAttention(it.outcome)) && turn.turn !== 'busy' ? 1 : 0,
  };
}

/** The text from a file, or from the editor together with the version that was opened in it. */
export async function newText(session: Session, id: string, file: string | undefined) {
  if (file) return { text: await (await import('../input.ts')).readInput(file) };
  const [{ openPost }, { versionOf }, { editInEditor }] = await Promise.all([
    import('../../operator/amendments.ts'),
    import('../../operator/drafts.ts'),
    import('../editor.ts'),
  ]);
  const { post, draft, asFile } = await openPost(await session.view(), id);
  return { text: await editInEditor(post.id, asFile), version: versionOf(draft) };
}
