#!/usr/bin/env node
// Becomes dist/cli.js. It always runs, with no check for being the main module: under pm2 that check is false.
import { fileURLToPath } from 'node:url';
import { load } from './bytecode.mjs';

const { main } = load(fileURLToPath(new URL('program.cjs', import.meta.url)));
process.exitCode = await main();
