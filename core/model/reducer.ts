import type * as z from 'zod';
import type { Entry, Stamped } from '../store/store.ts';

/** The schemas of the record types that one file of this folder declares. */
type Entries = readonly z.ZodObject<{ type: z.ZodLiteral<string> }>[];

export type RecordOf<E extends Entries> = Stamped<z.infer<E[number]>>;

/**
 * Folds one part of a journal's state. `apply` is called for the record types in `lists`, and the others pass it by.
 * So a part names the records and the state that it depends on, and needs to know nothing of the journal as a whole.
 */
export function reducer<E extends Entries[], State>(
  lists: [...E],
  apply: (state: State, record: RecordOf<E[number]>) => void,
): (state: State, record: Stamped<Entry>) => void {
  const types = new Set(lists.flat().map(({ shape }) => shape.type.value));
  const isListed = (record: Entry): record is RecordOf<E[number]> => types.has(record.type);
  return (state, record) => {
    if (isListed(record)) apply(state, record);
  };
}
