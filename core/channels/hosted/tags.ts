/** The first `most` tags that survive `fit`, without those that differ only in case. */
export function fitTags(tags: string[], most: number, fit: (tag: string) => string | undefined): string[] {
  const fitted = new Map<string, string>();
  for (const tag of tags) {
    const name = fit(tag.normalize('NFKC').trim().replace(/^#+/, ''));
    if (name && !fitted.has(name.toLowerCase())) fitted.set(name.toLowerCase(), name);
  }
  return [...fitted.values()].slice(0, most);
}
