import { createServer, type ServerResponse } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { type Clock, SECOND, systemClock } from '../../../core/io/clock.ts';
import { onLoopback } from '../loopback.ts';

export const BOT_TOKEN = '7000001:operator-bot-token-0123456789abcdef';
export const OPERATOR = 4242;
export const GROUP = -1004242;

interface ChatMessage {
  message_id: number;
  chat: number;
  /** A message's text, or a file's caption. */
  text: string;
  buttons: { text: string; callback_data: string }[];
  file?: { as: 'photo' | 'document'; name: string; bytes: Buffer };
  sent: Record<string, unknown>;
}

/** An error as Telegram words it, a proxy's page, no answer ever, a dropped connection, or one dropped after the deed. */
export type Fault =
  { error_code: number; description: string; parameters?: object } | 'proxy' | 'hang' | 'drop' | 'lose-reply';

// biome-ignore lint/suspicious/noExplicitAny: whatever JSON the bot sent
type Params = Record<string, any>;
type Reply = { ok: boolean; [field: string]: unknown };

/**
 * The Bot API as the operator's bot meets it, with the operator's side of the chat. It keeps Telegram's limits: length,
 * button size, rate, one poller, and presses that expire. It needs no test runner, and its caller closes it.
 */
export async function operatorChat({ clock = systemClock as Pick<Clock, 'now'>, chat = OPERATOR, holds = true } = {}) {
  const state = {
    messages: [] as ChatMessage[],
    calls: [] as { method: string; params: Params }[],
    /** Every call that broke a limit. */
    violations: [] as string[],
    /** What each press was answered with. */
    toasts: [] as string[],
    /** The updates that have not been acknowledged. */
    updates: [] as { update_id: number; expires: number; [kind: string]: unknown }[],
    nextUpdate: 1000,
    webhook: '',
    /** Asked before every call. */
    fault: (_method: string, _params: Params): Fault | undefined => undefined,
  };
  const sentAt: number[] = [];
  let held: ((conflict?: boolean) => void) | undefined;

  const ok = (result: unknown): Reply => ({ ok: true, result });
  const error = (error_code: number, description: string, parameters?: object): Reply => ({
    ok: false,
    error_code,
    description,
    parameters,
  });
  function violation(description: string, code = 400, parameters?: object): Reply {
    state.violations.push(description);
    return error(code, description, parameters);
  }

  function post(params: Params, text: string, file?: ChatMessage['file']): Reply {
    if (Number(params.chat_id) !== chat) return error(400, 'Bad Request: chat not found');
    const now = clock.now();
    const wait = Math.max((sentAt.at(-1) ?? 0) + SECOND, chat < 0 ? (sentAt.at(-20) ?? 0) + 60 * SECOND : 0) - now;
    // A timer may fire a moment early.
    if (wait > 5) return violation('Too Many Requests', 429, { retry_after: Math.ceil(wait / SECOND) });
    const buttons = params.reply_markup?.inline_keyboard?.flat() ?? [];
    if (params.parse_mode) return violation("Bad Request: can't parse entities");
    if (!file && !text.trim()) return violation('Bad Request: message text is empty');
    if (text.length > (file ? 1024 : 4096)) return violation('Bad Request: message is too long');
    if (/\p{Surrogate}/u.test(text)) return violation('Bad Request: text must be encoded in UTF-8');
    if (params.entities?.some((it: Params) => it.length < 1 || it.offset + it.length > text.length))
      return violation('Bad Request: entity ends after the text');
    if (buttons.some((it: Params) => !it.callback_data || Buffer.byteLength(it.callback_data) > 64))
      return violation('Bad Request: BUTTON_DATA_INVALID');
    if (file?.as === 'photo' && !/^(\x89PNG|\xff\xd8|RIFF)/.test(file.bytes.toString('latin1', 0, 4)))
      return error(400, 'Bad Request: IMAGE_PROCESS_FAILED');
    sentAt.push(now);
    const message_id = state.messages.length + 1;
    state.messages.push({ message_id, chat, text: text.trim(), buttons, file, sent: params });
    return ok({ message_id, date: Math.floor(now / SECOND), chat: chatOf(chat), text });
  }

  async function getUpdates(
    { offset = 0, timeout = 0, limit = 100 }: Params,
    response: ServerResponse,
  ): Promise<Reply> {
    if (state.webhook) return error(409, "Conflict: can't use getUpdates method while webhook is active");
    held?.(true);
    state.updates = state.updates.filter(({ update_id, expires }) => update_id >= offset && expires > clock.now());
    if (holds && timeout > 0 && state.updates.length === 0) {
      const conflict = await new Promise((resolve) => {
        const release = (conflict = false) => {
          clearTimeout(timer);
          if (held === release) held = undefined;
          resolve(conflict);
        };
        const timer = setTimeout(release, timeout * SECOND);
        response.on('close', release);
        held = release;
      });
      if (conflict) return violation('Conflict: terminated by other getUpdates request', 409);
    }
    return ok(state.updates.slice(0, limit).map(({ expires: _, ...update }) => update));
  }

  const methods: Record<string, (params: Params, response: ServerResponse) => Reply | Promise<Reply>> = {
    getUpdates,
    getMe: () => ok({ id: 7000001, is_bot: true, first_name: 'Ops', username: 'Ops_bot' }),
    getWebhookInfo: () => ok({ url: state.webhook, pending_update_count: state.updates.length }),
    setMyCommands: ({ commands }) =>
      commands.every((it: Params) => /^[a-z\d_]{1,32}$/.test(it.command) && /^.{1,256}$/.test(it.description))
        ? ok(true)
        : violation('Bad Request: BOT_COMMAND_INVALID'),
    sendMessage: (params) => post(params, params.text ?? ''),
    sendPhoto: (params) => post(params, params.caption ?? '', { as: 'photo', ...params.upload }),
    sendDocument: (params) => post(params, params.caption ?? '', { as: 'document', ...params.upload }),
    answerCallbackQuery: ({ text = '' }) =>
      text.length > 200 ? violation('Bad Request: MESSAGE_TOO_LONG') : ok(!!state.toasts.push(text)),
    editMessageReplyMarkup({ message_id, reply_markup }) {
      const message = state.messages[message_id - 1];
      if (!message) return error(400, 'Bad Request: message to edit not found');
      message.buttons = reply_markup?.inline_keyboard?.flat() ?? [];
      return ok(true);
    },
  };

  const server = createServer(async (request, response) => {
    const body = await buffer(request).catch(() => undefined);
    if (!body) return;
    const [, token, method = ''] = /^\/bot([^/]*)\/(\w+)$/.exec(request.url ?? '') ?? [];
    const params = paramsOf(body, request.headers['content-type'] ?? '');
    state.calls.push({ method, params });
    const fault = state.fault(method, params);
    if (fault === 'hang') return;
    if (fault === 'drop') return void response.destroy();
    if (fault === 'proxy') return void response.writeHead(502).end(`<title>502 Bad Gateway for ${request.url}</title>`);
    let reply: Reply | undefined = typeof fault === 'object' ? { ok: false, ...fault } : undefined;
    if (token !== BOT_TOKEN) reply ??= error(401, 'Unauthorized');
    const answer: Reply = reply ?? (await methods[method]?.(params, response)) ?? error(404, 'Not Found');
    if (fault === 'lose-reply') return void response.destroy();
    response
      .writeHead(Number(answer.error_code ?? 200), { 'content-type': 'application/json' })
      .end(JSON.stringify(answer));
  });
  const { url, close } = await onLoopback(server);

  function push(update: object, lasts = 24 * 3600 * SECOND): number {
    const update_id = state.nextUpdate++;
    state.updates.push({ update_id, expires: clock.now() + lasts, ...update });
    held?.();
    return update_id;
  }

  return Object.assign(state, {
    url,
    /** The value of `telegram` in harness.yaml. */
    settings: { token: BOT_TOKEN, chat_id: chat, api_root: url, ...(chat < 0 && { users: [OPERATOR] }) },
    texts: () => state.messages.map(({ text }) => text),
    count: (method: string) => state.calls.filter((call) => call.method === method).length,
    /** Whether a poll is being held. */
    isPolled: () => held !== undefined,
    push,
    say: (
      text: string,
      { from = OPERATOR, to = chat, ...more }: { from?: number; to?: number; [field: string]: unknown } = {},
    ) =>
      push({
        message: {
          message_id: 1,
          date: Math.floor(clock.now() / SECOND),
          chat: chatOf(to),
          from: userOf(from),
          text,
          ...more,
        },
      }),
    press({ message_id, text, buttons }: ChatMessage, label: string, from = OPERATOR) {
      const data = buttons.find((button) => button.text === label)?.callback_data;
      if (!data) throw new Error(`There is no ${label} button under: ${text}`);
      const message = { message_id, date: 1, chat: chatOf(chat), text };
      return push(
        { callback_query: { id: String(state.nextUpdate), from: userOf(from), message, data } },
        150 * SECOND,
      );
    },
    close,
  });
}

function chatOf(id: number) {
  return id < 0 ? { id, type: 'supergroup', title: 'Newsroom' } : { id, type: 'private' };
}

function userOf(id: number) {
  return { id, is_bot: false, first_name: id === OPERATOR ? 'Operator' : 'Visitor' };
}

/** Telegram reads a multipart body whose names are not quoted, as grammY writes them. */
function paramsOf(body: Buffer, type: string): Params {
  const boundary = /boundary=(.+)/.exec(type)?.[1];
  if (!boundary) return body.length > 0 ? JSON.parse(body.toString()) : {};
  const params: Params = {};
  for (const part of body.toString('latin1').split(`--${boundary}`).slice(1, -1)) {
    const split = part.indexOf('\r\n\r\n');
    const [, field = '', name] = /name="?([^";\r]+)"?(?:; ?filename="?([^"\r]+))?/.exec(part.slice(0, split)) ?? [];
    const bytes = Buffer.from(part.slice(split + 4, -2), 'latin1');
    if (name) params.upload = { name, bytes };
    else params[field] = bytes.toString();
  }
  return params;
}
