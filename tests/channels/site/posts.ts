import { join } from 'node:path';
import type { Attempt, Channel, Outgoing } from '../../../core/channels/channel.ts';
import { ChannelSettings, openChannel } from '../../../core/channels/registry.ts';
import { systemClock } from '../../../core/io/clock.ts';

export function outgoing(changes: Partial<Outgoing> = {}): Outgoing {
  return {
    id: 'p-00000001',
    domain: 'blog',
    language: 'en',
    title: 'Faster builds',
    body: 'Builds are faster [E1].',
    summary: 'What changed.',
    tags: ['build', 'ci'],
    slug: 'faster-builds',
    time: '2026-03-08T22:00:00.000Z',
    day: '2026-03-09',
    citations: { E1: { url: 'https://example.com/one' }, E2: { url: 'https://example.com/two' }, E3: {} },
    assets: [],
    ...changes,
  };
}

/** An attempt whose memo lasts, as the journal's does. Each asset's bytes are its hash. */
export function newAttempt(): Attempt {
  const attempt: Attempt = {
    startedAt: Date.now(),
    memo: undefined,
    async remember(memo) {
      attempt.memo = JSON.parse(JSON.stringify(memo));
    },
    readAsset: async (hash) => Buffer.from(hash),
  };
  return attempt;
}

/** Opens a channel as the daemon would, from settings as they are written. */
export function channelIn(root: string, settings: object): Required<Channel> {
  const context = { root, cache: join(root, 'data/cache'), clock: systemClock };
  return openChannel(ChannelSettings.parse(settings), context) as Required<Channel>;
}

export async function publish(channel: Channel, changes: Partial<Outgoing> = {}, attempt = newAttempt()) {
  return channel.publish(await channel.render(outgoing(changes)), attempt);
}

export function complaintsAbout(settings: object): string {
  const issues = ChannelSettings.safeParse(settings).error?.issues ?? [];
  return issues.map(({ path, message }) => `${path.join('.')}: ${message}`).join('\n');
}
