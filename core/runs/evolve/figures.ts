import { checkText } from '../../gate/check.ts';
import type { Finding } from '../../gate/finding.ts';
import { critical, describeFinding } from '../../gate/report.ts';
import type { Suggestion } from '../../roles/evolver.ts';

/** The texts in the Evolver's prompt that no model wrote, the day of its run, and the metrics that are measured. */
export interface Shown {
  texts: string[];
  today: string;
  measured: string[];
}

/** The only findings that count against a proposal. Its names, quotations and style are for the operator to judge. */
const FIGURES = ['number', 'date', 'version'];

/**
 * What introduces a target or a forecast, in the languages that the gate reads in depth. The bare words will not do:
 * "our target audience grew 340%" and "lower than expected at 1.2%" are claims.
 */
const AIMS = [
  'should|would|could|will|might|deve(?:ria)?m?|deber[ií]an?',
  'aim(?:s|ing)? (?:for|to|at)',
  '(?:target|goal|aim|meta|objetivo) (?:is|of|é|es|de)',
  '(?:^|we |i )(?:expect|target(?! audience| reader))',
  'expected to|espero|esperamos|espera-se|se espera',
];
const AIM_BEFORE = new RegExp(`(?<!\\p{L})(?:${AIMS.join('|')})(?!\\p{L})|目標`, 'iu');
const AIM_AFTER = /目指|目標|見込|期待/;
/** As in "short titles 2": it tells one theme from another, and states nothing. */
const NUMBERING = /[\d\s#-]+$/;
const CLAUSE_END = /[.;:!?,]\s|[。、；]|\s(?:because|since|as|porque|pois|ya que)\s/iu;

/**
 * The first figure that a proposal states and was not shown, if there is one. Its observation must rest on what was
 * shown alone. Elsewhere a figure may also be one that it proposes: a threshold in its own edit, or a target.
 */
export function inventedFigure(
  suggestion: Pick<Suggestion, 'theme' | 'observation' | 'proposal' | 'rationale'>,
  added: string,
  shown: Shown,
): string | undefined {
  const thresholds = new Set(digitsIn(added));
  const isProposed = (text: string, finding: Finding) => {
    const digits = digitsIn(finding.text);
    return (digits.length > 0 && digits.every((it) => thresholds.has(it))) || isAim(text, finding);
  };
  const withEdit = { ...shown, texts: [...shown.texts, added] };
  const [first] = [
    ...ungrounded(suggestion.observation, shown),
    ...[suggestion.theme.replace(NUMBERING, ''), suggestion.proposal, suggestion.rationale].flatMap((text) =>
      ungrounded(text, withEdit).filter((finding) => !isProposed(text, finding)),
    ),
  ];
  return first && `It states a figure that was not in the prompt. ${describeFinding(first)}`;
}

function ungrounded(text: string, { texts, today }: Shown): Finding[] {
  const evidence = texts.map((item, index) => ({ id: `E${index + 1}`, text: item }));
  // As a plain paragraph, which is how the operator reads it: backticks and comments hide no figure.
  const { findings } = checkText(text, evidence, { today, bodyStart: text.length, withoutGuesses: true });
  return critical(findings).filter(({ kind }) => FIGURES.includes(kind));
}

function isAim(text: string, { start, end }: Finding): boolean {
  const before = text.slice(0, start).split(CLAUSE_END).at(-1) ?? '';
  const [after = ''] = text.slice(end).split(CLAUSE_END);
  return AIM_BEFORE.test(before) || AIM_AFTER.test(after);
}

function digitsIn(text: string): string[] {
  return text.normalize('NFKC').match(/\d+(?:[.,]\d+)*/g) ?? [];
}
