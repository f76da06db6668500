import type { Ending } from '../store/records/runs.ts';
import type { Job } from '../workspace/desk.ts';

export async function submit(_job: Job): Promise<Ending> {
  throw new Error('No command starts this kind of run yet.');
}
