import pLimit from 'p-limit';

/** Posts have a lane of their own, so that one that is due never waits behind other domains' model calls. */
export const LANES = ['posts', 'runs'] as const;
export type Lane = (typeof LANES)[number];

/** Asks for one turn at a domain. In the queue it is one job. */
export interface TurnRequest {
  lane: Lane;
  domain: string;
  /** It resumes a run. With several hosts it jumps the queue, so that a dead host's run is taken over quickly. */
  resumes: boolean;
  /** It has been offered before, and nothing has been recorded since. */
  repeats: boolean;
}

/** Does what a domain has due. It never throws, and may find nothing to do: the journal decides, not the job. */
export type Work = (lane: Lane, domain: string) => Promise<void>;

/**
 * Runs turns, a limited number at once, in this process or on any host. It may lose a job: the scheduler offers
 * it again.
 */
export interface Dispatch {
  /** Takes jobs from now on, this many at once in each lane. */
  open(places: Record<Lane, number>): Promise<void>;
  /** Does nothing if the same job is already waiting or under way. */
  offer(job: TurnRequest): Promise<void>;
  /** Resolves when the work under way has ended. */
  close(): Promise<void>;
}

/** First come, first served. `perform` is `offer` for a caller that waits for the work to end. */
export function localDispatch(work: Work): Dispatch & { perform: Work } {
  const lanes = { posts: pLimit(1), runs: pLimit(1) };
  const jobs = new Map<string, Promise<void>>();
  const perform: Work = (lane, domain) => {
    const key = `${lane} ${domain}`;
    const job = jobs.get(key) ?? lanes[lane](() => work(lane, domain).finally(() => jobs.delete(key)));
    jobs.set(key, job);
    return job;
  };
  return {
    perform,
    async open(places) {
      for (const lane of LANES) if (lanes[lane].concurrency !== places[lane]) lanes[lane].concurrency = places[lane];
    },
    offer: async ({ lane, domain }) => void perform(lane, domain),
    async close() {
      await Promise.all(jobs.values());
    },
  };
}
