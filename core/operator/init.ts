import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { UsageError } from '../io/failure.ts';
import { domainNames, strategyFile } from '../workspace/domain.ts';
import { Scaffold } from './init/scaffold.ts';
import { templateFiles } from './init/templates.ts';
import { furnishWorkspace } from './init/workspace-files.ts';

export interface Initialised {
  workspace: string;
  domain: string;
  /** Paths from the workspace. A file is only ever extended by lines at its end. */
  created: string[];
  extended: string[];
  /** The variables that the strategy needs and that have no value yet. */
  unset: string[];
}

/** It is a folder's name, a word on the command line and part of paths in YAML, all without quoting. */
const SAFE_NAME = /^[\p{L}\p{N}][\p{L}\p{M}\p{N}_-]{0,63}$/u;

/** Adds a domain, and whatever its workspace lacks. It replaces no file, and if it fails it takes back what it made. */
export async function initialise(root: string, name: string, origin: { template?: string }): Promise<Initialised> {
  await requireFreeName(root, name);
  const files = await templateFiles(origin.template ?? 'starter', name);
  const scaffold = new Scaffold(root);
  try {
    const unset = await furnishWorkspace(scaffold, String(files.get(strategyFile(name))));
    for (const [path, content] of files) await scaffold.create(path, content);
    return { workspace: root, domain: name, created: scaffold.created, extended: scaffold.extended, unset };
  } catch (error) {
    await scaffold.takeDown();
    throw error;
  }
}

async function requireFreeName(root: string, name: string): Promise<void> {
  if (!SAFE_NAME.test(name)) {
    const rule = 'Use up to 64 letters, digits, hyphens and underscores, beginning with a letter or a digit.';
    throw new UsageError(`${JSON.stringify(name)} cannot be the name of a domain. ${rule}`);
  }
  // On macOS, two names that differ only in case or composition are one folder.
  const folded = (text: string) => text.normalize().toLowerCase();
  const names = existsSync(join(root, 'domains')) ? await domainNames({ root }) : [];
  const taken = names.find((other) => folded(other) === folded(name));
  if (taken) throw new UsageError(`${strategyFile(taken)} already exists. Edit it, or choose another name.`);
}
