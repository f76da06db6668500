import * as z from 'zod';
import { redact } from './secrets.ts';

/** Every way that work can fail. `recovery-policy.md` says what each one means and what happens next. */
export const FailureClass = z.enum([
  'transient',
  'rate-limit',
  'timeout',
  'interrupted',
  'invalid-output',
  'too-long',
  'gate-blocked',
  'unknown-outcome',
  'source-unavailable',
  'usage-limit',
  'spend-limit',
  'auth',
  'billing',
  'budget',
  'refusal',
  'rejected',
  'config',
  'storage',
  'unknown',
]);
export type FailureClass = z.infer<typeof FailureClass>;

/** A failure as the journal and `--json` hold it. */
export const FailureData = z.object({ class: FailureClass, message: z.string(), fix: z.string().optional() });
export type FailureData = z.infer<typeof FailureData>;

interface FailureDetails {
  /** What the operator should do, as one sentence. */
  fix?: string;
  /** The time that the service named for the next try, in epoch milliseconds. It wins over the policy's wait. */
  retryAt?: number;
  /** Only the part of the account that the step uses is affected, such as one model, so only that is paused. */
  partial?: boolean;
  cause?: unknown;
}

export class Failure extends Error {
  readonly class: FailureClass;
  readonly fix: string | undefined;
  readonly retryAt: number | undefined;
  readonly partial: boolean | undefined;

  constructor(failureClass: FailureClass, message: string, { fix, retryAt, partial, cause }: FailureDetails = {}) {
    super(redact(message), { cause });
    this.class = failureClass;
    this.fix = fix;
    this.retryAt = retryAt;
    this.partial = partial;
  }

  /** A copy under another class. For example, a `transient` failure while sending a post is an `unknown-outcome`. */
  as(failureClass: FailureClass): Failure {
    return new Failure(failureClass, this.message, { fix: this.fix, retryAt: this.retryAt, cause: this });
  }

  toJSON(): FailureData {
    return { class: this.class, message: this.message, ...(this.fix && { fix: this.fix }) };
  }
}

/** Whether waiting may be all that it needs. */
export function isTemporary(failure: Failure): boolean {
  return ['transient', 'timeout', 'rate-limit'].includes(failure.class);
}

/** A request that the operator can correct: an unknown id, a missing file. */
export class UsageError extends Error {}

/** A well-formed request that the state of things refuses, such as approving a blocked draft. */
export class Refusal extends UsageError {}

const STORAGE_CODES = new Set(['ENOSPC', 'EDQUOT', 'EFBIG', 'EROFS', 'EIO', 'EMFILE', 'ENFILE', 'EACCES', 'EPERM']);

/** Turns anything that was thrown into a `Failure`. Code that knows the class throws a `Failure` itself. */
export function classify(error: unknown): Failure {
  if (error instanceof Failure) return error;
  const message = error instanceof Error ? error.message : String(error);
  if (!STORAGE_CODES.has(errorCode(error) ?? '')) return new Failure('unknown', message, { cause: error });
  return new Failure('storage', message, { fix: 'Check the free space and the permissions there.', cause: error });
}

/** The `code` of a system error, such as `ENOENT`. */
export function errorCode(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined;
}
