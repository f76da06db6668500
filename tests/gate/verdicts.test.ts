import { describe, expect, test } from 'vitest';
import { splitSentences } from '../../core/gate/sentences.ts';
import { judgeVerdicts } from '../../core/gate/verdicts.ts';

const evidence = [
  { id: 'E1', title: 'Release notes', text: 'The cache is “much\nfaster” in ｖ２.', own: false },
  { id: 'E2', text: 'I tried it last week.', own: true },
];
const judge = (text: string, verdicts: object[], language = 'en') =>
  judgeVerdicts(
    splitSentences(text),
    verdicts.map((verdict) => ({ sentence: 'S1', ...verdict })),
    evidence,
    language,
  );

test('a quote is accepted through white space, quotation marks and width', () => {
  const quote = 'is "much faster" in v2';
  expect(judge('It is faster.', [{ verdict: 'supported', evidence: 'E1', quote }])).toEqual({
    findings: [],
    defects: [],
    claims: [{ kind: 'sentence', start: 0, end: 13, text: 'It is faster.', evidence: 'E1', quote }],
  });
});

test.each(['We rewrote the planner.', 'rewrote [the planner](https://example.com/a).'])(
  'a quote from Markdown is accepted with or without its markup: %s',
  (quote) => {
    const notes = [{ id: 'E1', text: 'We rewrote [the planner](https://example.com/a).', own: false }];
    const verdict = { sentence: 'S1', verdict: 'supported', evidence: 'E1', quote };
    expect(judgeVerdicts(splitSentences('It is new.'), [verdict], notes, 'en').defects).toEqual([]);
  },
);

test.each(['unsupported', 'contradicted'])('%s blocks, with the reason', (verdict) => {
  expect(judge('It is slower.', [{ verdict, reason: 'The notes say faster.' }]).findings).toMatchObject([
    {
      severity: 'CRITICAL',
      kind: verdict,
      text: 'It is slower.',
      message: expect.stringContaining('The notes say faster.'),
    },
  ]);
});

test.each([
  [[], 'S1 has no verdict'],
  [[{ verdict: 'opinion' }, { verdict: 'unsupported' }], 'S1 has 2 verdicts'],
  [[{ verdict: 'opinion' }, { sentence: 'S2', verdict: 'opinion' }], 'no sentence "S2"'],
  [[{ verdict: 'supported', quote: 'faster' }], 'names no evidence'],
  [[{ verdict: 'supported', evidence: 'E7', quote: 'faster' }], 'no evidence "E7"'],
  [[{ verdict: 'supported', evidence: 'E1' }], 'has no quote'],
  [[{ verdict: 'supported', evidence: 'E1', quote: ' "" ' }], 'has no quote'],
  [[{ verdict: 'supported', evidence: 'E1', quote: 'much slower' }], 'is not in E1'],
  [[{ verdict: 'supported', evidence: 'E2', quote: 'The cache' }], 'It is in E1'],
])('%j is a fault of the reply', (verdicts, defect) => {
  expect(judge('It is faster.', verdicts)).toEqual({
    findings: [],
    claims: [],
    defects: [expect.stringContaining(defect)],
  });
});

describe('the first person', () => {
  const asOpinion = (language: string, text: string) =>
    judge(text, [{ verdict: 'opinion' }], language).findings.map(({ kind }) => kind);

  test.each([
    ['en', 'Last week I tried the new cache.'],
    ['en', 'We’ve recently migrated our cluster.'],
    ['en', 'In my tests it never failed.'],
    ['pt-BR', 'Eu testei o novo cache.'],
    ['pt', 'Na semana passada, trocamos o banco.'],
    ['es', 'Probé la nueva caché.'],
    ['es', 'Lo he instalado en casa.'],
    ['ja', '先週試してみた。'],
    ['ja', '私は新しいキャッシュを導入しました。[E1]'],
  ])('%s: "%s" is an event, not an opinion', (language, text) =>
    expect(asOpinion(language, text)).toEqual(['first-person']),
  );

  test.each([
    ['en', 'We think it matters, and I recommend it.'],
    ['en', "We'll look at what we need."],
    ['en', 'As we saw above, it is what I mentioned.'],
    ['en', 'The best line is "I tried it twice".'],
    ['pt', 'Sei que a lei é boa, e mostrarei por quê.'],
    ['pt', 'Como vimos, recomendamos o cache.'],
    ['es', 'Aquí explicaré por qué creo que sí.'],
    ['es', 'Como hemos mencionado, vale la pena.'],
    ['ja', 'ぜひ試してみたいと思います。'],
    ['ja', '私はこの方法をおすすめします。'],
  ])('%s: "%s" is not', (language, text) => expect(asOpinion(language, text)).toEqual([]));

  test("an event needs the operator's own evidence", () => {
    const backedBy = (label: string, quote: string) =>
      judge('I tried it.', [{ verdict: 'supported', evidence: label, quote }]);
    expect(backedBy('E1', 'The cache').findings).toMatchObject([{ kind: 'first-person' }]);
    expect(backedBy('E2', 'I tried it').findings).toEqual([]);
  });
});
