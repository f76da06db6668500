import type { Api } from 'grammy/web';
import * as z from 'zod';
import { DAY, SECOND } from '../io/clock.ts';
import { classify, Failure } from '../io/failure.ts';
import { derivedId } from '../io/hash.ts';
import { deliverNotices } from '../notices/deliver.ts';
import { ANSWER_WITHIN } from '../notices/destinations/destination.ts';
import { withoutMiddle } from '../notices/parts.ts';
import { callTelegram, type TelegramSettings } from '../notices/telegram/api.ts';
import { followUp } from '../operator/actions/follow-up.ts';
import { type InboxLease, noteStranger, receive, requireReader, unansweredOrders } from '../operator/actions/inbox.ts';
import type { Workspace } from '../workspace/workspace.ts';
import type { Task } from './commands/command.ts';
import { MENU } from './commands/index.ts';
import { carryOut, type OrderResult } from './orders.ts';
import { mayAct, requestOf, senderOf, UPDATE_KINDS, Update } from './updates.ts';

interface PollContext {
  current(): Workspace;
  wake(domain: string): void;
  settings: TelegramSettings;
  chat: number;
  lease: InboxLease;
  /** Whether `settings` still are the workspace's. */
  isCurrent(): boolean;
  /** Called whenever Telegram has answered a poll, and all that it brought has been handled. */
  onContact(): Promise<void>;
}

/** How long Telegram holds a poll that has nothing to bring. */
const HOLD = 25 * SECOND;
const LONGEST_ORDER = 5 * SECOND;

const ANONYMOUS =
  'Nothing was done: that was sent as the group or a channel, so Telegram does not say who you are. ' +
  'Turn off "Remain anonymous" in your administrator rights and send it as yourself, or use the buttons.';

/** Reads and handles updates until the process stops or the settings change. It throws at the first failure. */
export async function poll(context: PollContext): Promise<void> {
  await new Poller(context).run();
}

class Poller {
  readonly #context: PollContext;
  readonly #stop = new AbortController();
  /** Work that the loop does not wait for, so that a slow chat never holds up the next update. */
  readonly #background = new Set<Promise<unknown>>();
  #username: string | undefined;
  #failure: unknown;

  constructor(context: PollContext) {
    this.#context = context;
  }

