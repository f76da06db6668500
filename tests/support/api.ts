// A stand-in for the Messages API, for the real Claude Code CLI to talk to.
//
//   const api = await serveApi([{ status: 529 }, { output: { observations: [] } }]);
//   const agent = agentSettingsFor(api); // the `agent:` block of harness.yaml

import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod';
import { onLoopback } from './loopback.ts';

/** The pinned, real CLI. */
export const CLAUDE = installedCli();

export const DUMMY_KEY = 'sk-ant-dummy-key-for-tests';

export type Role =
  'observer' | 'strategist' | 'researcher' | 'marketer' | 'builder' | 'patchReviewer' | 'reviewer' | 'evolver';

export interface ApiRequest {
  /** The size of the body. */
  bytes: number;
  /** The system prompt that the CLI was given, without the lines that it adds. */
  system: string;
  /** What the CLI was given on stdin. */
  prompt: string;
  headers: IncomingHttpHeaders;
  role: Role | undefined;
  body: z.infer<typeof Body>;
}

/** How to answer one request. */
export interface Step {
  /** A call of the StructuredOutput tool, which is how a role answers. */
  output?: unknown;
  text?: string;
  tool?: { name: string; input: unknown };
  stopReason?: string;
  /** Default: 100 in and 20 out, which the CLI prices at $0.0004 on Sonnet. */
  usage?: { input_tokens?: number; output_tokens?: number };
  /** An HTTP status, with `type` and `message` in the API's error shape, or with `body` as it is. */
  status?: number;
  type?: string;
  message?: string;
  body?: string;
  headers?: Record<string, string>;
  delayMs?: number;
  /** Before any reply: `hang`, `reset`. Within the stream: `cut` (the socket), `eof`, `stall`, `error` (an event). */
  fault?: 'hang' | 'reset' | 'cut' | 'eof' | 'stall' | 'error';
  /** The event after which the stream breaks. Default: `content_block_delta`. */
  faultAfter?: string;
}

/** One step for each request, the last repeating; or a function, which may take its time. */
export type Script = Step[] | ((request: ApiRequest, index: number) => Step | Promise<Step>);

export type Api = Awaited<ReturnType<typeof listenApi>>;

/** A stand-in that is closed when the current test ends. */
export async function serveApi(script: Script): Promise<Api> {
  const { onTestFinished } = await import('vitest');
  const api = await listenApi(script);
  onTestFinished(api.close);
  return api;
}

/** As `serveApi`, for callers outside a test, which close it themselves. */
export async function listenApi(script: Script) {
  const requests: ApiRequest[] = [];
  const server = createServer(async (incoming, response) => {
    try {
      const raw = await buffer(incoming);
      if (incoming.method !== 'POST' || !/^\/v1\/messages(\?|$)/.test(incoming.url ?? ''))
        return refuse(response, { status: 404 });
      if (!incoming.headers['x-api-key'] && !incoming.headers.authorization) return refuse(response, { status: 401 });
      const request = readRequest(raw, incoming.headers);
      const index = requests.push(request) - 1;
      const step = Array.isArray(script) ? (script[index] ?? script.at(-1)) : await script(request, index);
      await perform(step ?? {}, request, index, response);
    } catch (error) {
      if (response.headersSent) response.destroy();
      else refuse(response, { status: 400, message: `stand-in: ${error}` });
    }
  });
  const { url, close: stop } = await onLoopback(server);
  const configFolder = mkdtempSync(join(tmpdir(), 'harness-ops-claude-'));
  const close = async () => {
    await stop();
    rmSync(configFolder, { recursive: true, force: true, maxRetries: 3 });
  };
  return { url, requests, configFolder, close };
}

/** The `agent:` block that points the real CLI at `api`. Its own retries are off, so that one failure is one step. */
export function agentSettingsFor(api: Pick<Api, 'url' | 'configFolder'>, env: Record<string, string> = {}) {
  return {
    command: CLAUDE,
    env: {
      ANTHROPIC_BASE_URL: api.url,
      ANTHROPIC_API_KEY: DUMMY_KEY,
      CLAUDE_CONFIG_DIR: api.configFolder,
      CLAUDE_CODE_MAX_RETRIES: '0',
      NO_PROXY: '127.0.0.1',
      no_proxy: '127.0.0.1',
      ...env,
    },
  };
}

const Content = z.union([
  z.string().transform((text) => [{ type: 'text', text }]),
  z.array(z.looseObject({ type: z.string(), text: z.string().optional() })),
]);

/** As the API does, this refuses a tool whose schema is not a plain object at the root. */
const InputSchema = z
  .looseObject({ type: z.literal('object'), properties: z.record(z.string(), z.unknown()).optional() })
  .refine((schema) => !schema.oneOf && !schema.anyOf && !schema.allOf);

const Body = z.looseObject({
  model: z.string(),
  max_tokens: z.int().positive(),
  stream: z.boolean().optional(),
  system: Content.default([]),
  messages: z.array(z.looseObject({ role: z.string(), content: Content })).min(1),
  tools: z.array(z.looseObject({ name: z.string(), input_schema: InputSchema.optional() })).default([]),
});

