import { createServer, type IncomingHttpHeaders, type IncomingMessage, request } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import type { WriteFault } from '../../channels/contract.ts';
import { onLoopback } from '../loopback.ts';

interface Passing {
  method: string;
  path: string;
  headers: IncomingHttpHeaders;
  body: Buffer;
}

/** Stands between a channel and a loopback server, real or not, and loses what it is told to. */
export async function faultyProxy(target: string) {
  let planned: { kind: WriteFault; writesLeft: number } | undefined;
  let held: Passing | undefined;
  let alter: ((passing: Passing) => void) | undefined;

  const server = createServer(async (incoming, response) => {
    const { method = 'GET', url: path = '/', headers } = incoming;
    const passing = { method, path, headers, body: await buffer(incoming) };
    alter?.(passing);
    const fault = planned && method !== 'GET' && --planned.writesLeft === 0 ? planned.kind : undefined;
    if (fault === 'stored late') held = passing;
    if (fault === 'stored late' || fault === 'reply lost before storing') return response.destroy();
    const reply = await forward(target, passing).catch(() => undefined);
    if (!reply || fault === 'reply lost after storing') return response.destroy();
    if (fault === 'error after storing') return response.writeHead(502).end('<title>Bad gateway</title>');
    return response.writeHead(reply.status, { ...reply.headers, connection: 'close' }).end(reply.body);
  });
  const { url, close, reopen } = await onLoopback(server);
  onTestFinished(close);

  // Each fault returns the function that mends it.
  return {
    url,

    /** Strikes the `write`th request from now that is not a GET. */
    strike(kind: WriteFault, write = 1) {
      planned = { kind, writesLeft: write };
      return async () => {
        const late = held;
        planned = held = undefined;
        if (late) await forward(target, late);
      };
    },

    async disconnect() {
      await close();
      return reopen;
    },

    /** Changes requests on their way, so that a real server has something to refuse. */
    alter(change: (passing: Passing) => void) {
      alter = change;
      return () => {
        alter = undefined;
      };
    },
  };
}

async function forward(target: string, { method, path, headers, body }: Passing) {
  const { 'transfer-encoding': _, ...kept } = headers;
  const options = { method, agent: false, headers: { ...kept, 'content-length': body.length } };
  const reply = await new Promise<IncomingMessage>((resolve, reject) => {
    request(target + path, options, resolve)
      .on('error', reject)
      .end(body);
  });
  return { status: reply.statusCode ?? 502, headers: reply.headers, body: await buffer(reply) };
}
