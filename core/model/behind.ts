import * as z from 'zod';
import { FailureData } from '../io/failure.ts';
import type { FailingState } from './failing.ts';
import { Gist } from './gist.ts';
import { NextAction } from './next-action.ts';
import { type PostsState, RECENT_SENDS } from './posts.ts';
import { reducer } from './reducer.ts';

/** Why a domain's state is behind what has really been sent, and the command that mends it. */
export const Behind = z.object({ failure: FailureData, next: NextAction });
export type Behind = z.infer<typeof Behind>;

/** A post of ours that the journal had no draft of. It cannot be updated, but it is never repeated. */
export const Adopted = z.object({
  /** `markOf` its id, which is all that some channels show. */
  mark: z.string(),
  channel: z.string(),
  language: z.string(),
  title: z.string(),
  topic: z.string().optional(),
  url: z.string().optional(),
  time: z.iso.datetime(),
  gist: Gist.optional(),
});
export type Adopted = z.infer<typeof Adopted>;

export const channelRenamed = z.object({
  type: z.literal('channel.renamed'),
  from: z.string(),
  to: z.string(),
  by: z.string(),
});

/** In the domain's journal, and in the workspace's for its spend. */
export const domainRenamed = channelRenamed.extend({ type: z.literal('domain.renamed') });

export const behindEntries = [
  z.object({ type: z.literal('domain.behind'), ...Behind.shape }),
  z.object({ type: z.literal('domain.caught-up') }),
  /** `unrelated` are domains that have state and no folder, and of which this one is not the new name. */
  z.object({
    type: z.literal('posts.adopted'),
    posts: z.array(Adopted),
    unrelated: z.array(z.string()),
    by: z.string(),
  }),
  domainRenamed,
  channelRenamed,
] as const;

export interface BehindState {
  /** While it is set, no run goes on and nothing is sent. */
  behind?: Behind;
  adopted: (Adopted & { adoptedAt: number })[];
  unrelated: string[];
  formerNames: string[];
}

export const applyBehind = reducer([behindEntries], (state: BehindState & PostsState & FailingState, record) => {
  switch (record.type) {
    case 'domain.behind':
      state.behind = Behind.parse(record);
      return;
    case 'domain.caught-up':
      delete state.behind;
      return;
    case 'posts.adopted':
      delete state.behind;
      state.unrelated.push(...record.unrelated);
      for (const post of record.posts) {
        state.adopted.push({ ...post, adoptedAt: Date.parse(record.at) });
        addSends(state, post.channel, [Date.parse(post.time)]);
      }
      return;
    case 'domain.renamed':
      state.formerNames.push(record.from);
      return;
    case 'channel.renamed':
      renameChannel(state, record);
  }
});

function renameChannel(state: BehindState & PostsState & FailingState, { from, to }: { from: string; to: string }) {
  for (const post of [...Object.values(state.posts), ...state.adopted]) if (post.channel === from) post.channel = to;
  addSends(state, to, state.sends[from] ?? []);
  delete state.sends[from];
  const failing = state.failing[`channel:${from}`];
  if (failing) state.failing[`channel:${to}`] ??= failing;
  delete state.failing[`channel:${from}`];
}

function addSends({ sends }: PostsState, channel: string, times: number[]): void {
  sends[channel] = [...(sends[channel] ?? []), ...times].sort((a, b) => a - b).slice(-RECENT_SENDS);
}
