import { isAscii, isUtf8 } from 'node:buffer';

/** How a file was saved. */
interface Encoding {
  /** `utf-8`, `utf-16le`, `utf-16be`, or a name that iconv-lite knows. */
  name: string;
  /** The length in bytes of the byte order mark, which is 0 if there is none. */
  bom: number;
}

const MARKS = [
  { name: 'utf-8', mark: [0xef, 0xbb, 0xbf] },
  { name: 'utf-16le', mark: [0xff, 0xfe] },
  { name: 'utf-16be', mark: [0xfe, 0xff] },
];

/** Enough bytes to guess from. */
const SAMPLE = 64 * 1024;

/** The bytes outrank a declared `charset` wherever they are unmistakable, since servers often declare a default. */
export async function detectEncoding(bytes: Uint8Array, charset?: string): Promise<Encoding> {
  const marked = MARKS.find(({ mark }) => mark.every((byte, index) => bytes[index] === byte));
  if (marked) return { name: marked.name, bom: marked.mark.length };
  const declared = standardName(charset);
  const unmarked = unmarkedUtf16(bytes);
  if (unmarked) return { name: unmarked, bom: 0 };
  if (declared === 'iso-2022-jp' && isAscii(bytes)) return { name: declared, bom: 0 };
  if (isUtf8(bytes)) return { name: 'utf-8', bom: 0 };
  if (declared && !declared.startsWith('utf-') && (await iconv()).encodingExists(declared))
    return { name: declared, bom: 0 };
  return { name: await guessEncoding(bytes), bom: 0 };
}

/** Line ends and any byte order mark are left as they are. */
export async function decodeBytes(bytes: Uint8Array, name: string): Promise<string> {
  if (['utf-8', 'utf-16le', 'utf-16be', 'iso-2022-jp'].includes(name))
    return new TextDecoder(name, { ignoreBOM: true }).decode(bytes);
  return (await iconv()).decode(Buffer.from(bytes), name);
}

/** A character that the encoding lacks becomes another one, so a caller that must not lose it decodes to check. */
export async function encodeText(text: string, name: string): Promise<Buffer> {
  if (name === 'utf-8' || name === 'utf-16le') return Buffer.from(text, name);
  if (name === 'utf-16be') return Buffer.from(text, 'utf-16le').swap16();
  return (await iconv()).encode(text, name);
}

async function iconv() {
  return (await import('iconv-lite')).default;
}

/** As browsers read a label, so that `ISO-8859-1` has the curly quotes of windows-1252. */
function standardName(charset: string | undefined): string | undefined {
  const label = charset?.replaceAll(/["'\s]/g, '').toLowerCase();
  try {
    return label ? new TextDecoder(label).encoding : undefined;
  } catch {
    return label;
  }
}

/** Read in the right byte order, much of any text is ASCII or kana, and some of it is always ASCII. */
function unmarkedUtf16(bytes: Uint8Array): string | undefined {
  const sample = bytes.subarray(0, SAMPLE);
  if (!sample.includes(0)) return undefined;
  const likeness = (name: string) => {
    const text = new TextDecoder(name).decode(sample);
    const ascii = count(text, /[\t\n\r -~]/g) / text.length;
    return ascii < 0.002 ? 0 : ascii + count(text, /[\u3000-\u30ff]/g) / text.length;
  };
  const [little, big] = [likeness('utf-16le'), likeness('utf-16be')];
  if (Math.max(little, big) < 0.25) return undefined;
  return little >= big ? 'utf-16le' : 'utf-16be';
}

async function guessEncoding(bytes: Uint8Array): Promise<string> {
  const first = bytes.findIndex((byte) => byte > 0x7f);
  const sample = bytes.subarray(bytes.lastIndexOf(0x0a, first) + 1, first + SAMPLE);
  // A file that was cut short, or has a stray byte, is still UTF-8. Other encodings decode to rare characters, if any.
  const utf8 = await decodeBytes(sample, 'utf-8');
  if (count(utf8, /[\u00a0-\u017f\u0400-\u045f\u2000-\ud7a3]/g) > 2 * count(utf8, /\ufffd/g)) return 'utf-8';
  const shiftJis = japaneseShare(await decodeBytes(sample, 'shift_jis'));
  const eucJp = japaneseShare(await decodeBytes(sample, 'euc-jp'));
  if (Math.max(shiftJis, eucJp) <= 0.5) return 'windows-1252';
  return shiftJis >= eucJp ? 'shift_jis' : 'euc-jp';
}

/**
 * The share of the non-ASCII characters that read as Japanese. Accented Latin letters decode as kanji too, but as
 * lone ones or inside a word (`informa鈬o`), and never as kana.
 */
function japaneseShare(text: string): number {
  let japanese = 0;
  for (const { 0: run, index } of text.matchAll(/[\u3000-\u30ff\u4e00-\u9fff\uff01-\uff5e]+/g)) {
    const before = text.charAt(index - 1);
    const inWord = /[a-z\ufffd]/i.test(before + text.charAt(index + run.length));
    if (/[\u3041-\u30ff]/.test(run) || (!inWord && (run.length > 1 || /\d/.test(before)))) japanese += run.length;
  }
  return japanese / Math.max(1, count(text, /\P{ASCII}/gu));
}

function count(text: string, pattern: RegExp): number {
  return text.match(pattern)?.length ?? 0;
}
