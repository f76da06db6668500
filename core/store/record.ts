import * as z from 'zod';
import { iso } from '../io/clock.ts';
import { Failure } from '../io/failure.ts';
import { parseJson } from '../io/json.ts';
import { redactRemembered } from '../io/secrets.ts';
import type { Flaw } from './damage.ts';
import { type Entry, FORMAT_VERSION, type JournalKind, type Stamped } from './store.ts';

/** The type of the record that a forced repair leaves in place of lost ones, so that later ones keep their `seq`. */
const LOST = 'store.lost';

const Envelope = z.looseObject({
  v: z.int().positive(),
  seq: z.int().positive(),
  at: z.iso.datetime(),
  type: z.string(),
  epoch: z.int().optional(),
});

/** A line stands for the records `from` to `seq`: one `record`, or any number that a repair marked as lost. */
interface Decoded<E extends Entry> {
  from: number;
  seq: number;
  record?: Stamped<E>;
}

export interface Encoded<E extends Entry> {
  text: string;
  record: Stamped<E>;
}

/** Turns entries into lines. Each line is parsed back at once, so the writer folds exactly what a later reader will. */
export function encode<E extends Entry, S>(
  kind: JournalKind<E, S>,
  entries: E[],
  { after, now, epoch }: { after: number; now: number; epoch?: number },
): Encoded<E>[] {
  return entries.map((entry, index) => {
    const stamp = { v: FORMAT_VERSION, seq: after + index + 1, at: iso(now), type: entry.type, epoch };
    // The stamp is spread first so that its keys begin the line, and last so that the entry cannot override them.
    const text = JSON.stringify({ ...stamp, ...entry, ...stamp }, withoutSecrets);
    const decoded = decode(kind, text);
    if ('flaw' in decoded || !decoded.record) {
      const why = 'flaw' in decoded ? decoded.what : 'its type is reserved';
      throw new Failure('unknown', `Nothing was written to ${kind.file}, as an entry does not fit it: ${why}`);
    }
    return { text, record: decoded.record };
  });
}

export function encodeLoss(from: number, seq: number, now: number): string {
  return JSON.stringify({ v: FORMAT_VERSION, seq, at: iso(now), type: LOST, from });
}

export function decode<E extends Entry, S>(kind: JournalKind<E, S>, text: string): Decoded<E> | Flaw {
  const json = parseJson(text);
  if (json === undefined) return { flaw: 'unreadable', what: 'it is not JSON' };
  if (typeof json === 'object' && json && 'v' in json && typeof json.v === 'number' && json.v > FORMAT_VERSION)
    return { flaw: 'newer', what: `it has format version ${json.v}, and this release reads up to ${FORMAT_VERSION}` };
  const envelope = Envelope.safeParse(json);
  if (!envelope.success) return { flaw: 'unreadable', what: `it is not a record (${describe(envelope.error)})` };
  const { v, seq, at, epoch, ...fields } = envelope.data;
  if (fields.type === LOST) {
    const from = z.int().positive().max(seq).safeParse(fields.from).data;
    return from ? { from, seq } : { flaw: 'invalid', what: `it is not a valid ${LOST} record (from)` };
  }
  const entry = kind.entry.safeParse(fields);
  if (entry.success)
    return { from: seq, seq, record: { v, seq, at, ...(epoch !== undefined && { epoch }), ...entry.data } };
  if (entry.error.issues.some(({ path }) => path.length === 1 && path[0] === 'type'))
    return { flaw: 'newer', what: `this release knows no record of type ${JSON.stringify(fields.type)}` };
  return { flaw: 'invalid', what: `it is not a valid ${fields.type} record (${describe(entry.error)})` };
}

function withoutSecrets(key: string, value: unknown): unknown {
  return typeof value === 'string' && key !== 'type' ? redactRemembered(value) : value;
}

function describe({ issues }: z.ZodError): string {
  return issues
    .slice(0, 3)
    .map(({ path, message }) => (path.length > 0 ? `${path.join('.')}: ${message}` : message))
    .join('; ');
}
