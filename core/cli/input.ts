import { buffer } from 'node:stream/consumers';
import { classify, errorCode, UsageError } from '../io/failure.ts';
import { decodeText, readText } from '../io/text.ts';

/** A file named on the command line, from the current folder. `-` is stdin. */
export async function readInput(name: string): Promise<{ name: string; text: string }> {
  try {
    return { name, text: name === '-' ? await decodeText(await buffer(process.stdin)) : await readText(name) };
  } catch (error) {
    throw new UsageError(
      errorCode(error) === 'ENOENT'
        ? `There is no file ${name}.`
        : `${name} cannot be read: ${classify(error).message}`,
    );
  }
}