  async run(): Promise<void> {
    const { signal } = this.#context.current();
    const stop = () => this.#stop.abort();
    signal.addEventListener('abort', stop);
    if (signal.aborted) stop();
    this.#inBackground(this.#watchForEndings());
    try {
      await this.#resumeOrders();
      await this.#loop();
    } catch (error) {
      if (!this.#stop.signal.aborted) this.#fail(error);
    }
    stop();
    signal.removeEventListener('abort', stop);
    while (this.#background.size > 0) await Promise.all(this.#background);
    if (this.#failure) throw this.#failure;
  }

  #fail(error: unknown): void {
    this.#failure ??= error;
    this.#stop.abort();
  }

  async #resumeOrders(): Promise<void> {
    for (const order of await unansweredOrders(this.#context.current()))
      await this.#handle({ ...order, isRepeat: true });
  }

  async #loop(): Promise<void> {
    const { current, lease, isCurrent, onContact } = this.#context;
    const { clock } = current();
    let last: { id: number; at: number } | undefined;
    // The first poll is not held, so that the end of an outage is known at once.
    for (let hold = 0; !this.#stop.signal.aborted; hold = HOLD) {
      await requireReader(current(), lease);
      const began = clock.now();
      // Telegram may start its numbers again, lower, after a quiet week. An old offset would swallow those updates.
      const offset = last && began - last.at < DAY ? last.id + 1 : undefined;
      const updates = await this.#fetch(offset, hold);
      for (const update of updates) {
        if (this.#stop.signal.aborted || !isCurrent()) return;
        await this.#take(update);
        last = { id: update.update_id, at: clock.now() };
      }
      await onContact();
      if (hold === 0) this.#inBackground(this.#offerMenu());
      const hasMoved = last !== undefined && updates.length > 0 && last.id + 1 !== offset;
      // Not every server holds a poll.
      if (hold > 0 && !hasMoved && clock.now() - began < SECOND) await clock.sleep(SECOND, this.#stop.signal);
    }
  }

  /** Its `offset` tells Telegram that all before it has arrived, so all before it must be in the journal. */
  async #fetch(offset: number | undefined, hold: number): Promise<Update[]> {
    const query = { offset, timeout: hold / SECOND, allowed_updates: UPDATE_KINDS };
    const updates = z.array(Update).safeParse(await this.#call((api) => api.getUpdates(query), hold + 10 * SECOND));
    if (!updates.success) throw new Failure('transient', 'Telegram answered a poll with no list of updates.');
    return updates.data;
  }

  async #take(update: Update): Promise<void> {
    const { current, settings, lease } = this.#context;
    const sender = senderOf(update);
    if (!sender) return;
    const { bot, ...request } = requestOf(update, sender) ?? {};
    if (update.message?.sender_chat && sender.chat === settings.chat_id) {
      if ('command' in request && (await this.#isForUs(bot))) this.#explainAnonymity(update.message);
      return;
    }
    if (!mayAct(settings, sender)) {
      this.#acknowledge(update, 'You may not act here.');
      // Ordinary talk by other members of the operator's own group is not recorded.
      if (sender.chat !== settings.chat_id || 'command' in request) await noteStranger(current(), sender);
      return;
    }
    if (!('command' in request)) return this.#acknowledge(update, 'This button means nothing here.');
    if (!(await this.#isForUs(bot))) return;
    // The part of a token before the colon names the bot, and outlasts a new token.
    const name = derivedId('u', settings.token.replace(/:.*/, ''), String(update.update_id));
    const order = await receive(current(), { ...request, update: name, by: `telegram:${sender.user}` }, lease);
    if (!order) return;
    await this.#handle(order, ({ title, isDone }) => this.#acknowledge(update, title, isDone));
  }

  /** Orders run one after another, but none holds up the next for over `LONGEST_ORDER`: a proposal's push may be slow. */
  async #handle(task: Task, then?: (result: OrderResult) => void): Promise<void> {
    const { current, lease, wake } = this.#context;
    const ended = new AbortController();
    const work = carryOut(current(), task, lease, wake).then((result) => {
      then?.(result);
      this.#inBackground(deliverNotices(current()));
    });
    // An order that the store made fail stays in the journal, and is run again when polling restarts.
    this.#inBackground(work.catch((error: unknown) => this.#fail(error)).finally(() => ended.abort()));
    await current().clock.sleep(LONGEST_ORDER, ended.signal);
  }

  /** Stops a pressed button's spinner, and removes buttons that have been used. The full answer goes by the outbox. */
  #acknowledge({ callback_query: press }: Update, text: string, isSpent = false): void {
    if (!press) return;
    const { chat, message_id } = press.message;
    this.#inBackground(this.#call((api) => api.answerCallbackQuery(press.id, { text: withoutMiddle(text, 200) })));
    if (isSpent && message_id) this.#inBackground(this.#call((api) => api.editMessageReplyMarkup(chat.id, message_id)));
  }

  #explainAnonymity({ chat, is_topic_message, message_thread_id }: NonNullable<Update['message']>): void {
    const where = is_topic_message ? { message_thread_id } : {};
    this.#inBackground(this.#call((api) => api.sendMessage(chat.id, ANONYMOUS, where)));
  }

  async #watchForEndings(): Promise<void> {
    const { current, isCurrent } = this.#context;
    while (!this.#stop.signal.aborted) {
      await current().clock.sleep(SECOND, this.#stop.signal);
      if (!isCurrent()) this.#stop.abort();
      if (this.#stop.signal.aborted) return;
      // A store that is down is reported by the loop.
      if (await followUp(current()).catch(() => false)) this.#inBackground(deliverNotices(current()));
    }
  }

  #offerMenu(): Promise<unknown> {
    return this.#call((api) => api.setMyCommands(MENU, { scope: { type: 'chat', chat_id: this.#context.chat } }));
  }

  async #isForUs(bot: string | undefined): Promise<boolean> {
    if (!bot) return true;
    this.#username ??= (await this.#call((api) => api.getMe())).username.toLowerCase();
    return bot.toLowerCase() === this.#username;
  }

  #call<T>(call: (api: Api) => Promise<T>, timeout = ANSWER_WITHIN): Promise<T> {
    const { current, settings } = this.#context;
    return callTelegram(settings, { clock: current().clock, timeout, signal: this.#stop.signal }, call);
  }

  #inBackground(work: Promise<unknown>): void {
    const task = work
      .catch((error: unknown) => this.#context.current().log({ level: 'debug', msg: classify(error).message }))
      .finally(() => this.#background.delete(task));
    this.#background.add(task);
  }
}
