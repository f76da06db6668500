import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { z } from 'zod';

const packageRoot = nearestPackage(dirname(fileURLToPath(import.meta.url)));

/** The path of a file that ships with the program, from source or from a bundle alike. */
export function shippedPath(...path: string[]): string {
  return join(packageRoot, ...path);
}

export function readShipped(...path: string[]): string {
  return readFileSync(shippedPath(...path), 'utf8');
}

export const VERSION = z.object({ version: z.string() }).parse(JSON.parse(readShipped('package.json'))).version;

function nearestPackage(folder: string): string {
  const found = existsSync(join(folder, 'package.json')) || folder === dirname(folder);
  return found ? folder : nearestPackage(dirname(folder));
}
