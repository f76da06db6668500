import { createHmac } from 'node:crypto';
import { once } from 'node:events';
import { connect } from 'node:net';
import * as z from 'zod';
import { duration, httpUrl, secret } from '../config/values.ts';
import { type Clock, iso, SECOND } from '../io/clock.ts';
import { errorCode, Failure } from '../io/failure.ts';
import { derivedId } from '../io/hash.ts';
import { isSuccess, NoAnswer, refusal, request } from '../io/http.ts';
import type { Channel, ChannelContext } from './channel.ts';
import { namedValues } from './handoff/named-values.ts';
import { type HandedPost, handedReceipt, handoff, handoffSettings, Reference, withContents } from './handoff/post.ts';
import { channelSettings } from './settings.ts';

export const webhookSettings = z.strictObject({
  type: z.literal('webhook').describe('Sends each post as JSON, in the manner of Standard Webhooks.'),
  ...channelSettings,
  ...handoffSettings,
  url: httpUrl.describe('Where to send it. Redirects are not followed.'),
  secret: secret
    .refine((key) => !key.startsWith('whsec_') || /^whsec_[\w+/-]{2,}={0,2}$/.test(key), 'expected base64 after whsec_')
    .optional()
    .describe('The signing key: whsec_ and base64, or any other text. Without it, messages are not signed.'),
  headers: namedValues.optional().describe('More headers, such as Authorization.'),
  timeout: duration.prefault('30s').describe('How long the receiver has to answer.'),
});
type Settings = z.output<typeof webhookSettings>;

interface Message {
  type: 'post.published' | 'post.updated' | 'post.unpublished';
  timestamp: string;
  data: object;
}

export function webhookChannel(settings: Settings, { clock }: ChannelContext): Channel<HandedPost> {
  const send = (id: string, message: Message) => deliver(id, JSON.stringify(message), settings, clock);
  return {
    ...handoff(settings),
    account: [settings.url, settings.secret ?? '', ...Object.values(settings.headers ?? {})],
    async publish(post, attempt) {
      const data = await withContents(post, attempt);
      return handedReceipt(post, await send(post.id, { type: 'post.published', timestamp: post.time, data }));
    },
    // The receiver tells a repeat by its `webhook-id`.
    reconcile: async () => 'resend',
    async update(post, receipt, attempt) {
      const data = { ...(await withContents(post, attempt)), url: receipt.url ?? null };
      const message = { type: 'post.updated', timestamp: iso(attempt.startedAt), data } as const;
      return handedReceipt(post, await send(derivedId(post.id, JSON.stringify(message)), message), receipt);
    },
    async unpublish({ detail }) {
      const data = Reference.parse(detail);
      await send(`${data.id}-unpublished`, { type: 'post.unpublished', timestamp: data.time, data });
    },
    check: () => tryConnecting(new URL(settings.url), settings.timeout),
  };
}

/** Returns the body of the answer. */
async function deliver(id: string, body: string, settings: Settings, clock: Clock): Promise<string> {
  const timestamp = String(Math.floor(clock.now() / SECOND));
  const headers = {
    ...settings.headers,
    'content-type': 'application/json',
    'webhook-id': id,
    'webhook-timestamp': timestamp,
    'webhook-signature': settings.secret && sign(`${id}.${timestamp}.${body}`, settings.secret),
  };
  const reply = await request(settings.url, { headers, body, timeout: settings.timeout }).catch((error) => {
    const unsent = error instanceof NoAnswer ? !error.sent : error instanceof Failure && error.class === 'config';
    throw unsent || !(error instanceof Failure) ? error : error.as('unknown-outcome');
  });
  if (isSuccess(reply)) return new TextDecoder().decode(reply.body);
  const failure = refusal(reply, 'The webhook was not accepted', clock);
  throw failure.class === 'transient' ? failure.as('unknown-outcome') : failure;
}

function sign(content: string, secret: string): string {
  const key = secret.startsWith('whsec_') ? Buffer.from(secret.slice('whsec_'.length), 'base64') : secret;
  return `v1,${createHmac('sha256', key).update(content).digest('base64')}`;
}

/** Only connects: some receivers start their work on a request of any kind. */
async function tryConnecting({ protocol, hostname, host, port }: URL, timeout: number): Promise<string> {
  const socket = connect(Number(port) || (protocol === 'https:' ? 443 : 80), hostname.replaceAll(/[[\]]/g, ''));
  try {
    await once(socket, 'connect', { signal: AbortSignal.timeout(timeout) });
    return `${host} accepts connections. Nothing was sent.`;
  } catch (error) {
    const reason = errorCode(error) === 'ABORT_ERR' ? 'no answer' : errorCode(error);
    throw new Failure('transient', `Cannot connect to ${host} (${reason}).`, { fix: "Check the webhook's url." });
  } finally {
    socket.destroy();
  }
}
