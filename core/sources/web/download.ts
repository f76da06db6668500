import { isSuccess, type Reply, type RequestOptions, refusal, request } from '../../io/http.ts';

/** A GET that follows redirects, and resolves only for a 2xx or, if it was conditional, a 304. */
export async function download(url: string, what: string, options: RequestOptions): Promise<Reply> {
  const reply = await request(url, { ...options, redirects: true });
  const conditional = options.headers?.['if-none-match'] ?? options.headers?.['if-modified-since'];
  if (isSuccess(reply) || (reply.status === 304 && conditional)) return reply;
  throw refusal(reply, what);
}

/** The encoding that the server names, or else the one that the XML declaration or a meta element does. */
export function declaredCharset({ headers, body }: Reply): string | undefined {
  const sent = /charset *= *["']?([\w:.-]+)/i.exec(headers['content-type'] ?? '')?.[1];
  const opening = body.toString('latin1', 0, 4096);
  const written = /<(?:\?xml[^<>]*?encoding|meta[^<>]*?charset) *= *["']?([\w:.-]+)/i.exec(opening)?.[1];
  // Bytes that are UTF-8 are read as such anyway, so a server's habit of claiming it must not hide the document's word.
  return sent && !/^utf-?8$/i.test(sent) ? sent : (written ?? sent);
}
