import * as z from 'zod';
import { describeChange } from '../../notices/wording/recheck.ts';
import { recheckPosts } from '../../operator/views/recheck.ts';
import { command } from '../command.ts';

export const recheckCommand = command({
  usage: 'recheck <domain>',
  summary: 'list the published sentences whose files or pages have changed since, with no model call',
  example: 'recheck blog',
  input: z.object({ domain: z.string() }),
  async run({ domain }, session) {
    const json = await recheckPosts(await session.view(), await session.domain(domain));
    const { stale, read, unread } = json;
    const parts = [
      ...stale.map((change) => `${change.post}  ${change.title}\n${describeChange(change)}`),
      unread.map(({ source, why }) => `${source} was not compared. ${why}`).join('\n'),
      `Files and pages read: ${read}. Changes behind published sentences: ${stale.length}.`,
    ];
    return { json, text: parts.filter(Boolean).join('\n\n') };
  },
});
