import { readFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { classify, errorCode, UsageError } from '../io/failure.ts';
import { decodeText } from '../io/text.ts';

/** A file named on the command line, from the current folder. `-` is stdin. */
export async function readInput(name: string): Promise<{ name: string; text: string; folder: string }> {
  return { name, text: await decodeText(await readInputBytes(name)), folder: resolve(dirname(name)) };
}

export async function readInputBytes(name: string): Promise<Buffer> {
  try {
    return await (name === '-' ? buffer(process.stdin) : readFile(name));
  } catch (error) {
    if (errorCode(error) === 'ENOENT') throw new UsageError(`There is no file ${name}.`);
    const why = errorCode(error) === 'EISDIR' ? 'it is a folder' : classify(error).message;
    throw new UsageError(`${name} cannot be read: ${why}`);
  }
}
