import { basename } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import * as z from 'zod';
import { command as commandLine, duration } from '../config/values.ts';
import { withoutHidden } from '../content/hidden.ts';
import { Failure } from '../io/failure.ts';
import { describeEnding, type ProcessResult, runProcess, succeeded } from '../io/process.ts';
import { MB } from '../io/size.ts';
import { decode } from '../io/text.ts';
import { splitItem } from './documents/split.ts';
import { isBinary, withoutBlankEdges } from './documents/text.ts';
import { fingerprint } from './keys.ts';
import { type Source, type SourceContext, type SourceOutput, sourceSettings } from './source.ts';

const Settings = z.strictObject({
  type: z.literal('command').describe('What a program prints.'),
  command: commandLine.describe('A line for the shell, or a program and its arguments. It runs in the workspace.'),
  timeout: duration.prefault('1m').describe('How long it may take.'),
  ...sourceSettings,
});
type Settings = z.infer<typeof Settings>;

/** The cursor of a program that has printed something, in this run or an earlier one. */
const HAS_PRINTED = 'printed';

export const command = {
  settings: Settings,
  // Arguments may be secrets, so only a fingerprint of them shows.
  label: (settings: Settings) => `${program(settings)}~${fingerprint([settings.command].flat().join(' '))}`,
  open: (settings: Settings, context: SourceContext): Source => ({
    own: false,
    complete: false,
    read: (resume) => readOutput(settings, context, resume?.cursor === HAS_PRINTED),
  }),
};

async function readOutput(
  settings: Settings,
  { root, signal }: SourceContext,
  hasPrinted: boolean,
): Promise<SourceOutput> {
  const name = program(settings);
  const result = await runProcess(settings.command, {
    cwd: root,
    timeout: settings.timeout,
    maxOutput: 20 * MB,
    signal,
  });
  if (!succeeded(result)) throw new Failure('source-unavailable', `${name} ${describeEnding(result)}`);
  const { text: printed, problem } = decode(result.stdout);
  const text = withoutHidden(withoutBlankEdges(stripVTControlCharacters(printed)));
  if (isBinary(text)) throw new Failure('source-unavailable', `${name} printed something that is not text.`);
  if (!text) return { items: [], cursor: hasPrinted ? HAS_PRINTED : undefined, ...silence(name, result, hasPrinted) };
  return {
    items: splitItem({ key: 'output', title: settings.name ?? `Output of ${name}`, text }),
    cursor: HAS_PRINTED,
    ...(problem && {
      problems: [`The output of ${name} ${problem}, so some characters were lost: make it print UTF-8.`],
    }),
  };
}

/**
 * Printing nothing is how a program says that it has no news. But a pipeline whose first program fails also prints nothing
 * and exits 0, so silence is a fault if it comes with a complaint, or is all that there has ever been.
 */
function silence(name: string, result: ProcessResult, hasPrinted: boolean): Partial<SourceOutput> {
  if (result.stderr.toString().trim()) {
    const fault = `${name} printed only to stderr, and ${describeEnding(result)}`;
    return { fault, problems: [fault] };
  }
  return hasPrinted
    ? {}
    : { fault: `${name} has printed nothing so far. If that is right, have it print "No news" once.` };
}

/**
 * The program's name for messages, or `sh` if the line starts with anything else, such as a variable that may hold a
 * secret.
 */
function program({ command }: Settings): string {
  const [first = ''] = typeof command === 'string' ? command.trim().split(/\s/, 1) : command;
  return /^[\p{L}\w ./~+-]+$/u.test(first) ? basename(first) : 'sh';
}
