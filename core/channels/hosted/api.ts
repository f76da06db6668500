import type * as z from 'zod';
import type { Clock } from '../../io/clock.ts';
import { Failure, type FailureClass } from '../../io/failure.ts';
import { isSuccess, NoAnswer, type Reply, type RequestOptions, refusal, replyJson, request } from '../../io/http.ts';
import { MB } from '../../io/size.ts';
import { paced } from './pace.ts';

interface Service {
  name: string;
  /** What each path is appended to. */
  base: string;
  headers?: Record<string, string>;
  /** What the operator should do when the credentials are refused. */
  fix: string;
  clock: Clock;
  /** The least time before a read and before a write, where the service counts them by the second. */
  gaps?: { read?: number; write: number };
  /** What a refusal means, where this service departs from the usual. */
  interpret?(reply: Reply): Meaning | undefined;
}

export interface Meaning {
  class?: FailureClass;
  fix?: string;
  retryAt?: number;
}

type Options = Pick<RequestOptions, 'json' | 'body' | 'headers'>;

/** One hosted service's HTTP API. */
export class Api {
  readonly #service: Service;

  constructor(service: Service) {
    this.#service = service;
  }

  async get<T>(path: string, schema: z.ZodType<T>, options?: Options): Promise<T> {
    return replyJson(await this.send('GET', path, options), schema);
  }

  /** A call that is harmless to repeat, so that a lost reply is an ordinary `transient` failure. */
  async post<T>(path: string, schema: z.ZodType<T>, options?: Options): Promise<T> {
    return replyJson(await this.send('POST', path, options), schema);
  }

  /**
   * A call that stores a post. It fails as `unknown-outcome` unless the service refused or was never reached. `read` is
   * the schema of the reply's JSON, or a function for a reply that has none.
   */
  async commit<T>(
    method: string,
    path: string,
    read: z.ZodType<T> | ((reply: Reply) => T),
    options: Options,
  ): Promise<T> {
    try {
      const reply = await this.send(method, path, options, true);
      return typeof read === 'function' ? read(reply) : replyJson(reply, read);
    } catch (error) {
      if (!(error instanceof Failure) || nothingStored(error)) throw error;
      throw error.as('unknown-outcome');
    }
  }

  /** Resolves with a 2xx reply, and throws any other as a `ErrorReply`. */
  async send(method: string, path: string, options: Options = {}, carriesPost = false): Promise<Reply> {
    const { base, headers, clock, gaps } = this.#service;
    const call = () =>
      request(base + path, {
        ...options,
        method,
        headers: { accept: 'application/json', ...headers, ...options.headers },
        maxBytes: LARGEST_LISTING,
      });
    const kind = method === 'GET' ? 'read' : 'write';
    const gap = gaps?.[kind];
    const reply = await (gap ? paced(clock, `${kind} ${base}`, gap, call) : call());
    if (isSuccess(reply)) return reply;
    throw isFirewall(reply) ? this.#blocked(reply, carriesPost) : this.#refusal(reply);
  }

  /** A firewall blocks either this server or, taking its code samples for an attack, one post. */
  #blocked(reply: Reply, carriesPost: boolean): ErrorReply {
    const { name, clock } = this.#service;
    const { message } = refusal(reply, `A firewall in front of ${name} blocked the request`, clock);
    const server = `Ask whoever runs ${name} to allow this server's IP address, or send from another with HTTPS_PROXY.`;
    if (!carriesPost || reply.headers['cf-mitigated']) return new ErrorReply('config', message, reply, { fix: server });
    const fix = `It may take code in the post's text for an attack: edit that part. If every post is blocked: ${server}`;
    return new ErrorReply('rejected', message, reply, { fix });
  }

  #refusal(reply: Reply): ErrorReply {
    const { name, fix, clock, interpret } = this.#service;
    const usual = refusal(reply, name, clock);
    const meaning = REDIRECTS.includes(reply.status) ? MOVED : (interpret?.(reply) ?? {});
    const failureClass = meaning.class ?? usual.class;
    const usualFix = failureClass === usual.class ? usual.fix : undefined;
    return new ErrorReply(failureClass, usual.message, reply, {
      fix: meaning.fix ?? (failureClass === 'auth' ? fix : usualFix),
      retryAt: meaning.retryAt ?? usual.retryAt,
    });
  }
}

/** Whether the service answered with this status and, if they are given, these words. */
export function isRefusal(error: unknown, status: number, words?: RegExp): error is ErrorReply {
  return error instanceof ErrorReply && error.reply.status === status && (!words || says(error.reply, words));
}

/** For `.catch`: turns that one refusal into `undefined`. */
export function tolerate(status: number, words?: RegExp): (error: unknown) => undefined {
  return (error) => {
    if (!isRefusal(error, status, words)) throw error;
  };
}

/**
 * For `.catch` when reading a post back. Gives `undefined` if the service refuses or its reply is unreadable, since a
 * retry would not help. Rethrows a failure that waiting or new credentials may fix.
 */
export function tolerateUnreadable(error: unknown): undefined {
  if (!(error instanceof Failure) || error instanceof NoAnswer) throw error;
  if (!(error instanceof ErrorReply)) return;
  if (error.class === 'rejected' || isFirewall(error.reply)) return;
  if (error.class !== 'auth' || error.reply.status !== 403) throw error;
}

export function says(reply: Reply, words: RegExp): boolean {
  return words.test(reply.body.toString());
}

/** Each of these APIs refuses in JSON, so a web page comes from something in front of it. */
function isFirewall(reply: Reply): boolean {
  return reply.status === 403 && says(reply, /^\s*</);
}

/** The time in a header that holds epoch seconds. */
export function epochHeader(reply: Reply, name: string): number | undefined {
  return Number(reply.headers[name]) * 1000 || undefined;
}

class ErrorReply extends Failure {
  readonly reply: Reply;

  constructor(failureClass: FailureClass, message: string, reply: Reply, details: Meaning) {
    super(failureClass, message, details);
    this.reply = reply;
  }
}

/** DEV and Qiita put every article's whole text in their listings. */
const LARGEST_LISTING = 100 * MB;

/** Not 303, which says that the request was carried out. */
const REDIRECTS = [301, 302, 307, 308];
const MOVED: Meaning = { class: 'config', fix: 'The address redirects. Set `base_url` to where it leads.' };

/**
 * Whether the post was certainly not stored. After a 5xx it may have been: a gateway can time out while the server goes
 * on, and some services fail after saving.
 */
function nothingStored(failure: Failure): boolean {
  if (failure instanceof NoAnswer) return !failure.sent;
  if (!(failure instanceof ErrorReply)) return failure.class === 'config';
  const { status } = failure.reply;
  return status < 500 && status !== 408 && status !== 303;
}
