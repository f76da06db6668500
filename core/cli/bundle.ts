// Where the bundle begins. main.ts loads it.
import './jitless.ts';

export { runProgram } from './program.ts';
