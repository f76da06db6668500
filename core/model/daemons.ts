import * as z from 'zod';
import { reducer } from './reducer.ts';

/** A daemon's id, which stands for one workspace folder on one host. A daemon that restarts there has the same id. */
const seat = z.string();

/** With state in files there is one daemon. Its id stays the same if the folder is moved or the host is renamed. */
export const LOCAL_DAEMON = 'local';

export const daemonEntries = [
  z.object({ type: z.literal('daemon.started'), seat, host: z.string(), pid: z.int(), process: z.string() }),
  z.object({ type: z.literal('daemon.stopped'), seat }),
  /** With several hosts: a hash of each domain's strategy, as this one has it. */
  z.object({ type: z.literal('daemon.read'), seat, strategies: z.record(z.string(), z.string()) }),
  /** Another host found it dead. */
  z.object({ type: z.literal('daemon.lost'), seat }),
  z.object({ type: z.literal('daemon.forgotten'), seat }),
] as const;

export interface Daemon {
  host: string;
  pid: number;
  process: string;
  startedAt: number;
  stoppedAt?: number;
  lostAt?: number;
  /** The times of the latest restarts after a crash, since the last clean stop. */
  crashes: number[];
  strategies?: Record<string, string>;
}

export interface DaemonsState {
  /** By id, which is `seat` in the records. */
  daemons: Record<string, Daemon>;
}

const CRASHES_KEPT = 10;

export const applyDaemon = reducer([daemonEntries], (state: DaemonsState, record) => {
  const at = Date.parse(record.at);
  const known = state.daemons[record.seat];
  if (record.type === 'daemon.started') {
    const { seat, host, pid, process } = record;
    const earlier = known && known.stoppedAt === undefined ? known : undefined;
    const crashes = earlier ? [...earlier.crashes, ...(earlier.process === process ? [] : [at])] : [];
    // After state has moved between files and a database, the daemons from before the move are forgotten.
    if (seat === LOCAL_DAEMON || state.daemons[LOCAL_DAEMON]) state.daemons = {};
    const { strategies } = known ?? {};
    state.daemons[seat] = { host, pid, process, startedAt: at, crashes: crashes.slice(-CRASHES_KEPT), strategies };
  }
  if (!known) return;
  if (record.type === 'daemon.stopped') known.stoppedAt = at;
  if (record.type === 'daemon.read') known.strategies = record.strategies;
  if (record.type === 'daemon.lost') known.lostAt = at;
  if (record.type === 'daemon.forgotten') delete state.daemons[record.seat];
});
