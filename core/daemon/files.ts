import { existsSync } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { SettingsError } from '../config/problem.ts';
import { localDay } from '../io/calendar.ts';
import { MINUTE } from '../io/clock.ts';
import { classify, errorCode, Failure } from '../io/failure.ts';
import { stampOf } from '../io/files.ts';
import { derivedId } from '../io/hash.ts';
import type { Trouble } from '../model/incidents.ts';
import { causeOf } from '../notices/incidents.ts';
import { announce } from '../notices/outbox.ts';
import { checkDomain } from '../store/address.ts';
import { type Domain, loadDomain } from '../workspace/domain.ts';
import { strategyFile } from '../workspace/domain-folders.ts';
import { readWorkspaceFiles, type Workspace, type WorkspaceFiles } from '../workspace/workspace.ts';
import { isBlank, Watched } from './watched.ts';

const ROOT_FILES = ['harness.yaml', '.env', 'recovery-policy.md'];
/** How long the operator has to fill in the variables of a new domain, as `init` tells them to, before it is an incident. */
const TIME_TO_SET_UP = 30 * MINUTE;

/** The workspace and its domains as the operator's files have them, however and whenever those are edited. */
export class LiveFiles {
  readonly #settings: Watched<WorkspaceFiles>;
  readonly #folders: Watched<string[]>;
  /** By folder. One without a strategy reads as `undefined`. */
  readonly #strategies = new Map<string, Watched<Domain | undefined>>();
  /** When each folder appeared, if it did so while the daemon was running. */
  readonly #addedAt = new Map<string, number>();
  #hadSettings = false;
  /** A new object after each good edit. A broken one leaves it as it was. */
  workspace: Workspace;

