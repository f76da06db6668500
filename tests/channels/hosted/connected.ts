import type * as z from 'zod';
import type { Channel } from '../../../core/channels/channel.ts';
import type { Login, LoginFile } from '../../../core/channels/oauth/login-file.ts';
import type { ConnectedContext } from '../../../core/channels/oauth/oauth.ts';
import type { Clock } from '../../../core/io/clock.ts';
import { request } from '../../../core/io/http.ts';
import { destinationOf } from './destination.ts';

/** What a browser does: it opens the address, and is sent on to the one that this returns. */
export async function allow(address: string): Promise<string> {
  return (await request(address)).headers.location;
}

/** As `destinationOf`, for a channel that has been logged in. The log-in is kept in memory. */
export function connectedDestinationOf<Settings, Payload, Service extends { settings: object }>(
  standIn: (clock: Clock) => Promise<Service>,
  schema: z.ZodType<Settings>,
  channel: (settings: Settings, context: ConnectedContext) => Channel<Payload>,
) {
  return async (changes: object = {}) => {
    let kept: Login | undefined;
    const login: LoginFile = {
      command: 'harness-ops connect blog it',
      read: async () => kept,
      replace: async (make) => (kept = await make()),
    };
    const start = destinationOf(standIn, schema, (settings, context) => channel(settings, { ...context, login }));
    const destination = await start(changes);
    async function connect() {
      const begun = destination.open().connection?.begin();
      return begun?.finish(new URL(await allow(begun.address)).searchParams.get('code') ?? '');
    }
    await connect();
    return { ...destination, connect };
  };
}
