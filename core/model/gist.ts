import * as z from 'zod';

/** A small sample of a text, from which `content/gist.ts` can tell whether another text says anything more. */
export const Gist = z.object({
  /** The lowest hashes of its three-word phrases, in order. */
  phrases: z.array(z.int()),
  numbers: z.array(z.string()),
});
export type Gist = z.infer<typeof Gist>;
