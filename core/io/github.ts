import { type Clock, MINUTE, SECOND } from './clock.ts';
import { Failure } from './failure.ts';
import { type Reply, refusal } from './reply.ts';

export function githubHeaders(token: string | undefined) {
  return {
    accept: 'application/vnd.github+json',
    'x-github-api-version': '2022-11-28',
    authorization: token && `Bearer ${token}`,
  };
}

/** GitHub answers 404 for what a token may not see, and a rate limit with 403 as well as 429. */
export function githubRefusal(
  reply: Reply,
  what: string,
  clock: Clock,
  fixes: { missing: string; limited?: string },
): Failure {
  const usual = refusal(reply, what, clock);
  if (reply.status === 404) return new Failure('config', usual.message, { fix: fixes.missing });
  const retryAt = limitedUntil(reply, clock.now());
  return retryAt ? new Failure('rate-limit', usual.message, { retryAt, fix: fixes.limited }) : usual;
}

function limitedUntil({ status, headers, body }: Reply, now: number): number | undefined {
  if (status !== 403 && status !== 429) return undefined;
  if (Number(headers['retry-after'])) return now + Number(headers['retry-after']) * SECOND;
  if (headers['x-ratelimit-remaining'] === '0') return Number(headers['x-ratelimit-reset']) * SECOND || now + MINUTE;
  return status === 429 || /rate limit/i.test(body.toString()) ? now + MINUTE : undefined;
}
