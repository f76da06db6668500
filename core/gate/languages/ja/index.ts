import { counting } from '../../text/lists.ts';
import type { Language } from '../language.ts';

const DIGIT = '[\\d〇一二三四五六七八九十]';
const ERA = `(?<era>明治|大正|昭和|平成|令和) ?(?<reign>元|${DIGIT}{1,3})`;
const KATAKANA = '[\\u30a1-\\u30fa\\u30fc]{2,24}';
const PER = ['あたり', '当たり', 'につき'];

/** The ways to say "per" one of each of these units. */
const perOne = (...units: string[]) =>
  units.flatMap((unit) => PER.flatMap((per) => [`1${unit}${per}`, `一${unit}${per}`])).join(' ');

/** Its numerals need more than lists of words, and are read in `kanji.ts`. */
export const japanese: Language = {
  tag: 'ja',
  notation: { decimalMark: '.', dayFirst: false },
  to: 'から',
  ofWhich: 'に 中',
  minus: 'マイナス',
  negative: '赤字 損失 氷点下',
  fractions: [[1 / 2, '半分 半数']],
  multiples: [
    [0.5, '半減'],
    [2, '倍増'],
  ],
  factors: counting(2, '半 四半期 四半期'),
  noQuantity: [
    /(?<=第)[一二三四五1-5][にのは]|[\d二三四五]つ目/,
    /(?<=(?:^|\n|。 )[ (第]{0,2})[\d一二三四五六七八九十]{1,2}[.)](?= \S|[\u3040-\u9fff])/,
  ],
  rateBase: [new RegExp(`(?:\\d[\\d,]{0,12}|[一十百千]) ?[a-z\\u30a1-\\u9fff]{1,8}? ?(?:${PER.join('|')})`)],
  looselySaid: [
    /半(?![減数]|分にな)|1(?:[つ日人回度]|年間?に)|\d\d?世紀/,
    // "On one machine", "the second sheet" and "both", which English says with no figure.
    /1[台枚本個件]で(?![あしす])|[12][台枚本個件行]目|2[つ台枚本個件人]とも/,
  ],
  statedOne: [/(?<=^|\n|[:=はが] ?)一(?=$|[\n。]|です|だ|でし)|一[件社台冊]/],
  pointers: 'ステップ 手順 その 図 表 パート ポイント 方法',
  ownItems: 'つ 選 点 種類 段階 ステップ 項目 個の理由 個の方法 個のポイント 個のコツ',
  serials: 'ポート',
  version: 'バージョン',
  percentile: 'パーセンタイル',
  median: '中央値',

  boundsBefore: [
    ['at-least', '少なくとも 最低'],
    ['at-most', '最大 最大で 最高'],
    ['about', '約 およそ ほぼ'],
  ],
  boundsAfter: [
    ['over', '超 を超え を上回 余り あまり 強'],
    ['at-least', '以上'],
    ['under', '未満 を下回 足らず'],
    ['at-most', '以下 以内'],
    ['nearly', '弱 近く 近い'],
    ['about', '程度 ほど くらい ぐらい 前後'],
  ],
  directions: [
    ['up', '増 上昇 伸 成長 上が'],
    ['down', '減 削減 激減 急減 低下 下落 短縮 下が'],
  ],
  periods: [
    ['second', `毎秒 ${perOne('秒')}`],
    ['minute', `毎分 ${perOne('分')}`],
    ['hour', `毎時 時給 ${perOne('時間')}`],
    ['day', `毎日 日額 ${perOne('日')}`],
    ['week', `毎週 ${perOne('週', '週間')}`],
    ['month', `毎月 月額 月間 ${perOne('か月', 'ヶ月', 'カ月')}`],
    ['year', `毎年 年額 年間 ${perOne('年', '年間')}`],
  ],
  counters: [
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
  ],
  units: [
    ['percent', 'パーセント'],
    ['point', 'パーセントポイント %ポイント'],
    ['times', '倍'],
    ['dollar', 'ドル 米ドル'],
    ['cent', 'セント'],
    ['real', 'レアル'],
    ['peso', 'ペソ'],
    ['euro', 'ユーロ'],
    ['sterling', 'ポンド'],
    ['yen', '円'],
    ['yuan', '人民元'],
    ['rupee', 'ルピー'],
    ['nanosecond', 'ナノ秒'],
    ['microsecond', 'マイクロ秒'],
    ['millisecond', 'ミリ秒'],
    ['second', '秒 秒間'],
    ['minute', '分 分間'],
    ['hour', '時間'],
    ['day', '日 日間'],
    ['week', '週 週間'],
    ['month', 'か月 ヶ月 カ月 ヵ月 ケ月 箇月'],
    ['year', '年 年間 歳 才 周年'],
    ['nanometre', 'ナノメートル'],
    ['millimetre', 'ミリ ミリメートル'],
    ['centimetre', 'センチ センチメートル'],
    ['metre', 'メートル'],
    ['kilometre', 'キロ キロメートル'],
    ['inch', 'インチ'],
    ['foot', 'フィート'],
    ['yard', 'ヤード'],
    ['mile', 'マイル'],
    ['kph', 'キロ'],
    ['milligram', 'ミリグラム'],
    ['gram', 'グラム'],
    ['kilogram', 'キロ キログラム'],
    ['tonne', 'トン'],
    ['ounce', 'オンス'],
    ['pound', 'ポンド'],
    ['millilitre', 'ミリリットル'],
    ['litre', 'リットル'],
    ['gallon', 'ガロン'],
    ['byte', 'バイト'],
    ['kilobyte', 'キロバイト'],
    ['megabyte', 'メガバイト'],
    ['gigabyte', 'ギガバイト'],
    ['terabyte', 'テラバイト'],
    ['watt', 'ワット'],
    ['kilowatt', 'キロワット'],
    ['megawatt', 'メガワット'],
    ['gigawatt', 'ギガワット'],
    ['celsius', '度'],
  ],

  weekdays: counting(0, '日曜/日曜日 月曜/月曜日 火曜/火曜日 水曜/水曜日 木曜/木曜日 金曜/金曜日 土曜/土曜日'),
  shortWeekdays: counting(0, '(日) (月) (火) (水) (木) (金) (土)'),
  daySets: [
    [[1, 2, 3, 4, 5], '平日'],
    [[6, 0], '週末 土日'],
    [[0, 1, 2, 3, 4, 5, 6], '毎日'],
  ],
  except: '除 以外 休',
  eras: [
    [1867, '明治'],
    [1911, '大正'],
    [1925, '昭和'],
    [1988, '平成'],
    [2018, '令和'],
  ],
  dateFormats: [
    new RegExp(
      `(?:(?:${ERA}|(?<year>\\d{4}|[〇一二三四五六七八九十百千]{3,7})) ?年 ?)?(?<!${DIGIT})(?<month>${DIGIT}{1,2}) ?月` +
        `(?: ?(?<day>${DIGIT}{1,3}) ?日(?:(?:~|-|から)(?<until>${DIGIT}{1,3})日(?!間))?)?`,
    ),
    new RegExp(`${ERA} ?年`),
    /第(?<quarter>[1-4一二三四])四半期/,
  ],
  halvesOfDay: [
    ['am', '午前 朝'],
    ['pm', '午後 夜 夕方'],
  ],
  namedHours: [[12, '正午']],
  timeFormats: [
    /(?<half>午前|午後) ?(?<hour>\d\d?):(?<minute>\d\d)/,
    new RegExp(
      `(?:(?<half>午前|朝|午後|夜|夕方)の? ?)?(?<!${DIGIT})(?!一時(?!\\d|半|に|から|まで))(?<hour>${DIGIT}{1,3}) ?時(?![間代期点的])` +
        `(?:(?<minute>${DIGIT}{1,3})分|(?<thirty>半))?`,
    ),
  ],

  names: [
    new RegExp(
      `(?<![\\u4e00-\\u9fff\\u30a1-\\u30fa\\u30fc])(?:(?:[\\u4e00-\\u9fff]{2,3}?|${KATAKANA})` +
        `(?=(?:氏|さん|教授|博士|社長|首相|大統領|株式会社)(?![名生院族]))|${KATAKANA}(?=社(?![会員内外])))` +
        `|(?<=株式会社)${KATAKANA}`,
      'g',
    ),
  ],
  nobody: '皆 沢山 彼 同 両 各 某 顧客 患者 客 業者 店員 読者 ユーザー エンジニア 大学 名誉 客員 医者 歯医者',
  saidAfter: [/[」』] ?と(?!い[うっえ]|して|は|か|の|[「『]|言(?:っても|われ|えば)|思|考え|感じ|表示)/],

  dating: { asOf: /時点|当時|§現在|先週|先月|昨年|去年/, openEnded: /§(?:から|以降|以来|より|まで)/g },
  ownEvents: [
    /(?<!まとめ|考え|整理し|紹介し|解説し)[てで]み(?:た(?![いくか]|ら|ほう|方)|ました|たら[^。]{0,80}た(?:。|$))/,
    /(?:私|僕|わたし|筆者|我々|弊社|当社|うちのチーム)(?:たち|達|自身)?(?:は|が|も|では|でも)[^。]{0,80}(?<!と思いまし|と考えまし|と思っ|と考え)(?:た|(?<![ないる])んだ)(?:[。.!]|が、|ところ|$)/,
    /^(?:先週|先日|昨日|先月|この前|週末に?)、?(?![^。]*[はが])[^。]{0,80}(?:試し|使っ|使い|行っ|行き|参加し|測っ|計測し|導入し|作っ|作り)(?:まし)?た/,
  ],
  wroteAbout: /(?<=(?:について|\][でに])[はも]?、?(?:以前|前)?に?も?)書(?:きました|いた)/g,
  placeholders: [
    /(?<![A-Za-z])(?:XX+|NN)[年月日円人件]|[〇○◯]{2,}(?=[^〇○◯一二三四五六七八九]|$)(?<![一二三四五六七八九]〇+)/g,
    /[[【(](?:ここに[^\]】)\n]{1,30}|[^[【(\]】)\n]{0,20}を(?:挿入|入力|記入)|要確認|要出典|会社名|製品名)[\]】)]/g,
  ],
  chatter: [
    /aiとして、|言語モデルとして|^(?:はい、)?(?:承知(?:いた)?しました|かしこまりました|了解しました|もちろんです)/,
    /^以下[はがに、][^。]{0,30}(?:記事|下書き|要約|ドラフト)(?:です|を作成)/,
  ],
};
