import { createHash, randomBytes } from 'node:crypto';
import * as z from 'zod';
import { httpUrl, secret } from '../../config/values.ts';
import { DAY, MINUTE, SECOND } from '../../io/clock.ts';
import { Failure } from '../../io/failure.ts';
import { sha256 } from '../../io/hash.ts';
import { rememberSecret } from '../../io/secrets.ts';
import type { ChannelContext, Connection } from '../channel.ts';
import { Api, isRefusal } from '../hosted/api.ts';
import type { Login, LoginFile } from './login-file.ts';

/** The settings of a channel that logs in through the operator's own app at the service. */
export const appSettings = {
  client_id: z.string().trim().min(1).describe("The app's OAuth 2.0 client id."),
  client_secret: secret.describe("The app's client secret."),
  redirect_uri: httpUrl
    .default('http://127.0.0.1:8724/callback')
    .describe('Where the log-in returns to. The app must list exactly this address.'),
};

export interface ConnectedContext extends ChannelContext {
  login: LoginFile;
}

interface Provider {
  name: string;
  app: { client_id: string; client_secret?: string; redirect_uri: string };
  authorizeUrl: string;
  tokenUrl: string;
  scopes: string[];
  /** `pkce` proves the code with a verifier and has the secret in a header. `form` has only the secret, in the body. */
  style: 'pkce' | 'form';
  /** The account that the settings name, if they do. */
  account?: string;
  identify(headers: Signed['headers']): Promise<Login['account']>;
}

/** What a call needs to be made as the account. */
export interface Signed {
  headers: { authorization: string };
  account: Login['account'];
}

/** The OAuth 2.0 log-in of one channel: how it is made, and how it is kept fresh. */
export function oauth(provider: Provider, { login: file, clock }: ConnectedContext) {
  const { name, app, tokenUrl, scopes, style } = provider;
  const grant = sha256(JSON.stringify([tokenUrl, app.client_id, provider.account])).slice(0, 16);
  const fix = `Log in with: ${file.command}`;
  const api = new Api({
    name,
    base: tokenUrl,
    fix: `Check \`client_id\` and \`client_secret\`. ${fix}`,
    clock,
    interpret: ({ status }) => (status === 400 ? { class: 'auth' } : undefined),
  });

  async function kept(): Promise<Login | undefined> {
    const login = await file.read();
    return login?.grant === grant ? login : undefined;
  }

  async function required(): Promise<Login> {
    const login = await kept();
    if (!login) throw new Failure('auth', `${name} has no log-in here for these settings.`, { fix });
    return login;
  }

  async function askForTokens(fields: Record<string, string>) {
    const asked = clock.now();
    const reply = await api.post('', Tokens, tokenRequest(provider, fields));
    const expiresAt = asked + reply.expires_in * SECOND;
    const lapsesAt = reply.refresh_token ? asked + reply.refresh_token_expires_in * SECOND : expiresAt;
    return { accessToken: reply.access_token, refreshToken: reply.refresh_token, expiresAt, lapsesAt };
  }

  /** A refresh token may work only once, so one process refreshes, and stores the result before it uses it. */
  function refreshed(stale: Login): Promise<Login> {
    return file.replace(async () => {
      const login = await required();
      const { accessToken, refreshToken } = login;
      if (accessToken !== stale.accessToken) return login;
      if (!refreshToken) throw new Failure('auth', `The log-in to ${name} has lapsed.`, { fix });
      const tokens = await askForTokens({ grant_type: 'refresh_token', refresh_token: refreshToken });
      return { ...login, ...tokens, ...(!tokens.refreshToken && { refreshToken, lapsesAt: login.lapsesAt }) };
    });
  }

  /** A call that is answered with 401 did nothing, so it is made once more with a new token. */
  async function use<T>(call: (signed: Signed) => Promise<T>): Promise<T> {
    const as = ({ accessToken, account }: Login) => call({ headers: bearer(accessToken), account });
    const login = await required();
    if (login.expiresAt - clock.now() < MINUTE) return as(await refreshed(login));
    return as(login).catch(async (error: unknown) => {
      if (!isRefusal(error, 401) || !login.refreshToken) throw error;
      return as(await refreshed(login));
    });
  }

  const connection: Connection = {
    command: file.command,
    lapsesAt: async () => (await kept())?.lapsesAt,
    begin() {
      const { client_id, redirect_uri } = app;
      const [state, verifier] = [randomBytes(16).toString('hex'), randomBytes(32).toString('base64url')];
      const code_challenge = createHash('sha256').update(verifier).digest('base64url');
      const challenge = style === 'pkce' && { code_challenge, code_challenge_method: 'S256' };
      const query = { response_type: 'code', client_id, redirect_uri, scope: scopes.join(' '), state, ...challenge };
      return {
        address: `${provider.authorizeUrl}?${String(new URLSearchParams(query)).replaceAll('+', '%20')}`,
        returnsTo: redirect_uri,
        state,
        async finish(code) {
          rememberSecret(code);
          const proof = style === 'pkce' && { code_verifier: verifier };
          const tokens = await askForTokens({ grant_type: 'authorization_code', code, redirect_uri, ...proof });
          const account = await provider.identify(bearer(tokens.accessToken));
          await file.replace(async () => ({ grant, account, ...tokens }));
          return { account: account.name, lapsesAt: tokens.lapsesAt };
        },
      };
    },
  };

  return { use, connection };
}

const Tokens = z.object({
  access_token: secret,
  expires_in: z.coerce.number(),
  refresh_token: secret.optional(),
  // X does not say in its reply, and documents "about 6 months".
  refresh_token_expires_in: z.coerce.number().default((180 * DAY) / SECOND),
});

function bearer(token: string) {
  return { authorization: `Bearer ${token}` };
}

function tokenRequest({ style, app: { client_id, client_secret } }: Provider, fields: Record<string, string>) {
  const headers: Record<string, string> = { 'content-type': 'application/x-www-form-urlencoded' };
  const form = new URLSearchParams({ ...fields, client_id });
  if (client_secret && style === 'form') form.set('client_secret', client_secret);
  else if (client_secret)
    headers.authorization = `Basic ${Buffer.from(`${client_id}:${client_secret}`).toString('base64')}`;
  return { headers, body: String(form) };
}
