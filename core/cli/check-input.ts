import type { CheckEvidence } from '../gate/check.ts';
import { decodeBytes, detectEncoding } from '../io/encoding.ts';
import { classify, UsageError } from '../io/failure.ts';
import { plainText, readDocument } from '../sources/documents/document.ts';
import { withoutSecrets } from '../sources/web/address.ts';
import { readInputBytes } from './input.ts';

/** A draft keeps its line ends, since findings point into it. A byte order mark is no part of it. */
export async function readDraft(name: string): Promise<string> {
  const bytes = await readInputBytes(name);
  if ((await plainText(bytes)) === undefined) throw new UsageError(`${name} cannot be read: it is not a text file`);
  const encoding = await detectEncoding(bytes);
  return decodeBytes(bytes.subarray(encoding.bom), encoding.name);
}

/** A file or a page, read as a source would read it, but whole. The operator typed the address, so it is trusted. */
export async function readEvidence(name: string): Promise<Omit<CheckEvidence, 'id'>> {
  const isPage = /^https?:\/\//i.test(name);
  if (isPage && !URL.canParse(name)) throw new UsageError(`${name} is not a valid address.`);
  const bytes = isPage ? undefined : await readInputBytes(name);
  try {
    if (bytes) return await readDocument(name, bytes);
    return await (await import('../sources/read-page.ts')).readPage(name, { untrusted: false });
  } catch (error) {
    throw new UsageError(`${isPage ? withoutSecrets(name) : name} cannot be read: ${classify(error).message}`);
  }
}
