import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { GROUPS, loadGroups } from '../core/cli/commands/index.ts';
import { buildProgram } from '../core/cli/program.ts';
import { readSettings } from '../core/config/settings.ts';
import { splitFrontMatter } from '../core/content/front-matter.ts';
import { systemClock } from '../core/io/clock.ts';
import { readRules } from '../core/metrics/rules/rules.ts';
import { loadPolicy } from '../core/recovery/policy.ts';
import { parseDomain } from '../core/workspace/domain.ts';
import { DomainSettings } from '../core/workspace/domain-settings.ts';
import { HarnessSettings } from '../core/workspace/harness-settings.ts';
import { channelSettingsOf } from '../core/workspace/wiring.ts';
import { referencePages } from '../scripts/reference/pages.ts';
import { temporaryFolder } from './support/folders.ts';
import { MANUAL, readPage } from './support/manual.ts';

const PAGES = ['README.md', 'CHANGELOG.md', 'core/recovery-policy.md', ...MANUAL].map(readPage);
const REQUIRED = { schedule: 'schedule: "0 7 * * *"\n', channels: 'channels: [{ type: folder, path: out }]\n' };

const examples = PAGES.flatMap(({ blocks }) => blocks);

/** Every `${NAME}` that an example uses, set to something that could be its value. */
function environmentFor(source: string) {
  const names = Array.from(source.matchAll(/\$\{(\w+)\}/g), ([, name]) => name);
  const sample = (name: string) =>
    /URL|HOOK$/.test(name)
      ? 'https://example.com/webhooks/1/x'
      : /CHAT|_ID$/.test(name)
        ? '12345'
        : '123456:0123456789abcdef';
  return { ...Object.fromEntries(names.map((name) => [name, sample(name)])), DATABASE_URL: 'postgres://example.com/x' };
}

describe('every settings example parses', () => {
  test.each(examples.filter(({ kind }) => kind === 'yaml'))('$where', ({ where: file, source }) => {
    const keys = Object.keys(parse(source));
    const options = { file, environment: environmentFor(source) };
    const missing = Object.entries(REQUIRED).flatMap(([key, line]) => (keys.includes(key) ? [] : line));
    const settings = keys.every((key) => key in HarnessSettings.shape)
      ? readSettings(source, HarnessSettings, options)
      : readSettings(source + missing.join(''), DomainSettings, options);
    expect(Object.keys(settings)).toEqual(expect.arrayContaining(keys));
  });

  test.each(
    examples.filter(
      ({ kind, source }) => kind === 'markdown' && /^schedule:/m.test(splitFrontMatter(source).yaml ?? ''),
    ),
  )('$where', ({ source }) => {
    const workspace = { root: '.', clock: systemClock, timezone: 'UTC', environment: environmentFor(source) };
    expect(channelSettingsOf(parseDomain(workspace, 'blog', source).settings)).not.toEqual([]);
  });

  test.each(examples.filter(({ kind }) => kind === 'rules'))('$where', ({ where: file, source }) => {
    const channels = new Map(parse(source).map(({ channel }) => [channel, undefined]));
    expect(readRules([{ text: source, line: 1 }], { file, channels })).not.toEqual([]);
  });

  test.each(examples.filter(({ source }) => /^\| Class /m.test(source)))('$where', async ({ source }) => {
    const [own, shipped] = [temporaryFolder({ 'recovery-policy.md': source }), temporaryFolder()];
    expect(await loadPolicy(own)).not.toEqual(await loadPolicy(shipped));
  });
});

describe('every command', async () => {
  const groups = await loadGroups([]);

  /** Why the program would refuse this line, which is not run. A `whole` line must also have all that it needs. */
  async function refusalOf(line: string, whole: boolean): Promise<string[]> {
    const words = (line.match(/"[^"]*"|\S+/g) ?? []).map((word) => word.replaceAll('"', ''));
    const end = words.findIndex((word) => ['|', '>', '&&', '#'].includes(word));
    const program = buildProgram(
      groups,
      () => {},
      async ({ input }, given) => void (whole && input.parse(given)),
    );
    for (const command of [program, ...program.commands]) command.configureOutput({ writeErr() {} });
    return program.parseAsync(end < 0 ? words : words.slice(0, end), { from: 'user' }).then(
      () => [],
      ({ code, message }) => (!whole && /missingArgument$/i.test(code) ? [] : [`${line}: ${message}`]),
    );
  }

  async function refusals(lines: string[], whole: boolean): Promise<string[]> {
    expect(lines).not.toEqual([]);
    return (await Promise.all(lines.map((line) => refusalOf(line, whole)))).flat();
  }

  test('in a shell example parses', async () => {
    const lines = examples.flatMap(({ kind, source }) => (kind === 'sh' ? source.split(/\n|&& /) : []));
    const typed = lines.flatMap((line) => /^harness-ops (.*)/.exec(line)?.[1] ?? []);
    expect(await refusals(typed, true)).toEqual([]);
  });

  test('in a sentence exists, with its options', async () => {
    const withOption = new RegExp(`^(${GROUPS.flatMap(({ names }) => names).join('|')}) (.* )?--`);
    const mentioned = PAGES.flatMap(({ spans }) => spans).flatMap(
      (span) => /^harness-ops (.*)/.exec(span)?.[1] ?? (withOption.test(span) ? span : []),
    );
    expect(await refusals(mentioned, false)).toEqual([]);
  });

  test('would be refused for a wrong name, option or value', async () => {
    expect(await refusals(['publish blog', 'run --dry', 'show', 'service launchd'], true)).toHaveLength(4);
  });
});

test('every link leads to a file, and to a heading if it names one', () => {
  const broken = PAGES.flatMap(({ file, links }) =>
    links.flatMap((link) => {
      if (URL.canParse(link)) return [];
      const [path, anchor] = link.split('#');
      const target = path ? join(dirname(file), path) : file;
      const resolves = anchor ? PAGES.find((it) => it.file === target)?.anchors.includes(anchor) : existsSync(target);
      return resolves ? [] : `${file}: ${link}`;
    }),
  );
  expect(broken).toEqual([]);
});

test('the README lists every page', () => {
  expect(PAGES[0].links).toEqual(expect.arrayContaining(MANUAL));
});

test('the reference of settings and commands is as `npm run schemas` writes it', async () => {
  for (const [path, text] of await referencePages()) expect(readFileSync(path, 'utf8')).toBe(text);
});
