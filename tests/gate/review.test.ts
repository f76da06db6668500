import { describe, expect, test } from 'vitest';
import { checkText } from '../../core/gate/check.ts';
import { Review } from '../../core/gate/review/review.ts';
import { writePrompt } from '../../core/roles/prompt.ts';
import { reviewer } from '../../core/roles/reviewer.ts';

const EVIDENCE = [
  {
    id: 'E1',
    own: true,
    text: `- tue 6/30 14:02 deploy, errors began. I tried a rollback.
- 15:06 recovered. Latency fell from 120 ms to 45 ms for the users
- replies took 41s, 38s, 44s, 35s. Credits automatic.
- fixes: a canary; an alert; a limit
- plan is $29 per month in EU, US and Pro Plus, Pro. timeout default 30
- it was -5 °C
- 24 Nov it broke; mended on the 4th
- 486 kWh, at 27 yen about 13,100 yen
- picked 40 notes, 7 by hand. found 27 printed, 9 copies. 4 torn, 2 wet
- open Mon-Sat, 384 left over in a week
- by status: 200 110,400 / 502 900 / 500 300
- 24 sent, 24 arrived
- queued 3 450 jobs
- closed 22:00, 16 guests. opened 08:30, 14 staff. cue 7 at 00:01:43
- oven at 180 C, for release 2.4.1, with \`sift --since\`. Ana said "we will not ship on hope again"`,
  },
  { id: 'E2', own: false, text: 'The cache is “much\nfaster” in ｖ２, says [the team](https://example.com/a).' },
  { id: 'E3', own: true, text: 'queue,rss_mb\nOstrava,1540\nPipit,96' },
];

const OURS = 'https://blog.example.com/testei-o-cache';

function open(text: string, { language = 'en', earlier = undefined, evidence = EVIDENCE } = {}) {
  const options = { language, today: '2026-07-10', ownPosts: [{ title: 'How I broke the cache', url: OURS }] };
  return new Review({ text, evidence, options, checked: checkText(text, evidence, options), earlier });
}

const quotes = (...words: string[]) =>
  words.map((quote) => ({ evidence: EVIDENCE.find(({ text }) => text.includes(quote))?.id ?? 'E1', quote }));
const supported = (quote: string) => ({ verdict: 'supported', ...quotes(quote)[0] });
const reply = (...verdicts: object[]) => ({
  verdicts: verdicts.map((it, index) => ({ sentence: `S${index + 1}`, ...it })),
});
const asked = (review: Review) => review.request?.sentences.flatMap((it) => (it.isAsked ? it.label : [])) ?? [];
const kinds = (review: Review) => review.result.reviewed.findings.map(({ kind }) => kind);
const LATENCY = supported('Latency fell from 120 ms to 45 ms');

/** Gives the same answer to the one question of a sentence, for as long as it is asked. */
function answered(sentence: string, answer: object, verdict: object = LATENCY, language = 'en') {
  const review = open(`Latency fell. Latency is low. Latency stays low.\n\n${sentence}`, { language });
  expect(review.request?.questions).toHaveLength(1);
  let calls = 0;
  for (; review.request; calls++)
    review.take({ ...reply(LATENCY, LATENCY, LATENCY, verdict), answers: [{ question: 'Q1', ...answer }] });
  return { calls, ...review.result.reviewed };
}

