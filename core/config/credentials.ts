import { rememberSecret } from '../io/secrets.ts';

const CREDENTIAL =
  /(?:^|_)(?:PASS|PAT|AUTH|DSN|JWT|BEARER)(?:_|$)|(?:KEY|TOKEN|SECRET|PASSWORD|PASSWD|PASSPHRASE|CREDENTIAL|COOKIE|AUTHORIZATION)S?(?:_|\d|$)|_PWD$|(?:CUSTOM|OTLP)_HEADERS$|(?:WEBHOOK|HEARTBEAT)_URL$/i;
/** `TOKEN_FILE` says where a credential is. Removing its value from drafts would only block them. */
const ABOUT_A_CREDENTIAL = /_(?:FILE|PATH|DIR|SOCK|NAME|USER|TYPE)$|(?:AUTH|TOKEN)_(?:URL|HOST|DOMAIN)$/i;

export function namesCredential(name: string): boolean {
  const words = name.replaceAll('-', '_');
  return CREDENTIAL.test(words) && !ABOUT_A_CREDENTIAL.test(words);
}

/** Keeps a variable out of logs and drafts if its name says that it is a credential, and so a password in an address. */
export function rememberIfCredential(name: string, value: string): void {
  if (namesCredential(name)) rememberSecret(value.trim());
  const password = /^[a-z][\w+.-]*:\/\/[^/:@]*:([^/@]+)@/i.exec(value)?.[1];
  if (password) rememberSecret(password);
}
