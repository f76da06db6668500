import * as z from 'zod';
import { reducer } from './reducer.ts';
import { type RunsState, runEntries } from './runs.ts';

export const recheckEntries = [
  /** `turn` is the last backlog item whose posts were rechecked, after which the next recheck begins. */
  z.object({ type: z.literal('posts.rechecked'), turn: z.string() }),
] as const;

export interface RechecksState {
  recheck?: {
    /** When the last weekly run began. */
    at: number;
    turn?: string;
    /** The keys of the changes that the operator has been told of. */
    asked: string[];
  };
}

export const applyRecheck = reducer([recheckEntries, runEntries], (state: RechecksState & RunsState, record) => {
  if (record.type === 'run.started' && record.kind === 'recheck')
    state.recheck = { asked: [], ...state.recheck, at: Date.parse(record.at) };
  if (!state.recheck) return;
  if (record.type === 'posts.rechecked') state.recheck.turn = record.turn;
  // An update that failed has asked nothing, so a later week drafts it again.
  if (record.type === 'run.ended' && record.end.ending !== 'failed')
    state.recheck.asked.push(...(state.runs[record.run]?.changes ?? []));
});