describe('a worked figure', () => {
  const worked = (sentence: string, expression: string, ...words: string[]) =>
    answered(sentence, { answer: 'worked', expression, quotes: quotes(...words) });

  test.each([
    [
      'It lasted 64 minutes.',
      '(15*60+6) - (14*60+2)',
      ['14:02 deploy', '15:06 recovered'],
      '64 minutes = 15:06 − 14:02',
    ],
    ['It lasted 64 minutes.', '906 - 842', ['14:02 deploy', '15:06 recovered'], '64 minutes = 15:06 − 14:02'],
    ['It fell by about 63%.', '(120 - 45) / 120 * 100', ['120 ms to 45 ms'], '63% = (120 − 45) / 120 × 100'],
    ['It fell by more than 50%.', '(120 - 45) / 120 * 100', ['120 ms to 45 ms'], '50% = (120 − 45) / 120 × 100'],
    ['The mean was 39.5 seconds.', '(41+38+44+35)/4', ['41s, 38s, 44s, 35s'], '39.5 seconds = (41 + 38 + 44 + 35) / 4'],
    ['It is 16 times larger.', '1540 ÷ 96', ['Ostrava,1540', 'Pipit,96'], '16 times = 1540 / 96'],
    ['It costs $87 a quarter.', '29 * 3', ['$29 per month'], '$87 = 29 × 3'],
    ['It began at 23:02 KST.', '(14 + 9) * 60 + 2', ['14:02 deploy'], '23:02 = (14 + 9) × 60 + 2'],
    ['One takes as much as 17 others.', '1540 / 96', ['Ostrava,1540', 'Pipit,96'], '17 = 1540 / 96'],
    ['It fell by six in ten.', '(120 - 45) / 120 * 10', ['120 ms to 45 ms'], 'six in ten = (120 − 45) / 120 × 10'],
    ['It found 36 out of 40 notes.', '27 + 9', ['27 printed, 9 copies'], '36 = 27 + 9'],
    ['It missed 6 out of 7.', '4 + 2', ['7 by hand', '4 torn, 2 wet'], '6 out of 7 = 4 + 2'],
    ['Each took about 1 second.', '41 / 40', ['41s', '40 notes'], '1 second = 41 / 40'],
    ['It ended on July 1.', '30 + 1 - 30', ['tue 6/30'], 'July 1 = 30 + 1 − 30'],
    ['That is 64 for each.', '384 / 6', ['Mon-Sat, 384 left'], '64 = 384 / 6'],
    ['It lost 0 letters.', '24 - 24', ['24 sent, 24 arrived'], '0 = 24 − 24'],
    ['That makes 1,200.', '900 + 300', ['502 900 / 500 300'], '1,200 = 900 + 300'],
    ['Each pays about $4.10.', '29 / 7', ['$29 per month', '7 by hand'], '$4.10 = 29 / 7'],
    ['The rate was 100%.', '24 / 24 * 100', ['24 sent, 24 arrived'], '100% = 24 / 24 × 100'],
  ])('%s is %s', (sentence, expression, words, working) => {
    const { calls, findings, claims } = worked(sentence, expression, ...words);
    expect([calls, findings, claims.at(-1)?.working]).toEqual([1, [], working]);
  });

  test.each([
    ['It saves 70 ms.', '120 - 45', 'comes to 75'],
    ['It saves 17 ms.', '17', '17 is neither in its quotes'],
    ['It saves 17 ms.', '45 - 28', '28 is neither in its quotes'],
    ['It saves 90 ms.', '45 * 2', '2 is neither in its quotes'],
    ['It saves 60 ms.', '60 * 45 / 45', 'does not depend on any number'],
    ['It saves 75 seconds.', '120 - 45', 'in the unit of its quotes'],
    ['It saves 75%.', '120 - 45', 'in the unit of its quotes'],
    ['It saves under 50%.', '(120 - 45) / 120', 'comes to 0.625'],
    ['It takes 47 ms.', '45 + 1 + 1', '1 is neither in its quotes'],
    ['It saves 45 hours.', '45 * 1', 'only repeats the figure'],
    ['It saves 45 hours.', '45 + 120 - 120', 'in the unit of its quotes'],
    ['It saves 75 ms.', '120 / 0', 'comes to Infinity'],
    ['It saves 75 ms.', 'process.exit(75)', 'not plain numbers'],
    ['It saves 75 ms.', '(120 - 45', 'not plain numbers'],
    ['It saves 75 ms.', '('.repeat(50_000), 'not plain numbers'],
    ['It saves over 80 ms.', '120 - 45', 'comes to 75'],
  ])('%s is not proved, case %#: it is sent back once, and then stays', (sentence, expression, why) => {
    expect(worked(sentence, expression, 'from 120 ms to 45 ms')).toMatchObject({
      calls: 2,
      findings: [{ severity: 'CRITICAL', open: true, message: expect.stringContaining(why) }],
    });
  });

  test.each([
    ['It lasted 64 hours.', '(15*60+6) - (14*60+2)', ['14:02 deploy', '15:06 recovered']],
    ['It lasted 94 minutes.', '(15*60+6) - (14*60+2) + 30', ['14:02 deploy', '15:06 recovered']],
    ['It needs 1444 GB more.', '1540 - 96', ['Ostrava,1540', 'Pipit,96']],
    ['It costs €348 a year.', '29 * 12', ['$29 per month']],
    ['It drew 1 kWh.', '27*486/13100', ['486 kWh, at 27 yen about 13,100 yen']],
    ['It drew about 60 kWh.', '13100/486/27*60', ['486 kWh, at 27 yen about 13,100 yen']],
    ['It has 1 cable.', '45 / 120', ['120 ms to 45 ms']],
    ['It has 12 cables.', '1540 / 120', ['Ostrava,1540', '120 ms']],
    ['It found 34 out of 40 notes.', '(27 + 9) / 40 * 100', ['40 notes', '27 printed, 9 copies']],
    ['It missed 6 out of 10.', '4 + 2', ['7 by hand', '4 torn, 2 wet']],
    ['It ended on March 1.', '30 + 1 - 30', ['tue 6/30']],
    ['The rate was 100%.', '27 / 27 * 100', ['27 printed', '27 printed, 9 copies']],
    ['It lost 0 letters.', '27 - 27', ['27 printed, 9 copies']],
    ['That makes 390.', '384 + 6', ['Mon-Sat, 384 left']],
    ['Each pays $4.10.', '29 / 7', ['$29 per month', '7 by hand']],
    ['The rate was 100%.', '(27 + 9) / (27 + 9) * 100', ['27 printed, 9 copies']],
  ])('%s is not %s', (sentence, expression, words) => {
    expect(worked(sentence, expression, ...words).findings).toHaveLength(1);
  });

  test.each([
    ['(27 + 9) / (27 + 9) * 100', []],
    ['27 / 27 * 100', ['number']],
    ['100 / 1', ['number']],
  ])('of 100%% in a table, as %s, leaves the findings %j', (expression, left) => {
    const review = open('| Kind | Share |\n|---|---|\n| Total | 100% |');
    const proof = { question: 'Q1', answer: 'worked', expression, quotes: quotes('27 printed, 9 copies') };
    const verdicts = asked(review).map(() => supported('27 printed, 9 copies'));
    while (review.request) review.take({ ...reply(...verdicts), answers: [proof] });
    expect(kinds(review)).toEqual(left);
  });

  test('that fails is still a finding when its sentence is objected to, so that one waiver hides nothing', () => {
    const proof = { answer: 'worked', expression: '120 - 45', quotes: quotes('120 ms to 45 ms') };
    const { calls, findings } = answered('Latency fell by 99 ms.', proof, { verdict: 'unsupported' });
    expect([calls, ...findings.map(({ kind }) => kind)]).toEqual([1, 'unsupported', 'number']);
  });

  test('takes no operand from the middle of a number', () => {
    expect(worked('It saves 25 ms.', '45 - 20', '20 ms to 45 ms').findings).toHaveLength(1);
  });
});

