import { sign } from 'node:crypto';
import { resolve } from 'node:path';
import * as z from 'zod';
import { httpUrl, secret } from '../../config/values.ts';
import { MINUTE, SECOND } from '../../io/clock.ts';
import { errorCode, Failure } from '../../io/failure.ts';
import { isSuccess, refusal, replyJson, request } from '../../io/http.ts';
import { parseJson } from '../../io/json.ts';
import { MB } from '../../io/size.ts';
import { readText } from '../../io/text.ts';
import type { SourceContext } from '../source.ts';

export const keyFile = z.string().min(1).describe("The path of a Google service account's JSON key.");

interface GoogleApi {
  /** What messages call it. */
  name: string;
  scope: string;
  url: string;
}

/** Signs in as the service account, and returns a function that posts a query to the API. */
export async function connectToGoogle(api: GoogleApi, keyPath: string, context: SourceContext) {
  const key = await readKey(resolve(context.root, keyPath));
  const headers = { authorization: `Bearer ${await accessToken(key, api.scope, context)}` };
  return async <Result>(json: unknown, schema: z.ZodType<Result>): Promise<Result> => {
    const reply = await request(api.url, { headers, json, timeout: MINUTE, maxBytes: 50 * MB, signal: context.signal });
    if (isSuccess(reply)) return replyJson(reply, schema);
    const failure = refusal(reply, api.name, context.clock);
    if (reply.status !== 403) throw failure;
    if (/quota ?exceeded|rate ?limit/i.test(reply.body.toString()))
      throw new Failure('rate-limit', failure.message, { retryAt: context.clock.now() + 15 * MINUTE });
    const fix = `Add ${key.client_email} as a user of the property, and enable the API in its Google Cloud project.`;
    throw new Failure('auth', failure.message, { fix });
  };
}

const Key = z.object({
  client_email: z.string(),
  private_key: secret,
  token_uri: httpUrl.default('https://oauth2.googleapis.com/token'),
});
type Key = z.infer<typeof Key>;

const NEW_KEY = 'Download a JSON key for the service account from the Google Cloud console, and name it in key_file.';

async function readKey(path: string): Promise<Key> {
  const text = await readText(path).catch((error: unknown) => {
    if (error instanceof Failure) throw error;
    throw new Failure('config', `The key file ${path} cannot be read (${errorCode(error)}).`, { fix: NEW_KEY });
  });
  const key = Key.safeParse(parseJson(text));
  if (key.success) return key.data;
  throw new Failure('config', `${path} is not a service account's key, with client_email and private_key.`, {
    fix: NEW_KEY,
  });
}

async function accessToken(key: Key, scope: string, { clock, signal }: SourceContext): Promise<string> {
  const iat = Math.floor(clock.now() / SECOND);
  const claims = { iss: key.client_email, scope, aud: key.token_uri, iat, exp: iat + 3600 };
  const form = { grant_type: 'urn:ietf:params:oauth:grant-type:jwt-bearer', assertion: signedJwt(claims, key) };
  const headers = { 'content-type': 'application/x-www-form-urlencoded' };
  const reply = await request(key.token_uri, { headers, body: new URLSearchParams(form).toString(), signal });
  if (isSuccess(reply)) return replyJson(reply, z.object({ access_token: secret })).access_token;
  const failure = refusal(reply, "Google's sign-in", clock);
  // A revoked key and a wrong clock are both answered with 400.
  if (reply.status !== 400) throw failure;
  throw new Failure('auth', failure.message, { fix: "Check that the key is still active, and this machine's clock." });
}

function signedJwt(claims: object, key: Key): string {
  const parts = [{ alg: 'RS256', typ: 'JWT' }, claims];
  const signed = parts.map((part) => Buffer.from(JSON.stringify(part)).toString('base64url')).join('.');
  try {
    return `${signed}.${sign('sha256', Buffer.from(signed), key.private_key).toString('base64url')}`;
  } catch (cause) {
    throw new Failure('config', `The private_key of ${key.client_email} is damaged.`, { fix: NEW_KEY, cause });
  }
}
