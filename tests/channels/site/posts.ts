import type { Attempt, Outgoing } from '../../../core/channels/channel.ts';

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
