import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { onLoopback } from './loopback.ts';

export interface Received {
  method: string;
  url: URL;
  headers: IncomingHttpHeaders;
  body: string;
  bytes: Buffer;
}

type Handler = (request: Received, response: ServerResponse) => unknown;

/** A loopback HTTP server that records what it receives, closed when the current test ends. */
export async function serve(handler: Handler) {
  const server = await listen(handler);
  onTestFinished(server.close);
  return server;
}

/** As `serve`, for callers outside a test, which close it themselves. */
export async function listen(handler: Handler) {
  const requests: Received[] = [];
  const server = createServer(async (incoming, response) => {
    const body = await buffer(incoming).catch(() => undefined);
    if (!body) return;
    const url = new URL(incoming.url ?? '/', `http://${incoming.headers.host}`);
    const request = {
      method: incoming.method ?? 'GET',
      url,
      headers: incoming.headers,
      body: body.toString(),
      bytes: body,
    };
    requests.push(request);
    await handler(request, response);
  });
  const { url, close } = await onLoopback(server);
  return { url, requests, close };
}

export function sendJson(response: ServerResponse, status: number, value: unknown, headers = {}): void {
  response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(value));
}
