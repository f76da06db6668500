import { anyOf, counting, list } from '../text/lists.ts';
import type { Language } from './language.ts';

const PAST = anyOf(
  list(`
    ran built wrote went saw found made took got spent met spoke bought sold broke lost won sent began had did gave came
    left paid taught told heard caught drove flew ate threw rewrote rebuilt woke sat kept cut hit put set shut brought
  `),
);
const PARTICIPLES = anyOf(list('been run written seen taken gone done spoken broken given driven rewritten'));
/** What a writer says of the post itself, or of a taste, is no event. */
const EDITORIAL = anyOf(
  list(`
    need feed proceed succeed exceed speed embed mentioned noted discussed covered described explained outlined listed
    summarized summarised highlighted wanted liked loved hoped wished wondered had_better got_to
  `),
);
const ADVERBS = '(?:(?:[a-z]{2,12}ly|just|once|also|then|even|first|already|never|all|both|later) ){0,2}';

export const english: Language = {
  tag: 'en',
  notation: { decimalMark: '.', dayFirst: false },
  grammar: `
    the a an and or but nor of to in on at by for from with without as into onto over under about after before between
    through during per via than then that this these those it its is are was were be been being am has have had having
    do does did will would can could should may might must not no so if when while where which who whom whose what how
    why we our us you your they their them he his him she her i my me there here also only just both each every all any
    some such other more most very out up off now still yet however because since until within around approximately
    nearly almost roughly least`,
  and: 'and',
  or: 'or',
  of: 'of',
  articles: 'a an the',
  questionWords: 'how what why where',
  not: "not never no n't",
  but: 'but while whereas with',
  from: 'from',
  to: 'to through thru until',
  formerly: 'up_from down_from (was previously',
  outOf: 'in in_every out_of out_of_every',
  per: 'per a an each',
  by: 'by of about around nearly over',

  numbers: {
    counts: [
      [0, 1, 'zero one two three four five six seven eight nine'],
      [10, 1, 'ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen'],
      [20, 10, 'twenty thirty forty fifty sixty seventy eighty ninety'],
    ],
    scales: [
      [12, 'dozen'],
      [100, 'hundred'],
      [1e3, 'thousand'],
      [1e6, 'million mn mln'],
      [1e9, 'billion bn bln'],
      [1e12, 'trillion tn'],
    ],
    ordinals: ['first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth'],
  },
  minus: 'minus_ negative_',
  negative: 'loss deficit negative below lost',
  decimalPoint: 'point',
  halfOf: 'half_a half_an',
  andAHalf: 'and_a_half and_half and-a-half',
  ordinalEndings: 'st nd rd th',
  fractions: [
    [1 / 2, 'half_of by_half'],
    [1 / 3, 'a_third_of by_a_third one_third one-third'],
    [2 / 3, 'two_thirds two-thirds'],
    [1 / 4, 'a_quarter_of by_a_quarter one_quarter_of one-quarter'],
    [3 / 4, 'three_quarters_of by_three_quarters three-quarters'],
    [1 / 5, 'a_fifth_of by_a_fifth one_fifth one-fifth'],
  ],
  multiples: [
    [0.5, 'halved'],
    ...counting(2, 'twice/double/doubled/doubling/twofold triple/tripled/threefold quadrupled/fourfold fivefold'),
    [10, 'tenfold'],
    [100, 'hundredfold'],
  ],
  factors: counting(2, 'half/both/pair/fortnight quarter quarter'),
  notNumbers: [/(?<=\bper )second/],
  onePeriod: [/(?:an?|first)(?= (?:decade|year|month|week|day|hour|minute)\b)/],
  notFractions: [/(?<=(?:first|second|other|latter|and a) )/],
  noQuantity: [
    // The ends of a rating's scale.
    /(?<=\bscale (?:of|from) (?:[01](?: to |-))?|\bout of a possible )(?:[015]|10|five|ten)\b/,
    /(?<=(?:\d\.\d|stars?) out of |\d\.\d\/)(?:5|five|10)\b|(?<=out of )(?:5|five)(?:\.0)? stars/,
  ],
  rateBase: [/(?<=\bper )/],
  looselySaid: [
    /half|twice(?! as )|(?:double|triple|zero)\b|(?<=\ba )dozen\b|(?<=\b(?:the|these) )two\b|two of\b/,
    /\d\d?(?:st|nd|rd|th)[ -]century|\d{1,4}[ -](?:words?|sentences|paragraphs)\b/,
  ],
  statedOne: [/(?<=^|\n|[:=] ?|\b(?:is|was|were|are|to|of|at) )one(?=$|[\n.,;]| {2}| in )/],
  pointers: `
    step steps part section chapter figure fig table tip lesson reason option item point example passage passages
    question rule mistake method note source appendix`,
  ownItems: `
    ways things tips steps reasons lessons points takeaways ideas examples options questions items stories highlights
    updates changes notes links sections methods approaches mistakes rules passages`,
  serials: 'port rfc iso issue pr ticket error code',
  version: 'version ver.',
  percentile: 'percentile',
  median: 'median',

  boundsBefore: [
    ['over', 'over more_than greater_than higher_than above exceeding exceeded exceeds upwards_of in_excess_of'],
    ['over', 'surpassed'],
    ['at-least', 'at_least no_less_than no_fewer_than not_less_than minimum_of'],
    ['under', 'under less_than fewer_than lower_than below'],
    ['at-most', 'up_to at_most no_more_than not_more_than as_many_as as_much_as maximum_of within'],
    ['nearly', 'nearly almost just_under'],
    ['about', 'about around roughly approximately approx. some close_to estimated near circa'],
  ],
  boundsAfter: [
    ['at-least', 'plus or_more or_higher or_above and_above and_up'],
    ['at-most', 'or_less or_fewer or_lower or_below'],
    ['about', 'or_so'],
  ],
  directions: [
    ['up', 'up rose rise rises risen rising grew grow grows grown growth increase increased increases increasing'],
    ['up', 'gain gained climbed jumped surged soared higher raised added gains climbs jumps surges soars'],
    ['down', 'down fell fall falls fallen falling drop dropped drops decrease decreased decreases decreasing decline'],
    ['down', 'declined declines reduce reduced reduces reducing reduction cut cuts shrank lower lowered slid plunged'],
    ['down', 'shrinks lowers slashed slashes trimmed trims cutting dropping'],
  ],
  periods: [
    ['second', 's sec second'],
    ['minute', 'min minute'],
    ['hour', 'h hr hour hourly'],
    ['day', 'day daily'],
    ['week', 'week weekly'],
    ['month', 'mo month monthly'],
    ['year', 'yr year annum yearly annually'],
  ],
  units: [
    ['percent', 'percent percentage per_cent pct'],
    ['point', 'percentage_point percentage_points'],
    ['basisPoint', 'basis_point basis_points'],
    ['times', 'times fold'],
    ['dollar', 'dollar dollars us_dollars bucks'],
    ['cent', 'cent cents'],
    ['euro', 'euro euros'],
    ['sterling', 'pound pounds'],
    ['yen', 'yen'],
    ['yuan', 'yuan'],
    ['rupee', 'rupee rupees'],
    ['nanosecond', 'nanosecond nanoseconds'],
    ['microsecond', 'microsecond microseconds'],
    ['millisecond', 'millisecond milliseconds millis'],
    ['second', 'sec secs second seconds'],
    ['minute', 'mins minute minutes'],
    ['hour', 'hr hrs hour hours'],
    ['day', 'day days'],
    ['week', 'wk week weeks'],
    ['month', 'month months'],
    ['year', 'yr yrs year years'],
    ['decade', 'decade decades'],
    ['nanometre', 'nanometer nanometers nanometre nanometres'],
    ['millimetre', 'millimeter millimeters millimetre millimetres'],
    ['centimetre', 'centimeter centimeters centimetre centimetres'],
    ['metre', 'meter meters metre metres'],
    ['kilometre', 'kilometer kilometers kilometre kilometres'],
    ['inch', 'inch inches'],
    ['foot', 'foot feet'],
    ['yard', 'yard yards'],
    ['mile', 'mile miles'],
    ['kph', 'kilometers_per_hour kilometres_per_hour'],
    ['mph', 'miles_per_hour miles_an_hour'],
    ['milligram', 'milligram milligrams'],
    ['gram', 'gram grams'],
    ['kilogram', 'kilo kilos kilogram kilograms'],
    ['tonne', 'ton tons tonne tonnes'],
    ['ounce', 'ounce ounces'],
    ['pound', 'pound pounds'],
    ['millilitre', 'milliliters millilitres'],
    ['litre', 'liter liters litre litres'],
    ['gallon', 'gallon gallons'],
    ['byte', 'byte bytes'],
    ['kilobyte', 'kilobyte kilobytes'],
    ['megabyte', 'megabyte megabytes'],
    ['gigabyte', 'gigabyte gigabytes'],
    ['terabyte', 'terabyte terabytes'],
    ['watt', 'watt watts'],
    ['kilowatt', 'kilowatt kilowatts'],
    ['megawatt', 'megawatt megawatts'],
    ['gigawatt', 'gigawatt gigawatts'],
    ['celsius', 'celsius degrees_c degrees_celsius degree degrees'],
    ['fahrenheit', 'fahrenheit degrees_f degrees_fahrenheit degree degrees'],
  ],

  months: counting(1, 'january february march april may june july august september october november december'),
  shortMonths: counting(1, 'jan feb mar apr may jun jul aug sep/sept oct nov dec'),
  doubtfulMonths: 'may march april june august',
  likeMonths: 'out set ago',
  beforeYear: 'in the its from since until',
  beforeMonth: 'in of since until by from to through last next this early late and or mid',
  beforeShortMonth: 'in since until early late mid last next',
  weekdays: counting(0, 'sunday monday tuesday wednesday thursday friday saturday'),
  shortWeekdays: counting(0, 'sun mon tue/tues wed thu/thur/thurs fri sat'),
  daySets: [
    [[1, 2, 3, 4, 5], 'weekday'],
    [[6, 0], 'weekend'],
    [[0, 1, 2, 3, 4, 5, 6], 'every_day everyday daily'],
  ],
  except: 'except exception closed not',
  quarter: 'quarter fiscal_quarter',
  quarters: counting(1, 'first/1st second/2nd third/3rd fourth/4th'),
  dateFormats: [/\b(?:fy ?'?|fiscal (?:year )?')(?<year>(?:20)?\d\d)\b/],
  halvesOfDay: [
    ['am', 'am a.m. a.m a._m. in_the_morning'],
    ['pm', 'pm p.m. p.m p._m. in_the_afternoon in_the_evening'],
  ],
  namedHours: counting(0, 'midnight noon/midday', 12),
  oClock: "o'clock",
  lasting: 'took takes lasted lasts',

  abbreviations:
    'mr mrs ms dr prof sr jr st mt gen gov sen rep rev lt col sgt capt vs e.g i.e cf approx u.s u.k u.n ph.d',
  abbreviationsBeforeNumbers: 'no nos fig vol p pp art ver v ch sec ca est',
  saying: `
    said says say saying wrote writes told tells stated states added adds noted notes explained explains declared warned
    warns commented according_to in_the_words_of quote quoted put_it calls called_it reads promises promised announced
    claimed claims argued argues admitted insisted concluded concludes replied remarked observed`,
  verbsOfNames: 'said says announced announces acquired acquires founded confirmed wrote told unveiled launched hired',
  nobody: `
    someone everyone nobody somebody everybody anyone one another many several police staff people management research
    leadership government congress nothing everything data evidence history documentation support engineering recently
    today yesterday later meanwhile although though earlier meantime instead even last next`,
  commonCapitals: `
    i i'm i'll i've i'd ok ai api cli cpu gpu ram ssd os ui ux url uri http https html css json yaml xml csv sql pdf
    sdk ide ci cd pr qa faq tl dr tldr llm ml saas rest dns tcp tls ssl ssh vpn rss id ip it tv pc usb gps wifi wi fi
    web internet ceo cto cfo coo vp hr b2b b2c kpi roi seo mvp oss diy dna covid covid-19 am pm utc gmt cet cest est edt pst pdt bst ist jst kst brt fyi asap aka ps
    eps gdp yoy h1 h2 fy mr mrs ms prof sr jr st inc ltd llc corp co 2d 3d 2fa markdown readme ii iii iv unix posix
    oauth jwt sso rbac orm crud cdn grpc graphql rpc udp smtp utf utf-8 ascii unicode uuid regex wasm dom jit gc io vm
    db etl sla slo sre devops qps rps ttl lts eol cve rfc semver nosql acid cors xss csrf toml svg png jpeg gif rag poc
    english portuguese spanish japanese celsius fahrenheit
    president governor senator minister secretary director chief executive officer manager professor doctor mayor judge
    street avenue road drive boulevard county city state province
    note warning important caution tip summary digest update source sources step part passage passages conclusion
    overview introduction example question answer pros cons`,
  knownNames: `
    google microsoft amazon netflix facebook instagram twitter youtube linkedin tiktok nvidia intel ibm samsung sony
    toyota github gitlab paypal salesforce atlassian vercel heroku datadog mongodb mysql sqlite qualcomm verizon walmart
    disney tesla uber airbnb spotify shopify cloudflare anthropic mozilla gartner forrester mckinsey reuters bloomberg
    forbes harvard stanford oxford nasa kubernetes linux redis postgres rakuten mercari nintendo alibaba huawei
    europe asia africa america brazil japan china india russia germany france spain italy canada mexico australia
    argentina portugal ukraine korea london paris berlin tokyo beijing california texas`,
  nationalities: `
    african american arab asian australian brazilian british canadian chinese european french german greek indian irish
    italian korean latin mediterranean mexican russian thai turkish vietnamese western`,
  aliases: `
    us=usa=united=states=america=american uk=britain=british=united=kingdom eu=european=europe=union un=nations
    france=french spain=spanish netherlands=dutch=holland switzerland=swiss denmark=danish poland=polish greece=greek
    ireland=irish wales=welsh china=chinese italy=italian thailand=thai norway=norwegian finland=finnish
    kubernetes=k8s postgres=postgresql javascript=js typescript=ts go=golang node=nodejs
    al=alabama ak=alaska az=arizona ar=arkansas ca=california co=colorado ct=connecticut fl=florida ga=georgia hi=hawaii
    il=illinois ks=kansas ky=kentucky la=louisiana md=maryland ma=massachusetts mi=michigan mn=minnesota ms=mississippi
    mo=missouri mt=montana ne=nebraska nv=nevada nj=jersey ny=york oh=ohio pa=pennsylvania tn=tennessee tx=texas ut=utah
    vt=vermont va=virginia wa=washington wi=wisconsin wy=wyoming`,
  demonymEndings: 'an ese ish ic i',
  nounEndings: 'tion sion ment ness ity ing ance ence ship ism ical',

  dating: {
    asOf: /\bas (?:of|at) §|\bat the time\b|\bback then\b|\bat launch\b|\bused to (?:be|cost|have)\b|\blast (?:week|month|year)\b|\b(?:weeks?|months?|years?) ago\b/,
    openEnded: /\b(?:since|from|starting|beginning|effective|after|until|through)(?: in| on)?(?: the)? §/g,
  },
  ownEvents: [
    new RegExp(
      `\\b(?:i|we|(?:my|our) (?:own )?(?:team|colleagues?|company))(?:'ve| have| has)? ${ADVERBS}(?!${EDITORIAL}\\b)` +
        `(?:[a-z]{2,20}ed|${PAST}|(?:was|were) (?:[a-z]+ing|at|in|able)|didn't|couldn't)\\b`,
    ),
    new RegExp(`\\b(?:i|we|(?:my|our) team)(?:'ve| have| has) ${ADVERBS}${PARTICIPLES}\\b`),
    /\bin (?:my|our) (?:own )?(?:tests?|testing|benchmarks?|experiments?|measurements?)\b/,
  ],
  wroteAbout: new RegExp(
    `\\b(?:i|we)(?:'ve| have)? ${ADVERBS}(?:wrote|written|blogged|posted)(?: (?:before|earlier|more|a post|[a-z]{2,12}ly)){0,2} (?=about\\b|in \\[)`,
    'g',
  ),
  notEvents:
    /\bas (?:i|we)(?:'ve| have)? (?:saw|seen|said)\b|\bwe(?:'ve| have) (?:all )?(?:seen|been there)\b|\b(?:if|suppose|imagine|now that) (?:i|we)\b/g,
  placeholders: [
    /[[<](?:insert|add|your|enter|placeholder|todo)\b[^\]<>[\n]{0,60}[\]>]/gi,
    /\[(?:(?:company|product|author|customer|client|source|image) )?(?:name|link|url|date|title|source|image|citation needed)(?: here)?\]/gi,
    /\b(?:YOUR|INSERT)_[A-Z_]{2,40}\b/g,
  ],
  chatter: [
    /^(?:sure|certainly|of course|absolutely|okay)(?:!|[,.] (?:here|i ))/,
    /^(?:here(?:'s| is| are)|below is) [^.:\n]{0,40}\b(?:article|draft|post|summary|overview|version|translation)\b/,
    /\bas an ai\b|\bas a (?:large )?language model\b|\bi (?:cannot|can't|am unable to) (?:help|assist|write|provide)\b/,
    /\bi hope (?:this|that) helps\b|\blet me know if you(?:'d| would)? (?:like|need|want)\b|\bwould you like me to\b/,
    /\bbased on the (?:provided|given) (?:evidence|passages|data|brief|context)\b/,
  ],
};
