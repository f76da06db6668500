import { readFile } from 'node:fs/promises';
import { decodeBytes, detectEncoding } from './encoding.ts';

/** The text in `bytes` however it was saved, with `\n` for every line end. `charset` is what the sender declared. */
export async function decodeText(bytes: Uint8Array, charset?: string): Promise<string> {
  const { name, bom } = await detectEncoding(bytes, charset);
  return (await decodeBytes(bytes.subarray(bom), name)).replaceAll(/\r\n?/g, '\n');
}

export async function readText(path: string): Promise<string> {
  return decodeText(await readFile(path));
}