test.each([
  ['Bake it at 350°F.', 'oven at 180 C', true],
  ['Add a third of the jar.', 'a canary', true],
  ['It was seen in Fabrikam.', 'a canary', true],
  ['Ostrava needs 1540 GB.', 'Ostrava,1540', false],
  ['Latency fell to 50 ms.', 'from 120 ms to 45 ms', false],
  ['Latency fell to 45 kg.', 'to 45 ms', false],
  ['It costs $29 a year.', '$29 per month', false],
  ['It costs €35.', '$29 per month', false],
  ['It was 5 °C.', 'it was -5 °C', false],
  ['Latency fell by 85%.', 'from 120 ms to 45 ms', false],
  ['It waits 90 seconds.', 'timeout default 30', false],
  ['It is in v2.4.0.', 'release 2.4.1', false],
  ['It began on June 20.', 'tue 6/30', false],
  ['It began on June 23.', 'tue 6/30', false],
  ['It was mended on 4 December.', '24 Nov it broke; mended on the 4th', true],
  ['It was mended on 5 December.', '24 Nov it broke; mended on the 4th', false],
  ['It was mended on 4 January.', '24 Nov it broke; mended on the 4th', false],
  ['It began at 16:30.', '14:02 deploy', false],
  ['We left at ten.', 'closed 22:00, 16 guests', true],
  ['We left at eleven.', 'closed 22:00, 16 guests', false],
  ['The count rose to 22.', 'closed 22:00, 16 guests', false],
  ['The cue is at forty-three.', 'cue 7 at 00:01:43', true],
  ['The count was 110,400.', '200 110,400', true],
  ['The count was 450.', 'queued 3 450 jobs', false],
  ['It is in v2.5.', 'release 2.4.1', false],
  ['Run `sift --until` now.', 'sift --since', false],
  ['Ana said "we will never ship on hope".', 'we will not ship on hope again', false],
])('%s restated from "%s": %s', (sentence, quote, isAccepted) => {
  const { findings, claims } = answered(sentence, { answer: 'restated', quotes: quotes(quote) });
  expect([findings.length === 0, claims.some(({ proof }) => proof === 'restated')]).toEqual([isAccepted, isAccepted]);
});

