const LINK = /!?\[([^[\]\n]{0,300})\]\(((?:https?:|mailto:|[./#])(?:[^\s()]|\([^\s()]{0,100}\)){0,2000})\)/g;
const STRONG = /(\*\*|`)(?=\S)([^\n]{1,300}?)\1/g;
const EMPHASIS = /(?<![\w*/=])([*_])(?=[^\s*_])([^\n*_]{1,300})\1(?![\w*])/g;
const QUOTING = /^> /gm;

/**
 * Evidence as its reader would see it, should it be Markdown: "down **38%**" must read as "down 38%". The addresses of
 * its links follow at the end. Most evidence is not Markdown, so a parser would do harm.
 */
export function withoutMarkup(text: string): string {
  const addresses: string[] = [];
  const words = text.replace(LINK, (_, label: string, address: string) => {
    addresses.push(address);
    return label;
  });
  const plain = words.replace(STRONG, '$2');
  return [(/[*_]/.test(plain) ? plain.replace(EMPHASIS, '$2') : plain).replace(QUOTING, ''), ...addresses].join('\n\n');
}
