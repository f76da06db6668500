import * as z from 'zod';
import { Collected, fitting } from '../../../content/evidence.ts';
import type { BacklogItem, Filed } from '../../../model/backlog.ts';
import { append } from '../../../recovery/step.ts';
import { addressLabel } from '../../../sources/web/address.ts';
import { getJson, putJson } from '../../../store/json-artifacts.ts';
import type { Job } from '../../../workspace/lease.ts';
import { fetchStep, partsThatFit } from '../collect/fetched.ts';
import { evidenceBytes } from '../collect/offer.ts';

/** The evidence that a backlog item rests on, in full. */
export async function evidenceOf({ artifacts }: Job, { evidence }: Filed): Promise<Collected[]> {
  return evidence ? getJson(artifacts, evidence, z.array(Collected)) : [];
}

/**
 * Those of `items` that this run can write, with the pages that the operator gave as they are today. An item with a
 * page that cannot be read is set back.
 */
export async function readyToOffer(job: Job, items: BacklogItem[]): Promise<BacklogItem[]> {
  const ready: string[] = [];
  for (const item of items) {
    if (job.run.offline && (await needsModel(job, item))) continue;
    if (await readAddresses(job, item)) ready.push(item.id);
  }
  const { backlog } = await job.journal.read();
  return ready.flatMap((id) => backlog[id] ?? []);
}

/** Stores `pages` with a backlog item, in place of any older copy, so that a later run has them too. */
export async function supply(job: Job, id: string, pages: Collected[]): Promise<void> {
  const item = (await job.journal.read()).backlog[id];
  if (!item) return;
  const others = (await evidenceOf(job, item)).filter((other) => !isCopyOf(pages, other));
  const all = fitting([...pages, ...others], evidenceBytes(job.domain));
  const evidence = await putJson(job.artifacts, z.array(Collected).parse(all));
  const cites = all.map(({ identity }) => identity);
  if (evidence !== item.evidence) await append(job, () => [{ type: 'backlog.supplied', item: id, evidence, cites }]);
}

export function isCopyOf(pages: Collected[], { fetched }: Collected): boolean {
  return fetched !== undefined && pages.some((page) => page.fetched?.url === fetched.url);
}

/** Leaves an item in the backlog, unwritten. `why` is one or more sentences, and `research` the questions left open. */
export async function setBack(job: Job, item: string, why: string, research?: string[]): Promise<void> {
  await append(job, ({ backlog }) =>
    backlog[item]?.setbacks?.some(({ run }) => run === job.id)
      ? []
      : [{ type: 'backlog.returned', item, run: job.id, why, research }],
  );
}

/** The offline agent cannot research, and would use up a library's items. */
async function needsModel(job: Job, item: Filed): Promise<boolean> {
  return item.research !== undefined || (await evidenceOf(job, item)).some(({ kind }) => kind === 'library');
}

async function readAddresses(job: Job, item: BacklogItem): Promise<boolean> {
  if (!item.urls) return true;
  const pages: Collected[][] = [];
  for (const [index, url] of item.urls.entries()) {
    const page = await fetchStep(job, `page ${index + 1} of ${item.id}`, { url, by: 'operator' });
    if ('failure' in page) {
      await setBack(job, item.id, `${addressLabel(url)} could not be read. ${page.failure.message}`);
      return false;
    }
    pages.push(page.value);
  }
  const others = (await evidenceOf(job, item)).filter((other) => !isCopyOf(pages.flat(), other));
  await supply(job, item.id, partsThatFit(job.domain, pages, `${item.topic} ${item.angle}`, others));
  return true;
}
