import type { Command } from '../command.ts';

export const daemonCommands: Command[] = [];
