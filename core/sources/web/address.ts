import { fingerprint } from '../keys.ts';

/** `written` as an absolute http or https address without credentials, or nothing if it is not one. */
export function webAddress(written: string | undefined, base?: string): string | undefined {
  const text = written?.trim();
  if (!text || !URL.canParse(text, base)) return undefined;
  const url = new URL(text, base);
  if (!/^https?:$/.test(url.protocol) || url.href.length > LONGEST_ADDRESS) return undefined;
  if (url.username || url.password) return Object.assign(url, { username: '', password: '' }).href;
  // An address that needs no repair stays as its author spelt it, which is how a draft will cite it.
  return /^https?:\/\/[^\s<>"\\\p{Cc}]+$/u.test(text) ? text : url.href;
}

const LONGEST_ADDRESS = 4096;

/** `webAddress` for the links of one document. It gives up before a long base, repeated in each, can fill the memory. */
export function addressesIn(document: string): typeof webAddress {
  let room = LONGEST_ADDRESS + 8 * document.length;
  return (written, base) => {
    const address = room > 0 ? webAddress(written, base) : undefined;
    room -= address?.length ?? 0;
    return address;
  };
}

/** The operator's own address as it may be shown to a model and cited in a post. */
export function withoutSecrets(address: string): string {
  const url = Object.assign(new URL(address), { username: '', password: '' });
  for (const name of [...url.searchParams.keys()]) if (SECRET_PARAMETER.test(name)) url.searchParams.delete(name);
  return url.href;
}

/**
 * Host and path, with a fingerprint for the query and for any segment that looks like a token. Credentials and secret
 * parameters count for nothing, so that renewing them does not make it another source.
 */
export function addressLabel(address: string): string {
  const { host, pathname, search } = new URL(withoutSecrets(address));
  const path = pathname.replaceAll(/[^/]+/g, (segment) => (isToken(segment) ? `~${fingerprint(segment)}` : segment));
  return host + path.replace(/\/$/, '') + (search && `~${fingerprint(search)}`);
}

const SECRET_PARAMETER =
  /(token|key|secret|passw(or)?d|signature|credential)$|^(auth|authorization|sig|pass|pwd|jwt)$/i;

function isToken(segment: string): boolean {
  return (
    segment.length > 48 ||
    /[a-z\d]{20}|[\da-f]{8}-[\da-f]{4}-/i.test(segment) ||
    (/[\w-]{12}/.test(segment) && /\d[a-z]+\d/i.test(segment))
  );
}
