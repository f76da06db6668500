import * as z from 'zod';
import { command, duration } from '../config/values.ts';
import { SECOND } from '../io/clock.ts';
import { Failure, type FailureClass } from '../io/failure.ts';
import { parseJson } from '../io/json.ts';
import { describeEnding, runProcess, succeeded } from '../io/process.ts';
import type { Channel, ChannelContext } from './channel.ts';
import { namedValues } from './handoff/named-values.ts';
import { type HandedPost, handedReceipt, handoff, handoffSettings, Reference, withContents } from './handoff/post.ts';
import { channelSettings } from './settings.ts';

export const commandSettings = z.strictObject({
  type: z.literal('command').describe('Runs your own program with each post as JSON on stdin.'),
  ...channelSettings,
  ...handoffSettings,
  command: command.describe("Publishes the post. It may print the post's address, or JSON with a url."),
  update_command: command.optional().describe('Changes a published post. It must be safe to repeat.'),
  unpublish_command: command.optional().describe('Takes a post down. It must be safe to repeat.'),
  idempotent: z.boolean().default(false).describe('Whether running it twice for one post id makes only one post.'),
  env: namedValues.optional().describe('More environment variables.'),
  timeout: duration.prefault('5m').describe('How long it may run.'),
});
type Settings = z.output<typeof commandSettings>;
type Command = Settings['command'];

/**
 * The statuses by which a program says that nothing was published, as in sysexits.h. Status 1 is not among them: it is
 * also how a script crashes after its work is done.
 */
const REFUSALS: Record<number, FailureClass> = { 65: 'rejected', 75: 'transient', 77: 'auth', 78: 'config' };

export function commandChannel(settings: Settings, { root }: ChannelContext): Channel<HandedPost> {
  const { update_command, unpublish_command, timeout } = settings;
  const options = () => ({ cwd: root, env: { ...process.env, ...settings.env }, timeout });

  async function run(program: Command, input: object): Promise<string> {
    const result = await runProcess(program, { ...options(), input: `${JSON.stringify(input)}\n` });
    if (succeeded(result)) return answerIn(result.stdout.toString());
    const { ending } = result;
    const message = `The channel's command ${describeEnding(result)}`;
    if (ending.kind === 'not-started') throw new Failure('config', message, { fix: MISSING });
    const refused = ending.kind === 'exited' ? REFUSALS[ending.code] : undefined;
    const fix = refused === 'auth' ? 'Renew the credentials that the command uses.' : undefined;
    throw new Failure(refused ?? 'unknown-outcome', message, { fix });
  }

  return {
    ...handoff(settings),
    account: [root, ...[settings.command].flat(), ...Object.values(settings.env ?? {})],
    async publish(post, attempt) {
      const input = { event: 'post.published', ...(await withContents(post, attempt)) };
      return handedReceipt(post, await run(settings.command, input));
    },
    reconcile: async () => (settings.idempotent ? 'resend' : 'unsure'),
    // Updates and removals have commands of their own, since a program that ignored `event` would publish the post
    // again.
    ...(update_command && {
      async update(post, receipt, attempt) {
        const input = { event: 'post.updated', ...(await withContents(post, attempt)), url: receipt.url ?? null };
        return handedReceipt(post, await run(update_command, input), receipt);
      },
    }),
    ...(unpublish_command && {
      async unpublish({ detail }) {
        await run(unpublish_command, { event: 'post.unpublished', ...Reference.parse(detail) });
      },
    }),
    async check() {
      const program = programOf(settings.command);
      if (!program) return 'The command is a shell line, and was not run.';
      const lookUp = ['sh', '-c', 'case $1 in */*) test -f "$1" -a -x "$1";; *) command -v "$1";; esac', 'sh', program];
      const found = await runProcess(lookUp, { ...options(), timeout: 30 * SECOND });
      if (!succeeded(found)) throw new Failure('config', `${program} is not a program that can run.`, { fix: MISSING });
      return `Found ${program}. It was not run.`;
    },
  };
}

const MISSING = 'Check that the program exists and is executable. A relative path starts at the workspace.';

/** The JSON that the program printed, or else the last of its lines that is a JSON object or an address. */
function answerIn(output: string): string {
  for (const line of [output, ...output.split('\n').toReversed()].map((text) => text.trim())) {
    if (/^https?:\/\/\S+$/.test(line)) return JSON.stringify({ url: line });
    if (line.startsWith('{') && parseJson(line)) return line;
  }
  return '';
}

function programOf(program: Command): string | undefined {
  return typeof program === 'string' ? /^\s*([\w./-]+)(?:\s|$)/.exec(program)?.[1] : program[0];
}
