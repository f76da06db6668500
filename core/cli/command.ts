import * as z from 'zod';
import { UsageError } from '../io/failure.ts';
import type { Session } from './session.ts';

/** What a command has to show, for a program and for a person. Only one of the two is printed. */
export interface Result {
  json: unknown;
  text: string;
  /** Goes to stderr, with `--json` too. */
  complaint?: string;
  /** 1 for failed, blocked, waiting or unhealthy; 2 for wrong usage or refused settings. */
  code?: 0 | 1 | 2;
}

interface Definition<Input> {
  /** Such as `approve <id>` or `state verify`. */
  usage: string;
  summary: string;
  example: string;
  /** Descriptions by flags, such as `--reason <text>`. */
  options?: Record<string, string>;
  /** Parses the arguments and the options, each under its name in camel case. */
  input: z.ZodType<Input>;
  /** Returns nothing if it has printed for itself. */
  run(input: Input, session: Session): Promise<Result | undefined>;
}

export type Command = Definition<unknown>;

export function command<Input>({ input, run, ...about }: Definition<Input>): Command {
  return {
    ...about,
    input,
    async run(given, session) {
      const parsed = input.safeParse(given);
      if (parsed.success) return run(parsed.data, session);
      const complaints = parsed.error.issues.map(({ path: [key], message }) =>
        key === undefined ? message : `${asTyped(String(key), about.options)}: ${message}`,
      );
      throw new UsageError(`${complaints.join('\n')}\nFor example: harness-ops ${about.example}`);
    },
  };
}

/** An option such as `--last <n>`. */
export function count(fallback: number) {
  return z.coerce.number<string>('expected a whole number above 0').int().positive().default(fallback);
}

/** A key of the input, as the help names it. */
function asTyped(key: string, options: Record<string, string> = {}): string {
  const flag = `--${key.replaceAll(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
  return Object.keys(options).some((flags) => flags.split(' ')[0] === flag) ? flag : key;
}
