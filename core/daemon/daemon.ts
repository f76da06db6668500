import { EventEmitter } from 'node:events';
import { type Clock, SECOND } from '../io/clock.ts';
import { classify, Refusal, UsageError } from '../io/failure.ts';
import type { Log } from '../io/log.ts';
import { openStore } from '../store/open.ts';
import { type Store, StoreUnreachable } from '../store/store.ts';
import { runBot } from '../telegram/bot.ts';
import type { Dashboard } from '../web/server.ts';
import { openWorkspace, type Workspace } from '../workspace/workspace.ts';
import { setAlarm } from './alarm.ts';
import { localDispatch } from './dispatch.ts';
import { tellOfFailedStart, tellOfGoodStart } from './failed-start.ts';
import { LiveFiles } from './files.ts';
import { emptyOutbox, housekeeping } from './housekeeping.ts';
import { Outage } from './outage.ts';
import { Scheduler } from './scheduler.ts';
import { Seat } from './seat.ts';
import { Vitals } from './vitals.ts';

interface Surroundings {
  clock: Clock;
  log: Log;
  /** Aborting it stops the daemon: a publish in flight finishes, and all else is left to resume. */
  signal: AbortSignal;
}

/** Names the domains in which the dashboard has recorded work. */
type Wakes = EventEmitter<{ wake: [domain: string] }>;

/** How long a start or a stop waits for its notices to go out. */
const NOTICES_WITHIN = 5 * SECOND;

/** Runs until it is stopped. It throws if it cannot start, having told the operator if it could. */
export async function runDaemon(root: string, surroundings: Surroundings): Promise<void> {
  const { clock, log } = surroundings;
  const stores: Store[] = [];
  const wakes: Wakes = new EventEmitter();
  let dashboard: Dashboard | undefined;
  try {
    const workspace = await openWorkspace(root, surroundings);
    // The folder is claimed on its own disk, which answers even while a database does not.
    const folder = workspace.settings.database_url ? await openStore({ root, clock }) : workspace.store;
    stores.push(...new Set([workspace.store, folder]));
    await claim(folder, root);
    const files = new LiveFiles(workspace);
    // It comes first, so that a port which is taken stops the start before anything else has begun.
    dashboard = await openDashboard(files, wakes);
    await serve(files, wakes);
  } catch (error) {
    if (!(error instanceof UsageError)) await tellOfFailedStart(root, classify(error), clock, log);
    throw error;
  } finally {
    await dashboard?.close();
    for (const store of stores) await store.close().catch(() => {});
  }
}

async function claim(folder: Store, root: string): Promise<void> {
  if (await folder.lease('daemon')) return;
  const pid = (await folder.holder('daemon'))?.pid;
  throw new Refusal(`A daemon is already running in ${root}${pid ? `, as process ${pid}` : ''}. Stop that one first.`);
}

async function openDashboard(files: LiveFiles, wakes: Wakes): Promise<Dashboard | undefined> {
  if (!files.workspace.settings.web) return undefined;
  const { serveDashboard } = await import('../web/server.ts');
  const dashboard = await serveDashboard(
    () => files.workspace,
    (name) => wakes.emit('wake', name),
  );
  files.workspace.log({ level: 'info', msg: `dashboard at ${dashboard.url}` });
  return dashboard;
}

async function serve(files: LiveFiles, wakes: Wakes): Promise<void> {
  const opened = files.workspace;
  const { settings, clock, signal, log } = opened;
  const seat = new Seat(files);
  const vitals = new Vitals(opened);
  const url = settings.database_url;
  const dispatch = url ? await (await import('./queue.ts')).queueDispatch(url, log) : localDispatch;
  vitals.beat();
  // A database that is down is waited for. Whatever crashes the daemon may do so again before a chore has its turn.
  if (await seat.take().catch(unlessUnreachable)) await sendNoticesBriefly(opened);

  const alarm = await setAlarm(clock);
  const scheduler = new Scheduler(files, dispatch, { ring: alarm.ring, beat: () => vitals.beat() });
  wakes.on('wake', (name) => scheduler.wake(name));
  const chores = housekeeping(files, seat, scheduler);
  const outage = new Outage();
  const turn = async () => {
    try {
      const next = await scheduler.turn();
      outage.passed(files.workspace);
      chores.startDue(files.workspace);
      return next;
    } catch (error) {
      outage.failed(files.workspace, classify(error));
      return Number.POSITIVE_INFINITY;
    }
  };
  signal.addEventListener('abort', alarm.ring);

  let next = await turn();
  vitals.ready();
  const beside = [
    tellOfGoodStart(files.workspace),
    runBot(
      () => files.workspace,
      (name) => scheduler.wake(name),
    ),
  ];
  while (!signal.aborted) {
    vitals.beat();
    await alarm.sleepUntil(next);
    if (!signal.aborted) next = await turn();
  }

  vitals.stopping();
  await Promise.all([alarm.stop(), scheduler.close(), chores.idle(), ...beside]);
  await seat.leave().catch((error: unknown) => log({ level: 'warn', msg: classify(error).message }));
  await sendNoticesBriefly(files.workspace);
  log({ level: 'info', msg: 'stopped' });
}

/** What does not go out in time stays in the outbox. */
function sendNoticesBriefly(workspace: Workspace): Promise<void> {
  return emptyOutbox({ ...workspace, signal: AbortSignal.timeout(NOTICES_WITHIN) }).catch(() => {});
}

function unlessUnreachable(error: unknown): undefined {
  if (!(error instanceof StoreUnreachable)) throw error;
}
