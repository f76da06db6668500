import { Failure } from '../io/failure.ts';
import { redact } from '../io/secrets.ts';

/** One mistake in a file that the operator wrote. `key` is a path such as `channels[0].url`. */
export interface Problem {
  file: string;
  line?: number;
  key?: string;
  message: string;
}

/** Holds every problem found, so that one edit can fix them all. */
export class SettingsError extends Failure {
  readonly problems: Problem[];

  constructor(problems: Problem[]) {
    super('config', problems.map(describeProblem).join('\n'));
    this.problems = problems.map((problem) => ({ ...problem, message: redact(problem.message) }));
  }
}

function describeProblem({ file, line, key, message }: Problem): string {
  return [line === undefined ? file : `${file}:${line}`, key, message].filter(Boolean).join(': ');
}
