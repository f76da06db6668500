import { expect, test } from 'vitest';
import { isRepeat, versionsIn } from '../../core/runs/cycle/plan/repeats.ts';

const about = (text: string, rest = {}) => ({ text, cites: [], versions: [], ...rest });

test.each([
  ['Why we moved our queue to Postgres', 'Moving the job queue to Postgres: our reasons'],
  ['How connection pooling cut our latency', 'Cutting latency with connection pools'],
  ['Rate limiting with token buckets', 'Token bucket rate limiters, explained'],
  ['Node 22.4 released', 'What is new in the Node 22.4 release'],
  ['Como migramos a fila para o Postgres', 'Migrando a nossa fila para Postgres'],
  ['PostgreSQLでジョブキューを高速化する方法', 'ジョブキューをPostgreSQLで高速化した話'],
  ['Ｄｏｃｋｅｒイメージの軽量化', 'Dockerイメージを軽量化するには'],
])('"%s" is told again by "%s"', (first, second) => {
  expect([isRepeat(about(first), about(second)), isRepeat(about(second), about(first))]).toEqual([true, true]);
});

test.each([
  ['Postgres vacuum tuning', 'Postgres index tuning'],
  ['Widget 2.3 release notes', 'Widget 2.4 release notes'],
  ['Widget v2.3.0 のリリース', 'Widget v2.3.1 のリリース'],
  ['Caching', 'Caching DNS answers in Kubernetes'],
  ['First topic', 'Second topic'],
  ['Dockerイメージの軽量化', 'Dockerネットワークの仕組み'],
])('"%s" is not "%s", even on the same evidence', (first, second) => {
  expect(isRepeat(about(first, { cites: ['a'] }), about(second, { cites: ['a'] }))).toBe(false);
});

test('a new release is no repeat when only its evidence names the version', () => {
  const release = (title: string) => about('The new Widget release', { versions: versionsIn(title) });
  expect(isRepeat(release('Widget v2.3.0'), release('Widget v2.4.0'))).toBe(false);
  expect(isRepeat(release('Widget v2.3.0'), release('Notes on 2.3.0'))).toBe(true);
});
