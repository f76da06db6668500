import { isStanding } from '../../content/evidence.ts';
import { askRole } from '../../roles/ask.ts';
import { observer } from '../../roles/observer.ts';
import type { Job } from '../../workspace/lease.ts';
import type { Collection } from './collect.ts';
import { postsForObserver } from './earlier-posts.ts';

/** The Observer's report. A domain with `research` runs on days with no news, and the Observer is not paid for those. */
export async function observe(job: Job, collection: Collection) {
  const { evidence, onlyResearch } = collection;
  const isQuiet = job.domain.settings.research ? onlyResearch || evidence.every(isStanding) : evidence.length === 0;
  if (isQuiet) return { reply: { observations: [] }, offered: evidence };
  return askRole(job, 'observe', observer, { ...collection, related: await postsForObserver(job, evidence) });
}
