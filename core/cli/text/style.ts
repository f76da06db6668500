const CODES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, cyan: 36 };
type Colour = keyof typeof CODES;

/** Plain when the stream is a pipe or `NO_COLOR` is set. */
export function paint(colour: Colour, text: string, stream: NodeJS.WriteStream = process.stdout): string {
  return text && hasColour(stream) ? `\x1b[${CODES[colour]}m${text}\x1b[0m` : text;
}

/** Text from feeds and models must not drive the terminal: of the control characters only lines, tabs and colours stay. */
export function printable(text: string): string {
  const colours = hasColour(process.stdout);
  return text.replaceAll(/[^\P{Cc}\n\t](\[(?:[012]|3[1236])m)?/gu, (sequence, colour) =>
    colour && colours ? sequence : '',
  );
}

function hasColour(stream: NodeJS.WriteStream): boolean {
  return stream.isTTY && !process.env.NO_COLOR && process.env.TERM !== 'dumb';
}
