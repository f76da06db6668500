import { httpUrl } from '../../config/values.ts';
import { nameOf } from '../../notices/wording/draft.ts';
import { type Resolution, resolvePost } from '../../operator/actions/resolve.ts';
import { findPost } from '../../operator/find.ts';
import { canOverwrite } from '../../operator/views/allowed.ts';
import { type Command, firstWord, pausedNote } from './command.ts';

export const resolve: Command = async (workspace, task) => {
  const [typed, rest] = firstWord(task.text);
  const { name, post, draft } = await findPost(workspace, typed);
  const { id, channel } = post;
  const resolution = resolutionIn(rest);
  if (!resolution) {
    const choices = [
      `/resolve ${id} published [address]: it is there`,
      `/resolve ${id} absent: it is not there, so send it again`,
      `/resolve ${id} drop: give up on it, and send nothing`,
      ...(post.delivery ? [`/resolve ${id} removed: you have taken it down by hand`] : []),
      ...(canOverwrite(post) ? [`/resolve ${id} overwrite: let the update replace your edits by hand`] : []),
    ];
    return {
      title: `Look for "${draft.version.title}" on ${channel}, and then send one of these.`,
      body: choices.join('\n'),
    };
  }
  const time = Math.min(task.receivedAt, task.written_at ? Date.parse(task.written_at) : Infinity);
  await resolvePost(workspace, id, resolution, { by: task.by, asOf: { time, when: 'wrote that' } });
  const { found } = resolution;
  const named = `${id}, ${nameOf(draft)}`;
  if (found !== 'absent' && found !== 'overwrite')
    return { title: found === 'drop' ? `Dropped ${named}.` : `Recorded as ${found}: ${named}.`, wakes: [name] };
  return {
    title: found === 'absent' ? `Sending again: ${named}.` : `Updating ${named}.`,
    body: (await pausedNote(workspace, name)).join(),
    awaits: [{ domain: name, run: draft.run, post: id }],
  };
};

/** Also takes the command line's flags, even with the dash that a phone makes of two hyphens. */
function resolutionIn(text: string): Resolution | undefined {
  const [word, rest] = firstWord(text);
  const found = word.replace(/^[-–—]+/, '').toLowerCase();
  if (found === 'absent' || found === 'drop' || found === 'removed' || found === 'overwrite')
    return rest ? undefined : { found };
  if (found !== 'published') return undefined;
  if (!rest) return { found };
  const url = httpUrl.safeParse(rest).data;
  return url && !/\s/.test(rest) ? { found, url } : undefined;
}