test.each([
  ['2027-01-18', '16 January', 'restated', undefined, true],
  ['2027-01-18', '23 January', 'restated', undefined, true],
  ['2027-01-18', '15 January', 'restated', undefined, false],
  ['2027-01-18', '9 January', 'restated', undefined, false],
  ['2027-01-01', '26 December', 'restated', undefined, true],
  ['2027-01-01', '27 December', 'restated', undefined, false],
  ['4 July', '27 June', 'restated', undefined, true],
  ['4 July', '28 June', 'restated', undefined, false],
  ['2027-01-18 (Mon)', '25 January', 'restated', undefined, false],
  ['2027-01-18', '16 January', 'worked', '18 - 2', true],
  ['2027-01-18', '15 January', 'worked', '18 - 3', false],
  ['2027-01-18', '20 January', 'worked', '18 + 2', false],
])('"Sat" in a note of %s is %s, answered %s (%s): %s', (noted, date, answer, expression, isAccepted) => {
  const evidence = [{ id: 'E1', own: true, text: `${noted} notes\n\nSat: tried the loan unit` }];
  const review = open(`I tried the loan unit on ${date}.`, { evidence });
  const proof = { question: 'Q1', answer, expression, quotes: quotes(noted, 'Sat: tried') };
  expect(review.request?.questions).toHaveLength(1);
  while (review.request) review.take({ ...reply(supported('tried the loan unit')), answers: [proof] });
  expect(kinds(review)).toEqual(isAccepted ? [] : ['date']);
});

test.each([
  ['The queue held 1 200 jobs, and 15 of them were late.', false],
  ['Of the jobs in the queue, 15 were late, and the rest came to 1 200', false],
  ['The queue held 1 200 jobs, and 15 of them were late. The server cost us $3,400.', false],
  ['These are the jobs in each of the queues: 1 200, 2 103,400, and 15 were late.', true],
])('200 is an operand of "%s": %s', (text, isAccepted) => {
  const review = open('In all, 215 jobs were in the queue.', { evidence: [{ id: 'E1', own: true, text }] });
  const proof = { question: 'Q1', answer: 'worked', expression: '200 + 15', quotes: [{ evidence: 'E1', quote: text }] };
  while (review.request) review.take({ ...reply(supported(text)), answers: [proof] });
  expect(kinds(review)).toEqual(isAccepted ? [] : ['number']);
});

