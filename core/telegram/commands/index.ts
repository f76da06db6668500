import { didYouMean } from '../../io/nearest.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import type { Answer, Command, Task } from './command.ts';

interface Entry {
  /** Arguments in angle brackets are required. */
  takes?: string;
  summary: string;
  load(): Promise<Command>;
}

const deciding = () => import('./deciding.ts');
const steering = () => import('./steering.ts');
const viewing = () => import('./viewing.ts');

const COMMANDS = new Map<string, Entry>([
  ['status', { summary: 'what waits for you, incidents and spend', load: async () => (await viewing()).status }],
  ['show', { takes: '<id>', summary: 'a post, proposal or run, in full', load: async () => (await viewing()).show }],
  [
    'approve',
    { takes: '<id>', summary: 'publish a post, or apply a proposal', load: async () => (await deciding()).approve },
  ],
  [
    'reject',
    { takes: '<id> [reason]', summary: 'drop a post or a proposal', load: async () => (await deciding()).reject },
  ],
  [
    'revise',
    {
      takes: '<post> <instruction>',
      summary: 'have a draft written again',
      load: async () => (await deciding()).revise,
    },
  ],
  [
    'revert',
    { takes: '<proposal>', summary: 'undo a change to a strategy', load: async () => (await deciding()).revert },
  ],
  [
    'note',
    {
      takes: '<domain> <text>',
      summary: 'keep what you saw or did as evidence',
      load: async () => (await steering()).note,
    },
  ],
  ['run', { takes: '[domain]', summary: 'start a run now', load: async () => (await steering()).run }],
  ['retry', { takes: '[id]', summary: 'go on with what has failed', load: async () => (await steering()).retry }],
  [
    'resolve',
    {
      takes: '<post> [published|absent|drop]',
      summary: 'say what became of a post that may or may not have gone out',
      load: async () => (await import('./resolving.ts')).resolve,
    },
  ],
  ['pause', { takes: '[domain]', summary: 'hold runs and posts', load: async () => (await steering()).pause }],
  ['resume', { takes: '[domain]', summary: 'let them go on', load: async () => (await steering()).resume }],
  ['help', { summary: 'this list', load: async () => help }],
]);

/** What Telegram offers when a slash is typed. */
export const MENU = [...COMMANDS].map(([command, { summary }]) => ({ command, description: summary }));

export async function obey(workspace: Workspace, task: Task): Promise<Answer> {
  // Telegram sends /start when a chat is opened.
  const name = task.command === 'start' ? 'help' : task.command;
  const entry = COMMANDS.get(name);
  if (!entry)
    return {
      title: `There is no /${name}.${didYouMean(name, [...COMMANDS.keys()])}`,
      body: '/help lists the commands.',
    };
  const required = entry.takes?.match(/</g)?.length ?? 0;
  if ((task.text.match(/\S+/g)?.length ?? 0) < required) return { title: `Usage: ${usage(name, entry)}` };
  return (await entry.load())(workspace, task);
}

async function help(): Promise<Answer> {
  const lines = [...COMMANDS].map(([name, entry]) => `${usage(name, entry)}: ${entry.summary}`);
  return { title: 'Commands', body: `${lines.join('\n')}\n\nWithout a domain, a command applies to all of them.` };
}

function usage(name: string, { takes }: Entry): string {
  return takes ? `/${name} ${takes}` : `/${name}`;
}
