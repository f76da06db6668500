import fc from 'fast-check';

/** One of `texts` with a few stretches replaced by `pieces`, which gets much further into a parser than noise does. */
export function damaged(texts: string[], pieces: string[]): fc.Arbitrary<string> {
  const edit = fc.tuple(fc.nat(9999), fc.nat(5), fc.constantFrom('', ...pieces));
  return fc.tuple(fc.constantFrom(...texts), fc.array(edit, { minLength: 1, maxLength: 4 })).map(([whole, edits]) =>
    edits.reduce((text, [place, length, piece]) => {
      const start = place % (text.length + 1);
      return text.slice(0, start) + piece + text.slice(start + length);
    }, whole),
  );
}
