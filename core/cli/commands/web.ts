import type { Command } from '../command.ts';

export const webCommands: Command[] = [];
