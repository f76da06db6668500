import { HOUR } from '../io/clock.ts';
import type { Failure } from '../io/failure.ts';
import type { Action, Policy, Rule } from './policy.ts';

export interface Decision {
  action: Action;
  /** When to go on. Absent when there is no wait, and always present for `pause`. */
  nextAt?: number;
}

/** What happens after `failure`, given the number of `earlier` failures of its class in the same piece of work. */
export function decide(policy: Policy, failure: Failure, earlier: number, now: number, random = Math.random): Decision {
  const { action, tries, wait } = policy[failure.class];
  if (action === 'stop' || action === 'continue') return { action };
  const endless = action === 'pause' && tries === 0;
  if (earlier >= tries && !endless) return { action: 'stop' };

  if (failure.retryAt !== undefined && failure.retryAt > now) return { action, nextAt: failure.retryAt };
  if (wait) return { action, nextAt: now + backOff(wait, earlier, random()) };
  return action === 'pause' ? { action, nextAt: now + HOUR } : { action };
}

/** The window doubles until it meets `max`, and keeps its width there so that waiters do not fall into step. */
function backOff({ min, max }: NonNullable<Rule['wait']>, earlier: number, jitter: number): number {
  const longest = Math.min(max, min * 2 ** (earlier + 1));
  const shortest = Math.max(min, longest / 2);
  return Math.round(shortest + jitter * (longest - shortest));
}
