// Follows a guide of the manual as its reader does: block by block, in a real shell, with the page's own text.
import { chmodSync, existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { splitFrontMatter } from '../../core/content/front-matter.ts';
import { agentSettingsFor, serveApi } from './api.ts';
import { temporaryFolder, writeFiles } from './folders.ts';
import { readPage } from './manual.ts';
import { type Answers, NOTE, newsroom } from './newsroom.ts';
import { commandLine } from './workspace.ts';

export const STRATEGY = 'domains/blog/strategy.md';

/** The test of a page. It fails if `steps` leaves one of the page's code blocks untried. */
export function guide(page: string, steps: (reader: Awaited<ReturnType<typeof readerOf>>) => Promise<void>): void {
  test(`${page} can be followed to its end`, async () => {
    const { blocks } = readPage(page);
    await steps(await readerOf(blocks));
    expect(blocks).toEqual([]);
  });
}

/** Someone in an empty home, who has harness-ops, pm2 and a logged-in Claude Code. Each step uses up the next block. */
async function readerOf(blocks: ReturnType<typeof readPage>['blocks']) {
  const answers: Answers = {};
  const api = await serveApi(newsroom(answers));
  const claude = agentSettingsFor(api);
  const logIn = Object.entries(claude.env).map(([name, value]) => `${name}='${value}'`);
  const home = homeWith({
    'harness-ops': `'${process.execPath}' '${process.env.HARNESS_OPS_TEST_BIN}'`,
    claude: `env ${logIn.join(' ')} '${claude.command}'`,
    pm2: `env PM2_DISABLE_VERSION_CHECK=true PM2_DISCRETE_MODE=true '${resolve('node_modules/.bin/pm2')}'`,
  });
  const env = { HOME: home, PATH: `${home}/bin:${process.env.PATH}` };
  const workspace = commandLine(join(home, 'publishing'), env);
  /** What the reader has in place of the page's examples. `<post>` is the first id that a command last printed. */
  const own: Record<string, string> = {};

  /** The next block, which must have these words. */
  function take(words: string): string {
    const block = blocks.shift();
    expect(block?.source, block?.where).toContain(words);
    return `${block?.source}`;
  }

  const withOwn = (text: string) =>
    Object.entries(own).reduce((it, [example, value]) => it.replaceAll(example, value), text);

  /** Runs these lines, of which the last must exit with `code`, and returns what they printed. */
  async function shell(lines: string, code = 0): Promise<string> {
    // A command that needs an id is typed once the earlier ones have printed it.
    const parts = lines.split(/^(?=.*<post>)/m);
    let printed = '';
    for (const part of parts) printed += await enter(withOwn(part), part === parts.at(-1) ? code : 0);
    return printed;
  }

  async function enter(lines: string, code: number): Promise<string> {
    const cwd = existsSync(workspace.root) ? workspace.root : home;
    const options = { cwd, env, extendEnv: false, stdin: 'ignore', all: true, reject: false } as const;
    const { all, exitCode } = await execa('bash', ['-eo', 'pipefail', '-c', lines], options);
    expect(exitCode, `${lines}\n${all}`).toBe(code);
    own['<post>'] = /\bp-\w{8}\b/.exec(all)?.[0] ?? own['<post>'];
    return all;
  }

  /** Puts settings into `harness.yaml`, or into a strategy's front matter. */
  function set(file: string, settings: object): void {
    const text = workspace.read(file);
    const { body } = splitFrontMatter(text);
    const merged = stringify({ ...settingsIn(text), ...settings });
    workspace.write({ [file]: file.endsWith('.md') ? `---\n${merged}---\n${body}` : merged });
  }

  return {
    ...workspace,
    answers,
    own,
    take,
    shell,
    set,
    /** Runs the next block. */
    type: (words: string, code = 0) => shell(take(words), code),
    /** The settings in the next block, or in its front matter. */
    settings: (words: string) => settingsIn(withOwn(take(words))),
    /** The text of each post in the starter's folder channel. */
    posts: () =>
      workspace.list('out/blog').flatMap((name) => (name.endsWith('.md') ? workspace.read(`out/blog/${name}`) : [])),
    /** The workspace that docs/getting-started.md makes, with nothing published yet. */
    async getStarted(note = NOTE) {
      await shell('mkdir publishing && cd publishing && harness-ops init blog && rm domains/blog/notes/*');
      const asking = workspace.read(STRATEGY).replace('approval: auto', 'approval: ask');
      workspace.write({ [STRATEGY]: asking, ...(note && { 'domains/blog/notes/queue.md': note }) });
    },
  };
}

const settingsIn = (text: string) => parse(splitFrontMatter(text).yaml ?? text);

/** A folder whose `bin/` runs each of these command lines under its name. */
function homeWith(programs: Record<string, string>): string {
  const home = temporaryFolder();
  for (const [name, line] of Object.entries(programs)) {
    writeFiles(home, { [`bin/${name}`]: `#!/bin/sh\nexec ${line} "$@"\n` });
    chmodSync(join(home, 'bin', name), 0o755);
  }
  return home;
}
