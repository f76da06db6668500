import { classify, Failure } from '../io/failure.ts';
import type { Reply } from '../io/http.ts';
import { MB } from '../io/size.ts';
import type { Item } from './source.ts';
import { withoutSecrets } from './web/address.ts';
import { declaredCharset, download } from './web/download.ts';

const ACCEPT = 'text/html, application/xhtml+xml, text/markdown;q=0.9, text/plain;q=0.9, */*;q=0.5';

/**
 * The readable text at `url` as one item, however long. `untrusted` is for an address that came from a feed or a model.
 * The item has the address that was asked for, not the one that it redirected to, since that is the one that is cited.
 */
export async function readPage(url: string, options: { untrusted: boolean; signal?: AbortSignal }): Promise<Item> {
  const reply = await download(url, 'The page was not read', {
    ...options,
    headers: { accept: ACCEPT },
    maxBytes: 10 * MB,
  });
  const address = options.untrusted ? url : withoutSecrets(url);
  try {
    return { key: address, url: address, ...(await readable(reply)) };
  } catch (cause) {
    const message = `The page at ${new URL(url).host} was not read: ${classify(cause).message}.`;
    throw new Failure('rejected', message, { cause });
  }
}

async function readable(reply: Reply): Promise<Pick<Item, 'title' | 'date' | 'text'>> {
  const type = reply.headers['content-type']?.split(';', 1)[0]?.trim().toLowerCase() ?? '';
  const { plainText } = await import('./documents/document.ts');
  const text = await plainText(reply.body, declaredCharset(reply));
  if (text === undefined) throw new Error(`it is ${type || 'binary'}, not text`);
  if (!text) throw new Error('it is empty');
  if (type.includes('html') || /^\s*<(!doctype html|html)/i.test(text)) {
    const article = (await import('./web/article.ts')).readArticle(text, withoutSecrets(reply.url));
    if (!article.text) throw new Error('it has no text, and may need JavaScript to show any');
    return article;
  }
  const { readNote } = await import('./documents/note.ts');
  const { title, date, text: body } = readNote(text);
  return { title, date, text: body };
}
