import * as z from 'zod';
import { FailureData } from '../io/failure.ts';
import { reducer } from './reducer.ts';

/** A hash of the address and the credential that the pause holds. */
const pause = z.string();

export const pauseEntries = [
  z.object({ type: z.literal('pause.set'), pause, failure: FailureData, until: z.iso.datetime() }),
  /** One attempt goes ahead to see whether the cause has passed. */
  z.object({ type: z.literal('pause.probed'), pause, process: z.string() }),
  /** The next attempt may probe: the operator said so, or the last probe proved nothing. */
  z.object({ type: z.literal('pause.due'), pause }),
  z.object({ type: z.literal('pause.lifted'), pause }),
] as const;

export interface Pause {
  failure: FailureData;
  setAt?: number;
  until: number;
  probe?: { process: string; at: number };
}

export interface PausesState {
  pauses: Record<string, Pause>;
}

export const applyPause = reducer([pauseEntries], ({ pauses }: PausesState, record) => {
  const current = pauses[record.pause];
  switch (record.type) {
    case 'pause.set':
      pauses[record.pause] = { failure: record.failure, setAt: Date.parse(record.at), until: Date.parse(record.until) };
      return;
    case 'pause.probed':
      if (current) current.probe = { process: record.process, at: Date.parse(record.at) };
      return;
    case 'pause.due':
      if (current) pauses[record.pause] = { failure: current.failure, until: 0 };
      return;
    case 'pause.lifted':
      delete pauses[record.pause];
  }
});
