import { setMaxListeners } from 'node:events';
import { existsSync } from 'node:fs';
import { type Clock, SECOND } from '../io/clock.ts';
import { classify, Failure, Refusal, UsageError } from '../io/failure.ts';
import type { Log } from '../io/log.ts';
import { deliverNotices } from '../notices/deliver.ts';
import { pulseFile } from '../notices/health/daemons.ts';
import { openStore } from '../store/open.ts';
import { type Store, StoreUnreachable } from '../store/store.ts';
import { runBot } from '../telegram/bot.ts';
import { openWorkspace, type Workspace } from '../workspace/workspace.ts';
import { LiveDashboard } from './dashboard.ts';
import { localDispatch } from './dispatch.ts';
import { notifyOfFailedStart } from './failed-start.ts';
import { LiveFiles } from './files.ts';
import { Liveness } from './liveness.ts';
import { Outage } from './outage.ts';
import { queueDispatch } from './queue.ts';
import { Registration } from './registration.ts';
import { Scheduler } from './scheduler.ts';
import { Tick } from './tick.ts';
import { upkeepOf } from './upkeep-tasks.ts';

interface Surroundings {
  clock: Clock;
  log: Log;
  /** Aborting it stops the daemon: a publish in flight finishes, and all else is left to resume. */
  signal: AbortSignal;
  /** Model calls in flight may finish too, until this aborts. */
  graceOver?: AbortSignal;
}

/** How long a start or a stop waits for its notices to go out. */
const NOTICES_WITHIN = 5 * SECOND;

/** Runs until it is stopped. It throws if it cannot start, after sending a notice if it could. */
export async function runDaemon(root: string, surroundings: Surroundings): Promise<void> {
  const { clock, log, signal } = surroundings;
  const stores = new Set<Store>();
  // Every call in flight listens to this signal, and Node warns of a leak at more than ten listeners.
  setMaxListeners(0, signal, surroundings.graceOver ?? signal);
  try {
    const workspace = await openWorkspace(root, surroundings);
    // The lease that keeps a second daemon out of this folder is on the local disk, so it works with the database down.
    const folder = workspace.settings.database_url ? await openStore({ root, clock }) : workspace.store;
    stores.add(workspace.store).add(folder);
    await claim(folder, root);
    await serve(new LiveFiles(workspace));
  } catch (error) {
    const isSecond = error instanceof Refusal || (await hasOtherDaemon(root, clock).catch(() => false));
    if (!isSecond) await notifyOfFailedStart(root, asFailure(error), clock, log);
    throw error;
  } finally {
    for (const store of stores) await store.close().catch(() => {});
  }
}

async function claim(folder: Store, root: string): Promise<void> {
  if (await folder.lease('daemon')) return;
  const pid = (await folder.holder('daemon'))?.pid;
  throw new Refusal(`A daemon is already running in ${root}${pid ? `, as process ${pid}` : ''}. Stop that one first.`);
}

/** No notice is sent when a second daemon fails to start, since the first goes on working. */
async function hasOtherDaemon(root: string, clock: Clock): Promise<boolean> {
  if (!existsSync(pulseFile(root))) return false;
  const folder = await openStore({ root, clock });
  const holder = await folder.holder('daemon').finally(() => folder.close());
  return holder !== undefined && holder.pid !== process.pid;
}

function asFailure(error: unknown): Failure {
  return error instanceof UsageError ? new Failure('config', error.message) : classify(error);
}

async function serve(files: LiveFiles): Promise<void> {
  const current = () => files.workspace;
  const { settings, clock, signal, log } = current();
  const url = settings.database_url;
  const dispatch = url ? await queueDispatch(url, log) : localDispatch;
  const registration = new Registration(files);
  const liveness = new Liveness(current());
  liveness.beat();
  // If the database is down, the daemon starts all the same, and registers once it is back.
  const keepsCrashing = await registration.register().catch(unlessUnreachable);
  // That notice goes out now, because the daemon may crash again before upkeep would send it.
  if (keepsCrashing) await sendNoticesBriefly(current());

  const tick = new Tick(clock);
  const ring = () => tick.ring();
  signal.addEventListener('abort', ring);
  const scheduler = new Scheduler(files, dispatch, { ring, beat: () => liveness.beat() });
  const wake = (domain: string) => scheduler.wake(domain);
  const dashboard = new LiveDashboard(current, wake);
  const upkeep = upkeepOf({ files, registration, scheduler, dashboard });
  const outage = new Outage();
  const check = async () => {
    try {
      await scheduler.check();
      outage.passed(current());
      upkeep.startDue(current());
    } catch (error) {
      outage.failed(current(), classify(error));
    }
  };

  // A port that is taken is no reason not to publish. Upkeep tries it again, and reports it.
  await dashboard.sync().catch(() => {});
  await check();
  liveness.ready();
  const bot = runBot(current, wake);
  while (!signal.aborted) {
    liveness.beat();
    await tick.wait();
    if (!signal.aborted) await check();
  }

  await liveness.stopDuring(Promise.all([scheduler.close(), upkeep.idle(), bot]));
  await dashboard.close();
  await registration.deregister().catch((error: unknown) => log({ level: 'warn', msg: classify(error).message }));
  await sendNoticesBriefly(current());
  log({ level: 'info', msg: 'stopped' });
}

/** What does not go out in time stays in the outbox. */
function sendNoticesBriefly(workspace: Workspace): Promise<void> {
  return deliverNotices({ ...workspace, signal: AbortSignal.timeout(NOTICES_WITHIN) }).catch(() => {});
}

function unlessUnreachable(error: unknown): undefined {
  if (!(error instanceof StoreUnreachable)) throw error;
}
