const LABEL = '[EＥ][1-9１-９][0-9０-９]{0,4}';
const MORE = '(?:[ 　]*[-–—~〜,;，、；・][ 　]*[EＥ]?|[ 　]+[EＥ])[0-9０-９]{1,5}';
const GROUP = String.raw`\\?[[［【〔]\^?[ 　]*${LABEL}(?:${MORE})*[ 　]*\\?[\]］】〕]`;
const LONGEST_RANGE = 200;

/** A run of citations, such as `[E1][E2]`, `[E1, E2]` or `【Ｅ１】`, with the space before it. */
export const CITATIONS = new RegExp(`[ \\t　]{0,8}${GROUP}(?:[,、]?[ 　]?${GROUP})*`, 'g');

/** The labels that a run of citations names. `[E1-E3]` names three. */
export function labelsIn(run: string): string[] {
  return Array.from(run.normalize('NFKC').matchAll(/(\d+)(?: *[-–—~〜] *E?(\d+))?/g)).flatMap(([, first, last]) => {
    const length = Math.min(LONGEST_RANGE, Math.max(1, Number(last ?? first) - Number(first) + 1));
    return Array.from({ length }, (_, offset) => `E${Number(first) + offset}`);
  });
}

export const WORD_JOINER = '\u2060';

export interface LineOptions {
  /** Whether the service would notify whoever is called `@name`. */
  mentions?: boolean;
}

/** A title, summary or tag as one line of plain text. */
export function toLine(text: string, { mentions }: LineOptions = {}): string {
  const line = text.replaceAll(/[\p{Cc}\u2028\u2029]+/gu, ' ');
  return (mentions ? withoutMentions(line) : line).trim();
}

/** An invisible character after the `@` keeps a name from being a mention. Addresses are left whole. */
export function withoutMentions(text: string): string {
  return text.replaceAll(/https?:\/\/[!-~]+|(?<!\w)[@＠](?=\w)/g, (found) =>
    found.length === 1 ? found + WORD_JOINER : found,
  );
}
