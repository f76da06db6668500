import type * as z from 'zod';
import { namesCredential } from '../io/credentials.ts';
import { didYouMean, nearest } from '../io/nearest.ts';
import { anyOf } from './expectation.ts';
import { choicesOf, keysOf, shapesOf, shapesWithin } from './shape.ts';
import type { Tree } from './yaml-tree.ts';

export type Path = PropertyKey[];

export interface LocatedIssue {
  path: Path;
  line: number;
  message: string;
}

type Issue = z.core.$ZodIssue;
type Schema = z.core.$ZodType;

/** What is at one path in the settings: its value if there is one, the schemas for it, and the nearest line. */
interface Place {
  tree: Tree | undefined;
  shapes: Schema[];
  line: number;
}

/** Turns zod's issues into what an operator needs: the line, what came, and what was probably meant. */
export function explainIssues(issues: Issue[], root: Tree, schema: Schema): LocatedIssue[] {
  const top: Place = { tree: root, shapes: shapesOf(schema, root), line: root.line };
  const placeOf = (path: Path) => path.reduce(descend, top);
  return issues.flatMap(closestBranch).flatMap((issue) => {
    const { path } = issue;
    const place = placeOf(path);
    if (issue.code === 'unrecognized_keys') return issue.keys.map((key) => unknownKey(key, path, place));
    if (place.tree) return { path, line: place.line, message: wrongValue(issue, place.tree, place.shapes) };
    if (issue.code === 'custom') return { path, line: place.line, message: issue.message };
    // A misspelt key is also a missing one. Both give the same complaint, which is then shown once.
    const parent = placeOf(path.slice(0, -1));
    const typo = misspelling(String(path.at(-1)), parent);
    return typo
      ? unknownKey(typo, path.slice(0, -1), parent)
      : { path, line: place.line, message: `missing; ${issue.message}` };
  });
}

function descend({ tree, shapes, line }: Place, step: PropertyKey): Place {
  let child: Tree | undefined;
  if (tree?.kind === 'map') child = tree.entries.get(String(step));
  if (tree?.kind === 'list' && typeof step === 'number') child = tree.items[step];
  return { tree: child, shapes: shapesWithin(shapes, step, child), line: child?.line ?? line };
}

/**
 * For a value that fits no branch of a union, the issues of the branch that was probably meant: the one of the right
 * type with the fewest mistakes.
 */
function closestBranch(issue: Issue): Issue[] {
  if (issue.code !== 'invalid_union') return [issue];
  const isInside = ({ code, path }: Issue) => path.length > 0 || code === 'unrecognized_keys';
  const weight = (branch: Issue[]) =>
    branch.reduce((sum, inner) => sum + (inner.code === 'unrecognized_keys' ? inner.keys.length : 1), 0);
  const [closest] = issue.errors.filter((branch) => branch.every(isInside)).sort((a, b) => weight(a) - weight(b));
  return closest?.flatMap((inner) => closestBranch({ ...inner, path: [...issue.path, ...inner.path] })) ?? [issue];
}

function unknownKey(key: string, path: Path, place: Place): LocatedIssue {
  const keys = keysOf(place.shapes);
  const owner = keys.find((other) => keysOf(shapesWithin(place.shapes, other)).includes(key));
  const hint =
    didYouMean(key, keys) || (owner ? ` Did you mean to indent it under "${owner}"?` : ` Expected ${anyOf(keys)}.`);
  return { path: [...path, key], line: descend(place, key).line, message: `unknown key.${hint}` };
}

function misspelling(missing: string, { tree, shapes }: Place): string | undefined {
  const keys = keysOf(shapes);
  const written = tree?.kind === 'map' ? [...tree.entries.keys()] : [];
  return written.find((key) => !keys.includes(key) && nearest(key, keys) === missing);
}

/** A custom issue may name the value that was probably meant, as `params.nearest`. */
function wrongValue(issue: Issue, tree: Tree, shapes: Schema[]): string {
  const message = issue.code === 'invalid_key' ? (issue.issues[0]?.message ?? issue.message) : issue.message;
  if (issue.code === 'invalid_key' || !/^expected .*[^.?]$/.test(message)) return message;
  const suggested = issue.code === 'custom' ? issue.params?.nearest : undefined;
  const choices = choicesOf(shapes).filter((choice) => typeof choice === 'string');
  const meant = suggested ?? (tree.kind === 'scalar' ? nearest(tree.text, choices) : undefined);
  return `${message}, got ${describeValue(tree, issue.path)}${meant ? `. Did you mean "${meant}"?` : ''}`;
}

/** A password in an address, a query, or a long run of letters and digits. */
const MAY_HOLD_SECRET = /:[^\s/:]*@|\?\S*=|(?=[\w-]{0,40}\d)[\w-]{20}/;

/** Shows a value as it was written, so never what a variable holds. */
function describeValue(tree: Tree, path: Path): string {
  if (tree.kind === 'map') return '"key: value" settings';
  if (tree.kind === 'list') return tree.items.length === 0 ? 'an empty list' : `a list of ${tree.items.length}`;
  if (tree.value === null) return 'nothing';
  if (/^\$\{\w+\}$/.test(tree.text)) return `the value of ${tree.text}`;
  const shown = tree.text.length > 80 ? `${tree.text.slice(0, 80)}...` : tree.text;
  const secret = path.some((step) => namesCredential(String(step))) || MAY_HOLD_SECRET.test(tree.text.slice(0, 500));
  if (secret && shown) return 'a value that is not shown, as it may be a secret';
  return typeof tree.value === 'string' ? JSON.stringify(shown) : shown;
}
