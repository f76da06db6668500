/** A list written as text, in folded case. An underscore stands for a space within an entry. */
export function list(entries: string): string[] {
  return entries
    .trim()
    .split(/\s+/)
    .map((entry) => entry.replaceAll('_', ' '));
}

export function set(entries: string): ReadonlySet<string> {
  return new Set(list(entries));
}

/** Each spelling with its meaning, from rows of a meaning and its spellings. */
export function meanings<const T>(rows: readonly (readonly [T, string])[]): ReadonlyMap<string, T> {
  return new Map(rows.flatMap(([meaning, spellings]) => list(spellings).map((spelling) => [spelling, meaning])));
}

/** A pattern for any of the entries, trying the longest first. */
export function anyOf(entries: Iterable<string>): string {
  const escaped = Array.from(entries, (entry) => entry.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&'));
  return `(?:${escaped.sort((a, b) => b.length - a.length).join('|')})`;
}
