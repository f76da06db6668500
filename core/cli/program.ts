import { resolve } from 'node:path';
import { Command as Commander, CommanderError } from 'commander';
import { SettingsError } from '../config/problem.ts';
import { classify, Refusal, UsageError } from '../io/failure.ts';
import { redact } from '../io/secrets.ts';
import { VERSION } from '../io/shipped.ts';
import type { Command, Result } from './command.ts';
import { FAMILIES, loadGroups } from './commands/index.ts';
import { Session } from './session.ts';
import { printable } from './text/style.ts';

/** Runs one command line, and returns its exit code. */
export async function runProgram(args: string[]): Promise<number> {
  // After `--`, `--json` is an argument and not the option.
  const json = args.slice(0, args.includes('--') ? args.indexOf('--') : undefined).includes('--json');
  let code = 0;
  let printed = '';
  const print = (text: string) => {
    printed += text;
  };
  const program = buildProgram(await loadGroups(args), print, async (command, input, folder) => {
    const session = new Session(resolve(folder ?? '.'), json);
    const result = await command.run(input, session).catch(failed);
    if (result) code = show(result, json);
    await session.close();
  });
  try {
    await program.parseAsync(args, { from: 'user' });
    return code;
  } catch (error) {
    if (!(error instanceof CommanderError)) return show(failed(error), json);
    if (error.code === 'commander.version') return show({ json: { version: VERSION }, text: printed }, json);
    if (error.exitCode === 0) return show({ json: { help: printed }, text: printed }, json);
    // Commander has already printed the error.
    const message = error.code === 'commander.help' ? 'Name a command.' : error.message.replace(/^error: /, '');
    return show({ json: { error: { class: 'usage', message } }, text: '', code: 2 }, json);
  }
}

type Act = (command: Command, input: unknown, folder: string | undefined) => Promise<void>;

/** `print` takes the help or the version, when that is what was asked for. */
export function buildProgram(
  groups: { heading: string; commands: Command[] }[],
  print: (text: string) => void,
  act: Act,
): Commander {
  const program = new Commander('harness-ops')
    .description('Runs a small publishing operation unattended, with a factcheck gate before every post.')
    .version(VERSION)
    .option('-C, --workspace <folder>', 'the workspace (default: the current folder)')
    .option('--json', 'print one JSON value on stdout, and nothing else')
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({ writeOut: print })
    .exitOverride();
  for (const { heading, commands } of groups) {
    program.commandsGroup(`${heading}:`);
    for (const command of commands) {
      const added = add(program, command);
      added.action(() => {
        const names = added.registeredArguments.map((argument) => argument.name());
        const input = {
          ...added.opts(),
          ...Object.fromEntries(names.map((name, index) => [name, added.processedArgs[index]])),
        };
        return act(command, input, program.getOptionValue('workspace'));
      });
    }
  }
  return program;
}

/** `state verify` goes under `state`, which is a command of its own or one of the `FAMILIES`. */
function add(program: Commander, { usage, summary, example, options = {} }: Command): Commander {
  const [, family, rest = usage] = /^([a-z]+) ([a-z].*)$/.exec(usage) ?? [];
  const existing = program.commands.find((it) => it.name() === family);
  const parent = family ? (existing ?? program.command(family).description(FAMILIES[family] ?? '')) : program;
  const added = parent.command(rest).description(summary).addHelpText('after', `\nExample:\n  harness-ops ${example}`);
  if (parent !== program && !existing) parent.addHelpText('after', `\nExample:\n  harness-ops ${example}`);
  for (const [flags, description] of Object.entries(options)) added.option(flags, description);
  return added;
}

function failed(error: unknown): Result {
  const isUsage = error instanceof UsageError;
  const failure = isUsage
    ? { class: error instanceof Refusal ? 'refused' : 'usage', message: error.message }
    : classify(error).toJSON();
  const problems = error instanceof SettingsError ? error.problems : undefined;
  return {
    json: { error: { ...failure, problems } },
    text: '',
    complaint: [failure.message, 'fix' in failure && failure.fix].filter(Boolean).join('\n'),
    code: problems || failure.class === 'usage' ? 2 : 1,
  };
}

function show({ json, text, complaint = '', code = 0 }: Result, asJson: boolean): number {
  const lines = (words: string) => words && `${printable(redact(words)).trimEnd()}\n`;
  process.stdout.write(asJson ? `${redact(JSON.stringify(json, null, 2))}\n` : lines(text));
  process.stderr.write(lines(complaint));
  return code;
}
