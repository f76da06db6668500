import type { Command } from '../command.ts';

export const evolverCommands: Command[] = [];
