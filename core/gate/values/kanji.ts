import { KANJI_DIGITS, KANJI_SCALES } from '../vocabulary/number-words.ts';
import { type Magnitude, scaled } from './digits.ts';

const PIECE = /[\d,.〇一二三四五六七八九]+|[十百千万億兆]/g;

/** A Japanese number in kanji, digits or both: `四千三百二十一`, `二〇二四`, `8385万2326.33`, `105千万`. */
export function readKanji(written: string): Magnitude {
  if (/^\d*$/.test(written)) return { value: Number(written), step: 1 };
  let total = 0;
  let section = 0;
  let pending: Magnitude | undefined;
  let step = 1;
  for (const piece of written.match(PIECE) ?? []) {
    const scale = KANJI_SCALES.get(piece);
    if (scale === undefined) {
      pending = positional(piece);
      step = pending.step;
      continue;
    }
    if (scale < 1e4) {
      const part = scaled(pending ?? { value: 1, step: 1 }, scale);
      section += part.value;
      // 二十 is twenty exactly, as "20" is.
      step = scale < 1e3 ? 1 : part.step;
    } else {
      const part = scaled({ value: section + (pending?.value ?? 0) || 1, step }, scale);
      total += part.value;
      section = 0;
      step = part.step;
    }
    pending = undefined;
  }
  return { value: total + section + (pending?.value ?? 0), step };
}

function positional(piece: string): Magnitude {
  const digits = piece.replaceAll(',', '').replace(/[^\d.]/g, (kanji) => String(KANJI_DIGITS.indexOf(kanji)));
  return { value: Number.parseFloat(digits), step: 10 ** -(digits.split('.')[1]?.length ?? 0) };
}
