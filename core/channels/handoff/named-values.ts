import * as z from 'zod';
import { rememberIfCredential } from '../../io/secrets.ts';

/** Headers or environment variables. Those named like a credential are secrets, with or without a leading `Bearer`. */
export const namedValues = z
  .record(z.string().regex(/^[\w-]+$/, 'expected letters, digits, hyphens or underscores'), z.string())
  .overwrite((values) => {
    for (const [name, value] of Object.entries(values)) rememberIfCredential(name, value);
    return values;
  });
