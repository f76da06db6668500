import { meanings, set } from './table.ts';

export type Bound = 'over' | 'at-least' | 'under' | 'at-most' | 'nearly' | 'about';

export const BOUNDS_BEFORE = meanings<Bound>([
  ['over', '> over more_than greater_than higher_than above exceeding exceeded exceeds upwards_of in_excess_of'],
  ['over', 'surpassed mais_de mais_do_que acima_de superior_a superior_al mas_de mas_del por_encima_de por_encima_del'],
  ['at-least', '≥ >= at_least no_less_than no_fewer_than not_less_than minimum_of pelo_menos ao_menos no_minimo'],
  ['at-least', 'al_menos por_lo_menos como_minimo no_menos_de 少なくとも 最低'],
  [
    'under',
    '< under less_than fewer_than lower_than below menos_de abaixo_de inferior_a menos_del inferior_al por_debajo_de por_debajo_del',
  ],
  ['at-most', '≤ <= up_to at_most no_more_than not_more_than as_many_as as_much_as maximum_of within ate no_maximo'],
  ['at-most', 'hasta como_maximo no_mas_de nao_mais_de 最大 最大で 最高'],
  ['nearly', 'nearly almost just_under quase casi'],
  ['about', '~ ≈ about around roughly approximately approx. some close_to estimated near circa cerca_de'],
  ['about', 'aproximadamente em_torno_de por_volta_de perto_de uns umas alrededor_de alrededor_del unos unas'],
  ['about', 'en_torno_a en_torno_al 約 およそ ほぼ'],
]);

export const BOUNDS_AFTER = meanings<Bound>([
  ['over', '超 を超え を上回 余り あまり 強'],
  ['at-least', '+ plus or_more or_higher or_above and_above and_up ou_mais o_mas 以上'],
  ['under', '未満 を下回 足らず'],
  ['at-most', 'or_less or_fewer or_lower or_below ou_menos o_menos 以下 以内'],
  ['nearly', '弱 近く 近い'],
  ['about', 'or_so 程度 ほど くらい ぐらい 前後'],
]);

export type Direction = 'up' | 'down';

export const DIRECTIONS = meanings<Direction>([
  ['up', 'up rose rise rises risen rising grew grow grows grown growth increase increased increases increasing'],
  ['up', 'gain gained climbed jumped surged soared higher raised added gains climbs jumps surges soars'],
  ['up', 'sobe sobem cresce crescem aumenta aumentam sube suben crece crecen aumentan'],
  ['up', 'subiu subiram cresceu cresceram crescimento aumento aumentou aumentaram alta subio subieron crecio'],
  ['up', 'crecieron crecimiento aumentaron subida incremento 増 上昇 伸 成長 上が'],
  ['down', 'down fell fall falls fallen falling drop dropped drops decrease decreased decreases decreasing decline'],
  ['down', 'declined declines reduce reduced reduces reducing reduction cut cuts shrank lower lowered slid plunged'],
  ['down', 'shrinks lowers slashed slashes trimmed trims cutting dropping'],
  ['down', 'cai caem reduz reduzem diminui corta cortou cae caen reducen disminuye recorta'],
  ['down', 'caiu cairam queda reducao reduziu reduziram diminuiu diminuiram recuou cayo cayeron caida bajaron'],
  ['down', 'redujo reduccion disminuyo disminuyeron descenso 減 低下 下落 短縮 下が'],
]);

/** Besides a direction, these show that a figure may have been worked out from two others. */
export const COMPARING = set(`
  more less fewer faster slower cheaper larger smaller longer shorter difference gap change margin saving savings saves
  save saved above below improvement improved improves speedup speed-up boost lead ahead behind extra additional remaining
  ganho melhora mejora mais menos diferenca variacao economia rapido maior menor mas diferencia variacion ahorro mayor bajo
  差 短 高速 多い 多く 少な 速 改善 節約 変化 上回 下回
`);
export const ADDING = set(
  'total combined together altogether sum soma somam somados juntos juntas suma suman 合計 合わせ 計',
);

/** Said of a result whatever it was worked out from, so they name no subject. */
export const OF_ANY_RESULT = set(`
  rate ratio share conversion factor times percent overall means meaning makes comes works amounts equals represents
  many much before earlier previous compared versus vs year quarter month week jump swing almost good whole
  taxa proporcao conversao seja equivale representa significa antes ano tasa proporcion decir supone
  割合 比率 率 約 比 前年 全体 相当
`);

/** These carry a minus sign in words. */
export const NEGATIVE = set('loss deficit negative below lost prejuizo perda negativo perdida 赤字 損失 氷点下');

/** A number after one of these points into the text itself. */
export const POINTERS = set(`
  step steps part section chapter figure fig table tip lesson reason option item point example passage passages
  question rule mistake method note source appendix passo etapa parte secao capitulo figura tabela dica licao opcao
  exemplo paso seccion tabla consejo leccion opcion ejemplo ステップ 手順 その 図 表 パート ポイント 方法
`);

/** What an article counts when it counts its own items. */
export const OWN_ITEMS = set(`
  ways things tips steps reasons lessons points takeaways ideas examples options questions items stories highlights
  updates changes notes links sections methods approaches mistakes rules passages
  maneiras formas coisas dicas passos razoes motivos licoes pontos ideias exemplos opcoes novidades itens mudancas
  maneras cosas consejos pasos razones lecciones puntos claves ejemplos opciones novedades cambios
  つ 選 点 種類 段階 ステップ 項目 個の理由 個の方法 個のポイント 個のコツ
`);

/** One figure may be a part of another. */
export const SHARES = /\b(?:of|out|rate|share|ratio|d[aeo]s?|del|taxa|tasa)\b|[率割占]|うち/;

/** What stands between the two numbers of a proportion: "one in four", "seis em cada dez". In 4人に1人 the whole is first. */
export const ONE_IN = /^(?: (?:in|out of|em|de|en)(?: every| cada)? |(?<wholeFirst>[\u4e00-\u9fff]?[に中]))$/;

/** What is left of a whole: "the other 38%", "los 38 % restantes". Both are tried at an edge of the figure. */
export const REST_BEFORE = /(?<=\b(?:the (?:other|remaining)|os (?:outros|demais)|el otro) |残りの?)/y;
export const REST_AFTER = / restantes?\b/y;

/** The period of a price or a rate, where a word after the figure gives it or, in Japanese, one before. */
export const PERIODS = meanings([
  ['second', 's sec second segundo 毎秒'],
  ['minute', 'min minute minuto 毎分'],
  ['hour', 'h hr hour hora hourly 毎時 時給'],
  ['day', 'day dia daily diarios 毎日 日額'],
  ['week', 'week semana weekly semanais semanales 毎週'],
  ['month', 'mo month mes monthly mensais mensuales 毎月 月額 月間'],
  ['year', 'yr year ano annum yearly annually anuais anuales 毎年 年額 年間'],
]);
