import { mkdir } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { unescape as percentDecode } from 'node:querystring';
import * as z from 'zod';
import { MINUTE } from '../../io/clock.ts';
import { Failure, type FailureClass } from '../../io/failure.ts';
import { describeEnding, type ProcessResult, runProcess, succeeded } from '../../io/process.ts';
import { rememberSecret } from '../../io/secrets.ts';

const USER_INFO = /(?<=\bhttps?:\/\/)([^/\s]+)@/i;

/** An address or a path. A token inside an address is a secret like any other. */
export const repo = z
  .string()
  .trim()
  .regex(/^[^-]/, 'expected the address or the path of a git repository')
  .overwrite((address) => {
    const token = USER_INFO.exec(address)?.[1]
      ?.split(':')
      .reduce((a, b) => (b.length >= a.length ? b : a));
    for (const spelling of token && token.length >= 16 ? [token, percentDecode(token)] : []) rememberSecret(spelling);
    return address;
  });

/** A repository that is reached only by fetching and pushing, even when it is on this machine. */
export class Remote {
  /** For messages. */
  readonly name: string;
  readonly #address: string;
  readonly #cache: string;

  constructor(address: string, root: string, cache: string) {
    const isPath = !/^[^/]+:/.test(address);
    this.#address = isPath ? resolve(root, address.replace(/^~(?=\/)/, homedir())) : address;
    this.#cache = cache;
    this.name = withoutCredentials(address);
  }

  /** The commit at the tip of each branch. */
  async branches(): Promise<Map<string, string>> {
    await mkdir(this.#cache, { recursive: true, mode: 0o700 });
    const result = await this.git(['ls-remote', '--heads', 'origin'], this.#cache);
    if (!succeeded(result)) throw this.failure('Cannot read', result, 'transient');
    const lines = result.stdout.toString().matchAll(/^(\w+)\trefs\/heads\/(.+)$/gm);
    return new Map(Array.from(lines, ([, commit = '', branch = '']) => [branch, commit]));
  }

  /**
   * Runs git on the clone in `folder`, with this remote as `origin`. GIT_DIR is set so that a broken clone cannot make
   * git use the operator's repository above it. The address is passed in the environment, which keeps its token out of
   * files and `ps`.
   */
  git(args: string[], folder: string, input?: string): Promise<ProcessResult> {
    const config = Object.entries({ ...CONFIG, 'remote.origin.url': this.#address });
    const first = Number(process.env.GIT_CONFIG_COUNT) || 0;
    const variables = config.flatMap(([key, value], index) => [
      [`GIT_CONFIG_KEY_${first + index}`, key],
      [`GIT_CONFIG_VALUE_${first + index}`, value],
    ]);
    const own = { GIT_DIR: join(folder, '.git'), GIT_WORK_TREE: folder, GIT_CONFIG_COUNT: `${first + config.length}` };
    const env = { ...unattendedEnvironment(), ...Object.fromEntries(variables), ...own, LC_ALL: 'C' };
    return runProcess(['git', ...args], { cwd: folder, env, input, timeout: 10 * MINUTE });
  }

  /** A failure whose class comes from git's error text, or is `otherwise` if the text is not recognised. */
  failure(opening: string, result: ProcessResult, otherwise: FailureClass): Failure {
    const said = result.stderr.toString();
    const known = result.ending.kind === 'not-started' ? NO_GIT : MEANINGS.find(({ sign }) => sign.test(said));
    const ending = describeEnding({ ...result, stderr: Buffer.from(withoutCredentials(said)) });
    return new Failure(known?.class ?? otherwise, `${opening} ${this.name}: git ${ending}`, { fix: known?.fix });
  }
}

/** Our environment, without the variables that point git at another repository, and with its prompts turned off. */
export function unattendedEnvironment(): Record<string, string | undefined> {
  const pointer = /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|NAMESPACE|PREFIX|\w*OBJECT_DIRECTOR\w+|QUARANTINE_PATH)$/;
  const kept = Object.fromEntries(Object.entries(process.env).filter(([name]) => !pointer.test(name)));
  return { ...kept, GIT_TERMINAL_PROMPT: '0', GCM_INTERACTIVE: 'never', SSH_ASKPASS_REQUIRE: 'never' };
}

function withoutCredentials(text: string): string {
  return text.replaceAll(new RegExp(USER_INFO, 'gi'), '');
}

const CONFIG = {
  'core.hooksPath': '/dev/null',
  'core.autocrlf': 'false',
  'core.fsmonitor': 'false',
  // Work left in the background would be killed half done.
  'gc.autoDetach': 'false',
  'maintenance.auto': 'false',
  'user.useConfigOnly': 'true',
  'http.lowSpeedLimit': '1',
  'http.lowSpeedTime': '60',
};

interface Meaning {
  class: FailureClass;
  fix?: string;
}

const NO_GIT: Meaning = { class: 'config', fix: 'Install git 2.31 or later.' };

/** Errors that git gives before the remote could have accepted a push, so the outcome is known. */
const MEANINGS: (Meaning & { sign: RegExp })[] = [
  {
    sign: /Authentication failed|could not read (Username|Password)|Permission denied \(|Permission to .* denied|returned error: 40[13]|Access denied|marked as read only/,
    class: 'auth',
    fix: 'Give the user that runs harness-ops an SSH key or a token that may push, with no passphrase to type.',
  },
  {
    sign: /Host key verification failed/,
    class: 'config',
    fix: 'Connect to the host once with ssh, as the user that runs harness-ops, and accept its key.',
  },
  {
    sign: /does not appear to be a git repository|[Rr]epository (.* )?not found|dubious ownership/,
    class: 'config',
    fix: "Check the channel's repo, and that these credentials can see it.",
  },
  { sign: /returned error: 429|HTTP 429/, class: 'rate-limit' },
  { sign: /^(fatal|ssh): .*(Could not resolve|Failed to connect|connect to host)/m, class: 'transient' },
];
