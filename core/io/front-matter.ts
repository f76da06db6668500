import { parseDocument } from 'yaml';

interface Entry {
  /** In lower case. Empty for a comment or a TOML table's heading. */
  key: string;
  /** On one line, without its quotes. */
  value(): string;
  written: string;
}

/** The YAML or TOML front matter of anybody's Markdown. Each entry is read alone, so a slip in one costs no other. */
export function skimFrontMatter(text: string): { entries: Entry[]; body: string } | undefined {
  const [block, , matter = ''] = FRONT_MATTER.exec(text.slice(0, LONGEST)) ?? [];
  if (!block) return undefined;
  const entries = matter.split(/\n(?=\S)/).map((written) => {
    const [, key = '', value = ''] = /^["']?([\w-]+)["']? *[:=](.*)/s.exec(written) ?? [];
    return { key: key.toLowerCase(), value: () => scalar(value), written };
  });
  return { entries, body: text.slice(block.length) };
}

const LONGEST = 20_000;

/** A first line that is no key or comment means that the dashes are only a rule above the text. */
const FRONT_MATTER =
  /^(---|\+\+\+)[ \t]*\n(?=\s*(?:#(?!#)|["']?[\p{L}\w-]+["']? *[:=]))(.*?)\n(?:\1|\.\.\.)[ \t]*(?:\n+|$)/su;

function scalar(written: string): string {
  const { contents, errors } = parseDocument(`value: ${written}`, { schema: 'failsafe' });
  const value = errors.length === 0 && contents && 'get' in contents ? contents.get('value') : undefined;
  return (typeof value === 'string' ? value : written).replaceAll(/\s+/g, ' ').trim();
}
