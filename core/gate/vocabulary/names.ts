import { list, set } from './table.ts';

/** Capitalised, but no claim about anybody or anything in particular. */
export const COMMON_CAPITALS = set(`
  i i'm i'll i've i'd ok ai ia api cli cpu gpu ram ssd os ui ux url uri http https html css json yaml xml csv sql pdf
  sdk ide ci cd pr qa faq tl dr tldr llm ml saas rest dns tcp tls ssl ssh vpn rss id ip it ti tv pc usb gps wifi wi fi
  web internet ceo cto cfo coo vp hr rh b2b b2c kpi roi seo mvp oss diy dna covid covid-19 am pm utc gmt fyi asap aka ps eps gdp
  pib yoy h1 h2 fy mr mrs ms prof sr sra jr st inc ltd llc corp co ltda sa 2d 3d 2fa markdown readme ii iii iv
  oauth jwt sso rbac orm crud cdn grpc graphql rpc tcp udp smtp utf utf-8 ascii unicode uuid regex wasm dom jit gc io vm
  db etl sla slo sre devops qps rps ttl lts eol cve rfc semver nosql acid cors xss csrf toml svg png jpeg gif rag poc
  english portuguese spanish japanese celsius fahrenheit
  president governor senator minister secretary director chief executive officer manager professor doctor mayor judge
  lieutenant sergeant captain colonel representative reverend
  presidente ministro diretor street avenue road drive boulevard county city state province
  note warning important caution tip summary digest update source sources step part passage passages conclusion
  overview introduction example question answer pros cons
`);

/** Names that are known for names even where capitals say nothing: first in a sentence, or in a headline. */
export const WELL_KNOWN = set(`
  google microsoft amazon netflix facebook instagram twitter youtube linkedin tiktok nvidia intel ibm samsung sony toyota
  github gitlab paypal salesforce atlassian vercel heroku datadog mongodb mysql sqlite qualcomm verizon walmart disney
  tesla uber airbnb spotify shopify cloudflare anthropic mozilla gartner forrester mckinsey reuters bloomberg forbes
  harvard stanford oxford nasa kubernetes linux redis postgres nubank petrobras rakuten mercari nintendo alibaba huawei
  europe asia africa america brazil brasil japan china india russia germany france spain italy canada mexico australia
  argentina portugal ukraine korea london paris berlin tokyo beijing california texas
`);

/** Only somebody in particular does these, so a capitalised word before one is a name. */
export const VERBS_OF_NAMES = set(`
  said says announced announces acquired acquires founded confirmed wrote told unveiled launched hired
  disse afirmou anunciou adquiriu fundou confirmou escreveu lancou dijo afirmo anuncio adquirio fundo confirmo escribio lanzo
`);

/** Unless it is one of these. */
export const NOBODY_IN_PARTICULAR = set(`
  someone everyone nobody somebody everybody anyone one another many several police staff people management research
  leadership government congress nothing everything data evidence history documentation support engineering recently
  today yesterday later meanwhile although though earlier meantime instead even last next coach spokesman spokeswoman
  alguem ninguem todos quem alguien nadie quien
`);

/** Spellings of one name, separated by `=`. */
export const ALIASES = list(`
  us=usa=united=states=america=american=eua=eeuu uk=britain=british=united=kingdom eu=european=europe=union=ue
  un=onu=nations france=french spain=spanish netherlands=dutch=holland switzerland=swiss denmark=danish poland=polish
  greece=greek ireland=irish wales=welsh china=chinese italy=italian thailand=thai
  norway=norwegian finland=finnish philippines=filipino gop=republican
  kubernetes=k8s postgres=postgresql javascript=js typescript=ts go=golang node=nodejs
  al=alabama ak=alaska az=arizona ar=arkansas ca=california co=colorado ct=connecticut fl=florida ga=georgia hi=hawaii
  il=illinois ks=kansas ky=kentucky la=louisiana md=maryland ma=massachusetts mi=michigan mn=minnesota ms=mississippi
  mo=missouri mt=montana ne=nebraska nv=nevada nj=jersey ny=york oh=ohio pa=pennsylvania tn=tennessee tx=texas ut=utah
  vt=vermont va=virginia wa=washington wi=wisconsin wy=wyoming
`).map((entry) => entry.split('='));

/** In Japanese, what stands before one of these is a name. */
export const JAPANESE_TITLES = list('氏 さん 教授 博士 社長 首相 大統領 株式会社');
export const JAPANESE_NOBODY = set(
  '皆 沢山 彼 同 両 各 某 顧客 患者 客 業者 店員 読者 ユーザー エンジニア 大学 名誉 客員 医者 歯医者',
);

/** A writer knows that pizza is Italian without being told. */
export const NATIONALITIES = set(`
  african american arab asian australian brazilian british canadian chinese european french german greek indian irish
  italian korean latin mediterranean mexican russian thai turkish vietnamese western
`);

/** Endings that ordinary nouns have and names seldom do. */
export const ORDINARY_ENDING =
  /^[a-z]{4,}(?:tion|sion|ment|ness|ity|ing|ance|ence|ship|ism|ical|cao|cion|dade|idad|mento|miento)s?$/;
