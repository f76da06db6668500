export function oneLine(text: string): string {
  return text.replaceAll(/\s+/g, ' ').trim();
}

/** One line of at most `most` characters, and an ellipsis if there were more. */
export function clipped(text: string, most: number): string {
  const characters = [...oneLine(text)];
  return characters.length > most ? `${characters.slice(0, most).join('')}…` : characters.join('');
}