  constructor(workspace: Workspace) {
    const { root } = workspace;
    this.workspace = workspace;
    this.#settings = new Watched(
      ROOT_FILES.map((file) => join(root, file)),
      () => this.#readSettings(),
    );
    this.#folders = new Watched([join(root, 'domains')], () => foldersIn(join(root, 'domains')));
  }

  /** Every domain, whether or not it can be read. */
  names(): string[] {
    return [...this.#strategies].flatMap(([name, { value, failure }]) => (value || failure ? name : []));
  }

  /** A new object after each reading. Nothing is done for a domain whose strategy is broken or is being saved. */
  domain(name: string): Domain | undefined {
    const strategy = this.#strategies.get(name);
    return strategy?.isCurrent ? strategy.value : undefined;
  }

  /** Whether a domain is new, has never been readable, and waits for a variable. */
  isBeingSetUp(name: string): boolean {
    const { value, failure } = this.#strategies.get(name) ?? {};
    const age = Math.abs(this.workspace.clock.now() - (this.#addedAt.get(name) ?? -Infinity));
    return !value && missingVariable(failure) !== undefined && age < TIME_TO_SET_UP;
  }

  /** A short hash of each strategy, for hosts to compare. */
  hashes(): Record<string, string> {
    const hashOf = (name: string) => {
      const strategy = this.#strategies.get(name);
      return strategy?.value && !strategy.failure ? derivedId('s', strategy.value.text) : 'broken';
    };
    return Object.fromEntries(this.names().map((name) => [name, hashOf(name)]));
  }

  async refresh(): Promise<void> {
    const now = this.workspace.clock.now();
    if (this.#settings.isDue(now)) await this.#refreshSettings(now);
    if (this.#folders.isDue(now)) await this.#refreshFolders(now);
    for (const [name, strategy] of this.#strategies) {
      if (!strategy.isDue(now)) continue;
      const before = strategy.value;
      await strategy.read(now);
      if (!before || !strategy.isCurrent || before.text === strategy.value?.text) continue;
      this.workspace.log({ level: 'info', msg: strategy.value ? 'strategy changed' : 'domain removed', domain: name });
      if (!strategy.value) await this.#notifyOfLoss(before, now);
    }
  }

  /** What is wrong with the files, or `undefined` while a save may be under way. */
  troubles(): Trouble[] | undefined {
    const now = this.workspace.clock.now();
    if ([this.#settings, this.#folders, ...this.#strategies.values()].some((it) => it.isInDoubt(now))) return undefined;
    const held = 'Nothing is done for this domain until that is mended. Other domains go on.';
    return [
      ...troubleWith('harness.yaml', this.#settings.failure, 'The daemon goes on with the last good settings.'),
      ...troubleWith('domains/', this.#folders.failure, 'No domain runs until it can be read.'),
      ...[...this.#strategies]
        .filter(([name]) => !this.isBeingSetUp(name))
        .flatMap(([name, { failure }]) => troubleWith(strategyFile(name), failure, held, name)),
    ];
  }

  /** Removing a domain's folder is deliberate. Losing only its strategy may be a save or a merge that went wrong. */
  async #notifyOfLoss({ name }: Domain, now: number): Promise<void> {
    const file = strategyFile(name);
    if (!existsSync(join(this.workspace.root, dirname(file)))) return;
    const title = `${name}: its strategy is gone`;
    const body = `Nothing is run or published for ${name} until ${file} is back. Its state is kept.`;
    // The key is the same on every host, so that there is one notice.
    const key = `gone:${name}:${localDay(now, this.workspace.timezone)}`;
    await announce(this.workspace, [{ key, write: () => ({ level: 'failure', domain: name, title, body }) }]);
  }

  async #refreshSettings(now: number): Promise<void> {
    const isEdit = this.#settings.value !== undefined;
    await this.#settings.read(now);
    if (!this.#settings.isCurrent) return;
    this.workspace = { ...this.workspace, ...this.#settings.value };
    for (const strategy of this.#strategies.values()) strategy.outdate();
    if (isEdit) this.workspace.log({ level: 'info', msg: 'settings read again' });
  }

  async #readSettings(): Promise<WorkspaceFiles> {
    const { root, settings } = this.workspace;
    const files = await readWorkspaceFiles(root);
    const hasSettings = !isBlank(stampOf(join(root, 'harness.yaml')));
    // The defaults would lift the operator's caps, and leave no way to tell them so.
    if (this.#hadSettings && !hasSettings)
      throw new Failure('config', 'harness.yaml is gone, or empty.', {
        fix: 'Put it back, or restart the daemon to go on with the defaults.',
      });
    if (files.settings.database_url !== settings.database_url)
      throw new Failure('config', 'harness.yaml: database_url has changed, which a running daemon cannot follow.', {
        fix: 'Restart the daemon, or put it back.',
      });
    this.#hadSettings = hasSettings;
    return files;
  }

  async #refreshFolders(now: number): Promise<void> {
    const before = this.#folders.value;
    await this.#folders.read(now);
    const folders = new Set(this.#folders.value);
    // A folder that has just gone is kept until it is clear that no save is under way.
    for (const [name, { isCurrent, value }] of this.#strategies)
      if (!folders.has(name) && isCurrent && !value) this.#strategies.delete(name);
    for (const name of folders) if (!this.#strategies.has(name)) this.#strategies.set(name, this.#watch(name));
    for (const name of folders) if (before && !before.includes(name)) this.#addedAt.set(name, now);
  }

  #watch(name: string): Watched<Domain | undefined> {
    const path = join(this.workspace.root, strategyFile(name));
    return new Watched([path], async () =>
      (await isThere(path)) ? loadDomain(this.workspace, checkDomain(name)) : undefined,
    );
  }
}

async function foldersIn(path: string): Promise<string[]> {
  const entries = await readdir(path, { withFileTypes: true }).catch((error: unknown) => {
    throw new Failure('config', `The folder domains/ cannot be read: ${classify(error).message}`);
  });
  return entries.flatMap((entry) => (entry.isFile() || entry.name.startsWith('.') ? [] : entry.name)).sort();
}

/** Any error but "not found", such as a missing permission, counts as there, so that reading the file reports it. */
function isThere(path: string): Promise<boolean> {
  return stat(path).then(
    () => true,
    (error: unknown) => errorCode(error) !== 'ENOENT' && errorCode(error) !== 'ENOTDIR',
  );
}

/** Such as `${TOKEN}`, if that is the first thing wrong with a file. */
function missingVariable(failure: Failure | undefined): string | undefined {
  return failure instanceof SettingsError ? failure.problems[0]?.message.match(/^\$\{\w+\}/)?.[0] : undefined;
}

function troubleWith(usualFile: string, failure: Failure | undefined, did: string, domain?: string): Trouble[] {
  if (!failure) return [];
  const problems = failure instanceof SettingsError ? failure.problems : [];
  const { file = usualFile, line } = problems[0] ?? {};
  // A variable that many strategies use is one cause, however many it breaks.
  const variable = missingVariable(failure);
  const cause = variable ? `unset:${variable}` : `${file}:${causeOf(failure.toJSON())}`;
  const mend = variable ? `set ${variable.slice(2, -1)} in .env` : `mend ${file}${line ? `, line ${line}` : ''}`;
  const next = `${mend}; it is read again as soon as you save`;
  return [{ cause, domain, step: `read ${file}`, failure: failure.toJSON(), did, next }];
}
