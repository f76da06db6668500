import { readdir, readFile } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { UsageError } from '../../io/failure.ts';
import { didYouMean } from '../../io/nearest.ts';
import { shippedPath } from '../../io/shipped.ts';
import { strategyFile } from '../../workspace/domain.ts';

/** The shipped domains that can be copied. `demo` cannot: it reads this project's own docs and history. */
export const TEMPLATES = ['starter', 'engineering', 'japanese', 'portuguese', 'library'];

/** A shipped domain's files as the domain `name` would have them, by their paths from the workspace. */
export async function templateFiles(template: string, name: string): Promise<Map<string, string | Buffer>> {
  if (!TEMPLATES.includes(template)) {
    const hint = didYouMean(template, TEMPLATES);
    throw new UsageError(`There is no template "${template}". There are: ${TEMPLATES.join(', ')}.${hint}`);
  }
  const folder = shippedPath('domains', template);
  const files = new Map<string, string | Buffer>();
  const entries = await readdir(folder, { recursive: true, withFileTypes: true });
  const paths = entries.filter((it) => it.isFile()).map((it) => relative(folder, join(it.parentPath, it.name)));
  // In a clone the examples may have been run, and their proposals are no part of them.
  for (const path of paths.filter((path) => path !== 'strategy.md' && !/^(evolution\/|\.)/.test(path)).sort())
    files.set(`domains/${name}/${path}`, await readFile(join(folder, path)));
  // The strategy comes last, since it is what makes the folder a domain.
  const strategy = await readFile(join(folder, 'strategy.md'), 'utf8');
  const ownPaths = new RegExp(String.raw`(?<=\b(?:domains|out)/)${template}\b`, 'g');
  return files.set(strategyFile(name), strategy.replaceAll(ownPaths, name));
}
