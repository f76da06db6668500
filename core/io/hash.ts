import { hash, randomBytes } from 'node:crypto';

export function sha256(content: string | Uint8Array): string {
  return hash('sha256', content);
}

/** Without the letters that read as digits, so that an id survives being typed from a phone. */
const ALPHABET = '0123456789abcdefghjkmnpqrstvwxyz';

/** Random rather than counted, so that a workspace restored from a backup never hands out an id again. */
export function newId(prefix: string): string {
  return spell(prefix, randomBytes(8));
}

/** The same parts always give the same id, so work that is repeated after a crash creates no duplicate. */
export function derivedId(prefix: string, ...parts: string[]): string {
  return spell(prefix, hash('sha256', JSON.stringify(parts), 'buffer').subarray(0, 8));
}

function spell(prefix: string, bytes: Uint8Array): string {
  return `${prefix}-${Array.from(bytes, (byte) => ALPHABET[byte % ALPHABET.length]).join('')}`;
}
