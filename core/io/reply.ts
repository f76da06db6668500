import type * as z from 'zod';
import { type Clock, SECOND, systemClock } from './clock.ts';
import { Failure, type FailureClass } from './failure.ts';
import { parseJson } from './json.ts';
import { redact } from './secrets.ts';
import { clipped } from './words.ts';

export interface Reply {
  status: number;
  /** By lower-case name. */
  headers: Record<string, string>;
  /** Where the reply came from, after any redirects. */
  url: string;
  body: Buffer;
  /** It came from loopback or a private network, whatever the host is called. Through a proxy that is not known. */
  internal?: boolean;
}

export function isSuccess({ status }: Reply): boolean {
  return status >= 200 && status < 300;
}

/** The failure for a status other than 2xx. `what` opens the message, and names the service or the request. */
export function refusal(reply: Reply, what: string, clock: Clock = systemClock): Failure {
  const { status, url } = reply;
  const failureClass = CLASSES[status] ?? (status >= 500 ? 'transient' : 'rejected');
  const reason = explanation(reply);
  const message = `${what}: ${new URL(url).host} answered ${status}${reason ? `: ${reason}` : '.'}`;
  const moved = status >= 300 && status < 400 ? 'The address redirects. Put its target in the settings.' : undefined;
  const waits = failureClass === 'rate-limit' || failureClass === 'transient';
  return new Failure(failureClass, message, {
    fix: FIXES[failureClass] ?? moved,
    retryAt: waits ? retryAt(reply, clock.now()) : undefined,
  });
}

/**
 * The body, parsed as `schema`. A body that does not fit fails as `transient`, since it is most often the error page of
 * a proxy or a maintenance page.
 */
export function replyJson<Schema extends z.ZodType>(reply: Reply, schema: Schema): z.output<Schema> {
  const opening = `${new URL(reply.url).host} answered ${reply.status}`;
  const value = parseJson(new TextDecoder().decode(reply.body));
  if (value === undefined)
    throw new Failure('transient', `${opening}, but not in JSON: ${explanation(reply) || 'no text'}`);
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  throw new Failure(
    'transient',
    `${opening} with unexpected JSON at ${issue?.path.join('.') || 'the top'}: ${issue?.message}`,
  );
}

const CLASSES: Record<number, FailureClass> = {
  401: 'auth',
  402: 'billing',
  403: 'auth',
  408: 'transient',
  429: 'rate-limit',
};

const FIXES: Partial<Record<FailureClass, string>> = {
  auth: 'Check that the credentials are current and allowed to do this.',
  billing: "Check the account's plan and payment.",
};

function retryAt({ headers }: Reply, now: number): number | undefined {
  const named = headers['retry-after']?.trim() ?? '';
  if (/^\d{1,9}(\.\d+)?$/.test(named)) return now + Math.ceil(Number(named) * SECOND);
  // A date is on the server's clock, which need not agree with ours.
  const wait = Date.parse(named) - (Date.parse(headers.date ?? '') || now);
  return wait >= 0 ? now + wait : undefined;
}

const LONGEST_EXPLANATION = 300;

/** The server's error text on one line, without any echo of the request's path or query, which may hold a token. */
function explanation({ body, url }: Reply): string {
  const { pathname, search, searchParams } = new URL(url);
  const start = body.toString('utf8', 0, 8192).trim();
  const words = start.startsWith('<') ? (/<title[^<>]*>([^<]*)/i.exec(start)?.[1] ?? '') : start;
  const tokens = [...pathname.split('/'), ...searchParams.values()].filter((part) => part.length >= 16);
  const echoes = [search, pathname, ...tokens].filter((part) => part.length > 1);
  const line = echoes.reduce((text, echo) => text.replaceAll(echo, '…'), redact(words)).replace(/[\s\p{Cc}]+/gu, ' ');
  return clipped(line, LONGEST_EXPLANATION);
}
