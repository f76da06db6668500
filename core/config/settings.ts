import type * as z from 'zod';
import { namesCredential } from '../io/credentials.ts';
import { expectation } from './expectation.ts';
import { explainIssues, type LocatedIssue, type Path } from './issues.ts';
import { SettingsError } from './problem.ts';
import { choicesOf, shapesOf, shapesWithin } from './shape.ts';
import { expand } from './variables.ts';
import { parseTree, type Scalar, type Tree } from './yaml-tree.ts';

export interface Origin {
  /** The file's name as messages should show it. */
  file: string;
  /** The line of that file on which the YAML starts. */
  firstLine?: number;
  environment: Record<string, string | undefined>;
}

const UNBRACED = /^\$[A-Z][A-Z\d_]*$/;

/** Reads YAML against `schema`, or throws a `SettingsError` with every problem, in the order of the file. */
export function readSettings<T>(yaml: string, schema: z.ZodType<T>, origin: Origin): T {
  return readTree(parseTree(yaml, origin.file, origin.firstLine ?? 1), schema, origin);
}

export function readTree<T>(tree: Tree, schema: z.ZodType<T>, { file, environment }: Origin): T {
  const unexpanded: LocatedIssue[] = [];
  const input = toInput(tree, shapesOf(schema, tree), [], ({ text, line }, path) => {
    const report = (message: string) => unexpanded.push({ path, line, message });
    // Without braces, `$HOOK_SECRET` would itself be used as the secret, which anyone could guess.
    if (UNBRACED.test(text) && namesCredential(String(path.at(-1))))
      report('a variable needs braces: write ${NAME}, not $NAME.');
    return expand(text, environment, report);
  });
  const result = schema.safeParse(input, { error: expectation });
  if (result.success && unexpanded.length === 0) return result.data;

  // A value whose variable is unset has been reported already, so the schema's complaint about it is left out.
  const excused = new Set(unexpanded.map(({ path }) => keyPath(path)));
  const invalid = explainIssues(result.error?.issues ?? [], tree, schema).filter(
    ({ path }) => !excused.has(keyPath(path)),
  );
  const problems = [...unexpanded, ...invalid]
    .sort((a, b) => a.line - b.line)
    .map(({ path, line, message }) => ({ file, line, ...(path.length > 0 && { key: keyPath(path) }), message }));
  throw new SettingsError([...new Map(problems.map((problem) => [JSON.stringify(problem), problem])).values()]);
}

/** Variables are expanded here, after parsing, so that what they hold is never read as YAML. */
function toInput(
  tree: Tree,
  shapes: z.core.$ZodType[],
  path: Path,
  expanded: (scalar: Scalar, path: Path) => string,
): unknown {
  const within = (child: Tree, step: string | number) =>
    toInput(child, shapesWithin(shapes, step, child), [...path, step], expanded);
  if (tree.kind === 'list') return tree.items.map(within);
  if (tree.kind === 'map')
    return Object.fromEntries(Array.from(tree.entries, ([key, child]) => [key, within(child, key)]));
  if (tree.value === null) return null;
  const text = expanded(tree, path);
  return coerce(typeof tree.value === 'string' ? text : tree.value, text, shapes);
}

/**
 * Converts a value to a type that the schema accepts, such as "8080" to 8080. The type that YAML gave it is tried
 * first.
 */
function coerce(value: string | number | boolean, text: string, shapes: z.core.$ZodType[]): unknown {
  const takes = (reading: unknown) =>
    shapes.some((shape) => shape._zod.def.type === typeof reading) || choicesOf(shapes).includes(reading);
  const lostDigits = Number.isInteger(value) && !Number.isSafeInteger(value);
  const readings = lostDigits ? [text] : [value, text, asNumber(text), asBoolean(text)];
  return readings.find((reading) => reading !== undefined && takes(reading)) ?? value;
}

function asNumber(text: string): number | undefined {
  const digits = text.normalize('NFKC').trim();
  return /^[+-]?\d+(\.\d+)?$/.test(digits) ? Number(digits) : undefined;
}

function asBoolean(text: string): boolean | undefined {
  if (/^(true|yes|on|1)$/i.test(text.trim())) return true;
  return /^(false|no|off|0)$/i.test(text.trim()) ? false : undefined;
}

/** As in `channels[0].url`. */
function keyPath(path: Path): string {
  const steps = path.map((step) =>
    typeof step === 'number' ? `[${step}]` : `.${String(step).replaceAll(/\s/g, ' ').slice(0, 60)}`,
  );
  return steps.join('').replace(/^\./, '');
}
