import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import * as z from 'zod';

const packageRoot = nearestPackage(dirname(fileURLToPath(import.meta.url)));

/** The path of a file that ships with the program, from source or from a bundle alike. */
export function shippedPath(...path: string[]): string {
  return join(packageRoot, ...path);
}

export function readShipped(...path: string[]): string {
  return readFileSync(shippedPath(...path), 'utf8');
}

/** Node's arguments for one of our own programs, which lies beside the module `from`, in source and in a bundle alike. */
export function programArguments(name: string, from: string): string[] {
  const beside = (file: string) => fileURLToPath(new URL(file, from));
  return from.endsWith('.ts') ? ['--import', 'tsx', beside(`${name}.ts`)] : [beside(`${name}.js`)];
}

export const VERSION = z.object({ version: z.string() }).parse(JSON.parse(readShipped('package.json'))).version;

function nearestPackage(folder: string): string {
  const found = existsSync(join(folder, 'package.json')) || folder === dirname(folder);
  return found ? folder : nearestPackage(dirname(folder));
}
