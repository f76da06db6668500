import { list, meanings, set } from './table.ts';

export interface NumberWords {
  /** Words that add up: units, tens, and hundreds where they are one word. */
  counts: ReadonlyMap<string, number>;
  /** Words that multiply what precedes them. */
  scales: ReadonlyMap<string, number>;
  ordinals: ReadonlyMap<string, number>;
}

/** A run of values, where `a/b` are two spellings of one. */
function counting(first: number, step: number, words: string): [string, number][] {
  return list(words).flatMap((entry, index) =>
    entry.split('/').map((word): [string, number] => [word, first + index * step]),
  );
}

const ENGLISH: NumberWords = {
  counts: new Map([
    ...counting(0, 1, 'zero one two three four five six seven eight nine'),
    ...counting(10, 1, 'ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen'),
    ...counting(20, 10, 'twenty thirty forty fifty sixty seventy eighty ninety'),
  ]),
  scales: meanings([
    [12, 'dozen'],
    [100, 'hundred'],
    [1e3, 'thousand'],
    [1e6, 'million mn mln'],
    [1e9, 'billion bn bln'],
    [1e12, 'trillion tn'],
  ]),
  ordinals: new Map(
    counting(1, 1, 'first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth'),
  ),
};

const PORTUGUESE: NumberWords = {
  counts: new Map([
    ...counting(0, 1, 'zero um/uma dois/duas tres quatro cinco seis sete oito nove dez onze doze treze'),
    ...counting(14, 1, 'catorze/quatorze quinze dezesseis/dezasseis dezessete/dezassete dezoito dezenove/dezanove'),
    ...counting(20, 10, 'vinte trinta quarenta cinquenta sessenta setenta oitenta noventa cem/cento'),
    ...counting(200, 100, 'duzentos trezentos quatrocentos quinhentos seiscentos setecentos oitocentos novecentos'),
    ...counting(200, 100, 'duzentas trezentas quatrocentas quinhentas seiscentas setecentas oitocentas novecentas'),
  ]),
  scales: meanings([
    [12, 'duzia duzias'],
    [1e3, 'mil'],
    [1e6, 'milhao milhoes mi'],
    [1e9, 'bilhao bilhoes bi'],
    [1e12, 'trilhao trilhoes tri biliao bilioes'],
  ]),
  ordinals: new Map([
    ...counting(1, 1, 'primeiro segundo terceiro quarto quinto sexto setimo oitavo nono decimo'),
    ...counting(1, 1, 'primeira segunda terceira quarta quinta sexta setima oitava nona decima'),
  ]),
};

const SPANISH: NumberWords = {
  counts: new Map([
    ...counting(0, 1, 'cero un/uno/una dos tres cuatro cinco seis siete ocho nueve diez once doce trece catorce'),
    ...counting(15, 1, 'quince dieciseis diecisiete dieciocho diecinueve veinte veintiun/veintiuno/veintiuna'),
    ...counting(22, 1, 'veintidos veintitres veinticuatro veinticinco veintiseis veintisiete veintiocho veintinueve'),
    ...counting(30, 10, 'treinta cuarenta cincuenta sesenta setenta ochenta noventa cien/ciento'),
    ...counting(200, 100, 'doscientos trescientos cuatrocientos quinientos seiscientos setecientos ochocientos'),
    ...counting(200, 100, 'doscientas trescientas cuatrocientas quinientas seiscientas setecientas ochocientas'),
    ...counting(900, 100, 'novecientos/novecientas'),
  ]),
  scales: meanings([
    [12, 'docena docenas'],
    [1e3, 'mil'],
    [1e6, 'millon millones'],
    [1e9, 'millardo millardos'],
    [1e12, 'billon billones'],
  ]),
  ordinals: new Map([
    ...counting(1, 1, 'primer/primero segundo tercer/tercero cuarto quinto sexto septimo octavo noveno decimo'),
    ...counting(1, 1, 'primera segunda tercera cuarta quinta sexta septima octava novena decima'),
  ]),
};

/** Each language has its own words, since `dos` and `once` are numbers only in Spanish. */
export const NUMBER_WORDS = { en: ENGLISH, pt: PORTUGUESE, es: SPANISH };

export const AND = set('and e y');
export const DECIMAL_POINT = set('point virgula coma punto');

export const KANJI_DIGITS = '〇一二三四五六七八九';
export const KANJI_SCALES = meanings([
  [10, '十'],
  [100, '百'],
  [1e3, '千'],
  [1e4, '万'],
  [1e8, '億'],
  [1e12, '兆'],
]);

/** Words that only look like a number and its counter. */
export const KANJI_IDIOMS = list(`
  十分な 十分に 十分で 十分だ 十分と 十分あ 十分。 十分、 万一 万が一 一番 一方 一部 一度 一時的 一人ひとり 一人一人 一つ一つ 一日中
  二度と 三日月 四日市 八戸 三つ葉 六本木 九十九里 五十音 千円札 七五三 四六時中 十人十色 三人称 二人三脚 八百屋 二次 三次 五分五分
`);

/** Kanji that may stand right before a number. After any other, a numeral is part of a word: 統一, 唯一, 不十分. */
export const KANJI_BEFORE_NUMBERS = '約第計全各毎週月年日大低小高均額数率上員在後前間等長';

export const FRACTIONS = meanings([
  [1 / 2, 'half_of metade_d mitad_de 半分 半数'],
  [1 / 3, 'a_third_of one_third one-third um_terco un_tercio tercera_parte'],
  [2 / 3, 'two_thirds two-thirds dois_tercos dos_tercios'],
  [1 / 4, 'a_quarter_of one_quarter_of one-quarter um_quarto_d un_cuarto_de cuarta_parte'],
  [3 / 4, 'three_quarters_of three-quarters tres_quartos_d tres_cuartos_de'],
  [1 / 5, 'a_fifth_of one_fifth one-fifth um_quinto_d un_quinto_de'],
]);

export const MULTIPLES = meanings([
  [0.5, 'halved 半減'],
  [2, 'twice double doubled doubling dobrou dobraram dobro duplicou duplico duplicaron doble twofold 倍増'],
  [3, 'triple tripled triplicou triplicaram triplo triplico triplicaron threefold'],
  [4, 'quadrupled quadruplicou cuadruplico fourfold'],
  [5, 'fivefold'],
  [10, 'tenfold'],
  [100, 'hundredfold'],
]);
