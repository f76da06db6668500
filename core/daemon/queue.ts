import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod';
import { SECOND } from '../io/clock.ts';
import { classify } from '../io/failure.ts';
import { derivedId } from '../io/hash.ts';
import type { Log } from '../io/log.ts';
import { optionalPackage } from '../store/postgres/packages.ts';
import { StoreUnreachable } from '../store/store.ts';
import { type Dispatch, LANES, type Lane, localDispatch, type Work } from './dispatch.ts';

type BullMq = typeof import('bullmq');

const JobData = z.object({ domain: z.string() });

/** A dead host's job is delivered again, however many hosts die with it in hand. */
const WORKER = {
  lockDuration: 15 * SECOND,
  stalledInterval: 5 * SECOND,
  maxStalledCount: 1_000_000,
  runRetryDelay: 2 * SECOND,
};

/** BullMQ ignores a job whose id it still has, so finished jobs are removed at once. */
const JOB = { removeOnComplete: true, removeOnFail: true };

const CLOSE_WITHIN = 3 * SECOND;

/**
 * Dispatch for several hosts, by BullMQ in the store's database. A job delivered twice is harmless, thanks to the
 * lease.
 */
export async function queueDispatch(url: string, log: Log): Promise<(work: Work) => Dispatch> {
  const bullMq = await optionalPackage('bullmq', import('bullmq'));
  return (work) => {
    const queues = new Map<Lane, LaneQueue>();
    const here = localDispatch(work);
    return {
      async open(places) {
        await here.open(places);
        for (const lane of LANES) {
          const doJob = (data: unknown) => here.perform(lane, JobData.parse(data).domain);
          const laneQueue = queues.get(lane) ?? (await connect(bullMq, url, lane, doJob, log));
          queues.set(lane, laneQueue);
          laneQueue.worker.concurrency = places[lane];
        }
      },
      async offer(job) {
        const { lane, domain, resumes, repeats } = job;
        const queue = queues.get(lane)?.queue;
        // Resuming has an id of its own, because a dead host's job keeps the other until it is found to have stalled.
        const jobId = derivedId(resumes ? 'resume' : 'begin', domain);
        // The last job did nothing, perhaps on a host that lacks the domain and may take it again. So do it here.
        if (repeats && !(await queue?.getJob(jobId).catch(unreachable))) return here.offer(job);
        await queue?.add('advance', { domain }, { jobId, lifo: resumes, ...JOB }).catch(unreachable);
      },
      async close() {
        const closed = Promise.allSettled(
          [...queues.values()].flatMap(({ worker, queue }) => [worker.close(), queue.close()]),
        );
        await here.close();
        // BullMQ would wait for a database that is down.
        await Promise.race([closed, sleep(CLOSE_WITHIN, undefined, { ref: false })]);
      },
    };
  };
}

type LaneQueue = Awaited<ReturnType<typeof connect>>;

/** BullMQ remembers a first connection that failed, so a lane that cannot connect is closed and made afresh. */
async function connect(bullMq: BullMq, url: string, lane: Lane, doJob: (data: unknown) => Promise<void>, log: Log) {
  const { Queue, Worker, createPostgresBackend } = bullMq;
  const connection = {
    connectionString: url,
    schema: 'harness_ops_queue',
    migrate: true,
    max: 1,
    keepAlive: true,
    fallback_application_name: 'harness-ops',
    connectionTimeoutMillis: 5 * SECOND,
    query_timeout: 15 * SECOND,
    idle_in_transaction_session_timeout: 8 * SECOND,
  };
  let lastMessage: string | undefined;
  const onError = ({ message }: Error) => {
    if (message !== lastMessage) log({ level: 'debug', msg: message, step: 'queue' });
    lastMessage = message;
  };
  const queue = new Queue(lane, { connection }, createPostgresBackend).on('error', onError);
  const options = { connection, autorun: false, ...WORKER };
  const worker = new Worker(lane, (job) => doJob(job.data), options, createPostgresBackend).on('error', onError);
  try {
    await Promise.all([queue.waitUntilReady(), worker.waitUntilReady()]);
  } catch (error) {
    await Promise.allSettled([queue.close(), worker.close(true)]);
    unreachable(error);
  }
  worker.run().catch(onError);
  return { queue, worker };
}

function unreachable(error: unknown): never {
  throw new StoreUnreachable(`The queue in the database cannot be used: ${classify(error).message}`, error);
}
