import * as z from 'zod';
import { editPost, waiveFindings } from '../../operator/actions/amend.ts';
import { approve, reject } from '../../operator/actions/decide.ts';
import { finishRun, reportStopped, sendAndReport } from '../after-action.ts';
import { command } from '../command.ts';
import { newText } from '../editor.ts';
import { show } from '../show.ts';

const id = z.string();

const showCommand = command({
  usage: 'show <id>',
  summary: "print a post's draft with what the gate found, or a proposal with its diff",
  example: 'show p-7k2m9x4q',
  options: {
    '--raw': "print only a post's draft, as a Markdown file to edit",
    '--editions': 'also print its other editions that await approval',
  },
  input: z
    .object({ id, raw: z.boolean().optional(), editions: z.boolean().optional() })
    .refine(({ raw, editions }) => !(raw && editions), '--raw prints one draft, so it does not go with --editions.'),
  run: async ({ id, ...options }, session) => show(await session.view(), id, options),
});

const approveCommand = command({
  usage: 'approve <id>',
  summary: 'approve a post, with all the posts of its draft, and publish it; or apply a proposal',
  example: 'approve p-7k2m9x4q',
  options: {
    '--at <time>': 'when it goes out, in the domain\'s zone: "2027-03-13 09:00", "friday 09:00", 17:30 or now',
    '--editions <id>': 'also approve the editions that "show --editions" printed with this id',
  },
  input: z.object({ id, at: z.string().optional(), editions: z.string().optional() }),
  async run({ id, at, editions }, session) {
    return sendAndReport(session, await approve(await session.act(), id, { ...session.decider, editions }, at));
  },
});

const rejectCommand = command({
  usage: 'reject <id>',
  summary: 'reject a post, with all the posts of its draft, or a proposal',
  example: 'reject p-7k2m9x4q --reason "Too much like an advert"',
  options: { '--reason <text>': 'why; the next run reads it' },
  input: z.object({ id, reason: z.string().optional() }),
  async run({ id, reason }, session) {
    return reportStopped(session, await reject(await session.act(), id, session.decider, reason));
  },
});

const editCommand = command({
  usage: 'edit <post> [file]',
  summary: 'replace the text of an unsent draft, from a file or in your editor, and run the gate again',
  example: 'edit p-7k2m9x4q draft.md',
  input: z.object({ post: id, file: z.string().optional() }),
  async run({ post, file }, session) {
    const { text, version } = await newText(await session.view(), post, file);
    return finishRun(session, await editPost(await session.act(), post, text, { ...session.decider, version }));
  },
});

const waiveCommand = command({
  usage: 'waive <post> [finding...]',
  summary: 'let findings of a blocked draft pass, by their numbers in "show", and run the rest of the gate',
  example: 'waive p-7k2m9x4q 1 --reason "I measured this myself"',
  options: {
    '--reason <text>': 'why; kept in factcheck-approved.jsonl (required)',
    '--all': 'every finding',
    '--report <id>': 'refuse if the findings are no longer those that "show" printed with this id',
  },
  input: z.object({
    post: id,
    finding: z.array(z.coerce.number<string>("expected a finding's number").int()),
    reason: z.string('a waiver needs one'),
    all: z.boolean().optional(),
    report: z.string().optional(),
  }),
  async run({ post, finding, reason, all, report }, session) {
    const decider = { ...session.decider, report };
    return finishRun(session, await waiveFindings(await session.act(), post, all ? 'all' : finding, reason, decider));
  },
});

export const decidingCommands = [showCommand, approveCommand, rejectCommand, editCommand, waiveCommand];