test('an hour and a half in words restates a time', () => {
  const proof = { answer: 'restated', quotes: quotes('opened 08:30, 14 staff') };
  expect(answered('Se abre a las ocho y media.', proof, LATENCY, 'es')).toMatchObject({ calls: 1 });
});

test.each([
  [['a canary', 'an alert', 'a limit'], 0],
  [['EU', 'Pro Plus', 'Pro'], 0],
  [['a canary', 'a canary', 'a canary'], 1],
  [['a canary', 'an alert'], 1],
  [['a canary', 'an alert', 'canary; an alert'], 1],
])('three things are counted by %j: %i findings', (words, count) => {
  expect(answered('There are three remedies.', { answer: 'counted', quotes: quotes(...words) }).findings).toHaveLength(
    count,
  );
});

test.each([
  ['A page is 4096 bytes.', 'general', 'general', true],
  ['A page is 4096 bytes.', 'general', 'opinion', false],
  ['Say a job takes 17 minutes.', 'example', 'example', true],
  ['Latency fell to 17 ms.', 'example', 'supported', false],
  ['Latency fell, as in Erlang.', 'general', 'supported', true],
  ['Latency fell with `sift --fast`.', 'general', 'supported', false],
])('%s answered %s in a sentence called %s: %s', (sentence, answer, verdict, passes) => {
  const { findings, unsourced } = answered(sentence, { answer }, { ...LATENCY, verdict });
  expect([findings.length, unsourced.length]).toEqual(passes ? [0, 1] : [1, verdict === 'general' ? 1 : 0]);
});

test('a question that is answered wrong, or not at all, stays without being sent back', () => {
  for (const answer of [{ answer: 'wrong' }, { question: 'Q9', answer: 'general' }])
    expect(answered('Latency fell to 17 ms.', answer)).toMatchObject({ calls: 1, findings: [{ text: '17 ms' }] });
});

test('an example in a sentence that is objected to adds no finding of its own', () => {
  const { findings } = answered('Say it runs for 17 days.', { answer: 'example' }, { verdict: 'unsupported' });
  expect(findings.map(({ kind }) => kind)).toEqual(['unsupported']);
});

test('a proof does not save a sentence that is contradicted', () => {
  const proof = { answer: 'worked', expression: '120 - 45', quotes: quotes('120 ms to 45 ms') };
  const { findings } = answered('Latency rose by 75 ms.', proof, { verdict: 'contradicted', reason: 'It fell.' });
  expect(findings).toMatchObject([{ kind: 'contradicted', message: expect.stringContaining('It fell.') }]);
});

describe('a quote', () => {
  test.each(['cache is "much faster" in v2', 'says the team', 'says [the team](https://example.com/a).'])(
    'is found through white space, quotation marks, width and markup: %s',
    (quote) => {
      const review = open('The team finds the cache faster.');
      expect(review.take(reply({ verdict: 'supported', evidence: 'E2', quote }))).toBeUndefined();
      expect([asked(review), kinds(review)]).toEqual([[], []]);
    },
  );

  test.each([
    [{ evidence: 'E7', quote: 'cache' }, 'there is no evidence "E7"'],
    [{ evidence: 'E2', quote: 'The cache is slow' }, 'is not in E2'],
    [{ evidence: 'E1', quote: 'The cache' }, 'but in E2'],
    [{ evidence: 'E2', quote: 'The cache', more: [{ evidence: 'E2', quote: 'e' }] }, 'too short'],
  ])('%j is sent back, and is then a finding', (given, complaint) => {
    const review = open('The cache is faster.');
    review.take(reply({ verdict: 'supported', ...given }));
    expect(review.request?.complaints).toEqual([expect.stringContaining(complaint)]);
    review.take(reply({ verdict: 'supported', ...given }));
    expect([asked(review), kinds(review)]).toEqual([[], ['unsupported']]);
  });
});

