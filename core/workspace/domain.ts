import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { decodeSettings } from '../config/optional-file.ts';
import { SettingsError } from '../config/problem.ts';
import { readSettings } from '../config/settings.ts';
import { splitFrontMatter } from '../content/front-matter.ts';
import { classify } from '../io/failure.ts';
import { type Rule, readRules } from '../metrics/rules/rules.ts';
import { DOMAIN_JOURNAL, type DomainJournal } from '../model/domain.ts';
import { requireDomain, strategyFile } from './domain-folders.ts';
import { checkKind, DomainSettings } from './domain-settings.ts';
import { fencedBlocks, runawayBlock } from './prose.ts';
import { checkChannelNames, metricsByChannel } from './wiring.ts';
import type { Workspace } from './workspace.ts';

/** A domain as its `strategy.md` has it now. */
export interface Domain {
  name: string;
  /** The path of `strategy.md` from the workspace, and all of its text. */
  file: string;
  text: string;
  settings: DomainSettings;
  timezone: string;
  /** The text below the front matter. */
  prose: string;
  rules: Rule[];
}

const CheckedSettings = DomainSettings.superRefine(checkKind, { when: () => true }).superRefine(checkChannelNames);

/** Throws `SettingsError` for a broken strategy, and `UsageError` for a name that is no domain. */
export async function loadDomain(workspace: Workspace, name: string): Promise<Domain> {
  await requireDomain(workspace, name);
  return parseDomain(workspace, name, readStrategy(workspace, name));
}

/** The same object if the strategy is unchanged. Throws `SettingsError` if it is now broken or gone. */
export async function currentDomain(workspace: Workspace, domain: Domain): Promise<Domain> {
  // A replay tries out a strategy that is not the one on disk.
  if (workspace.dryRun) return domain;
  const text = readStrategy(workspace, domain.name);
  return text === domain.text ? domain : parseDomain(workspace, domain.name, text);
}

/** Synchronous, since the file is small and is read before every step. */
function readStrategy({ root }: Workspace, name: string): string {
  const file = strategyFile(name);
  let bytes: Buffer;
  try {
    bytes = readFileSync(join(root, file));
  } catch (error) {
    throw new SettingsError([{ file, message: `cannot be read: ${classify(error).message}` }]);
  }
  return decodeSettings(bytes, file);
}

export function parseDomain(workspace: Workspace, name: string, text: string): Domain {
  const file = strategyFile(name);
  const { yaml, yamlLine, body, bodyLine, unclosed } = splitFrontMatter(text);
  if (yaml === undefined) {
    const message = unclosed
      ? 'the front matter that opens here is never closed: end it with a line of "---"'
      : 'expected front matter between two lines of "---", with at least schedule and channels';
    throw new SettingsError([{ file, line: unclosed ? yamlLine - 1 : 1, message }]);
  }
  const settings = readSettings(yaml, CheckedSettings, {
    file,
    firstLine: yamlLine,
    environment: workspace.environment,
  });
  const runaway = runawayBlock(body);
  if (runaway) {
    const message = 'the comment or code block that opens here is never closed, and hides the sections below it';
    throw new SettingsError([{ file, line: bodyLine + runaway - 1, message }]);
  }
  const domain = { name, file, text, settings, timezone: settings.timezone ?? workspace.timezone, prose: body };
  const blocks = fencedBlocks(body, 'rules').map((block) => ({ ...block, line: bodyLine + block.line - 1 }));
  const rules = blocks.length > 0 ? readRules(blocks, { file, channels: metricsByChannel(workspace, domain) }) : [];
  return { ...domain, rules };
}

export function domainJournal({ store }: Pick<Workspace, 'store'>, name: string): DomainJournal {
  return store.journal(DOMAIN_JOURNAL, name);
}
