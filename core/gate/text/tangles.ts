/** No article comes near these. Beyond them the Markdown parser takes quadratic time, or runs out of stack. */
const MOST_MARKS = 400;
const TOO_DEEP = /^((?:[ \t]{0,8}(?:>|(?:[-+*]|\d{1,9}[.)])[ \t])){16}[ \t]{0,8})([>+*-]|\d)/gm;
const MARK_OR_BLANK_LINE = /[*_~[\]]|\n[ \t\r]*\n|\n(?=[ \t]*(?:[-+*|]|\d{1,9}[.)]) )/g;

/**
 * Disarms markup past any sensible amount in one paragraph, so that it is read as text. That shows the checks more of
 * a draft, never less. Offsets are kept.
 */
export function untangle(markdown: string): string {
  let marks = 0;
  return markdown
    .replace(TOO_DEEP, (_, kept: string, mark: string) => kept + widened(mark))
    .replace(MARK_OR_BLANK_LINE, (found) => {
      marks = found.startsWith('\n') ? 0 : marks + 1;
      return marks > MOST_MARKS ? widened(found) : found;
    });
}

/** The full-width form is no markup, and folds back to the same character. */
function widened(character: string): string {
  return String.fromCharCode(character.charCodeAt(0) + 0xfee0);
}
