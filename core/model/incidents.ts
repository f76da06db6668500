import * as z from 'zod';
import { FailureData } from '../io/failure.ts';
import { NextAction } from './next-action.ts';
import { reducer } from './reducer.ts';

/** Something that is wrong now, as the operator is told of it. Troubles with the same `cause` are one incident. */
const Trouble = z.object({
  cause: z.string(),
  domain: z.string().optional(),
  step: z.string(),
  failure: FailureData,
  /** For a trouble that is no failed step: what to call it while it lasts, and the notice of its end. */
  wording: z.object({ title: z.string(), over: z.object({ title: z.string(), body: z.string() }) }).optional(),
  /** What was done about it. */
  did: z.string(),
  /** What the operator should do: a command of ours, or advice in words. */
  next: z.union([NextAction, z.string()]),
  /** The run or post to retry. Only 0.1.0 wrote this, and its `next` was always words. */
  retry: z.string().optional(),
});
export type Trouble = z.infer<typeof Trouble>;

export const incidentEntries = [
  /** All that one reporter, such as a domain, now has wrong. An incident is open while any reporter has its cause. */
  z.object({ type: z.literal('troubles.reported'), reporter: z.string(), troubles: z.array(Trouble) }),
  z.object({ type: z.literal('incident.reminded'), incident: z.string() }),
] as const;

export interface Incident {
  /** The cause and the record that opened it, so that a cause that comes back is a new incident. */
  id: string;
  cause: string;
  openedAt: number;
  notifiedAt: number;
  reports: { reporter: string; trouble: Trouble }[];
}

export interface IncidentsState {
  incidents: Incident[];
  /** How many have closed. It is part of a notice's key, so that a cause which comes back gets a new notice. */
  incidentsClosed: number;
}

export const applyIncident = reducer([incidentEntries], (state: IncidentsState, record) => {
  const at = Date.parse(record.at);
  if (record.type === 'incident.reminded') {
    for (const incident of state.incidents) if (incident.id === record.incident) incident.notifiedAt = at;
    return;
  }
  const { reporter, troubles } = record;
  for (const incident of state.incidents) incident.reports = incident.reports.filter((it) => it.reporter !== reporter);
  for (const trouble of troubles) {
    const { cause } = trouble;
    const known = state.incidents.find((incident) => incident.cause === cause);
    const reports = [{ reporter, trouble }];
    if (known) known.reports.push(...reports);
    else state.incidents.push({ id: `${cause}.${record.seq}`, cause, openedAt: at, notifiedAt: at, reports });
  }
  const open = state.incidents.filter((incident) => incident.reports.length > 0);
  state.incidentsClosed += state.incidents.length - open.length;
  state.incidents = open;
});
