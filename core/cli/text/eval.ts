import { describeFinding } from '../../gate/report.ts';
import { dollars } from '../../io/money.ts';
import { clipped } from '../../io/words.ts';
import { counted } from '../../metrics/wording.ts';
import { type CaseResult, describeCase, type Evaluation } from '../../operator/actions/evaluate.ts';
import type { Result } from '../command.ts';
import { paint } from './style.ts';

export function evalResult(evaluation: Evaluation): Result {
  const { faithful, errors, cost_usd, cases, unfinished } = evaluation;
  const figures = [
    `Faithful articles passed: ${rate(faithful.passed, faithful)}`,
    `Planted errors stopped:   ${rate(errors.stopped, errors)}`,
    `Cost:                     ${dollars(cost_usd)}`,
  ];
  return {
    json: evaluation,
    text: [...cases.filter(({ correct }) => !correct).map(describeWrong), figures.join('\n')].join('\n\n'),
    complaint:
      unfinished &&
      `It stopped with ${counted(unfinished.cases, 'cases')} left. ${unfinished.message} ${unfinished.fix ?? ''}`.trim(),
    code: unfinished ? 1 : 0,
  };
}

function rate(count: number, { total, interval }: { total: number; interval: number[] }): string {
  const percent = (share: number) => `${Math.round(100 * share)}%`;
  if (total === 0) return 'none were judged';
  return `${count} of ${total}, ${percent(count / total)} (95% interval: ${interval.map(percent).join(' to ')})`;
}

function describeWrong(result: CaseResult): string {
  const { error, findings, failure } = result;
  const planted = error ? [`"${clipped(error.find, 200)}" became "${clipped(error.replace, 200)}"`] : [];
  const details = failure ? [failure.message] : error ? [] : findings.map(describeFinding);
  return [paint('red', describeCase(result)), ...planted, ...details].join('\n  ');
}
