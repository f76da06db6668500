import { runInNewContext } from 'node:vm';
import { SECOND } from '../../io/clock.ts';
import { Failure } from '../../io/failure.ts';

/** Runs `work`, which never yields, for at most `ms`. This is no sandbox, only the one way to interrupt such work. */
export function withinTime<Result>(ms: number, work: () => Result): Result {
  try {
    return runInNewContext('work()', { work }, { timeout: ms });
  } catch (error) {
    // The error belongs to the other context, where it is no instance of our `Error`.
    if (Object(error).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    throw new Failure('timeout', `parsing it took more than ${ms / SECOND}s`);
  }
}
