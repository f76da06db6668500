import { z } from 'zod';
import { iso } from '../io/clock.ts';
import { Failure } from '../io/failure.ts';
import { parseJson } from '../io/json.ts';
import { redact } from '../io/secrets.ts';
import { type Entry, FORMAT_VERSION, type JournalKind, type Stamped } from './store.ts';

/** The type of the record that a forced repair leaves in place of a lost one, so that later records keep their `seq`. */
export const LOST = 'store.lost';

export const Envelope = z.looseObject({
  v: z.int().positive(),
  seq: z.int().positive(),
  at: z.string(),
  type: z.string(),
  epoch: z.int().optional(),
});

/** Why a line cannot be folded. `newer` is a sound record that this release does not understand. */
export interface Flaw {
  flaw: 'unreadable' | 'invalid' | 'newer' | 'out-of-order';
  what: string;
}

/** `record` is absent where a repair marked it as lost. */
export interface Decoded<E extends Entry> {
  seq: number;
  record?: Stamped<E>;
}

export interface Encoded<E extends Entry> {
  text: string;
  record: Stamped<E>;
}

/** The lines for `entries`, each with the record that any later reader will make of it. */
export function encode<E extends Entry, S>(
  kind: JournalKind<E, S>,
  entries: E[],
  { after, now, epoch }: { after: number; now: number; epoch?: number },
): Encoded<E>[] {
  return entries.map((entry, index) => {
    const stamp = { v: FORMAT_VERSION, seq: after + index + 1, at: iso(now), epoch };
    // Spread twice: the stamp leads the line, and wins over any that the entry came with.
    const text = JSON.stringify({ ...stamp, ...{ type: entry.type }, ...entry, ...stamp }, withoutSecrets);
    const decoded = decode(kind, text);
    if ('flaw' in decoded || !decoded.record) {
      const why = 'flaw' in decoded ? decoded.what : 'its type is reserved';
      throw new Failure('unknown', `Nothing was written to ${kind.file}, as an entry does not fit it: ${why}`);
    }
    return { text, record: decoded.record };
  });
}

export function decode<E extends Entry, S>(kind: JournalKind<E, S>, text: string): Decoded<E> | Flaw {
  const json = parseJson(text);
  if (json === undefined) return { flaw: 'unreadable', what: 'it is not JSON' };
  if (typeof json === 'object' && json && 'v' in json && typeof json.v === 'number' && json.v > FORMAT_VERSION)
    return { flaw: 'newer', what: `it has format version ${json.v}, and this release reads up to ${FORMAT_VERSION}` };
  const envelope = Envelope.safeParse(json);
  if (!envelope.success) return { flaw: 'unreadable', what: `it is not a record (${describe(envelope.error)})` };
  const { v, seq, at, epoch, ...fields } = envelope.data;
  if (fields.type === LOST) return { seq };
  const entry = kind.entry.safeParse(fields);
  if (entry.success) return { seq, record: { v, seq, at, ...(epoch !== undefined && { epoch }), ...entry.data } };
  if (entry.error.issues.some(({ path }) => path.length === 1 && path[0] === 'type'))
    return { flaw: 'newer', what: `this release knows no record of type ${JSON.stringify(fields.type)}` };
  return { flaw: 'invalid', what: `it is not a valid ${fields.type} record (${describe(entry.error)})` };
}

/** `place` names the journal and the line. */
export function refuse(place: string, { flaw, what }: Flaw): Failure {
  return flaw === 'newer'
    ? new Failure('storage', `${place} was written by a newer release: ${what}`, {
        fix: 'Upgrade harness-ops to the release that wrote it.',
      })
    : new Failure('storage', `${place} is damaged: ${what}`, {
        fix: 'Run `harness-ops state verify`, then `harness-ops state repair`.',
      });
}

function withoutSecrets(key: string, value: unknown): unknown {
  return typeof value === 'string' && key !== 'type' ? redact(value) : value;
}

function describe({ issues }: z.ZodError): string {
  return issues
    .slice(0, 3)
    .map(({ path, message }) => (path.length > 0 ? `${path.join('.')}: ${message}` : message))
    .join('; ');
}
