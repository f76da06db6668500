import { anyOf, counting, list } from '../text/lists.ts';
import type { Language } from './language.ts';

const PAST = anyOf(
  list('hice tuve estuve puse hicimos fuimos tuvimos estuvimos pusimos comparé preparé logré fui vi pude'),
);
const NOT_VERBS = anyOf(
  list(`
    café qué porqué josé bebé esté puré cliché caché comité carné chalé canapé bufé paté parqué rosé andré rené aquí así
    allí ahí maní rubí esquí israelí iraní iraquí marroquí saudí pakistaní
  `),
);
const TIME_PAST = anyOf(list('ayer anoche anteayer semana_pasada mes_pasado año_pasado recientemente otro_día'));

export const spanish: Language = {
  tag: 'es',
  // Spain writes 1.234,5 and Mexico 1,234.5.
  notation: { dayFirst: true },
  grammar: `
    el la los las un una unos unas y o pero de del en al a por para con sin sobre entre hasta desde que se no si mas
    menos muy como cuando donde porque ya tambien solo fue fueron ser son era es esta estan este estos esa ese eso esto
    su sus lo le les ella ellos yo usted tiene hay ha han cerca tras cada nuestro nuestra tuvo`,
  spelling: /[ñ¿¡]|ión\b/g,
  and: 'y y_el',
  or: 'o',
  of: 'de del',
  articles: 'el un',
  questionWords: 'como que lo_que por_que donde',
  not: 'no',
  but: 'pero mientras',
  from: 'de del desde',
  to: 'a al hasta hasta_el',
  outOf: 'de_cada en_cada',
  per: 'por al',
  by: 'de del en un cerca',

  numbers: {
    counts: [
      [0, 1, 'cero un/uno/una dos tres cuatro cinco seis siete ocho nueve diez once doce trece catorce'],
      [15, 1, 'quince dieciseis diecisiete dieciocho diecinueve veinte veintiun/veintiuno/veintiuna'],
      [22, 1, 'veintidos veintitres veinticuatro veinticinco veintiseis veintisiete veintiocho veintinueve'],
      [30, 10, 'treinta cuarenta cincuenta sesenta setenta ochenta noventa cien/ciento'],
      [200, 100, 'doscientos trescientos cuatrocientos quinientos seiscientos setecientos ochocientos novecientos'],
      [200, 100, 'doscientas trescientas cuatrocientas quinientas seiscientas setecientas ochocientas novecientas'],
    ],
    scales: [
      [12, 'docena docenas'],
      [1e3, 'mil'],
      [1e6, 'millon millones'],
      [1e9, 'millardo millardos'],
      [1e12, 'billon billones'],
    ],
    ordinals: [
      'primer/primero segundo tercer/tercero cuarto quinto sexto septimo octavo noveno decimo',
      'primera segunda tercera cuarta quinta sexta septima octava novena decima',
    ],
  },
  loneScales: 'mil',
  negative: 'perdida negativo',
  decimalPoint: 'coma punto',
  halfOf: 'medio media',
  andAHalf: 'y_medio y_media',
  ordinalEndings: 'er',
  fractions: [
    [1 / 2, 'mitad_de'],
    [1 / 3, 'un_tercio tercera_parte'],
    [2 / 3, 'dos_tercios dos_terceras_partes'],
    [1 / 4, 'un_cuarto_de cuarta_parte'],
    [3 / 4, 'tres_cuartos_de tres_cuartas_partes'],
    [1 / 5, 'un_quinto_de'],
  ],
  multiples: counting(2, 'duplico/duplicaron/doble triplico/triplicaron cuadruplico'),
  factors: counting(2, 'mitad/ambos trimestre trimestre'),
  notNumbers: [/(?<=\bpor )(?:ciento|segundo)/],
  looselySaid: [/mitad|cero\b|(?:doble|triple)\b(?! del? )|(?<=\bl[oa]s )dos\b|dos de\b|\d{1,4} palabras\b/],
  statedOne: [/(?<=^|\n|[:=] ?|\b(?:es|fue|era|son|de) )un[oa]?(?=$|[\n.,;]| {2}| en )/],
  pointers: 'paso etapa parte seccion capitulo figura tabla consejo leccion opcion ejemplo',
  ownItems: 'maneras formas cosas consejos pasos razones lecciones puntos claves ejemplos opciones novedades cambios',
  serials: 'puerto error codigo',
  version: 'version',
  percentile: 'percentil',

  boundsBefore: [
    ['over', 'superior_a superior_al mas_de mas_del por_encima_de por_encima_del'],
    ['at-least', 'al_menos por_lo_menos como_minimo no_menos_de'],
    ['under', 'menos_de menos_del inferior_a inferior_al por_debajo_de por_debajo_del'],
    ['at-most', 'hasta como_maximo no_mas_de'],
    ['nearly', 'casi'],
    ['about', 'cerca_de aproximadamente alrededor_de alrededor_del unos unas en_torno_a en_torno_al'],
  ],
  boundsAfter: [
    ['at-least', 'o_mas'],
    ['at-most', 'o_menos'],
  ],
  directions: [
    ['up', 'sube suben crece crecen aumenta aumentan subio subieron crecio crecieron crecimiento aumento aumentaron'],
    ['up', 'subida incremento'],
    ['down', 'cae caen reducen disminuye recorta cayo cayeron caida bajaron redujo reduccion disminuyo disminuyeron'],
    ['down', 'descenso'],
  ],
  periods: [
    ['second', 'segundo'],
    ['minute', 'minuto'],
    ['hour', 'hora'],
    ['day', 'dia diarios'],
    ['week', 'semana semanales'],
    ['month', 'mes mensuales'],
    ['year', 'ano anuales'],
  ],
  units: [
    ['percent', 'por_ciento'],
    ['point', 'punto_porcentual puntos_porcentuales'],
    ['basisPoint', 'puntos_basicos'],
    ['times', 'vez veces'],
    ['dollar', 'dolar dolares'],
    ['cent', 'centavo centavos'],
    ['peso', 'peso pesos'],
    ['sterling', 'libra libras'],
    ['yen', 'yenes'],
    ['yuan', 'yuanes'],
    ['rupee', 'rupias'],
    ['nanosecond', 'nanosegundos'],
    ['microsecond', 'microsegundos'],
    ['millisecond', 'milisegundos'],
    ['second', 'seg segundo segundos'],
    ['minute', 'minuto minutos'],
    ['hour', 'hora horas'],
    ['day', 'dia dias'],
    ['week', 'semana semanas'],
    ['month', 'mes meses'],
    ['year', 'ano anos'],
    ['decade', 'decada decadas'],
    ['nanometre', 'nanometros'],
    ['millimetre', 'milimetros'],
    ['centimetre', 'centimetros'],
    ['metre', 'metro metros'],
    ['kilometre', 'kilometro kilometros'],
    ['inch', 'pulgada pulgadas'],
    ['yard', 'yardas'],
    ['mile', 'milla millas'],
    ['kph', 'km_por_hora'],
    ['milligram', 'miligramos'],
    ['gram', 'gramo gramos'],
    ['kilogram', 'kilo kilos kilogramos'],
    ['tonne', 'tonelada toneladas'],
    ['ounce', 'onzas'],
    ['pound', 'libra libras'],
    ['millilitre', 'mililitros'],
    ['litre', 'litro litros'],
    ['gallon', 'galones'],
    ['celsius', 'grados_celsius grados_centigrados grado grados'],
    ['fahrenheit', 'grados_fahrenheit'],
  ],

  months: counting(
    1,
    'enero febrero marzo abril mayo junio julio agosto septiembre/setiembre octubre noviembre diciembre',
  ),
  shortMonths: counting(1, 'ene feb mar abr may jun jul ago sep oct nov dic'),
  doubtfulMonths: 'julio mayo',
  likeMonths: 'marco',
  beforeYear: 'en desde',
  beforeMonth: 'en de desde hasta entre y a',
  weekdays: counting(0, 'domingo lunes martes miercoles jueves viernes sabado'),
  daySets: [
    [[1, 2, 3, 4, 5], 'entre_semana dias_laborables'],
    [[6, 0], 'fin_de_semana fines_de_semana'],
    [[0, 1, 2, 3, 4, 5, 6], 'todos_los_dias'],
  ],
  except: 'excepto salvo cerrado cerrada',
  quarter: 'trimestre',
  quarters: counting(1, 'primer/1º/1er segundo/2º tercer/3º/3er cuarto/4º'),
  halvesOfDay: [
    ['am', 'de_la_manana de_la_madrugada'],
    ['pm', 'de_la_tarde de_la_noche'],
  ],
  namedHours: counting(0, 'medianoche mediodia', 12),
  beforeTime: 'a_las',
  lasting: 'dura duro duraron durante duracion_de tarda tardo tardaron',

  abbreviations: 'dra sra srta ee uu ud uds av ej aprox',
  abbreviationsBeforeNumbers: 'num pag cap',
  saying: 'dijo dice afirmo afirma escribio declaro explico comento segun en_palabras_de',
  verbsOfNames: 'dijo afirmo anuncio adquirio fundo confirmo escribio lanzo',
  nobody: 'alguien nadie todos quien',
  commonCapitals: 'ia ti pib sra sa presidente ministro',
  aliases: 'eeuu=us=usa ue=eu onu=un',
  demonymEndings: 'ano ana ense es esa',
  nounEndings: 'cion idad miento',

  dating: {
    asOf: /\ben (?:aquel|ese) (?:momento|entonces)\b|\bal (?:momento de )?escribir\b|\b(?:semana|mes|ano) pasad[oa]\b/,
    openEnded: /\b(?:desde|a partir del?|hasta)(?: el)? §/g,
  },
  ownEvents: [
    new RegExp(`(?<![\\p{L}-])(?!${NOT_VERBS}(?!\\p{L}))(?:\\p{L}{2,20}(?<![aeidb]r)[éí]|${PAST})(?!\\p{L})`, 'u'),
    /(?<!\p{L})(?:(?:he|hemos) (?:\p{L}{2,20}[ai]do|hecho|escrito|puesto)|en (?:mis|nuestras) pruebas|probamos|medimos|migramos)(?!\p{L})/u,
    new RegExp(`${TIME_PAST}[^.]{0,60}\\p{L}[ai]mos(?!\\p{L})|\\p{L}[ai]mos [^.]{0,60}${TIME_PAST}`, 'u'),
  ],
  wroteAbout:
    /\b(?:escribí|escribimos|(?:he|hemos) escrito)(?: (?:antes|anteriormente|ya|más)){0,2} (?=sobre\b|acerca de|en \[)/g,
  notEvents:
    /\bcomo (?:ya )?(?:he |hemos )?(?:visto|dicho|mencion|coment|expli[cq])\p{L}*|\b(?:si|ahora|primero),? \p{L}+mos\b/gu,
  placeholders: [
    /[[<](?:insertar|inserte|tu|su)\b[^\]<>[\n]{0,60}[\]>]/gi,
    /\[(?:nombre|fecha|fuente|enlace)(?: (?:aquí|del?(?: la)? \p{L}+))?\]/giu,
  ],
  chatter: [
    /^¡?(?:claro|por supuesto|desde luego)(?:!|[,.] aqui)/,
    /^aqui (?:esta|tienes) [^.:\n]{0,40}\b(?:articulo|borrador|resumen|post)\b/,
    /\bcomo (?:un )?modelo de lenguaje|\bespero que esto (?:te |le )?ayude/,
  ],
};
