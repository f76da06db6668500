import { oneLine } from '../../io/words.ts';
import type { Answer, Verdict } from '../../roles/reviewer.ts';
import type { Subject } from '../checks/subject.ts';
import type { Passage } from '../evidence/item.ts';
import type { Claim, Finding, Unsourced } from '../finding.ts';
import type { Figure } from '../values/figure.ts';
import { Operands } from './operands.ts';
import { locateAll, overlap, within } from './quotes.ts';
import { holds, whyNotRestated } from './restated.ts';
import { type Value, valueAt } from './value.ts';
import { checkWorking } from './worked.ts';

/** What closes an open finding, or why the answer does not, worded to follow "but". */
type Checked = { claim: Claim } | { unsourced: Unsourced } | { fault: string };

/** Checks the Reviewer's answer to an open finding, in a sentence that has `verdict`. */
export function checkAnswer(
  subject: Subject,
  finding: Finding,
  { answer, quotes = [], expression = '' }: Answer & { answer: Exclude<Answer['answer'], 'wrong'> },
  verdict: Verdict['verdict'],
): Checked {
  const { kind, start, end, text } = finding;
  const value = valueAt(subject, finding);
  if (answer === 'general' || answer === 'example')
    return mayGoUnsourced(value, answer, verdict)
      ? { unsourced: { kind: answer, start, end, text } }
      : { fault: `its sentence is called ${verdict}, and must then be ${answer} too` };

  const passages = locateAll(quotes, subject.evidence, answer === 'counted');
  if (typeof passages === 'string') return { fault: passages };
  if (passages.length === 0) return { fault: 'it has no quote' };
  const claim = { kind, start, end, text, ...shown(passages), proof: answer };
  const prove = (it: Value): { working?: string } | string => {
    if (answer !== 'worked')
      return (answer === 'counted' ? whyNotCounted(it, passages) : whyNotRestated(subject, it, passages)) ?? {};
    return checkWorking(it, expression, new Operands(passages, it, finding.sentence ?? '', subject.today));
  };
  const counts = answer === 'restated' ? [] : countsIn(value, passages);
  const proof = counts.map(prove).find((it) => typeof it !== 'string') ?? prove(value);
  if (typeof proof === 'string') return { fault: proof };
  return { claim: proof.working ? { ...claim, working: `${oneLine(text)} = ${proof.working}` } : claim };
}

/** "Three out of seven" may be two counts, and no proportion. With one of them quoted, the other is left to prove. */
function countsIn(value: Value, passages: Passage[]): Value[] {
  if (value.type !== 'figure' || !value.figure.terms) return [];
  const [part, whole] = value.figure.terms;
  const quoted = passages.flatMap((it) => within(it.item.values.figures, it)).flatMap(({ amounts }) => amounts);
  const isQuoted = ({ amounts }: Figure) => quoted.some((it) => !it.unit && it.value === amounts[0]?.value);
  return [...(isQuoted(whole) ? [part] : []), ...(isQuoted(part) ? [whole] : [])].map((figure) => ({
    type: 'figure',
    figure,
  }));
}

/** The evidence's own words, not the Reviewer's copy of them. A passage from a second item has its label before it. */
export function shown(passages: Passage[]): Pick<Claim, 'evidence' | 'quote'> {
  const evidence = passages[0]?.item.id ?? '';
  const quotes = passages.map((it) => (it.item.id === evidence ? '' : `${it.item.id}: `) + it.item.words(it));
  return { evidence, quote: [...new Set(quotes)].join(' … ') };
}

function mayGoUnsourced(value: Value, answer: Unsourced['kind'], verdict: Verdict['verdict']): boolean {
  // The objection already blocks the sentence, and says more than this would.
  if (verdict === 'unsupported' || verdict === 'contradicted') return true;
  // `setTimeout` is as much a well-known name as Unix is.
  const isName = value.type === 'name' || (value.type === 'identifier' && /^[A-Za-z]\w*[A-Z_]\w*$/.test(value.text));
  if (isName) return answer === 'general' || verdict !== 'supported';
  if (value.type === 'weekday') return verdict !== 'supported';
  return value.type === 'identifier' ? verdict === 'general' || verdict === 'example' : verdict === answer;
}

function whyNotCounted(value: Value, passages: Passage[]): string | undefined {
  if (value.type !== 'figure') return 'it is not a count';
  const count = passages.filter((it, index) => !passages.slice(0, index).some((other) => overlap(it, other))).length;
  const isRight = value.figure.amounts.some((said) =>
    value.bound ? holds(said, value.bound, { ...said, value: count }) : said.value === count,
  );
  return isRight ? undefined : `it has ${count} distinct quotes`;
}
