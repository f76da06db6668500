import { anyOf, list } from './table.ts';

const ENGLISH_PAST = anyOf(
  list(`
    ran built wrote went saw found made took got spent met spoke bought sold broke lost won sent began had did gave came
    left paid taught told heard caught drove flew ate threw rewrote rebuilt woke sat kept cut hit put set shut brought
  `),
);
const ENGLISH_PARTICIPLE = anyOf(list('been run written seen taken gone done spoken broken given driven rewritten'));
/** What a writer says of the article itself, or of a taste, is no event. */
const ENGLISH_EDITORIAL = anyOf(
  list(`
    need feed proceed succeed exceed speed embed mentioned noted discussed covered described explained outlined listed
    summarized summarised highlighted wanted liked loved hoped wished wondered had_better got_to
  `),
);
const ENGLISH_ADVERB = '(?:(?:[a-z]{2,12}ly|just|once|also|then|even|first|already|never|all|both|later) ){0,2}';

const PORTUGUESE_PAST = anyOf(list('fiz fui tive estive vi pude pus fizemos fomos tivemos estivemos pusemos'));
const SPANISH_PAST = anyOf(list('hice tuve estuve puse hicimos fuimos tuvimos estuvimos pusimos'));
const NOT_VERBS = anyOf(
  list(`
    sei lei rei hei frei jóquei hóquei vôlei pônei sensei nikkei huawei taipei café qué porqué josé bebé esté puré
    cliché caché comité carné chalé canapé bufé paté parqué rosé andré rené aquí así allí ahí daí maní rubí esquí
    israelí iraní iraquí marroquí saudí pakistaní
  `),
);
const TIME_PAST = anyOf(
  list(`
    ontem anteontem semana_passada mês_passado ano_passado recentemente outro_dia
    ayer anoche anteayer semana_pasada mes_pasado año_pasado recientemente otro_día
  `),
);
const WORD_START = '(?<![\\p{L}-])';
const WORD_END = '(?![\\p{L}])';

/** A writer's pointers to earlier in the article, which have the grammar of an event. */
export const LOOKING_BACK =
  /\bas (?:i|we)(?:'ve| have)? (?:saw|seen|said)\b|\bwe(?:'ve| have) (?:all )?(?:seen|been there)\b|\bcomo (?:ya |já )?(?:he |hemos )?(?:visto|dicho|mencion|coment|expli[cq])\p{L}*/gu;

/** Ways of saying that something happened to the writer. Patterns are matched against lower-case text. */
export const FIRST_PERSON_EVENTS: Record<'en' | 'pt' | 'es' | 'ja', RegExp[]> = {
  en: [
    new RegExp(
      `\\b(?:i|we|(?:my|our) (?:own )?(?:team|colleagues?|company))(?:'ve| have| has)? ${ENGLISH_ADVERB}` +
        `(?!${ENGLISH_EDITORIAL}\\b)(?:[a-z]{2,20}ed|${ENGLISH_PAST}|${ENGLISH_PARTICIPLE}|(?:was|were) (?:[a-z]+ing|at|in|able)|didn't|couldn't)\\b`,
    ),
    /\bin (?:my|our) (?:own )?(?:tests?|testing|benchmarks?|experiments?|measurements?)\b/,
  ],
  pt: [
    new RegExp(
      `${WORD_START}(?!${NOT_VERBS}${WORD_END})(?:\\p{L}{2,20}(?<!r)ei|\\p{L}{2,20}(?:[tbgpm]|ig|ur|or)rei|\\p{L}{2,20}ámos|${PORTUGUESE_PAST}|descobri|percebi|escrevi|consegui|resolvi|decidi|aprendi|medi|corri|perdi|recebi|comparei|parei)${WORD_END}`,
      'u',
    ),
    /(?<!\p{L})(?:nos (?:meus|nossos) testes|testamos|medimos|migramos|rodamos|experimentamos)(?!\p{L})/u,
    new RegExp(`${TIME_PAST}[^.]{0,60}\\p{L}[aei]mos${WORD_END}|\\p{L}[aei]mos [^.]{0,60}${TIME_PAST}`, 'u'),
  ],
  es: [
    new RegExp(
      `${WORD_START}(?!${NOT_VERBS}${WORD_END})(?:\\p{L}{2,20}(?<![aeidb]r)[éí]|comparé|preparé|logré|fui|vi|pude|${SPANISH_PAST})${WORD_END}`,
      'u',
    ),
    /(?<!\p{L})(?:(?:he|hemos) (?:\p{L}{2,20}[ai]do|hecho|escrito|puesto)|en (?:mis|nuestras) pruebas|probamos|medimos|migramos)(?!\p{L})/u,
    new RegExp(`${TIME_PAST}[^.]{0,60}\\p{L}[ai]mos${WORD_END}|\\p{L}[ai]mos [^.]{0,60}${TIME_PAST}`, 'u'),
  ],
  ja: [
    /(?<!まとめ|考え|整理し|紹介し|解説し)[てで]み(?:た(?![いくか]|ら|ほう|方)|ました|たら[^。]{0,80}た(?:。|$))/,
    /(?:私|僕|わたし|筆者|我々|弊社|当社|うちのチーム)(?:たち|達|自身)?(?:は|が|も|では|でも)[^。]{0,80}(?<!と思いまし|と考えまし|と思っ|と考え)(?:た|んだ)(?:[。.!]|が、|ところ|$)/,
    /^(?:先週|先日|昨日|先月|この前|週末に?)、?(?![^。]*[はが])[^。]{0,80}(?:試し|使っ|使い|行っ|行き|参加し|測っ|計測し|導入し|作っ|作り)(?:まし)?た/,
  ],
};
