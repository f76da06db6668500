import { basename } from 'node:path';

/**
 * Tells this build from every other, so that a fold which other code cached is never trusted. The built program is one
 * file, whose name holds a hash of all of its code.
 */
export const BUILD = basename(import.meta.url);
