import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import * as z from 'zod';
import type { Item } from '../content/evidence.ts';
import { withoutHidden } from '../content/hidden.ts';
import { iso, MINUTE, SECOND } from '../io/clock.ts';
import { Failure } from '../io/failure.ts';
import { describeEnding, runProcess, succeeded } from '../io/process.ts';
import { splitItem } from './documents/split.ts';
import { type Source, type SourceContext, sourceSettings } from './source.ts';

const Settings = z
  .strictObject({
    type: z.literal('git').describe('The commits and tags of a repository on this machine.'),
    path: z.string().min(1).default('.').describe('The repository, or any folder in it.'),
    commits: z.boolean().default(true).describe('Read the commits of the current branch, merges aside.'),
    tags: z.boolean().default(true).describe('Read the tags.'),
    limit: z.int().min(1).max(10_000).default(50).describe('How many of the newest commits, and of the newest tags.'),
    ...sourceSettings,
  })
  .refine(({ commits, tags }) => commits || tags, { path: ['commits'], error: 'expected commits or tags to be true' });
type Settings = z.infer<typeof Settings>;

export const git = {
  settings: Settings,
  label: ({ path }: Settings) => path,
  open: (settings: Settings, context: SourceContext): Source => ({
    own: true,
    complete: false,
    async read() {
      const tags = settings.tags ? await readTags(settings, context) : [];
      const commits = settings.commits ? await readCommits(settings, context) : [];
      const newestFirst = [...tags, ...commits].sort((a, b) => Date.parse(b.date) - Date.parse(a.date));
      return { items: newestFirst.flatMap(splitItem) };
    },
  }),
};

type Dated = Item & { date: string };

async function readCommits({ path, limit }: Settings, context: SourceContext): Promise<Dated[]> {
  const format = '--format=%H%x00%ct%x00%B%x00%x00';
  const options = [`--max-count=${limit}`, '--no-merges', '--no-show-signature', '--encoding=UTF-8', format];
  // Before the first commit, HEAD is missing.
  const commits = await records(['log', ...options, '--ignore-missing', 'HEAD', '--'], path, context);
  return commits
    .map(([key = '', time, message = '']) => {
      const text = withoutHidden(message);
      return { key, title: text.split('\n', 1)[0], date: dateOf(time), text };
    })
    .filter(({ text }) => text);
}

async function readTags({ path, limit }: Settings, context: SourceContext): Promise<Dated[]> {
  const format = '--format=%(refname:lstrip=2)%00%(creatordate:unix)%00%(contents:subject)%00%(contents:body)%00%00';
  const options = [`--count=${limit}`, '--sort=-version:refname', '--sort=-creatordate', format];
  const tags = await records(['for-each-ref', ...options, 'refs/tags'], path, context);
  return tags.map(([name, time, subject, body]) => ({
    key: `refs/tags/${name}`,
    title: name,
    date: dateOf(time),
    text: withoutHidden([`Tag ${name}`, subject, body].filter(Boolean).join('\n\n')),
  }));
}

/** Fields end in a NUL and records in one more, since a message may hold any other character. */
async function records(command: string[], path: string, { root, signal }: SourceContext): Promise<string[][]> {
  const cwd = resolve(root, path);
  const fix = `Give the path of a git repository. It starts at ${root}.`;
  if (!existsSync(cwd)) throw new Failure('config', `${path} does not exist.`, { fix });
  // Inside a git hook, these would point every command at the hook's repository.
  const env = { ...process.env, GIT_DIR: undefined, GIT_WORK_TREE: undefined, GIT_COMMON_DIR: undefined };
  const result = await runProcess(['git', ...command], { cwd, env, timeout: MINUTE, signal });
  if (!succeeded(result)) {
    const details = { fix: result.ending.kind === 'not-started' ? 'Install git.' : fix };
    throw new Failure('source-unavailable', `In ${path}, git ${describeEnding(result)}`, details);
  }
  const all = result.stdout.toString().replaceAll('\r\n', '\n').split('\0\0\n').slice(0, -1);
  return all.map((record) => record.split('\0').map((field) => field.trim()));
}

/** An imported history may hold any number here. */
function dateOf(seconds: string | undefined): string {
  return iso(new Date(Number(seconds) * SECOND).getTime() || 0);
}
