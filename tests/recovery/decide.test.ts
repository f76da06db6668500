import fc from 'fast-check';
import { expect, test } from 'vitest';
import { HOUR } from '../../core/io/clock.ts';
import { Failure } from '../../core/io/failure.ts';
import { decide } from '../../core/recovery/decide.ts';

const NOW = Date.parse('2026-03-08T07:00Z');
const holds = (property) => fc.assert(property, { seed: 3, numRuns: 300 });
const under = (rule, earlier, { jitter = 0.5, retryAt = undefined } = {}) =>
  decide({ transient: rule }, new Failure('transient', 'down', { retryAt }), earlier, NOW, () => jitter);

const repeating = fc.constantFrom('retry', 'repair', 'reconcile');
const jitters = fc.double({ min: 0, max: 1, maxExcluded: true, noNaN: true });
const waits = fc
  .tuple(fc.integer({ min: 1, max: HOUR }), fc.nat(HOUR))
  .map(([min, more]) => ({ min, max: min + more }));

test('there are exactly as many tries as the row says, whatever time the service names', () => {
  holds(
    fc.property(repeating, fc.nat(9), fc.nat(12), (action, tries, earlier) => {
      const decision = under({ action, tries }, earlier, { retryAt: NOW + 1 });
      expect(decision).toEqual(earlier < tries ? { action, nextAt: NOW + 1 } : { action: 'stop' });
    }),
  );
});

test('a wait stays within its bounds and never shrinks, even after thousands of probes', () => {
  holds(
    fc.property(waits, fc.oneof(fc.nat(20), fc.nat(5000)), jitters, (wait, earlier, jitter) => {
      const waited = (count) => under({ action: 'pause', tries: 0, wait }, count, { jitter }).nextAt - NOW;
      expect(waited(earlier)).toBeGreaterThanOrEqual(wait.min);
      expect(waited(earlier + 1)).toBeGreaterThanOrEqual(waited(earlier));
      expect(waited(earlier + 1)).toBeLessThanOrEqual(wait.max);
    }),
  );
});

test('a range doubles, and keeps its jitter at the top', () => {
  const rule = { action: 'retry', tries: 9, wait: { min: 5000, max: 60_000 } };
  const seconds = (jitter) => [0, 1, 2, 3, 4].map((earlier) => (under(rule, earlier, { jitter }).nextAt - NOW) / 1000);
  expect(seconds(0)).toEqual([5, 10, 20, 30, 30]);
  expect(seconds(1)).toEqual([10, 20, 40, 60, 60]);
});

test("the service's time wins only while it lies ahead", () => {
  holds(
    fc.property(fc.constantFrom('retry', 'pause'), waits, fc.integer(), (action, wait, offset) => {
      const rule = { action, tries: 1, wait };
      const expected = offset > 0 ? NOW + offset : under(rule, 0).nextAt;
      expect(under(rule, 0, { retryAt: NOW + offset })).toEqual({ action, nextAt: expected });
    }),
  );
});

test('without a wait, only a pause has a next time', () => {
  expect(under({ action: 'pause', tries: 0 }, 500)).toEqual({ action: 'pause', nextAt: NOW + HOUR });
  expect(under({ action: 'repair', tries: 2 }, 1)).toStrictEqual({ action: 'repair' });
  for (const action of ['continue', 'stop'])
    expect(under({ action, tries: 0 }, 7, { retryAt: NOW + 1 })).toStrictEqual({ action });
});

test('a pause that was given tries runs out of them', () => {
  expect(under({ action: 'pause', tries: 2 }, 2)).toEqual({ action: 'stop' });
});
