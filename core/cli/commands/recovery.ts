import * as z from 'zod';
import { httpUrl } from '../../config/values.ts';
import { cancel, discardEvidence, retry } from '../../operator/actions/recover.ts';
import { type Resolution, resolvePost } from '../../operator/actions/resolve.ts';
import { unpublishPost } from '../../operator/actions/unpublish.ts';
import { finishRun, reportStopped, sendAndReport } from '../after-action.ts';
import { command } from '../command.ts';

const id = z.string();
const flag = z.boolean().optional();

const retryCommand = command({
  usage: 'retry <id>',
  summary: 'go on with a failed, blocked or waiting run or post, from the step where it stopped',
  example: 'retry r-3n8w5c1d',
  input: z.object({ id }),
  run: async ({ id }, session) => finishRun(session, await retry(await session.act(), id, session.decider.by)),
});

const cancelCommand = command({
  usage: 'cancel <id>',
  summary: 'drop a run with its unsent posts, or one unsent post',
  example: 'cancel r-3n8w5c1d',
  options: { '--discard-evidence': "also count the run's evidence as seen, so that no later run is offered it" },
  input: z.object({ id, discardEvidence: flag }),
  async run({ id, discardEvidence: discards }, session) {
    if (discards) await discardEvidence(await session.act(), id, session.decider.by);
    const { domain } = await cancel(await session.act(), id, session.decider.by);
    return { json: { id, domain: domain.name, cancelled: true }, text: `Cancelled ${id}.` };
  },
});

const resolveCommand = command({
  usage: 'resolve <post>',
  summary: 'say what became of a post, once you have looked at the channel',
  example: 'resolve p-7k2m9x4q --published --url https://example.com/posts/queues',
  options: {
    '--published': 'it is there',
    '--url <address>': 'with --published: where',
    '--absent': 'it is not there, so send it again',
    '--drop': 'give up on it, and send nothing',
    '--removed': 'it was published, and you have taken it down by hand',
    '--overwrite': 'let an update that stopped at your edits by hand replace them',
  },
  input: z
    .object({
      post: id,
      published: flag,
      url: httpUrl.optional(),
      absent: flag,
      drop: flag,
      removed: flag,
      overwrite: flag,
    })
    .refine(
      (it) => [it.published ?? it.url, it.absent, it.drop, it.removed, it.overwrite].filter(Boolean).length === 1,
      'Give one of --published, --absent, --drop, --removed and --overwrite.',
    ),
  async run({ post, url, ...flags }, session) {
    const found = (['absent', 'drop', 'removed', 'overwrite'] as const).find((name) => flags[name]);
    const resolution: Resolution = found ? { found } : { found: 'published', url };
    const decision = await resolvePost(await session.act(), post, resolution, session.decider);
    return (flags.drop || flags.removed ? reportStopped : sendAndReport)(session, decision);
  },
});

const unpublishCommand = command({
  usage: 'unpublish <post>',
  summary: 'take one published post down, where its channel can',
  example: 'unpublish p-7k2m9x4q',
  input: z.object({ post: id }),
  run: async ({ post }, session) =>
    reportStopped(session, await unpublishPost(await session.act(), post, session.decider.by)),
});

export const recoveryCommands = [retryCommand, cancelCommand, resolveCommand, unpublishCommand];
