import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { decodeText } from '../../core/io/text.ts';

const PORTUGUESE = [
  'informação',
  'A bênção às “ações” não é única — custa 5 €.\n',
  'ATENÇÃO: PROMOÇÕES',
  'às 9h',
  'órgão, média, você, após',
  '“ação”, don’t',
  '1º lugar, 2ª edição, 30°C',
];
const JAPANESE = [
  '新しいリリースを公開しました。\n',
  '東京,大阪\n100,200\n',
  'APIの設計',
  'price: 100円\n',
  '一　上の表\n',
];

describe('decodeText', () => {
  test.each(PORTUGUESE)('does not take windows-1252 %j for Japanese', async (text) => {
    expect(await decodeText(iconv.encode(text, 'windows-1252'))).toBe(text);
  });

  test.each(JAPANESE)('does not take %j for Latin-1, or one Japanese encoding for the other', async (text) => {
    for (const name of ['shift_jis', 'euc-jp']) expect(await decodeText(iconv.encode(text, name)), name).toBe(text);
  });

  test.each([...PORTUGUESE, ...JAPANESE])('reads %j in Unicode, with or without a mark', async (text) => {
    for (const name of ['utf-8', 'utf-16le', 'utf-16be'])
      for (const addBOM of [true, false]) expect(await decodeText(iconv.encode(text, name, { addBOM }))).toBe(text);
  });

  test('gives every line end as \\n', async () => {
    expect(await decodeText(Buffer.from('a\r\nb\rc\n'))).toBe('a\nb\nc\n');
  });

  test('follows a declared charset, unless the bytes are plainly UTF-8 or plainly not', async () => {
    expect(await decodeText(iconv.encode('Привет', 'koi8-r'), '"KOI8-R"')).toBe('Привет');
    expect(await decodeText(iconv.encode('“é”', 'windows-1252'), 'ISO-8859-1')).toBe('“é”');
    expect(await decodeText(Buffer.from('\x1b$B$"\x1b(B'), 'ISO-2022-JP')).toBe('あ');
    expect(await decodeText(Buffer.from('ação'), 'ISO-8859-1')).toBe('ação');
    for (const charset of ['utf-8', 'nonsense'])
      expect(await decodeText(Buffer.from('ação', 'latin1'), charset)).toBe('ação');
  });

  test('keeps UTF-8 that was cut inside a character, or holds a NUL', async () => {
    expect(await decodeText(Buffer.from('公開しました').subarray(0, -1))).toBe('公開しまし\ufffd');
    expect(await decodeText(Buffer.from('one line of text\0and another'))).toBe('one line of text\0and another');
  });
});
