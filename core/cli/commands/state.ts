import type { Command } from '../command.ts';

export const stateCommands: Command[] = [];
