import { access, constants, stat } from 'node:fs/promises';
import { delimiter, join } from 'node:path';
import { Failure } from '../io/failure.ts';
import { absolutePath, type Environment } from './environment.ts';

/** Where Claude Code installs itself, and what the PATH of cron, systemd and launchd lacks. */
const USUAL_FOLDER = '~/.local/bin';

export const INSTALL_FIX = 'Install Claude Code, or set agent.command in harness.yaml to its full path.';

/** The absolute path of the CLI, found without running it. */
export async function locate(command: string, env: Environment, root: string): Promise<string> {
  const isPath = command.includes('/');
  const folders = [...(env.PATH ?? '').split(delimiter).filter(Boolean), USUAL_FOLDER];
  const places = isPath ? [command] : folders.map((folder) => join(folder, command));
  const candidates = places.map((place) => absolutePath(place, env, root));

  let unusable: string | undefined;
  for (const path of candidates) {
    if (!(await stat(path).catch(() => undefined))?.isFile()) continue;
    if (await isExecutable(path)) return path;
    unusable ??= path;
  }
  if (unusable)
    throw new Failure('config', `Claude Code at ${unusable} is not executable`, { fix: `Run: chmod +x ${unusable}` });
  const where = isPath ? `at ${candidates[0]}` : `as "${command}" on the PATH or in ${USUAL_FOLDER}`;
  throw new Failure('config', `Claude Code was not found ${where}`, { fix: INSTALL_FIX });
}

function isExecutable(path: string): Promise<boolean> {
  return access(path, constants.X_OK).then(
    () => true,
    () => false,
  );
}
