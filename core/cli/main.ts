import './jitless.ts';
import { runProgram } from './program.ts';

/** Runs this process's command line, and returns its exit code. */
export function main(): Promise<number> {
  // A reader that has had enough, such as `head`, is no failure.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});
  return runProgram(process.argv.slice(2));
}
