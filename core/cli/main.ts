#!/usr/bin/env node
import './jitless.ts';
import { runProgram } from './program.ts';

// A pipe that its reader has closed, as `head` does, is no failure.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});
process.exitCode = await runProgram(process.argv.slice(2));
