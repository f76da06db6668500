import type { Span } from '../text/span.ts';
import type { Magnitude } from './magnitude.ts';
import type { Unit } from './unit-names.ts';

export interface Amount extends Magnitude {
  unit?: Unit;
}

/** A number with its sign and unit. */
export interface Figure extends Span {
  /** All that it may mean: `5 pounds` is money or mass. */
  amounts: Amount[];
  /** An `identifier` is part of a name, such as the 4 of GPT-4. A `phrase` is a word such as "doubled". */
  form: 'digits' | 'words' | 'ordinal-word' | 'ordinal' | 'identifier' | 'phrase';
  scale: number;
  /** Its unit is not beside it, but in the heading of its column or the name of its key. */
  unitIsImplied?: boolean;
  /** It is written in two units, as "1 hour 30 minutes" is, and its amount is in the smaller. */
  isCompound?: boolean;
  /** Whether it is either end of a range. */
  inRange?: boolean;
  /** The value at the other end, unless only an "and" or an "or" joins them. */
  otherEnd?: number;
  /** The part and the whole of a share such as "three out of seven". */
  terms?: [part: Figure, whole: Figure];
}
