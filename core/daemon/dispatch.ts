import pLimit from 'p-limit';

/** Posts have a lane of their own, so that one that is due never waits behind other domains' model calls. */
export const LANES = ['posts', 'runs'] as const;
export type Lane = (typeof LANES)[number];

export interface Job {
  lane: Lane;
  domain: string;
  /** It goes on with a run that has begun. Among hosts it goes first, or a dead host's run would wait out the queue. */
  resumes: boolean;
  /** It has been offered before, and nothing has been recorded since. */
  repeats: boolean;
}

/** Does what a domain has due. It never throws, and may find nothing to do: the journal decides, not the job. */
export type Work = (lane: Lane, domain: string) => Promise<void>;

/** Gets work done within a limit, in this process or on any host. It may lose a job: the scheduler offers it again. */
export interface Dispatch {
  /** Takes jobs from now on, this many at once in each lane. */
  open(places: Record<Lane, number>): Promise<void>;
  /** Does nothing if the same job is already waiting or under way. */
  offer(job: Job): Promise<void>;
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
