import { mkdtemp, readdir, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, parse } from 'node:path';
import * as z from 'zod';
import { DraftAsset, type DraftContent } from '../../../content/draft.ts';
import { toDraftFile } from '../../../content/draft-file.ts';
import { MOST_IMAGES, readImage } from '../../../content/image-file.ts';
import { MINUTE } from '../../../io/clock.ts';
import { Failure, type FailureClass } from '../../../io/failure.ts';
import { describeEnding, type Ending, runProcess, succeeded } from '../../../io/process.ts';
import { runStep } from '../../../recovery/step.ts';
import type { Job } from '../../../workspace/lease.ts';
import { COVER } from './picture.ts';

const TIMEOUT = 5 * MINUTE;
/** `EX_TEMPFAIL`, by which a command asks to be tried again. */
const TRY_AGAIN = 75;
const SAFE_NAME = /^\w[\w.-]{0,99}$/;

/**
 * Runs the domain's `prepare` command on a draft, as the step `prepare<suffix>`, and stores the images that it made.
 */
export async function prepare(job: Job, suffix: string, content: DraftContent): Promise<DraftAsset[]> {
  const { workspace, domain } = job;
  const command = domain.settings.prepare;
  if (!command) return [];
  return runStep(job, { name: `prepare${suffix}`, result: z.array(DraftAsset) }, async () => {
    const folder = await mkdtemp(join(tmpdir(), 'harness-ops-assets-'));
    try {
      const result = await runProcess(command, {
        cwd: workspace.root,
        input: toDraftFile(content),
        env: {
          ...process.env,
          HARNESS_OPS_ASSETS: folder,
          HARNESS_OPS_DOMAIN: domain.name,
          HARNESS_OPS_LANGUAGE: content.language,
        },
        timeout: TIMEOUT,
        signal: workspace.signal,
      });
      if (!succeeded(result)) throw failure(job, describeEnding(result), classOf(result.ending));
      return await storeImages(job, folder);
    } finally {
      await rm(folder, { recursive: true, force: true });
    }
  });
}

async function storeImages(job: Job, folder: string): Promise<DraftAsset[]> {
  const entries = (await readdir(folder, { withFileTypes: true })).filter(({ name }) => !name.startsWith('.'));
  if (entries.length > MOST_IMAGES)
    throw failure(job, `made ${entries.length} files, and the limit is ${MOST_IMAGES}.`);
  const assets: DraftAsset[] = [];
  for (const entry of entries.toSorted((a, b) => a.name.localeCompare(b.name, 'en'))) {
    const { name } = entry;
    if (!entry.isFile()) throw failure(job, `made ${name}, which is a link or a folder. Only plain files are taken.`);
    if (!SAFE_NAME.test(name))
      throw failure(
        job,
        `made ${JSON.stringify(name)}. Use only ASCII letters, digits, dots, hyphens and underscores.`,
      );
    const bytes = await readImage(join(folder, name), name).catch((error: unknown) => {
      throw error instanceof Failure ? failure(job, `made a file that cannot be used: ${error.message}`) : error;
    });
    assets.push({ name, hash: await job.artifacts.put(bytes), cover: parse(name).name === COVER, prepared: true });
  }
  return assets;
}

function classOf(ending: Ending): FailureClass {
  if (ending.kind === 'timed-out') return 'timeout';
  if (ending.kind === 'aborted') return 'interrupted';
  return ending.kind === 'exited' && ending.code === TRY_AGAIN ? 'transient' : 'config';
}

function failure({ domain }: Job, what: string, failureClass: FailureClass = 'config'): Failure {
  const fix = `Mend the command that \`prepare\` names in ${domain.file}.`;
  return new Failure(failureClass, `The prepare command ${what}`, { fix });
}
