import * as z from 'zod';

/** A command for the operator to give next. It is stored as data, and each destination words it in its own way. */
export const NextAction = z.object({
  action: z.enum([
    'approve',
    'reject',
    'edit',
    'revise',
    'waive',
    'update',
    'revert',
    'run',
    'retry',
    'cancel',
    'resolve',
    'show',
    'status',
    'rules',
    'cost',
    'doctor',
    'state verify',
    'adopt',
    'rename domain',
  ]),
  /** What the command takes: the id of a post, a run or a proposal, or the names of domains. */
  id: z.string().optional(),
  /** The version of the draft that the operator was shown. A button applies to that text alone. */
  version: z.string().optional(),
});
export type NextAction = z.infer<typeof NextAction>;

/** An action that needs no more words from the operator, so that one tap can give it. */
export const Button = NextAction.extend({
  action: NextAction.shape.action.extract(['approve', 'reject', 'retry', 'revert']),
  id: z.string(),
  /** For an approval of all of an article's waiting editions: the id that names them. */
  editions: z.string().optional(),
});
export type Button = z.infer<typeof Button>;
