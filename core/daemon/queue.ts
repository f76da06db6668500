import type { Queue, Worker } from 'bullmq';
import { z } from 'zod';
import { SECOND } from '../io/clock.ts';
import { classify, errorCode, Failure } from '../io/failure.ts';
import { derivedId } from '../io/hash.ts';
import type { Log } from '../io/log.ts';
import { StoreUnreachable } from '../store/store.ts';
import { type Dispatch, LANES, type Lane, type Work } from './dispatch.ts';

type BullMq = typeof import('bullmq');

const JobData = z.object({ domain: z.string() });

/** A dead host's job is delivered again about when its lease passes, however many hosts die with it in hand. */
const WORKER = {
  lockDuration: 15 * SECOND,
  stalledInterval: 5 * SECOND,
  maxStalledCount: 1_000_000,
  runRetryDelay: 2 * SECOND,
};

/** An id keeps out a second job for as long as its row is there, so no row outlives its job. */
const JOB = { removeOnComplete: true, removeOnFail: true };

/** Dispatch for several hosts, by BullMQ in the store's database. Delivering twice is harmless: the lease excludes. */
export async function queueDispatch(url: string, log: Log): Promise<(work: Work) => Dispatch> {
  const bullMq = await load();
  return (work) => {
    const lanes = new Map<Lane, Line>();
    const underWay = new Set<Promise<void>>();
    const doJob = (lane: Lane, data: unknown) => {
      const job = work(lane, JobData.parse(data).domain).finally(() => underWay.delete(job));
      underWay.add(job);
      return job;
    };
    return {
      async open(places) {
        for (const lane of LANES) {
          const line = lanes.get(lane) ?? (await connect(bullMq, url, lane, (data) => doJob(lane, data), log));
          lanes.set(lane, line);
          line.worker.concurrency = places[lane];
        }
      },
      async offer({ lane, domain, resumes }) {
        // A dead host's job keeps its id until it is found to have stalled.
        const jobId = derivedId(resumes ? 'resume' : 'begin', domain);
        await lanes
          .get(lane)
          ?.queue.add('advance', { domain }, { jobId, lifo: resumes, ...JOB })
          .catch(unreachable);
      },
      async close() {
        // BullMQ would wait for a database that is down, so only our own work is waited for in full.
        const closed = Promise.allSettled(
          [...lanes.values()].flatMap(({ worker, queue }) => [worker.close(), queue.close()]),
        );
        await Promise.all(underWay);
        await Promise.race([closed, new Promise((resolve) => setTimeout(resolve, 3 * SECOND).unref())]);
      },
    };
  };
}

interface Line {
  queue: Pick<Queue, 'close'> & { add(name: string, data: unknown, options: object): Promise<unknown> };
  worker: Pick<Worker, 'close' | 'concurrency'>;
}

/** BullMQ remembers a first connection that failed, so a line that cannot connect is closed and made afresh. */
async function connect(
  bullMq: BullMq,
  url: string,
  lane: Lane,
  doJob: (data: unknown) => Promise<void>,
  log: Log,
): Promise<Line> {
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

async function load(): Promise<BullMq> {
  try {
    return await import('bullmq');
  } catch (cause) {
    if (errorCode(cause) !== 'ERR_MODULE_NOT_FOUND') throw cause;
    throw new Failure('config', '`database_url` is set, but the package bullmq is not installed', {
      fix: 'Run `npm install pg bullmq` where harness-ops is installed (with `-g` if it is global).',
      cause,
    });
  }
}
