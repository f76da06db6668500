import type { Evidence } from '../../content/evidence.ts';
import { clipped, oneLine } from '../../io/words.ts';
import { counted } from '../../metrics/wording.ts';
import type { Survey } from '../../operator/views/collect.ts';
import type { Result } from '../command.ts';
import { paint } from './style.ts';

const EXCERPT_LENGTH = 100;

export function surveyResult({ evidence, failures, problems, passedOver, allFailed }: Survey, full: boolean): Result {
  const items = evidence.map(({ id, source, title = null, url = null, text }) => ({ id, source, title, url, text }));
  const total = `${counted(items.length, 'items')}. Nothing was stored.`;
  const troubles = failures.map(({ source, message, fix }) =>
    [`${source}: ${message}`, fix].filter(Boolean).join('\n'),
  );
  return {
    json: {
      evidence: items,
      failures,
      ...(problems.length > 0 && { problems }),
      ...(passedOver.length > 0 && { passed_over: passedOver }),
    },
    text: [...evidence.map((item) => describe(item, full)), passedOver.join('\n'), total].filter(Boolean).join('\n\n'),
    complaint: [...troubles, ...problems].join('\n'),
    code: allFailed ? 1 : 0,
  };
}

function describe({ id, source, title, url, date, text }: Evidence, full: boolean): string {
  const excerpt = clipped(text.slice(0, 20 * EXCERPT_LENGTH), EXCERPT_LENGTH);
  const origin = [source, date?.slice(0, 10), url].filter(Boolean).join('  ');
  return [paint('bold', `${id} ${oneLine(title ?? '')}`.trim()), paint('dim', origin), full ? text : excerpt].join(
    '\n',
  );
}
