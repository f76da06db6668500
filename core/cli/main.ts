#!/usr/bin/env node
// Always runs, with no check for being the main module: under pm2 that check is false.
import { runProgram } from './program.ts';

// A reader that has had enough, such as `head`, is no failure.
process.stdout.on('error', () => {});
process.exitCode = await runProgram(process.argv.slice(2));