describe('a careless review', () => {
  const THREE = 'Latency fell. The deploy caused errors. You need do nothing.';

  test.each([
    ['en', THREE],
    ['ja', '遅延が減った。障害が起きた。何もしなくてよい。'],
  ])('that quotes the letter "e" is no review, in %s', (language, text) => {
    const review = open(text, { language });
    expect(review.take(reply(...Array(3).fill(supported('e'))))).toContain('nothing in common');
    expect(asked(review)).toEqual(['S1', 'S2', 'S3']);
  });

  test('is one with too many quotes that share nothing, and an honest one may have some', () => {
    const credits = supported('Credits automatic');
    expect(open(THREE).take(reply(LATENCY, supported('deploy, errors began'), credits))).toBeUndefined();
    expect(open(THREE).take(reply(LATENCY, credits, credits))).toContain('S2, S3');
  });

  test('is one that quotes a single word for everything, whatever the language', () => {
    const review = open('遅延が減った。障害が起きた。', { language: 'ja' });
    expect(review.take(reply(supported('cache'), supported('cache')))).toContain('nothing in common');
  });

  test('is not judged by quotes in another language', () => {
    expect(open('何もしなくてよい。', { language: 'ja' }).take(reply(supported('Credits automatic')))).toBeUndefined();
  });

  test.each([
    ['It is fine. It never fails. [E1]', 'opinion', 'citation'],
    ['Latency is at 120 ms. It never fails.', 'opinion', 'unsourced'],
    ['Queues are old. Caches are too.', 'general', 'unsourced'],
  ])('of %j, all %s, is sent back and then blocks', (text, verdict, kind) => {
    const review = open(text);
    review.take(reply({ verdict }, { verdict }));
    expect(asked(review)).toEqual(['S1', 'S2']);
    review.take(reply({ verdict }, { verdict }));
    expect([asked(review), kinds(review)]).toEqual([[], [kind]]);
  });

  test('still objects, whatever the next reply says', () => {
    const review = open(THREE);
    expect(review.take(reply({ verdict: 'contradicted' }))).toContain('no verdict for S2, S3');
    review.take(reply(LATENCY, { verdict: 'opinion' }, { verdict: 'opinion' }));
    expect([asked(review), kinds(review)]).toEqual([[], ['contradicted']]);
  });
});

describe('a later version', () => {
  const TEXT = '## Speed\n\nLatency fell. It never fails.\n\n## Advice\n\nTry it.\n\n| a | b |\n| - | - |\n| c | d |';
  const opinion = { verdict: 'opinion' };
  const first = open(TEXT);
  first.take({ ...reply(opinion, LATENCY, { verdict: 'unsupported' }, opinion, opinion, opinion, opinion) });
  const { rulings: earlier } = first.result;

  test.each([
    ['nothing', TEXT, [], ['unsupported']],
    ['white space', TEXT.replace('fell. It', 'fell.\nIt'), [], ['unsupported']],
    ['emphasis', TEXT.replace('never', '*never*').replace('## S', '### S'), [], ['unsupported']],
    ['another paragraph', TEXT.replace('Try it.', 'Try it out.'), ['S5'], ['unsupported']],
    ['a row', TEXT.replace('| c |', '| e |'), ['S6', 'S7'], ['unsupported']],
    ['its paragraph', TEXT.replace('Latency fell.', 'Latency fell a lot.'), ['S2', 'S3'], []],
    ['its heading', TEXT.replace('Speed', 'Pace'), ['S1', 'S2', 'S3'], []],
  ])('that changes %s is judged only there', (_, text, labels, standing) => {
    const review = open(text, { earlier });
    expect([asked(review), kinds(review).filter((kind) => kind === 'unsupported')]).toEqual([labels, standing]);
  });

  test('is judged whole against other evidence', () => {
    expect(asked(open(TEXT, { earlier, evidence: EVIDENCE.slice(0, 2) }))).toHaveLength(7);
  });

  test('keeps a shortfall if it is the same text, and is read again if it only lost a paragraph', () => {
    const review = open('Latency fell.\n\nTry it.');
    review.take({ ...reply(LATENCY, opinion), shortfalls: ['It has no example.'] });
    const again = (text: string) => open(text, { earlier: review.result.rulings });
    expect([again('Latency fell.\n\nTry it.').request, kinds(again('Latency fell.\n\nTry it.'))]).toEqual([
      undefined,
      ['quality'],
    ]);
    expect(again('Latency fell.').request).toBeDefined();
  });
});

