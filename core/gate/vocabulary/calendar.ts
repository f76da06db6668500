import { list, meanings } from './table.ts';

export const MONTHS = meanings([
  [1, 'january janeiro enero'],
  [2, 'february fevereiro febrero'],
  [3, 'march marco marzo'],
  [4, 'april abril'],
  [5, 'may maio mayo'],
  [6, 'june junho junio'],
  [7, 'july julho julio'],
  [8, 'august agosto'],
  [9, 'september setembro septiembre setiembre'],
  [10, 'october outubro octubre'],
  [11, 'november novembro noviembre'],
  [12, 'december dezembro diciembre'],
]);

export const SHORT_MONTHS = meanings([
  [1, 'jan ene'],
  [2, 'feb fev'],
  [3, 'mar'],
  [4, 'apr abr'],
  [5, 'mai'],
  [6, 'jun'],
  [7, 'jul'],
  [8, 'aug ago'],
  [9, 'sep sept set'],
  [10, 'oct out'],
  [11, 'nov'],
  [12, 'dec dez dic'],
]);

/** In an English text these are months only after `de`: otherwise "5 out of 10" would be a date. */
export const ENGLISH_WORDS_LIKE_MONTHS = ['out', 'set', 'ago'];

/** Numbered as `Date` does, from Sunday. */
export const WEEKDAYS = meanings([
  [0, 'sunday domingo 日曜'],
  [1, 'monday segunda-feira lunes 月曜'],
  [2, 'tuesday terca-feira martes 火曜'],
  [3, 'wednesday quarta-feira miercoles 水曜'],
  [4, 'thursday quinta-feira jueves 木曜'],
  [5, 'friday sexta-feira viernes 金曜'],
  [6, 'saturday sabado 土曜'],
]);

/** Too like other words to be a claim in a draft, but good enough as evidence. */
export const SHORT_WEEKDAYS = meanings([
  [0, 'sun (日)'],
  [1, 'mon segunda (月)'],
  [2, 'tue tues terca (火)'],
  [3, 'wed quarta (水)'],
  [4, 'thu thur thurs quinta (木)'],
  [5, 'fri sexta (金)'],
  [6, 'sat (土)'],
]);

export const DAY_SETS = meanings<readonly number[]>([
  [[1, 2, 3, 4, 5], 'weekday dias_uteis dias_de_semana entre_semana dias_laborables 平日'],
  [[6, 0], 'weekend fim_de_semana fins_de_semana fin_de_semana fines_de_semana 週末 土日'],
  [[0, 1, 2, 3, 4, 5, 6], 'every_day everyday daily seven_days_a_week 7_days_a_week todos_os_dias todos_los_dias 毎日'],
]);

/** The year before each Japanese era's first. */
export const ERAS = meanings([
  [1867, '明治'],
  [1911, '大正'],
  [1925, '昭和'],
  [1988, '平成'],
  [2018, '令和'],
]);

export const QUARTERS = meanings([
  [1, 'first 1st primeiro primer 1º 1o 1er'],
  [2, 'second 2nd segundo 2º 2o'],
  [3, 'third 3rd terceiro tercer 3º 3o 3er'],
  [4, 'fourth 4th quarto cuarto 4º 4o'],
]);

export const HALVES_OF_DAY = meanings([
  ['am', 'am a.m. a.m a._m. in_the_morning da_manha da_madrugada de_la_manana de_la_madrugada 午前 朝'],
  ['pm', 'pm p.m. p.m p._m. in_the_afternoon in_the_evening da_tarde da_noite de_la_tarde de_la_noche 午後 夜 夕方'],
]);

export const NAMED_HOURS = meanings([
  [0, 'midnight meia-noite medianoche'],
  [12, 'noon midday meio-dia mediodia 正午'],
]);

/** After one of these, "1h35" is how long something took, not when it was. */
export const LASTING = list(`
  took takes lasted lasts dura duram durou duraram durante duracao_de duracao_foi_de leva levam levou levaram
  demora demorou demoraram em por duro duraron duracion_de tarda tardo tardaron
`);

export const DAY_NAMES = ['Sunday', 'Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday'];

/** Beside one of these, hours are not claimed for all the days named. */
export const NOT_EVERY_DAY =
  /\b(?:except|exception|vary|varies|varying|most|exceto|excepto|salvo|variam|varian)\b|除|以外/;

/** Beside one of these, a day may be named for what does not happen on it. */
export const NOT_ON = /\b(?:except|exception|closed|not|exceto|excepto|salvo|fechad[oa]|cerrad[oa])\b|除|以外|休/;
