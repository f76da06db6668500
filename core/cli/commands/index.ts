import type { Command } from '../command.ts';
import { daemonCommands } from './daemon.ts';
import { decidingCommands } from './deciding.ts';
import { evolverCommands } from './evolver.ts';
import { recoveryCommands } from './recovery.ts';
import { runCommand } from './run.ts';
import { setupCommands } from './setup.ts';
import { stateCommands } from './state.ts';
import { statusCommand } from './status.ts';
import { viewCommands } from './views.ts';
import { webCommands } from './web.ts';
import { writingCommands } from './writing.ts';

/** By the heading that they have in the help. */
export const COMMANDS: Record<string, Command[]> = {
  'Set up and try': setupCommands,
  Run: [runCommand, ...daemonCommands],
  Decide: decidingCommands,
  'Write for yourself': writingCommands,
  See: [statusCommand, ...viewCommands, ...webCommands],
  'Evolve the strategy': evolverCommands,
  Recover: [...recoveryCommands, ...stateCommands],
};

/** What is said of a command that is only the first word of others. */
export const FAMILIES: Record<string, string> = { state: 'verify, repair, export or import the state' };
