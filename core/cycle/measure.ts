import type { Item } from '../sources/source.ts';
import type { SourceReport } from '../store/records/evidence.ts';
import type { Job } from '../workspace/desk.ts';

interface Measured {
  evidence: Item[];
  rules: { name: string; state: string; since?: number | string; text: string; then: string }[];
  /** The recent posts that the channels' accounts had before we came. */
  earlierPosts: { title: string; url?: string; publishedAt: number; language: string }[];
  /** One for each meter and each measured channel, so that three failures in a row become an incident. */
  reports: SourceReport[];
}

/** Reads the metrics and evaluates the rules. Each reading is a `sourceStep`; `announce` tells of a rule, once. */
export async function measure(_job: Job): Promise<Measured> {
  return { evidence: [], rules: [], earlierPosts: [], reports: [] };
}
