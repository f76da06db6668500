import { expect, test } from 'vitest';
import { resetTime } from '../../core/agent/reset-time.ts';

test.each([
  ['limit reached|1762952400', '2025-11-12T09:00Z', '2025-11-12T13:00Z'],
  ['Your limit will reset at 9am (America/Chicago).', '2026-07-01T10:00Z', '2026-07-01T14:00Z'],
  ['resets 11:30am (UTC)', '2026-12-25T08:00Z', '2026-12-25T11:30Z'],
  ['resets 12pm (Europe/Berlin)', '2026-12-25T08:00Z', '2026-12-25T11:00Z'],
  ['resets 12am (Asia/Tokyo)', '2026-12-25T12:00Z', '2026-12-25T15:00Z'],
  ['resets 2am (Europe/Berlin)', '2026-12-25T22:00Z', '2026-12-26T01:00Z'],
  ['resets 5:10pm (Asia/Kolkata)', '2026-12-25T08:00Z', '2026-12-25T11:40Z'],
  ['resets 4am (America/New_York)', '2026-03-08T04:00Z', '2026-03-08T08:00Z'],
  ['resets 3pm', '2026-12-25T12:00Z', '2026-12-25T15:00Z'],
  ['resets Apr 23 at 4pm (America/Recife)', '2026-04-20T00:00Z', '2026-04-23T19:00Z'],
  ['resets Dec 29, 8am (UTC)', '2026-12-25T08:00Z', '2026-12-29T08:00Z'],
  ['resets Jan 2, 8am (UTC)', '2026-12-28T08:00Z', '2027-01-02T08:00Z'],
  ['resets Jan 1, 2027, 8am (UTC)', '2026-12-25T08:00Z', '2027-01-01T08:00Z'],
  ['resets Feb 29, 8am (UTC)', '2028-02-25T08:00Z', '2028-02-29T08:00Z'],
])('"%s" at %s means %s', (text, now, expected) => {
  expect(resetTime(text, Date.parse(now))).toBe(Date.parse(expected));
});

test('a reset that passed a moment ago does not pause for a day or a year', () => {
  const now = Date.parse('2027-01-01T00:01Z');
  expect(resetTime('resets 11:59pm (UTC)', now)).toBeLessThan(now);
  expect(resetTime('resets Dec 31, 11:59pm (UTC)', now)).toBeLessThan(now);
});

test.each(['resets soon', 'resets 2am (Mars/Olympus)', 'resets 2:99am (UTC)'])('"%s" names no time', (text) => {
  expect(resetTime(text, 0)).toBeUndefined();
});
