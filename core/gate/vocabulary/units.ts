import { list, meanings } from './table.ts';

/** `value * factor + offset` is the amount in the base unit of its dimension. Each currency is a dimension. */
export interface Unit {
  dimension: string;
  factor: number;
  offset?: number;
}

type Row = [dimension: string, factor: number, spellings: string, offset?: number];

const DAY = 86_400;
const YEAR = 365.25 * DAY;

/** A spelling in several rows may mean any of them. */
function table(rows: Row[]): ReadonlyMap<string, Unit[]> {
  const units = new Map<string, Unit[]>();
  for (const [dimension, factor, spellings, offset] of rows)
    for (const spelling of list(spellings))
      units.set(spelling, [...(units.get(spelling) ?? []), { dimension, factor, offset }]);
  return units;
}

export const PERCENT: Unit = { dimension: 'percent', factor: 1 };
export const TIMES: Unit = { dimension: 'times', factor: 1 };

export const UNITS_BEFORE = table([
  ['dollar', 1, '$ us$ u$s usd'],
  ['peso', 1, '$ mx$ mxn'],
  ['real', 1, 'r$ brl'],
  ['euro', 1, '€ eur'],
  ['sterling', 1, '£ gbp'],
  ['yen', 1, '¥ ￥ jpy'],
  ['yuan', 1, '¥ ￥ cny rmb'],
  ['rupee', 1, '₹ inr'],
]);

