import type * as z from 'zod';
import { SettingsError } from './problem.ts';
import { type Origin, readTree } from './settings.ts';
import { parseTree, type Tree } from './yaml-tree.ts';

/**
 * Reads settings that have mistakes, by dropping each top-level key or list entry that has one. This is for `doctor`
 * alone: nothing is ever published under part of a file.
 */
export function salvageSettings<T>(
  yaml: string,
  schema: z.ZodType<T>,
  origin: Origin,
): { settings: T; dropped: string[] } | undefined {
  const dropped: string[] = [];
  try {
    let tree = parseTree(yaml, origin.file, origin.firstLine ?? 1);
    for (;;) {
      try {
        return { settings: readTree(tree, schema, origin), dropped };
      } catch (error) {
        const keys = error instanceof SettingsError ? error.problems.map(({ key = '' }) => key) : [];
        const parts = new Set(keys.map((key) => /^[^.[]*(\[\d+\])?/.exec(key)?.[0] ?? key));
        const rest = without(tree, parts);
        if (size(rest) === size(tree)) throw error;
        dropped.push(...parts);
        tree = rest;
      }
    }
  } catch (error) {
    if (error instanceof SettingsError) return undefined;
    throw error;
  }
}

/** `parts` are such as `timezone` and `channels[1]`. */
function without(tree: Tree, parts: Set<string>): Tree {
  if (tree.kind !== 'map') return tree;
  const entries = new Map([...tree.entries].filter(([key]) => !parts.has(key)));
  for (const [key, value] of entries) {
    if (value.kind !== 'list') continue;
    entries.set(key, { ...value, items: value.items.filter((_, index) => !parts.has(`${key}[${index}]`)) });
  }
  return { ...tree, entries };
}

function size(tree: Tree): number {
  const children = tree.kind === 'map' ? [...tree.entries.values()] : tree.kind === 'list' ? tree.items : [];
  return children.reduce((sum, child) => sum + size(child), 1);
}
