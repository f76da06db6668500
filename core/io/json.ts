import * as z from 'zod';

export const Json = z.json();
export type Json = z.infer<typeof Json>;

/** The value in `text`, or `undefined` if it is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
