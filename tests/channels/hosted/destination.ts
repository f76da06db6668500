import { join } from 'node:path';
import type * as z from 'zod';
import type { Channel, ChannelContext } from '../../../core/channels/channel.ts';
import type { Clock } from '../../../core/io/clock.ts';
import { temporaryFolder } from '../../support/folders.ts';

/** Makes a channel's destination from its stand-in. Both live on a clock that sleeping moves at once. */
export function destinationOf<Settings, Payload, Service extends { settings: object }>(
  standIn: (clock: Clock) => Promise<Service>,
  schema: z.ZodType<Settings>,
  channel: (settings: Settings, context: ChannelContext) => Channel<Payload>,
) {
  return async (changes: object = {}) => {
    let now = Date.parse('2026-03-02T07:00:00Z');
    const pass = (ms: number) => {
      now += ms;
    };
    const clock: Clock = { now: () => now, sleep: async (ms) => pass(ms) };
    const service = await standIn(clock);
    const root = temporaryFolder();
    const cache = join(root, 'cache');
    const open = () => channel(schema.parse({ ...service.settings, ...changes }), { root, cache, clock });
    return { ...service, open, pass, cache, now: clock.now };
  };
}

/** The limits that a payload is over, as `field/unit`. */
export function exceeded<Payload>(channel: Channel<Payload>, payload: Payload): string[] {
  return channel.limits.filter(({ count, max }) => count(payload) > max).map(({ field, unit }) => `${field}/${unit}`);
}
