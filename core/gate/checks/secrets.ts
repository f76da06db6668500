import { REDACTED, redact } from '../../io/secrets.ts';
import type { Finding } from '../finding.ts';
import { inOrder, mask, type Span, spanOf } from '../text/span.ts';
import { SECRETS } from '../vocabulary/phrases.ts';

/** Documentation shows the shape of a key with filler. */
const FILLER = /EXAMPLE|x{8}|X{8}|\byour[_-]/;
/** Enough of what follows a secret to find where it ended. */
const ANCHOR = 24;

/** Secrets are looked for in the source, so code, addresses and front matter are covered. A finding never holds one. */
export function secretFindings(text: string): Finding[] {
  const found = inOrder([...rememberedIn(text), ...shapesIn(text)]);
  return found
    .filter(({ start }, index) => start >= (found[index - 1]?.end ?? 0))
    .map(({ start, end, what }) => ({
      severity: 'CRITICAL',
      kind: 'secret',
      start,
      end,
      text: REDACTED,
      message: `This is ${what}. Remove it, and the words that need it. If it is real, replace it at its source.`,
    }));
}

/** For words of the evidence on their way into a message. */
export function withoutSecrets(text: string): string {
  return redact(mask(text, shapesIn(text), '•'));
}

function shapesIn(text: string): (Span & { what: string })[] {
  return SECRETS.flatMap(([what, shape]) =>
    Array.from(text.matchAll(shape))
      .filter((match) => !FILLER.test(match[0]))
      .map((match) => ({ ...spanOf(match), what })),
  );
}

/** `redact` does not say what it removed, so the places are found by walking the text beside its redacted copy. */
function rememberedIn(text: string): (Span & { what: string })[] {
  const [head = '', ...pieces] = redact(text).split(REDACTED);
  let start = head.length;
  return pieces.map((piece, index) => {
    const wasMarker = text.startsWith(REDACTED, start);
    const endsHere = (end: number) => redact(text.slice(start, end)) === REDACTED;
    let end = index === pieces.length - 1 ? text.length - piece.length : start;
    while (
      end < text.length &&
      !(text.startsWith(piece.slice(0, ANCHOR), end) && endsHere(end)) &&
      index < pieces.length - 1
    )
      end++;
    const span = { start, end, what: wasMarker ? 'where a secret was removed' : 'a secret from the settings' };
    start = end + piece.length;
    return span;
  });
}
