import { test } from 'vitest';
import { liveThroughAYear } from './year.ts';

test('no cap gives way in a year of an Evolver that tries them all', { timeout: 180_000 }, async () => {
  await liveThroughAYear({ realCli: false });
});
