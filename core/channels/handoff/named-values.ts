import { z } from 'zod';
import { rememberSecret } from '../../io/secrets.ts';

const CREDENTIAL = /auth|token|key|secret|pass|cookie|signature/i;

/** Headers or environment variables. Those named like a credential are secrets, with or without a leading `Bearer`. */
export const namedValues = z
  .record(z.string().regex(/^[\w-]+$/, 'expected letters, digits, hyphens or underscores'), z.string())
  .overwrite((values) => {
    for (const [name, value] of Object.entries(values)) {
      if (CREDENTIAL.test(name)) rememberSecret(value.replace(/^(Bearer|Basic|Token) +/i, ''));
    }
    return values;
  });
