// `npm start`: one cycle of the demo domain. Its arguments go to `harness-ops run`, as in `npm start -- --dry-run`.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter } from 'node:path';
import { table } from '../core/cli/text/table.ts';
import { shippedPath } from '../core/io/shipped.ts';
import { readWorkspaceFiles } from '../core/workspace/workspace.ts';

const root = shippedPath();
const options = process.argv.slice(2);

preferOwnPrograms();
const offline = options.includes('--offline') || !(await canUseModel());
if (!existsSync(shippedPath('.git')))
  console.log('This copy has no git history, so expect a warning from that source.');
console.log('Running one cycle of domains/demo, which writes about this project from its own manual and history.\n');

const args = [shippedPath('dist', 'cli.js'), 'run', 'demo', ...options, ...(offline ? ['--offline'] : [])];
const { status } = spawnSync(process.execPath, args, { cwd: root, stdio: 'inherit' });
console.log(`\nNext:\n${table(undefined, status === 0 ? nextSteps() : waysOut())}`);
process.exitCode = status ?? 1;

/** npm puts the tests' pinned Claude Code first on the PATH. It is to serve only someone who has none installed. */
function preferOwnPrograms(): void {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const isNpms = (folder: string) => Number(folder.endsWith('node_modules/.bin'));
  process.env.PATH = folders.toSorted((a, b) => isNpms(a) - isNpms(b)).join(delimiter);
}

async function canUseModel(): Promise<boolean> {
  const files = await readWorkspaceFiles(root).catch(() => undefined);
  // The run itself reports broken settings, before it would call anything.
  if (!files) return true;
  const loggedIn = await files.agent.loggedIn();
  console.log(
    loggedIn
      ? 'Claude Code has a log-in, so a model writes the post. For a run with none: npm start -- --offline'
      : 'Claude Code has no log-in here, so this run uses the offline agent, which only quotes its sources.',
  );
  return loggedIn;
}

function nextSteps(): string[][] {
  return [
    ...(offline ? [['  claude auth login', 'install Claude Code and log in, and a model writes the next post']] : []),
    ['  npm start', 'run again, on what is still unread in docs/ or has changed since'],
    ['  npm link', 'put harness-ops on your PATH'],
    ['  harness-ops -C ~/my-blog init', 'make a workspace of your own; docs/getting-started.md goes on from there'],
  ];
}

function waysOut(): string[][] {
  return [
    ['  node dist/cli.js doctor demo', 'find the cause; in this folder, "harness-ops" is "node dist/cli.js"'],
    ['  npm start -- --offline --dry-run', 'see a post without the model'],
  ];
}
