import { readFile, stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import * as z from 'zod';
import { command, duration, encoding } from '../../config/values.ts';
import { localDay } from '../../io/calendar.ts';
import { errorCode, Failure } from '../../io/failure.ts';
import { describeEnding, runProcess, succeeded } from '../../io/process.ts';
import { formatSize, MB } from '../../io/size.ts';
import type { MetricsSource, SourceContext } from '../source.ts';
import { metricsSourceSettings } from './settings.ts';
import { readSamples } from './sheet/samples.ts';

export const SheetSettings = z
  .strictObject({
    type: z.literal('metrics').describe('Your own figures, from a file or a command.'),
    path: z.string().min(1).optional().describe('A CSV, TSV, JSON or Excel file, or a ZIP of CSV files.'),
    command: command.optional().describe('A command that prints CSV, TSV or JSON.'),
    timeout: duration.prefault('1m').describe('How long the command may take.'),
    encoding: encoding.optional().describe('The encoding of the file or the output. Default: UTF-8.'),
    basis: z
      .enum(['daily', 'total'])
      .optional()
      .describe("Whether a row holds one day's counts, or all so far. Default: daily if rows have dates, else total."),
    decimal: z.enum(['.', ',']).optional().describe('The decimal mark. Default: as the figures show.'),
    date_order: z.enum(['dmy', 'mdy', 'ymd']).optional().describe('How to read 01/02/03. Default: as the dates show.'),
    columns: z
      .record(z.string(), z.string().regex(/^\p{L}[\p{L}\p{M}\d_]*$/u, 'expected a name such as views or sign_ups'))
      .optional()
      .describe('What a heading means: post, day, metric, value, ignore, or the name of a metric.'),
    ...metricsSourceSettings,
  })
  .refine(({ path, command }) => (path === undefined) !== (command === undefined), 'expected one of path and command');
export type SheetSettings = z.infer<typeof SheetSettings>;

export function openSheet(settings: SheetSettings, context: SourceContext): MetricsSource {
  return {
    metrics: undefined,
    async measure({ from, to }) {
      const { bytes, origin, madeAt } = await (settings.path ? load(settings.path, context) : run(settings, context));
      const { timezone, clock, signal } = context;
      const madeOn = localDay(Math.min(madeAt, clock.now()), timezone);
      const samples = await readSamples(bytes, {
        ...settings,
        origin,
        timezone,
        signal,
        madeOn,
        today: localDay(clock.now(), timezone),
      });
      return samples.filter(({ day }) => day >= from && day <= to);
    },
  };
}

const LARGEST_SHEET = 20 * MB;

/** Figures without dates count as measured when the file was last changed, so a file that nobody updates goes stale. */
async function load(path: string, { root }: SourceContext) {
  const file = resolve(root, path);
  const unreadable = (cause: unknown) => {
    const code = errorCode(cause);
    const message = code === 'ENOENT' ? `There is no file ${file}.` : `${file} cannot be read (${code}).`;
    throw new Failure('source-unavailable', message, { cause });
  };
  const stats = await stat(file).catch(unreadable);
  // Reading a pipe might never end.
  if (!stats.isFile()) throw new Failure('source-unavailable', `${file} is not a regular file.`);
  if (stats.size > LARGEST_SHEET) {
    const message = `${path} is ${formatSize(stats.size)}, and the limit is ${formatSize(LARGEST_SHEET)}.`;
    throw new Failure('source-unavailable', message, { fix: 'Export fewer days. Those already read are kept.' });
  }
  return { bytes: await readFile(file).catch(unreadable), origin: path, madeAt: stats.mtimeMs };
}

async function run({ command = [], timeout }: SheetSettings, { root, clock, signal }: SourceContext) {
  const result = await runProcess(command, { cwd: root, timeout, maxOutput: LARGEST_SHEET, signal });
  if (!succeeded(result)) throw new Failure('source-unavailable', `The command ${describeEnding(result)}`);
  return { bytes: result.stdout, origin: "The command's output", madeAt: clock.now() };
}
