import fc from 'fast-check';

/** A sound text after a few edits, each of which cuts some of it and puts in one of `pieces`, random text or nothing. */
export function mangled(text: string, pieces: string[]): fc.Arbitrary<string> {
  const inserted = fc.oneof(fc.constantFrom(...pieces), fc.string({ unit: 'binary', maxLength: 2 }));
  const edit = fc.tuple(fc.noBias(fc.nat(text.length)), fc.nat(4), inserted);
  return fc
    .array(edit, { minLength: 1, maxLength: 3 })
    .map((edits) => edits.reduce((now, [at, cut, put]) => now.slice(0, at) + put + now.slice(at + cut), text));
}
