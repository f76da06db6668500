import { parseHTML } from 'linkedom';

/** The words in a fragment of HTML, with a line for each paragraph. */
export function plainTextOf(html: string): string {
  const holder = parseHTML('<html></html>').document.createElement('div');
  holder.innerHTML = html.replace(/<br\s*\/?>|<\/p>/gi, '\n$&');
  return (holder.textContent ?? '').trim();
}
