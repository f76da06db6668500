import { list } from './table.ts';

/** Words that put a quotation in somebody's mouth. */
export const SAYING = list(`
  said says say saying wrote writes told tells stated states added adds noted notes explained explains declared warned
  warns commented according_to in_the_words_of quote quoted put_it calls called_it reads promises
  promised announced claimed claims argued argues admitted insisted concluded concludes replied remarked observed
  disse diz afirmou afirma escreveu declarou explicou comentou segundo nas_palavras_de
  dijo dice afirmo escribio declaro explico comento segun en_palabras_de
`);

export const JAPANESE_SAYING =
  /^[」』] ?(?:と|とも)[^。「]{0,12}?(?:述べ|語[っり]|話[しす]|コメント|言[っい](?!ても|われ)|発言|説明し|書[いか]|答え|強調|記し)/;

/** Left for someone to fill in. These patterns are matched against the text as written. */
export const PLACEHOLDERS = [
  /\{\{[^{}\n]{0,80}\}\}|\$\{[\w.]{1,40}\}|\{[a-z]+_[a-z_]{1,40}\}/g,
  /\b(?:FIXME|TBD|TKTK|XXX+)\b|\bTODO(?=:|\(|[\])]|[ .]*$)|(?<=^|[.:] )TODO(?= [a-z])/gm,
  /\blorem ipsum\b/gi,
  /[[<](?:insert|add|your|enter|placeholder|todo|inserir|insira|seu|sua|insertar|inserte|tu|su)\b[^\]<>[\n]{0,60}[\]>]/gi,
  /\[(?:(?:company|product|author|customer|client|source|image) )?(?:name|link|url|date|title|source|image|citation needed|nome|nombre|data|fecha|fonte|fuente|enlace)(?: (?:here|aqui|aquí|d[aeo]l?(?: la)? \p{L}+))?\]/giu,
  /<[A-Z]+(?:_[A-Z]+){1,5}>|\b(?:YOUR|INSERT)_[A-Z_]{2,40}\b/g,
  /(?<![A-Za-z])(?:XX+|NN)(?: ?%|[年月日円人件])|\$XX+\b|\bX%|\[[XN]\] ?%|\b20XX\b/g,
  /[〇○◯]{2,}(?=[^〇○◯一二三四五六七八九]|$)(?<![一二三四五六七八九]〇+)|[[【(](?:ここに[^\]】)\n]{1,30}|[^[【(\]】)\n]{0,20}を(?:挿入|入力|記入)|要確認|要出典|会社名|製品名)[\]】)]/g,
];

/** How a model opens or closes a reply to whoever prompted it. Matched against a paragraph in folded case. */
export const CHATTER = [
  /^¡?(?:sure|certainly|of course|absolutely|okay|claro|com certeza|certamente|por supuesto|desde luego)(?:!|[,.] (?:here|i |aqui|segue))/,
  /^(?:here(?:'s| is| are)|below is|aqui (?:esta|tienes|vai)|segue) [^.:\n]{0,40}\b(?:article|draft|post|summary|overview|version|translation|artigo|rascunho|resumo|articulo|borrador|resumen)\b/,
  /\bas an ai\b|\bas a (?:large )?language model\b|\bcomo (?:um |un )?modelo de (?:linguagem|lenguaje)|aiとして、|言語モデルとして/,
  /\bi hope (?:this|that) helps\b|\blet me know if you(?:'d| would)? (?:like|need|want)\b|\bwould you like me to\b|\bespero que (?:isso|isto|esto) (?:te |le )?(?:ajude|ayude)/,
  /\bbased on the (?:provided|given) (?:evidence|passages|data|brief|context)\b|\bi (?:cannot|can't|am unable to) (?:help|assist|write|provide)\b/,
  /^(?:はい、)?(?:承知(?:いた)?しました|かしこまりました|了解しました|もちろんです)|^以下[はがに、][^。]{0,30}(?:記事|下書き|要約|ドラフト)(?:です|を作成)/,
];
