import { realpath } from 'node:fs/promises';
import { dirname, isAbsolute, relative, resolve, sep } from 'node:path';
import * as z from 'zod';
import type { Evidence } from '../../../content/evidence.ts';
import { MOST_IMAGES, readImage } from '../../../content/image-file.ts';
import { findImage, vaultOf } from '../../../content/vault.ts';
import { classify, errorCode, Failure } from '../../../io/failure.ts';
import { runStep } from '../../../recovery/step.ts';
import type { Job } from '../../../workspace/lease.ts';
import { named, Picture } from './picture.ts';
import { localImages } from './references.ts';

/**
 * The images that the evidence's own files show, as the step `images<suffix>`. A model only ever picks among these by
 * name, so no path that a model wrote is ever read. One that cannot be used is left out, with a warning in the log.
 */
export async function reusablePictures(job: Job, suffix: string, evidence: Evidence[], taken: Picture[]) {
  const shown = evidence.flatMap(({ id, path, text }) =>
    path ? localImages(text).map((image) => ({ ...image, id, path })) : [],
  );
  if (shown.length === 0) return [];
  const step = `images${suffix}`;
  return runStep(job, { name: step, result: z.array(Picture) }, async () => {
    const pictures: Picture[] = [];
    for (const { id, path, file, description } of shown.slice(0, MOST_IMAGES)) {
      const bytes = await readReferred(job.workspace.root, path, file).catch((error: unknown) => {
        // The site may serve this one, which the gate finds out.
        if (errorCode(error) === 'ENOENT' && file.startsWith('/')) return;
        const why = errorCode(error) === 'ENOENT' ? `${file} does not exist.` : classify(error).message;
        job.runtime.log({ level: 'warn', msg: `${path}: ${why}`, ...job.about, step });
      });
      if (!bytes) continue;
      const hash = await job.artifacts.put(bytes);
      pictures.push({ name: file, hash, cover: false, reference: file, description: `${description} (in ${id})` });
    }
    return named(pictures, taken);
  });
}

/** An image may be anywhere in the workspace or, for a file outside it, in its vault or under the folder above its own. */
async function readReferred(root: string, path: string, file: string): Promise<Buffer> {
  const folder = dirname(resolve(root, path));
  const [workspace, home, image] = await Promise.all([
    realpath(root),
    realpath(folder),
    realpath((await findImage(folder, file)) ?? resolve(folder, file)),
  ]);
  const bounds = isInside(workspace, home) ? workspace : (vaultOf(home) ?? dirname(home));
  if (!isInside(bounds, image)) throw new Failure('rejected', `${file} leads out of ${bounds}.`);
  return readImage(image, file);
}

function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}
