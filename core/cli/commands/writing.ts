import * as z from 'zod';
import { encoding } from '../../config/values.ts';
import { openPublished, revisePost, updatePost } from '../../operator/actions/amend.ts';
import { addNote } from '../../operator/actions/note.ts';
import { submitArticle } from '../../operator/actions/submit.ts';
import { finishRun } from '../after-action.ts';
import { command } from '../command.ts';
import { newText } from '../editor.ts';
import { readInput } from '../input.ts';

/** Words that may be typed without quotes. */
const words = z.array(z.string()).transform((typed) => typed.join(' '));

const note = command({
  usage: 'note <domain> <text...>',
  summary: 'store something that you saw or did, as evidence for the next run ("-" reads stdin)',
  example: 'note blog "I moved the queue to PostgreSQL today. It took 40 minutes."',
  input: z.object({ domain: z.string(), text: words }),
  async run({ domain, text }, session) {
    const written = text === '-' ? (await readInput(text)).text : text;
    const stored = await addNote(await session.act(), domain, written, session.decider.by);
    const said = stored.added ? `Noted as ${stored.id}.` : `That is noted already, as ${stored.id}.`;
    return { json: stored, text: `${said} The next run of ${domain} reads it.` };
  },
});

const revise = command({
  usage: 'revise <post> <instruction...>',
  summary: 'have the Marketer write an unsent draft again as you ask, and run the gate again',
  example: 'revise p-7k2m9x4q "Open with the outage, and cut the last section"',
  input: z.object({ post: z.string(), instruction: words }),
  async run({ post, instruction }, session) {
    return finishRun(session, await revisePost(await session.act(), post, instruction, session.decider));
  },
});

const submit = command({
  usage: 'submit <domain> <file>',
  summary: 'take an article that you wrote through the gate and out to the channels',
  example: 'submit blog drafts/queue-migration.md',
  options: { '--encoding <name>': "the file's encoding, if it has no byte order mark (default: utf-8)" },
  input: z.object({ domain: z.string(), file: z.string(), encoding: encoding.optional() }),
  async run({ domain, file, encoding }, session) {
    const workspace = await session.act();
    const started = await submitArticle(
      workspace,
      await session.domain(domain),
      await readInput(file, { encoding }),
      session.decider,
    );
    return finishRun(session, started);
  },
});

const update = command({
  usage: 'update <post> [file]',
  summary: 'change a published post in place, with its other editions: from a file, in your editor, or by instruction',
  example: 'update p-7k2m9x4q --instruction "The migration took 50 minutes, not 40"',
  options: { '--instruction <text>': 'have the Marketer make the change' },
  input: z
    .object({ post: z.string(), file: z.string().optional(), instruction: z.string().optional() })
    .refine((given) => !given.file || given.instruction === undefined, 'Give a file or an instruction, not both.'),
  async run({ post, file, instruction }, session) {
    // Before the editor opens, so that nothing is typed in vain.
    await openPublished(await session.view(), post);
    const { text, version } =
      instruction === undefined
        ? await newText(await session.view(), post, file)
        : { text: instruction, version: undefined };
    return finishRun(session, await updatePost(await session.act(), post, text, { ...session.decider, version }));
  },
});

export const writingCommands = [note, revise, submit, update];