export const UNITS_AFTER = table([
  ['percent', 1, '% percent percentage per_cent pct por_cento por_ciento パーセント'],
  ['points', 1, 'percentage_point percentage_points pp p.p. ponto_percentual pontos_percentuais'],
  ['points', 1, 'punto_porcentual puntos_porcentuales パーセントポイント %ポイント'],
  ['points', 0.01, 'basis_point basis_points pontos-base puntos_basicos'],
  ['times', 1, 'x × times fold vez vezes veces 倍'],

  ['dollar', 1, '$ usd dollar dollars us_dollars dolar dolares bucks ドル 米ドル'],
  ['dollar', 0.01, 'cent cents centavo centavos セント'],
  ['real', 1, 'brl reais レアル'],
  ['real', 0.01, 'centavo centavos'],
  ['peso', 1, 'mxn peso pesos ペソ'],
  ['euro', 1, '€ eur euro euros ユーロ'],
  ['sterling', 1, 'gbp pound pounds libra libras ポンド'],
  ['yen', 1, 'jpy yen yenes iene ienes 円'],
  ['yuan', 1, 'cny yuan yuanes 人民元'],
  ['rupee', 1, 'inr rupee rupees rupias ルピー'],

  ['time', 1e-9, 'ns nanosecond nanoseconds nanossegundos nanosegundos ナノ秒'],
  ['time', 1e-6, 'µs μs microsecond microseconds microssegundos microsegundos マイクロ秒'],
  ['time', 1e-3, 'ms millisecond milliseconds milissegundos milisegundos ミリ秒'],
  ['time', 1, 's sec secs second seconds seg segundo segundos 秒 秒間'],
  ['time', 60, 'm min mins minute minutes minuto minutos 分 分間'],
  ['time', 3600, 'h hr hrs hour hours hora horas 時間'],
  ['time', DAY, 'day days dia dias 日 日間'],
  ['time', 7 * DAY, 'wk week weeks semana semanas 週 週間'],
  ['time', YEAR / 12, 'month months mes meses か月 ヶ月 カ月 ヵ月 ケ月 箇月'],
  ['time', YEAR, 'yr yrs year years ano anos 年 年間 歳 才 周年'],
  ['time', 10 * YEAR, 'decade decades decada decadas'],

  ['length', 1e-9, 'nm nanometer nanometers nanometre nanometres nanometros ナノメートル'],
  ['length', 1e-3, 'mm millimeter millimeters millimetre millimetres milimetros ミリ ミリメートル'],
  ['length', 0.01, 'cm centimeter centimeters centimetre centimetres centimetros センチ センチメートル'],
  ['length', 1, 'm meter meters metre metres metro metros メートル'],
  ['length', 1e3, 'km kilometer kilometers kilometre kilometres quilometro quilometros kilometro kilometros'],
  ['length', 1e3, 'キロ キロメートル'],
  ['length', 0.0254, 'inch inches polegada polegadas pulgada pulgadas インチ'],
  ['length', 0.3048, 'ft foot feet pes フィート'],
  ['length', 0.9144, 'yd yard yards jardas yardas ヤード'],
  ['length', 1609.344, 'mi mile miles milha milhas milla millas マイル'],
  ['speed', 1, 'km/h kph kilometers_per_hour kilometres_per_hour km_por_hora キロ'],
  ['speed', 1.609344, 'mph miles_per_hour miles_an_hour'],

  ['mass', 1e-3, 'mg milligram milligrams miligramas miligramos ミリグラム'],
  ['mass', 1, 'g gram grams grama gramas gramo gramos グラム'],
  ['mass', 1e3, 'kg kilo kilos kilogram kilograms quilo quilos quilogramas kilogramos キロ キログラム'],
  ['mass', 1e6, 'ton tons tonne tonnes tonelada toneladas トン'],
  ['mass', 28.3495, 'oz ounce ounces oncas onzas オンス'],
  ['mass', 453.592, 'lb lbs pound pounds libra libras ポンド'],
  ['volume', 1e-3, 'ml cc milliliters millilitres mililitros ミリリットル'],
  ['volume', 1, 'l liter liters litre litres litro litros リットル'],
  ['volume', 3.78541, 'gallon gallons galoes galones ガロン'],

  ['data', 1, 'byte bytes バイト'],
  ['data', 1e3, 'kb kilobyte kilobytes キロバイト'],
  ['data', 1e6, 'mb megabyte megabytes メガバイト'],
  ['data', 1e9, 'gb gigabyte gigabytes ギガバイト'],
  ['data', 1e12, 'tb terabyte terabytes テラバイト'],
  ['data', 2 ** 10, 'kib kb'],
  ['data', 2 ** 20, 'mib mb'],
  ['data', 2 ** 30, 'gib gb'],
  ['data', 2 ** 40, 'tib tb'],
  ['bandwidth', 1e3, 'kbps'],
  ['bandwidth', 1e6, 'mbps'],
  ['bandwidth', 1e9, 'gbps'],
  ['frequency', 1, 'hz'],
  ['frequency', 1e3, 'khz'],
  ['frequency', 1e6, 'mhz'],
  ['frequency', 1e9, 'ghz'],
  ['power', 1, 'w watt watts ワット'],
  ['power', 1e3, 'kw kilowatt kilowatts キロワット'],
  ['power', 1e6, 'mw megawatt megawatts メガワット'],
  ['power', 1e9, 'gw gigawatt gigawatts ギガワット'],

  ['temperature', 1, '°c °_c ºc ℃ c celsius degrees_c degrees_celsius graus_celsius grados_celsius grados_centigrados'],
  ['temperature', 1, '° degree degrees grau graus grado grados 度'],
  [
    'temperature',
    5 / 9,
    '°f °_f ºf ℉ f fahrenheit degrees_f degrees_fahrenheit graus_fahrenheit grados_fahrenheit',
    -160 / 9,
  ],
  ['temperature', 5 / 9, '° degree degrees', -160 / 9],
]);

/** Letters that scale the digits before them, by case: `10k`, `2.5 M`, `$3bn`. */
export const SCALE_LETTERS = meanings([
  [1e3, 'k K'],
  [1e6, 'M MM m'],
  [1e9, 'B b'],
  [1e12, 'T'],
]);

/** Japanese counters, by what they count. Those that count anything mean nothing. */
export const COUNTERS = meanings([
  ['person', '人 名'],
  ['company', '社'],
  ['machine', '台'],
  ['country', 'か国 カ国 ヶ国 ヵ国'],
  ['occasion', '回 度目'],
  ['book', '冊'],
  ['animal', '匹 頭 羽'],
  ['place', 'か所 カ所 ヶ所 箇所'],
  ['rank', '位'],
  [
    '',
    'つ 個 件 点 本 枚 種 種類 項目 段階 倍 割 章 巻 話 階 号 番 行 語 文字 軒 店 校 戸 世帯 票 選 杯 部 代 世紀 次',
  ],
]);
