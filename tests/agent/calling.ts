import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { createAgent } from '../../core/agent/agent.ts';
import { agentSettings } from '../../core/agent/settings.ts';
import { agentSettingsFor, type Script, serveApi } from '../support/api.ts';
import { temporaryFolder } from '../support/folders.ts';

export const CALL = {
  system: 'You are the Marketer.',
  prompt: 'Write the draft.',
  schema: z.object({ title: z.string(), body: z.string() }),
  budgetUsd: 1,
};

export const DRAFT = { title: '題名', body: 'Olá.' };

export const SUBSCRIPTION = { ANTHROPIC_API_KEY: '', CLAUDE_CODE_OAUTH_TOKEN: 'sk-ant-oat01-dummy' };

/** The real CLI, talking to a stand-in that follows `script`. */
export async function realAgent(script: Script, env = {}, settings = {}) {
  const api = await serveApi(script);
  const root = temporaryFolder();
  const agent = createAgent(agentSettings.parse({ ...agentSettingsFor(api, env), ...settings }), root);
  return { api, root, agent, ask: (call = {}) => agent.ask({ ...CALL, ...call }) };
}

/** A shell script in the CLI's place, for what the real one cannot be made to do. `$OUT` is a file it may write. */
export function scriptedAgent(script: string, settings = {}) {
  const root = temporaryFolder({ claude: `#!/bin/sh\n${script}\n` });
  chmodSync(join(root, 'claude'), 0o755);
  const out = join(root, 'out');
  const agent = createAgent(agentSettings.parse({ command: './claude', env: { OUT: out }, ...settings }), root);
  return { root, out, agent, ask: (call = {}) => agent.ask({ ...CALL, ...call }) };
}
