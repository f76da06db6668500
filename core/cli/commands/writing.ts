import type { Command } from '../command.ts';

export const writingCommands: Command[] = [];
