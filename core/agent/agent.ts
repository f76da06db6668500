import { stat } from 'node:fs/promises';
import * as z from 'zod';
import { type Clock, SECOND, systemClock } from '../io/clock.ts';
import { classify, Failure } from '../io/failure.ts';
import { parseJson } from '../io/json.ts';
import { describeEnding, type ProcessOptions, runProcess, succeeded } from '../io/process.ts';
import { redactKeys } from '../io/secrets.ts';
import { cliArguments, NO_SETTINGS, OLDEST_CLI } from './arguments.ts';
import { type CallResult, callResultOf, costOf } from './call-result.ts';
import { withCloudAdvice } from './clouds.ts';
import { accountOf, cliEnvironment } from './environment.ts';
import { INSTALL_FIX, locate } from './locate.ts';
import { emptyFolder, withFile } from './scratch.ts';
import type { AgentSettings } from './settings.ts';
import { readTranscript, type Transcript } from './transcript.ts';

/** The Claude Code CLI. Each call makes one attempt. */
export interface Agent {
  /** The API's address and the credential. When one call is paused, so is all work with the same account. */
  account: string[];
  /** The CLI's absolute path, found without running it. Throws a `config` failure. */
  locate(): Promise<string>;
  /** Whether there is a CLI, and it has a credential. Only a call can tell whether that credential works. */
  loggedIn(): Promise<boolean>;
  /** Such as `2.1.358`. Throws a `config` failure, also for a release that is too old. */
  version(): Promise<string>;
  /** Never throws. */
  ask(call: Call): Promise<Answer>;
}

export interface Call {
  system: string;
  /** Must begin with fixed text, since the CLI takes a leading `/` for a command. */
  prompt: string;
  /** An object at the root. The CLI enforces only part of it, so the caller validates the output again. */
  schema: z.ZodType;
  model?: string;
  effort?: string;
  tools?: string[];
  /** A folder that it may read and search, and the only one. */
  folder?: string;
  /** Checked after each response, so a call can overshoot it by one. */
  budgetUsd: number;
  signal?: AbortSignal;
}

export type Answer = CallResult & {
  /** `undefined` only when the CLI may have spent without reporting. */
  usd: number | undefined;
  model: string;
  /** What to keep as the artifact: the structured output, or else the error and what was said instead. */
  reply: string;
};

/** For the commands that make no request. */
const QUICK = 30 * SECOND;
const LONGEST_REPLY = 500_000;

const LoggedIn = z.object({ loggedIn: z.literal(true) });

export function createAgent(settings: AgentSettings, root: string, clock: Clock = systemClock): Agent {
  const env = cliEnvironment(settings.env, root);
  const find = () => locate(settings.command, env, root);
  const cli = async (args: string[], options: Omit<ProcessOptions, 'cwd' | 'env'>, folder?: string) =>
    runProcess([await find(), ...args], { ...options, env, cwd: folder ?? (await emptyFolder()) });
  /** The version is asked for again only when the program's file has changed. */
  let checked: { file: string; version: string } | undefined;

  return {
    account: accountOf(env),
    locate: find,

    async loggedIn() {
      const run = await cli([...NO_SETTINGS, 'auth', 'status'], { timeout: QUICK }).catch(() => undefined);
      return LoggedIn.safeParse(run && parseJson(run.stdout.toString())).success;
    },

    async version() {
      const path = await find();
      const file = `${path} ${(await stat(path)).ctimeMs}`;
      if (checked?.file === file) return checked.version;
      const run = await cli(['--version'], { timeout: QUICK });
      if (run.ending.kind === 'timed-out' || run.ending.kind === 'killed')
        throw new Failure('transient', `Claude Code ${describeEnding(run)}`);
      const version = succeeded(run) && /\d+\.\d+\.\d+\S*/.exec(run.stdout.toString())?.[0];
      if (!version)
        throw new Failure('config', `Claude Code gave no version; it ${describeEnding(run)}`, { fix: INSTALL_FIX });
      if (version.localeCompare(OLDEST_CLI, 'en', { numeric: true }) < 0) {
        const message = `Claude Code ${version} is too old: harness-ops needs ${OLDEST_CLI} or later.`;
        throw new Failure('config', message, { fix: 'Run "claude update".' });
      }
      checked = { file, version };
      return version;
    },

    async ask({ system, prompt, schema, budgetUsd, signal, folder, ...role }) {
      const { model = settings.model, effort = settings.effort, tools = [] } = role;
      const unasked = (failure: Failure): Answer => ({ failure, usd: 0, model, reply: replyOf({ failure }, {}) });
      if (signal?.aborted) return unasked(new Failure('interrupted', 'Claude Code was interrupted'));
      if (budgetUsd <= 0) return unasked(new Failure('budget', 'There is no budget left for this call'));

      const run = await withFile(redactKeys(system), (systemFile) => {
        const args = cliArguments({ systemFile, schema, model, effort, tools, reads: folder !== undefined, budgetUsd });
        return cli(args, { input: redactKeys(prompt), timeout: settings.timeout, signal }, folder);
      }).catch(classify);
      if (run instanceof Failure) return unasked(run);

      const transcript = readTranscript(run.stdout.toString());
      const callResult = withCloudAdvice(callResultOf(run, transcript, clock.now()), env);
      const usd = costOf(run, transcript);
      return { ...callResult, usd, model: transcript.model ?? model, reply: replyOf(callResult, transcript) };
    },
  };
}

function replyOf(callResult: CallResult, { result }: Transcript): string {
  const parts =
    'output' in callResult
      ? [JSON.stringify(callResult.output)]
      : [`${callResult.failure.class}: ${callResult.failure.message}`, result?.result, ...(result?.errors ?? [])];
  return redactKeys(parts.filter(Boolean).join('\n\n')).slice(0, LONGEST_REPLY);
}