const ROLE_BY_FIELD: Record<string, Role> = {
  observations: 'observer',
  briefs: 'strategist',
  pages: 'researcher',
  body: 'marketer',
  verdicts: 'reviewer',
  edits: 'builder',
  meets: 'patchReviewer',
  proposals: 'evolver',
};

function readRequest(raw: Buffer, headers: IncomingHttpHeaders): ApiRequest {
  const body = Body.parse(JSON.parse(raw.toString()));
  const fields = body.tools.find(({ name }) => name === 'StructuredOutput')?.input_schema?.properties ?? {};
  const asked = body.messages.find(({ role }) => role === 'user')?.content ?? [];
  return {
    bytes: raw.length,
    system: body.system.at(-1)?.text ?? '',
    prompt: asked.findLast(({ text }) => text && !text.startsWith('<system-reminder>'))?.text ?? '',
    headers,
    role: Object.entries(ROLE_BY_FIELD).find(([field]) => field in fields)?.[1],
    body,
  };
}

async function perform(step: Step, request: ApiRequest, index: number, response: ServerResponse): Promise<unknown> {
  response.setHeader('request-id', `req_${index}`);
  for (const [name, value] of Object.entries(step.headers ?? {})) response.setHeader(name, value);
  if (step.delayMs) await sleep(step.delayMs, undefined, { ref: false });
  const { fault, faultAfter = 'content_block_delta' } = step;
  if (fault === 'hang') return;
  if (fault === 'reset') return response.destroy();
  if (step.status) return refuse(response, step);

  const message = messageFor(step, request.body.model, index);
  if (!request.body.stream) {
    // After a broken stream the CLI asks again without one, and the fault must hold there too.
    if (fault === 'error') return refuse(response, { status: 529 });
    if (fault) return fault === 'stall' || response.destroy();
    return response.setHeader('content-type', 'application/json').end(JSON.stringify(message));
  }
  const events: { type: string }[] = eventsOf(message);
  if (fault) events.splice(events.findIndex(({ type }) => type === faultAfter) + 1);
  if (fault === 'error') events.push(errorFor({ status: 529 }));
  response.setHeader('content-type', 'text/event-stream');
  response.write(events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(''));
  if (fault === 'cut') return sleep(50).then(() => response.destroy());
  return fault === 'stall' || response.end();
}

function messageFor(step: Step, model: string, index: number) {
  const tool = 'output' in step ? { name: 'StructuredOutput', input: step.output } : step.tool;
  return {
    id: `msg_${index}`,
    type: 'message',
    role: 'assistant',
    model,
    content: [
      ...(step.text === undefined ? [] : [{ type: 'text', text: step.text }]),
      ...(tool ? [{ type: 'tool_use', id: `toolu_${index}`, ...tool }] : []),
    ],
    stop_reason: step.stopReason ?? (tool ? 'tool_use' : 'end_turn'),
    stop_sequence: null,
    usage: { input_tokens: 100, output_tokens: 20, ...step.usage },
  };
}

function eventsOf(message: ReturnType<typeof messageFor>) {
  const { content, stop_reason, usage } = message;
  const opening = { ...message, content: [], stop_reason: null, usage: { ...usage, output_tokens: 1 } };
  const blocks = content.flatMap((block, index) => {
    const [empty, delta] =
      'text' in block
        ? [{ text: '' }, { type: 'text_delta', text: block.text }]
        : [{ input: {} }, { type: 'input_json_delta', partial_json: JSON.stringify(block.input) }];
    return [
      { type: 'content_block_start', index, content_block: { ...block, ...empty } },
      { type: 'content_block_delta', index, delta },
      { type: 'content_block_stop', index },
    ];
  });
  return [
    { type: 'message_start', message: opening },
    ...blocks,
    { type: 'message_delta', delta: { stop_reason, stop_sequence: null }, usage },
    { type: 'message_stop' },
  ];
}

const ERROR_TYPES: Record<number, string> = {
  400: 'invalid_request_error',
  401: 'authentication_error',
  402: 'billing_error',
  403: 'permission_error',
  404: 'not_found_error',
  413: 'request_too_large',
  429: 'rate_limit_error',
  529: 'overloaded_error',
};

function errorFor({ status = 500, type = ERROR_TYPES[status] ?? 'api_error', message = type }: Step) {
  return { type: 'error', error: { type, message } };
}

function refuse(response: ServerResponse, step: Step): void {
  response.writeHead(step.status ?? 500, { 'content-type': step.body ? 'text/html' : 'application/json' });
  response.end(step.body ?? JSON.stringify(errorFor(step)));
}

/** Where npm skipped install scripts, a small script that only complains stands in the binary's place. */
function installedCli(): string {
  const folder = dirname(createRequire(import.meta.url).resolve('@anthropic-ai/claude-code/package.json'));
  const binary = join(folder, 'bin', 'claude.exe');
  const size = statSync(binary, { throwIfNoEntry: false })?.size ?? 0;
  if (size < 1_000_000) execFileSync(process.execPath, [join(folder, 'install.cjs')]);
  return binary;
}
