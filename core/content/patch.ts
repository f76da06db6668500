import * as z from 'zod';

/** How one of a repository's checks went. `output` is cut to what a role can act on. */
export const CheckResult = z.object({
  command: z.string(),
  passed: z.boolean(),
  ending: z.string(),
  output: z.string(),
});
export type CheckResult = z.infer<typeof CheckResult>;

/** What a patch does to one file, as git writes it. */
export const FileChange = z.object({ path: z.string(), diff: z.string() });
export type FileChange = z.infer<typeof FileChange>;

/** A change to a repository, with how the checks went. It is part of a draft, and so of the hash that is approved. */
export const Patch = z.object({
  /** The commit that it was made on, and checked on. */
  base: z.string(),
  files: z.array(FileChange),
  /** Its task is to mend checks that were failing. */
  mends: z.boolean(),
  /** Names the text by someone other than the operator that its task was planned from. */
  outside: z.string().optional(),
  /** A hash of the repository's settings as it was checked. */
  settings: z.string(),
  results: z.array(CheckResult),
  /** The results with its tests alone, where those had to fail. */
  testsAlone: z.array(CheckResult).optional(),
});
export type Patch = z.infer<typeof Patch>;

export function diffOf(files: FileChange[]): string {
  return files.map(({ diff }) => diff).join('');
}

/** The lines that a change adds or removes, without their signs. */
export function changedLines({ diff }: FileChange, sign: '+' | '-'): string[] {
  const lines = diff.split('\n');
  const firstHunk = lines.findIndex((line) => line.startsWith('@@'));
  return firstHunk < 0 ? [] : lines.slice(firstHunk).flatMap((line) => (line.startsWith(sign) ? line.slice(1) : []));
}

export function describeResults({ base, results, testsAlone = [] }: Patch): string {
  if (results.length === 0) return 'The checks were not run.';
  return [
    `Checks, with the patch on ${base.slice(0, 10)}:`,
    ...results.map(({ command, passed, ending }) => `- \`${command}\`: ${passed ? 'passed' : `failed (${ending})`}`),
    ...testsAlone.flatMap(({ command, passed }) =>
      passed ? [] : `- \`${command}\` fails with its tests alone, as it should`,
    ),
  ].join('\n');
}
