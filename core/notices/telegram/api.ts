import { buffer } from 'node:stream/consumers';
// The package's main entry would load node-fetch: importing it adds 11.5 MB of resident memory, against 0.7 MB for this
// one (`process.memoryUsage().rss` before and after, with zod and `node:http` loaded; Node 20.20, Linux).
import { Api, HttpError } from 'grammy/web';
import * as z from 'zod';
import { type Clock, SECOND } from '../../io/clock.ts';
import { Failure } from '../../io/failure.ts';
import { isSuccess, type Reply, refusal, request } from '../../io/http.ts';
import { parseJson } from '../../io/json.ts';
import type { HarnessSettings } from '../../workspace/harness-settings.ts';

export type TelegramSettings = NonNullable<HarnessSettings['telegram']>;

interface CallOptions {
  clock: Clock;
  timeout: number;
  signal?: AbortSignal;
}

/**
 * Makes one call, and throws only `Failure`s, none of which holds the token. The class is `rejected` when the content
 * is at fault and no other try can help; a fault of the token, the chat or the network has another.
 */
export async function callTelegram<T>(
  { token, api_root }: TelegramSettings,
  { clock, timeout, signal }: CallOptions,
  call: (api: Api) => Promise<T>,
): Promise<T> {
  const fetch = async (url: string, sent: { headers: Record<string, string>; body: string | ReadableStream }) => {
    const body = typeof sent.body === 'string' ? sent.body : await buffer(sent.body);
    const headers = { 'content-type': sent.headers['content-type'] };
    const reply = await request(url, { headers, body, timeout, signal });
    const answer = Answer.safeParse(parseJson(reply.body.toString())).data;
    if (!answer) throw failureOfOtherServer(reply, clock);
    if (!answer.ok) throw failureOf(answer, clock);
    return { json: () => answer };
  };
  try {
    return await call(new Api(token, { apiRoot: api_root, fetch }));
  } catch (error) {
    throw error instanceof HttpError ? error.error : error;
  }
}

const Refused = z.object({
  ok: z.literal(false),
  error_code: z.int(),
  description: z.string().default(''),
  parameters: z.object({ retry_after: z.number().optional(), migrate_to_chat_id: z.int().optional() }).default({}),
});
const Answer = z.union([z.object({ ok: z.literal(true), result: z.unknown() }), Refused]);

/** These 400s are about the chat and not the message, so the message must be kept and not dropped. */
const ABOUT_THE_CHAT =
  /chat not found|chat_id is empty|rights to send (?!photos|documents)|administrator rights|deactivated|PEER_ID_INVALID|CHAT_(WRITE|RESTRICTED|SEND_PLAIN)/i;
const ABOUT_THE_TOPIC = /message thread not found|TOPIC_(CLOSED|DELETED)/i;

function failureOf({ error_code: code, description, parameters }: z.infer<typeof Refused>, clock: Clock): Failure {
  const { retry_after, migrate_to_chat_id } = parameters;
  const message = `Telegram answered ${code}: ${description.slice(0, 300)}`;
  const retryAt = retry_after === undefined ? undefined : clock.now() + retry_after * SECOND;
  if (code === 429) return new Failure('rate-limit', message, { retryAt });
  if (migrate_to_chat_id)
    return new Failure('config', message, {
      fix: `The group has moved. Set telegram.chat_id to ${migrate_to_chat_id}.`,
    });
  // A token of the wrong shape makes a path that does not exist.
  if (code === 401 || code === 404)
    return new Failure('auth', message, { fix: "Get the bot's token from @BotFather, and set it as telegram.token." });
  if (ABOUT_THE_TOPIC.test(description))
    return new Failure('config', message, { fix: 'Set telegram.message_thread_id to a topic that is open.' });
  if (code === 403 || ABOUT_THE_CHAT.test(description)) {
    const fix = 'Send the bot /start, or add it to the group and let it write, and check telegram.chat_id.';
    return new Failure('config', message, { fix });
  }
  if (code === 409) {
    const fix = "Another program reads this bot's updates, by polling or by a webhook. Give each a bot of its own.";
    return new Failure('config', message, { fix });
  }
  return new Failure(code === 400 || code === 413 ? 'rejected' : 'transient', message, { retryAt });
}

/** For a reply that is not Telegram's, as from a proxy or a wrong address. Only "too large" may drop the notice. */
function failureOfOtherServer(reply: Reply, clock: Clock): Failure {
  if (isSuccess(reply)) return new Failure('transient', `${new URL(reply.url).host} did not answer as Telegram does.`);
  const failure = refusal(reply, 'Telegram', clock);
  if (failure.class === 'transient' || failure.class === 'rate-limit' || reply.status === 413) return failure;
  return new Failure('config', failure.message, { fix: 'Check telegram.api_root.' });
}
