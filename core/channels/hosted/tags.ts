/** The first `most` tags that survive `fit`, without those that differ only in case. */
export function fitTags(tags: string[], most: number, fit: (tag: string) => string | undefined): string[] {
  const fitted = new Map<string, string>();
  for (const tag of tags) {
    const name = fit(tag.normalize('NFKC').trim().replace(/^#+/, ''));
    if (name && !fitted.has(name.toLowerCase())) fitted.set(name.toLowerCase(), name);
  }
  return [...fitted.values()].slice(0, most);
}

/** In lower case, for a service that allows no symbols, where C++, C# and .NET would otherwise be all but lost. */
export function spelledOut(tag: string): string {
  return tag
    .toLowerCase()
    .replaceAll('++', 'pp')
    .replace(/(?<=\w)#$/, 'sharp')
    .replace(/^\./, 'dot');
}
