import { anyOf, counting, list } from '../text/lists.ts';
import type { Language } from './language.ts';

const PAST = anyOf(
  list(`
    fiz fui tive estive vi pude pus fizemos fomos tivemos estivemos pusemos descobri percebi escrevi consegui resolvi
    decidi aprendi medi corri perdi recebi comparei parei
  `),
);
const NOT_VERBS = anyOf(list('sei lei rei hei frei jóquei hóquei vôlei pônei sensei nikkei huawei taipei'));
const TIME_PAST = anyOf(list('ontem anteontem semana_passada mês_passado ano_passado recentemente outro_dia'));

export const portuguese: Language = {
  tag: 'pt',
  notation: { decimalMark: ',', dayFirst: true },
  grammar: `
    o a os as um uma uns umas e ou mas de do da dos das em no na nos nas ao aos por pelo pela pelos pelas para com sem
    sobre entre ate desde que se nao sim mais menos muito como quando onde porque ja tambem so foi foram ser sao era
    esta estao este estes essa esse isso isto seu sua seus suas ele ela eles elas eu voce tem ha cerca apos cada num
    numa nosso nossa teve`,
  spelling: /[ãõ]|ç[aou]|[ln]h[aeo]s?\b/g,
  and: 'e',
  or: 'ou',
  of: 'de da do das dos',
  articles: 'o',
  questionWords: 'como o_que por_que onde',
  not: 'nao',
  but: 'mas enquanto',
  from: 'de desde',
  to: 'a ao ate para',
  outOf: 'em em_cada de_cada a_cada',
  per: 'por ao',
  by: 'de em cerca',

  numbers: {
    counts: [
      [0, 1, 'zero um/uma dois/duas tres quatro cinco seis sete oito nove dez onze doze treze'],
      [14, 1, 'catorze/quatorze quinze dezesseis/dezasseis dezessete/dezassete dezoito dezenove/dezanove'],
      [20, 10, 'vinte trinta quarenta cinquenta sessenta setenta oitenta noventa cem/cento'],
      [200, 100, 'duzentos trezentos quatrocentos quinhentos seiscentos setecentos oitocentos novecentos'],
      [200, 100, 'duzentas trezentas quatrocentas quinhentas seiscentas setecentas oitocentas novecentas'],
    ],
    scales: [
      [12, 'duzia duzias'],
      [1e3, 'mil'],
      [1e6, 'milhao milhoes mi'],
      [1e9, 'bilhao bilhoes bi'],
      [1e12, 'trilhao trilhoes tri biliao bilioes'],
    ],
    ordinals: [
      'primeiro segundo terceiro quarto quinto sexto setimo oitavo nono decimo',
      'primeira segunda terceira quarta quinta sexta setima oitava nona decima',
    ],
  },
  loneScales: 'mil',
  negative: 'prejuizo perda negativo',
  decimalPoint: 'virgula',
  halfOf: 'meio meia',
  andAHalf: 'e_meio e_meia',
  fractions: [
    [1 / 2, 'metade_d'],
    [1 / 3, 'um_terco'],
    [2 / 3, 'dois_tercos'],
    [1 / 4, 'um_quarto_d'],
    [3 / 4, 'tres_quartos_d'],
    [1 / 5, 'um_quinto_d'],
  ],
  multiples: counting(2, 'dobrou/dobraram/dobro/duplicou triplicou/triplicaram/triplo quadruplicou'),
  factors: counting(2, 'metade/meia/ambos trimestre trimestre'),
  notNumbers: [/[a-z]+-feira|(?<=\bpor )(?:cento|segundo)/],
  looselySaid: [
    /metade|(?:dobro|triplo)\b(?! d[eao]s? )|(?<=\b[oa]s )(?:dois|duas)\b|(?:dois|duas) d(?:[aeo]s?|el[ae]s)\b/,
    /\d{1,4} palavras\b/,
  ],
  statedOne: [/(?<=^|\n|[:=] ?|\b(?:e|foi|era|sao|foram|de) )uma?(?=$|[\n.,;]| {2}| (?:n[oa]|em) )/],
  pointers: 'passo etapa parte secao capitulo figura tabela dica licao opcao exemplo',
  ownItems: `
    maneiras formas coisas dicas passos razoes motivos licoes pontos ideias exemplos opcoes novidades itens mudancas`,
  serials: 'porta erro codigo',
  version: 'versao',
  percentile: 'percentil',

  boundsBefore: [
    ['over', 'mais_de mais_do_que acima_de superior_a'],
    ['at-least', 'pelo_menos ao_menos no_minimo'],
    ['under', 'menos_de abaixo_de inferior_a'],
    ['at-most', 'ate no_maximo nao_mais_de'],
    ['nearly', 'quase'],
    ['about', 'cerca_de aproximadamente em_torno_de por_volta_de perto_de uns umas'],
  ],
  boundsAfter: [
    ['at-least', 'ou_mais'],
    ['at-most', 'ou_menos'],
  ],
  directions: [
    ['up', 'sobe sobem cresce crescem aumenta aumentam subiu subiram cresceu cresceram crescimento aumento aumentou'],
    ['up', 'aumentaram alta'],
    ['down', 'cai caem reduz reduzem diminui corta cortou caiu cairam queda reducao reduziu reduziram diminuiu'],
    ['down', 'diminuiram recuou'],
  ],
  periods: [
    ['second', 'segundo'],
    ['minute', 'minuto'],
    ['hour', 'hora'],
    ['day', 'dia diarios'],
    ['week', 'semana semanais'],
    ['month', 'mes mensais'],
    ['year', 'ano anuais'],
  ],
  units: [
    ['percent', 'por_cento'],
    ['point', 'ponto_percentual pontos_percentuais'],
    ['basisPoint', 'pontos-base'],
    ['times', 'vez vezes'],
    ['dollar', 'dolar dolares'],
    ['cent', 'centavo centavos'],
    ['real', 'reais'],
    ['centavo', 'centavo centavos'],
    ['sterling', 'libra libras'],
    ['yen', 'iene ienes'],
    ['rupee', 'rupias'],
    ['nanosecond', 'nanossegundos'],
    ['microsecond', 'microssegundos'],
    ['millisecond', 'milissegundos'],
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
    ['kilometre', 'quilometro quilometros'],
    ['inch', 'polegada polegadas'],
    ['foot', 'pes'],
    ['yard', 'jardas'],
    ['mile', 'milha milhas'],
    ['kph', 'km_por_hora'],
    ['milligram', 'miligramas'],
    ['gram', 'grama gramas'],
    ['kilogram', 'quilo quilos quilogramas'],
    ['tonne', 'tonelada toneladas'],
    ['ounce', 'oncas'],
    ['pound', 'libra libras'],
    ['millilitre', 'mililitros'],
    ['litre', 'litro litros'],
    ['gallon', 'galoes'],
    ['celsius', 'graus_celsius grau graus'],
    ['fahrenheit', 'graus_fahrenheit'],
  ],

  months: counting(1, 'janeiro fevereiro marco abril maio junho julho agosto setembro outubro novembro dezembro'),
  shortMonths: counting(1, 'jan fev mar abr mai jun jul ago set out nov dez'),
  doubtfulMonths: 'marco',
  beforeYear: 'em desde',
  beforeMonth: 'em de desde ate entre e a',
  weekdays: counting(0, 'domingo segunda-feira terca-feira quarta-feira quinta-feira sexta-feira sabado'),
  shortWeekdays: counting(1, 'segunda terca quarta quinta sexta'),
  daySets: [
    [[1, 2, 3, 4, 5], 'dias_uteis dias_de_semana'],
    [[6, 0], 'fim_de_semana fins_de_semana'],
    [[0, 1, 2, 3, 4, 5, 6], 'todos_os_dias'],
  ],
  except: 'exceto salvo fechado fechada',
  quarter: 'trimestre',
  quarters: counting(1, 'primeiro/1º/1o segundo/2º/2o terceiro/3º/3o quarto/4º/4o'),
  halvesOfDay: [
    ['am', 'da_manha da_madrugada'],
    ['pm', 'da_tarde da_noite'],
  ],
  namedHours: counting(0, 'meia-noite meio-dia', 12),
  beforeTime: 'as das',
  lasting: `
    dura duram durou duraram durante duracao_de duracao_foi_de leva levam levou levaram demora demorou demoraram em por`,

  abbreviations: 'dra profa sra av ex p.ex aprox',
  abbreviationsBeforeNumbers: 'num pag cap',
  saying: 'disse diz afirmou afirma escreveu declarou explicou comentou segundo nas_palavras_de',
  verbsOfNames: 'disse afirmou anunciou adquiriu fundou confirmou escreveu lancou',
  nobody: 'alguem ninguem todos quem',
  commonCapitals: 'ia ti rh pib sra ltda sa presidente ministro diretor',
  knownNames: 'nubank petrobras brasil',
  aliases: 'eua=us=usa ue=eu onu=un',
  demonymEndings: 'eiro eira ano ana ense es esa',
  nounEndings: 'cao dade mento',

  dating: {
    asOf: /\b(?:na|naquela) (?:epoca|altura)\b|\bno momento em que escrev|\b(?:semana|mes|ano) passad[oa]\b/,
    openEnded: /\b(?:desde|a partir d[eo]|ate)(?: o)?(?: dia)? §/g,
  },
  ownEvents: [
    new RegExp(
      `(?<![\\p{L}-])(?!${NOT_VERBS}(?!\\p{L}))` +
        `(?:\\p{L}{2,20}(?:(?<!r)ei|(?:[tbgpm]|ig|ur|or)rei|ámos)|${PAST})(?!\\p{L})`,
      'u',
    ),
    /(?<!\p{L})(?:nos (?:meus|nossos) testes|testamos|medimos|migramos|rodamos|experimentamos)(?!\p{L})/u,
    new RegExp(`${TIME_PAST}[^.]{0,60}\\p{L}[aei]mos(?!\\p{L})|\\p{L}[aei]mos [^.]{0,60}${TIME_PAST}`, 'u'),
  ],
  wroteAbout: /\bescrev(?:i|emos)(?: (?:antes|anteriormente|mais|um post|um artigo)){0,2} (?=sobre\b|em \[)/g,
  notEvents: /\bcomo (?:já )?(?:mencion|coment|expli[cq])\p{L}*|\b(?:se|agora|primeiro),? \p{L}+mos\b/gu,
  placeholders: [
    /[[<](?:inserir|insira|seu|sua)\b[^\]<>[\n]{0,60}[\]>]/gi,
    /\[(?:nome|data|fonte|link|url)(?: (?:aqui|d[aeo] \p{L}+))?\]/giu,
  ],
  chatter: [
    /^(?:claro|com certeza|certamente)(?:!|[,.] (?:aqui|segue))/,
    /^(?:aqui (?:esta|vai)|segue) [^.:\n]{0,40}\b(?:artigo|rascunho|resumo|post)\b/,
    /\bcomo (?:um )?modelo de linguagem|\bespero que (?:isso|isto) (?:te )?ajude/,
  ],
};
