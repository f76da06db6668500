import { readFileSync } from 'node:fs';
import { sha256 } from '../io/hash.ts';

/**
 * Tells this build from every other, so that a fold which other code cached is never trusted. The built program is one
 * file, so this is the hash of all of its code. It is taken at start-up, before an upgrade can replace the file.
 */
export const BUILD = sha256(readFileSync(new URL(import.meta.url)));