test('the prompt keeps the line breaks of code, and no line of code can pass for a label', () => {
  const { request } = open('It saves 75 ms.\n\n```yaml\nS9: one\n  two: 2\n```');
  const prompt = writePrompt(reviewer.sections({ ...request, evidence: [], ownTitles: [] }));
  expect(prompt).toContain(
    'S1: It saves 75 ms.\n\nS2: ```yaml\n    S9: one\n      two: 2\n    ```\n\n# Questions\nQ1: "75 ms" in S1',
  );
});

describe('the first person', () => {
  const judged = (language: string, text: string, verdict: object = { verdict: 'opinion' }) => {
    const review = open(text, { language });
    review.take(reply(verdict));
    return kinds(review);
  };

  test.each([
    ['en', 'Last week I tried the new cache.'],
    ['en', 'We’ve recently migrated our cluster.'],
    ['en', 'We have run it for years.'],
    ['en', 'In my tests it never failed.'],
    ['en', '## I tried it'],
    ['en', 'I have written before about caches.'],
    ['en', 'I wrote about [caches](https://example.com/a).'],
    ['en', `I wrote [a new cache](${OURS}).`],
    ['en', `I wrote about [how I lost the disk](${OURS}).`],
    ['en', `I wrote about [caches](${OURS}), and then we replaced ours.`],
    ['ja', `私は[キャッシュ](${OURS})を書きました。`],
    ['pt-BR', 'Eu testei o novo cache.'],
    ['pt', 'Na semana passada, trocamos o banco.'],
    ['es', 'Probé la nueva caché.'],
    ['es', 'Lo he instalado en casa.'],
    ['ja', '先週試してみた。'],
    ['ja', '私は新しいキャッシュを導入しました。'],
  ])('%s: "%s" is an event, not an opinion', (language, text) =>
    expect(judged(language, text)).toEqual(['first-person']),
  );

  test.each([
    ['en', 'We think it matters, and I recommend it.'],
    ['en', "We'll look at what we need."],
    ['en', 'We run blameless postmortems.'],
    ['en', '## How we measured'],
    ['en', `I have written before about [caches](${OURS}).`],
    ['en', `As we wrote in [How I broke the cache](${OURS}), it is worth a look.`],
    ['en', `Related: [How I broke the cache](${OURS})`],
    ['pt', `Já escrevi sobre [o cache](${OURS}).`],
    ['es', `Ya he escrito antes sobre [la caché](${OURS}).`],
    ['ja', `私は以前、[キャッシュ](${OURS})について書きました。`],
    ['en', 'If we used a cache, it would be faster.'],
    ['es', 'Si medimos la latencia, lo veremos.'],
    ['en', 'As we saw above, it is what I mentioned.'],
    ['en', 'The best line is "I tried it twice".'],
    ['pt', 'Sei que a lei é boa, e mostrarei por quê.'],
    ['pt', 'Como vimos, recomendamos o cache.'],
    ['es', 'Aquí explicaré por qué creo que sí.'],
    ['es', 'Como hemos mencionado, vale la pena.'],
    ['ja', 'ぜひ試してみたいと思います。'],
    ['ja', '私はこの方法をおすすめします。'],
  ])('%s: "%s" is not', (language, text) => expect(judged(language, text)).toEqual([]));

  test("an event needs the operator's own evidence", () => {
    expect(judged('en', 'I tried the cache.', supported('The cache'))).toEqual(['first-person']);
    expect(judged('en', 'I tried the cache.', supported('I tried a rollback'))).toEqual([]);
  });
});
