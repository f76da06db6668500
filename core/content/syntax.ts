// The one dialect of Markdown that the gate, the channels and the dashboard read.
import type { Options } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { cjkFriendlyExtension } from 'micromark-extension-cjk-friendly';
import { gfm } from 'micromark-extension-gfm';
import { addressesIn } from './addresses.ts';

type Extension = NonNullable<Options['extensions']>[number];
type Construct = Exclude<NonNullable<Extension['text']>[string], unknown[] | undefined>;
type State = ReturnType<Construct['tokenize']>;

/**
 * GitHub's Markdown, with emphasis that works beside Japanese punctuation. A bare address is text, in which
 * `addressesIn` finds the link: GitHub would extend it to the next space, which in Japanese is the end of the paragraph.
 * One tilde is text too, or `5~10分、20~30分` would be 510 and 2030 minutes.
 */
export function dialect(disabled: string[] = []): Options {
  const { text = {}, ...github } = gfm({ singleTilde: false });
  const others = Object.entries(text).flatMap(([code, constructs = []]) => {
    const kept = [constructs].flat().filter(({ name }) => !name?.endsWith('Autolink'));
    return kept.length > 0 ? [[code, kept]] : [];
  });
  const addresses = Object.fromEntries(Array.from('hHwW', (letter) => [letter.charCodeAt(0), bareAddress]));
  return {
    extensions: [
      { ...github, text: { ...Object.fromEntries(others), ...addresses } },
      cjkFriendlyExtension(),
      { disable: { null: disabled } },
    ],
    // The transforms make nodes that have no position.
    mdastExtensions: gfmFromMarkdown().map((extension) => ({ ...extension, transforms: [] })),
  };
}

const LONGEST_ADDRESS = 2000;
const OPENINGS = ['http://', 'https://', 'www.'];

/** Takes an address whole, so that the underscores of `/__init__.py` are no emphasis. */
const bareAddress: Construct = {
  name: 'bareAddress',
  previous: (code) => code === null || !/[a-z]/i.test(String.fromCharCode(code)),
  tokenize(effects, ok, nok) {
    let ahead = '';
    let left = 0;
    const lookAhead: Construct['tokenize'] = (inner, found, missed) => {
      const look: State = (code) => {
        const start = ahead.slice(0, 8).toLowerCase();
        if (!OPENINGS.some((opening) => opening.startsWith(start) || start.startsWith(opening))) return missed(code);
        if (code !== null && code > 32 && ahead.length < LONGEST_ADDRESS) {
          ahead += String.fromCharCode(code);
          inner.consume(code);
          return look;
        }
        // An entity is left for the parser to decode.
        const [address] = addressesIn(ahead.replace(/&#?\w+;.*/, ''));
        left = address?.start === 0 ? address.end : 0;
        inner.exit('data');
        return left > 0 ? found(code) : missed(code);
      };
      inner.enter('data');
      return look;
    };
    const take: State = (code) => {
      if (left-- > 0) {
        effects.consume(code);
        return take;
      }
      effects.exit('data');
      return ok(code);
    };
    const begin: State = (code) => {
      effects.enter('data');
      return take(code);
    };
    return effects.check({ tokenize: lookAhead, partial: true }, begin, nok);
  },
};
