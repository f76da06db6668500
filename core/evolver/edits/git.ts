import { realpath } from 'node:fs/promises';
import { resolve } from 'node:path';
import { MINUTE } from '../../io/clock.ts';
import { describeEnding, type ProcessResult, runProcess, succeeded } from '../../io/process.ts';

export type Committed =
  | { kind: 'committed'; commit: string }
  | { kind: 'no-repository' | 'ignored' | 'unchanged' }
  | { kind: 'failed'; reason: string };

const STAND_IN = ['-c', 'user.name=harness-ops', '-c', 'user.email=harness-ops@localhost'];
/** Inside a git hook, these would point at another repository. */
const UNSET = { GIT_DIR: undefined, GIT_WORK_TREE: undefined, GIT_INDEX_FILE: undefined };

/**
 * Commits one file as it now is, and leaves whatever else is staged. By now the file is written, so a commit that
 * cannot be made is a result and not an error.
 */
export async function commitFile(root: string, path: string, message: string): Promise<Committed> {
  const git = gitIn(root);
  const repository = await git('rev-parse', '--show-toplevel');
  if (repository.ending.kind === 'not-started' || repository.stderr.includes('not a git repository'))
    return { kind: 'no-repository' };
  if (!succeeded(repository)) return failed(repository);

  // Through a symlink, it is the target that changed.
  const file = await realpath(resolve(root, path));
  const only = ['--', `:(literal)${file}`];
  if (succeeded(await git('check-ignore', '--quiet', '--', file))) return { kind: 'ignored' };
  const status = await git('status', '--porcelain', '--untracked-files=all', ...only);
  if (!succeeded(status)) return failed(status);
  if (status.stdout.length === 0) return { kind: 'unchanged' };

  const untracked = status.stdout.toString().startsWith('??');
  const added = untracked ? await git('add', '--intent-to-add', ...only) : undefined;
  if (added && !succeeded(added)) return failed(added);
  const identity = succeeded(await git('var', 'GIT_COMMITTER_IDENT')) ? [] : STAND_IN;
  const commit = await git(...identity, 'commit', '--quiet', '--only', `--message=${message}`, ...only);
  if (succeeded(commit))
    return { kind: 'committed', commit: (await git('rev-parse', 'HEAD')).stdout.toString().trim() };
  if (untracked) await git('rm', '--cached', '--quiet', ...only);
  return failed(commit);
}

/** Takes in what others have pushed, where that needs no merge. Returns why it could not, if it could not. */
export async function pull(root: string): Promise<string | undefined> {
  return troubleOf(await gitIn(root)('pull', '--quiet', '--no-rebase', '--ff-only'));
}

export async function push(root: string): Promise<string | undefined> {
  return troubleOf(await gitIn(root)('push', '--quiet'));
}

function gitIn(root: string) {
  const env = { ...process.env, ...UNSET, LC_ALL: 'C', GIT_TERMINAL_PROMPT: '0' };
  return (...args: string[]) => runProcess(['git', ...args], { cwd: root, env, timeout: MINUTE });
}

function troubleOf(result: ProcessResult): string | undefined {
  return succeeded(result) ? undefined : failed(result).reason;
}

function failed(result: ProcessResult) {
  return { kind: 'failed', reason: `git ${describeEnding(result)}` } as const;
}
