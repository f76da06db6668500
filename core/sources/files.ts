import { readFile, stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import pLimit from 'p-limit';
import * as z from 'zod';
import { encoding } from '../config/values.ts';
import type { Item } from '../content/evidence.ts';
import { classify, errorCode, Failure } from '../io/failure.ts';
import { formatSize, MB } from '../io/size.ts';
import { fileItems, readDocument } from './documents/document.ts';
import { findFiles } from './documents/find.ts';
import { whyLeftOver } from './documents/leftovers.ts';
import { whyNoNote } from './documents/no-note.ts';
import { whyPrivate } from './documents/private.ts';
import { type Source, type SourceContext, type SourceOutput, sourceSettings } from './source.ts';

const pattern = z.string().trim().min(1);

const Settings = z.strictObject({
  type: z.literal('files').describe('Notes, chapters, documents and tables on this machine.'),
  path: z
    .union([pattern, z.array(pattern).min(1)], { error: 'expected a file, a folder, a glob, or a list of them' })
    .describe('A file, a folder, a glob such as notes/**/*.md, or a list of them. A leading ! excludes.'),
  encoding: encoding.optional().describe('The encoding of the files that are not UTF-8.'),
  ...sourceSettings,
});
type Settings = z.infer<typeof Settings>;

export const files = {
  settings: Settings,
  label: ({ path }: Settings) => [path].flat().join(','),
  open: (settings: Settings, context: SourceContext): Source => ({
    own: true,
    complete: true,
    read: () => readFiles(settings, context),
  }),
};

const MOST_FILES = 50_000;
const LARGEST_FILE = 20 * MB;
const LARGEST_TOTAL = 200 * MB;

async function readFiles(
  { path: patterns, encoding }: Settings,
  { root, signal }: SourceContext,
): Promise<SourceOutput> {
  const { paths, named, missing } = await findFiles([patterns].flat(), root);
  const absences = missing.map((path) => `${path} does not exist.`);
  if (absences.length > 0 && paths.length === 0)
    throw new Failure('config', absences.join(' '), {
      fix: `Create it, or correct the path, which starts at ${root}.`,
    });
  if (paths.length > MOST_FILES) throw tooMuch(`${paths.length} files`, String(MOST_FILES));

  const limit = pLimit(16);
  const found = await limit.map(paths, async (path) => ({ path, ...(await measure(resolve(root, path))) }));
  const total = found.reduce((sum, { size = 0 }) => sum + size, 0);
  if (total > LARGEST_TOTAL) throw tooMuch(formatSize(total), formatSize(LARGEST_TOTAL));

  const results = await limit.map(found, async ({ path, unreadable }): Promise<Result> => {
    signal?.throwIfAborted();
    const skipped = (reason: string) => ({
      items: [],
      problem: `${path} was not read: ${reason}.`,
      isLost: WRITING.test(path),
    });
    const passedOver = (why: string) => ({ items: [], passedOver: `${path} was passed over: ${why}.` });
    const leftOver = named.includes(path) ? undefined : (whyLeftOver(path) ?? (await whyNoNote(resolve(root, path))));
    if (leftOver) return passedOver(leftOver);
    if (unreadable) return skipped(unreadable);
    try {
      const bytes = await readFile(resolve(root, path));
      const why = whyPrivate(path, bytes, named.includes(path));
      if (why) return passedOver(why);
      const whole = await readDocument(path, bytes, { name: 'encoding', value: encoding }, signal);
      return { items: fileItems(path, whole), problem: whole.omission && `In ${path}, ${whole.omission}.` };
    } catch (error) {
      signal?.throwIfAborted();
      return skipped(cause(error));
    }
  });
  const problems = [...absences, ...results.flatMap(({ problem }) => problem ?? [])];
  const passedOver = results.flatMap((result) => result.passedOver ?? []);
  const fault = absences[0] ?? faultIn(results);
  return {
    items: results.flatMap(({ items }) => items),
    problems,
    fault,
    ...(passedOver.length > 0 && { passedOver }),
  };
}

interface Result {
  items: Item[];
  problem?: string;
  passedOver?: string;
  /** It was not read, though its name says that someone wrote it. A video beside the notes is no loss. */
  isLost?: boolean;
}

const WRITING = /\.(md|markdown|mdx|txt|rst|org|adoc|html?|rtf|docx?|odt|pdf|epub|csv|tsv|xlsx?|ods)$/i;

function faultIn(results: Result[]): string | undefined {
  if (results.length === 0) return 'The path matches no file.';
  const isEmpty = results.every(({ items }) => items.length === 0);
  const [first, ...others] = results.flatMap(({ problem, isLost }) => ((isLost || isEmpty) && problem) || []);
  if (isEmpty && !first) return 'Every file that the path matches is empty, or was passed over.';
  return others.length > 0 ? `${first} ${others.length + 1} files in all were not read.` : first;
}

async function measure(path: string): Promise<{ size?: number; unreadable?: string }> {
  try {
    const stats = await stat(path);
    // Reading a pipe or a device might never end.
    if (!stats.isFile()) return { unreadable: 'it is not a regular file' };
    if (stats.size <= LARGEST_FILE) return { size: stats.size };
    return { unreadable: `it is ${formatSize(stats.size)}, and the limit is ${formatSize(LARGEST_FILE)}` };
  } catch (error) {
    return { unreadable: cause(error) };
  }
}

function cause(error: unknown): string {
  return errorCode(error) === 'EACCES' ? 'permission was denied' : classify(error).message;
}

function tooMuch(amount: string, limit: string): Failure {
  return new Failure('config', `The path matches ${amount}, and the limit is ${limit}.`, {
    fix: 'Narrow the path, or divide it between several sources.',
  });
}
