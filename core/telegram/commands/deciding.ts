import { SECOND } from '../../io/clock.ts';
import { UsageError } from '../../io/failure.ts';
import { readTime } from '../../io/typed-time.ts';
import { nameOf } from '../../notices/wording/draft.ts';
import { revisePost } from '../../operator/actions/amend.ts';
import * as decide from '../../operator/actions/decide.ts';
import type { Decider } from '../../operator/actions/guards.ts';
import { recordsSince } from '../../operator/actions/inbox.ts';
import { revertProposal } from '../../operator/actions/proposals.ts';
import { findPost, postAndDraft } from '../../operator/find.ts';
import { rejectedLine } from '../updates.ts';
import { type Command, firstWord, pausedNote, type Task } from './command.ts';

export const approve: Command = async (workspace, task) => {
  const [id, at] = idAndTime(task);
  const decision = await decide.approve(workspace, id, approver(task), at);
  if ('proposal' in decision) return { title: decision.message, wakes: [decision.domain] };
  const { name, state, post, draft } = await findPost(workspace, decision.post);
  const { others = [] } = decision;
  const wait = await decide.describeWait(workspace, decision);
  if (!decision.changed && !task.isRepeat) return { title: `${post.id} was approved already.`, body: wait };
  const ids = [post.id, ...others];
  const named = ids.map((it) => `- ${it}, ${nameOf(postAndDraft(state, it).draft)}`);
  const awaits = ids.map((post) => ({ domain: name, run: draft.run, post }));
  // The title alone is what the button's pop-up and the log say.
  return {
    title: others.length > 0 ? `Approved all editions: ${ids.join(', ')}.` : `Approved ${post.id}, ${nameOf(draft)}.`,
    body: [...(others.length > 0 ? named : []), wait, ...(await pausedNote(workspace, name))]
      .filter(Boolean)
      .join('\n'),
    ...(at && wait ? { wakes: [name] } : { awaits }),
  };
};

export const reject: Command = async (workspace, { text, by, version }) => {
  const [typed, reason] = firstWord(text);
  const decision = await decide.reject(workspace, typed, { by, version }, reason || undefined);
  const [id, domain] =
    'proposal' in decision ? [decision.proposal, decision.domain] : [decision.post, decision.domain.name];
  const draft = 'proposal' in decision ? undefined : (await findPost(workspace, id)).draft;
  // Only an update was rejected. No reason is asked for: a reply is a second rejection, which would stop the unsent posts.
  if (draft?.status === 'approved')
    return {
      title: `The update of ${id}, ${nameOf(draft)}, is rejected.`,
      body: 'Unsent posts go on with the old text.',
      wakes: [domain],
    };
  const wording = reason
    ? { body: 'The next run will see your reason.' }
    : {
        body: 'To give a reason, which the next run will see, reply to this message.',
        asks: 'The reason, if you like',
      };
  return { title: rejectedLine(id, draft && nameOf(draft)), ...wording, wakes: [domain] };
};

export const revise: Command = async (workspace, task) => {
  const [id, instruction] = firstWord(task.text);
  const { name, post, draft } = await findPost(workspace, id);
  const earlier = (await recordsSince(workspace, task, name, 'run.started')).find((it) => it.draft === draft.id);
  const { run } = earlier ?? (await revisePost(workspace, id, instruction, { by: task.by }));
  return {
    title: `Revising ${post.id}, ${nameOf(draft)}.`,
    body: (await pausedNote(workspace, name)).join(),
    awaits: [{ domain: name, run }],
  };
};

export const revert: Command = async (workspace, task) => {
  const { message, domain } = await revertProposal(workspace, onlyId(task), { by: task.by });
  return { title: message, wakes: [domain] };
};

/**
 * "/approve p-7k2m9x4q but fix the title" is no approval of the draft as it stands, so all that follows the id must be a
 * time. A phone may turn the two hyphens of `--at` into a dash.
 */
function idAndTime({ text, command }: Task): [string, string?] {
  const [id, rest] = firstWord(text);
  if (!rest) return [id];
  const time = rest.replace(/^(?:--|[–—])?(?:at|on)[ =]\s*/i, '').replace(/^["“](.*)["”]$/, '$1');
  if (time !== rest || readTime(time, 'UTC', 0) !== undefined) return [id, time];
  throw new UsageError(`/${command} takes one id and nothing else but a time, so nothing was done.`);
}

function onlyId({ command, text }: Task): string {
  const [id, rest] = firstWord(text);
  if (rest) throw new UsageError(`/${command} takes one id and nothing else, so nothing was done.`);
  return id;
}

function approver({ by, version, editions, written_at }: Task): Decider {
  if (!written_at) return { by, version, editions };
  // Telegram rounds its times down to the second.
  return { by, version, asOf: { time: Date.parse(written_at) + SECOND, when: 'wrote that' } };
}
