/** Words between quotation marks, in any of the four languages. An apostrophe opens nothing. */
export const QUOTED =
  /(?<![\w"])"(?=\S)[^"\n]*(?:\n[^"\n]+){0,20}"|“[^“”]{1,1200}”|«[^«»]{1,1200}»|„[^„“]{1,1200}“|「[^「」]{1,600}」|(?<![^\s(])'(?=\w)(?:[^']|\b'\b){1,400}'(?!\w)/g;

/** What is left in the writer's own voice. Offsets are kept. */
export function blankQuotations(text: string): string {
  return text.replace(QUOTED, (quoted) => ' '.repeat(quoted.length));
}
