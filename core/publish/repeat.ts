import { markOf } from '../channels/hosted/mark.ts';
import { gistOf, isSaidBy } from '../content/gist.ts';
import { blocking, type Finding } from '../gate/finding.ts';
import type { Gated } from '../gate/gate.ts';
import { REPEAT_WINDOW } from '../model/backlog.ts';
import type { DomainState } from '../model/domain.ts';
import { channelsOfDraft, postsOf } from '../model/drafts.ts';
import { isUnsent } from '../model/posts.ts';
import type { PostJob } from './post-job.ts';
import { sentBy, storedGist } from './sent-list.ts';

/**
 * A finding if one of the draft's channels has a post, however old, that says all that the draft does. It is asked
 * before the draft's first send. The operator may repeat a post that the journal has: `submit` has its own rule for that.
 */
export async function findRepeat(job: PostJob, { content, report }: Omit<Gated, 'version'>): Promise<Finding[]> {
  const { draft, artifacts } = job;
  const state = await job.journal.read();
  const marks = postsOf(state, draft).map(markOf);
  const same = state.adopted.find(({ mark }) => marks.includes(mark));
  if (same) return [repeatOf(same.title, same.channel)];
  // What is new in an announcement may be its link alone, which is not in its text.
  const isAnnouncement = draft.format === 'short' && (job.post.after ?? content.canonical) !== undefined;
  if (isAnnouncement || !postsOf(state, draft).every(isUnsent)) return [];
  const channels = channelsOfDraft(state, draft);
  const gist = gistOf(content.body);
  // For a while after an adoption, old evidence may be written up again in other words.
  const isRewritten = ({ title, adoptedAt }: DomainState['adopted'][number]) =>
    title === content.title && draft.filedAt - adoptedAt <= REPEAT_WINDOW;
  const adopted = state.adopted.find((it) => isRewritten(it) || (it.gist && isSaidBy(gist, it.gist)));
  if (adopted) return [repeatOf(adopted.title, adopted.channel)];
  if (draft.submitted || report.vouched) return [];
  const listed = new Map((await sentBy(job)).map((sent) => [sent.mark, sent]));
  for (const other of Object.values(state.drafts)) {
    const post = postsOf(state, other).find((it) => channels.includes(it.channel) && !it.closed && !isUnsent(it));
    if (!post) continue;
    const { hash, title } = other.published ?? other.version;
    // The list saves reading every earlier post, but has only the text that was first sent.
    const sent = listed.get(markOf(post));
    const earlier =
      sent?.gist && other.gatedAt <= Date.parse(sent.time) ? sent.gist : await storedGist(artifacts, hash);
    if (earlier && isSaidBy(gist, earlier)) return [repeatOf(title, post.channel)];
  }
  return [];
}

function repeatOf(title: string, channel: string): Finding {
  return blocking('repeat', `The earlier post "${title}" on ${channel} already says this.`);
}
