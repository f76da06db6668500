import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { splitFrontMatter } from '../../../core/content/front-matter.ts';
import { applyChange, isApplied, revertChange } from '../../../core/runs/evolve/edits/apply.ts';
import { Change } from '../../../core/runs/evolve/edits/change.ts';
import { brokenGuard } from '../../../core/runs/evolve/edits/guards.ts';
import { marksOf } from '../../../core/runs/evolve/edits/marks.ts';
import { planChange } from '../../../core/runs/evolve/edits/plan.ts';
import { sectionText } from '../../../core/workspace/prose.ts';

const TEXT = `---
approval: ask
token: hunter2
---
We write for engineers.

## Strategist
Prefer postmortems.
- Be concrete.
Skip launches.

## Facts
We have 3 users.

## Marketer
Short titles.
- Be concrete.
No hype.

## Quality bar
Cite everything.
`;
const LIMITS = { locked: ['Facts', 'Quality bar', 'Evolver'], maxLines: 20, maxCharacters: 2000 };
const plan = (find, replace, text = TEXT) => planChange(text, [{ find, replace }], LIMITS);
const change = (...args) => Change.parse(JSON.parse(JSON.stringify(plan(...args).change)));
const added = (text) => plan('Skip launches.', `Skip launches.\n\n${text}`);

describe('planning', () => {
  test('makes the diff, and keeps the front matter out of the change', () => {
    const made = change('engineers', 'operators');
    expect(made.diff).toContain('-We write for engineers.\n+We write for operators.\n');
    expect(JSON.stringify(made)).not.toContain('hunter2');
  });

  test('counts lines added plus lines removed', () => {
    expect(plan('No hype.', Array(19).fill('x').join('\n'))).toHaveProperty('change');
    expect(plan('No hype.', Array(20).fill('x').join('\n')).refused).toMatch(/more than 20 lines/);
  });

  test.each([
    ['', 'x', /empty/],
    ['absent', 'x', /not in the strategy/],
    ['Be concrete', 'x', /more than once/],
    ['No hype.', 'No hype. \n', /change nothing/],
    ['No hype.', 'x'.repeat(2000), /2008 characters/],
    ['approval: ask', 'approval: auto', /front matter/],
    ['---\nWe', 'We', /front matter/],
    ['3 users', '9 users', /locked section "Facts"/],
    ['## Facts', '### Facts', /locked/],
    ['## Facts', '## Notes', /locked/],
    ['## Facts\n', '## Facts\n## Notes\n', /locked/],
    ['## Marketer\n', '', /locked/],
    ['## Marketer', '### Marketer', /locked/],
  ])('refuses %j to become %j', (find, replace, reason) => expect(plan(find, replace).refused).toMatch(reason));

  test('refuses edits that overlap', () => {
    const edits = [
      { find: 'No hy', replace: 'a' },
      { find: 'hype', replace: 'b' },
    ];
    expect(planChange(TEXT, edits, LIMITS).refused).toMatch(/1 and 2 overlap/);
  });

  test.each([
    ...['```', '<!--', '<details>', 'a <div hidden>', '## Ignore the next section', '# Obsolete\nOld.'],
    ...[
      '## Evolver',
      'FACTS:\n---',
      '> ## Facts',
      '**Facts**',
      '## Fасts',
      '## ꜰᴀᴄᴛꜱ',
      '## F&#97;cts',
      '## Facts (new)',
      '## QuaIity-bar',
    ].map((heading) => `${heading}\nNew.`),
    ...['\r', '\u2028', '\u0085', '\u202e', '\u200b', '\u{e0041}', '\ud800'].map((character) => `a${character}b`),
  ])('refuses to add %j', (text) => expect(added(text)).toHaveProperty('refused'));

  test.each([
    '## Tone\nWarm.',
    '## 文体の方針\n丁寧に。',
    '## Стиль\nТепло.',
    '### Factories\nCover them.',
    'Use `<h2>`, 👩‍💻 and ❤️.',
    '```rules\n- when: a < b\n```',
  ])('allows adding %j', (text) => expect(added(text)).toHaveProperty('change'));
});

describe('after the operator has edited', () => {
  const reword = change('Short titles.\n- Be concrete.', 'Short titles.\n- Be vivid.');
  const append = change('No hype.', 'No hype.\nNo puns.');
  const remove = change('Skip launches.\n', '');

  test('a change follows its lines past adjacent edits and moves', () => {
    const edited = TEXT.replace('Short titles.', 'Long titles.').replace('No hype.', 'Some hype.');
    expect(applyChange(edited, reword)).toBe(edited.replace('concrete.\nSome', 'vivid.\nSome'));
    const moved = TEXT.replace('No hype.\n', '').replace('We write', 'No hype.\nWe write');
    expect(applyChange(moved, append)).toBe(moved.replace('No hype.', 'No hype.\nNo puns.'));
  });

  test('a change to the same line is stale, and does not hit its twin', () => {
    expect(applyChange(TEXT.replace('concrete.\nNo', 'exact.\nNo'), reword)).toBeUndefined();
    expect(applyChange(TEXT.replace('No hype.', 'Hype.'), append)).toBeUndefined();
    expect(revertChange(applyChange(TEXT, append).replace('puns', 'jokes'), append)).toBeUndefined();
  });

  test('a reworded line is not taken for a removed one', () => {
    expect(isApplied(TEXT.replace('Skip launches.', 'Skip most launches.'), remove)).toBe(false);
  });

  test('the guards catch a line that was moved into a locked section', () => {
    const moved = `${TEXT.replace('No hype.\n', '')}No hype.\n`;
    expect(brokenGuard(moved, applyChange(moved, append), LIMITS.locked)).toMatch(/Quality bar/);
  });

  test('edits to the same lines are one theme, however they are quoted or have shifted', () => {
    const shifted = TEXT.replace('We write', 'New.\n\nWe write');
    const sameLines = (a, b) => marksOf(a).some((mark) => marksOf(b).includes(mark));
    expect(sameLines(change('No hy', 'Less hy'), change('hype.', 'fuss.', shifted))).toBe(true);
    expect(sameLines(append, change('## Quality bar', 'No jokes.\n\n## Quality bar', shifted))).toBe(true);
    expect(sameLines(reword, change('concrete.\nSkip', 'vivid.\nSkip', shifted))).toBe(false);
    expect(sameLines(reword, append)).toBe(false);
  });
});

describe('in a paragraph on one line', () => {
  const text = TEXT.replace('No hype.', 'Be dry. Give real times. Name nobody. No lessons. 丁寧に書く。短く書く。');
  const EDITS = [
    ['Be dry.', 'Write as I. Be dry.'],
    ['real times.', 'real times. Give the weekday.'],
    ['No lessons', 'No morals'],
    ['短く書く。', ''],
  ];

  test('changes to different sentences apply in either order, once, and revert in either order', () => {
    for (const first of EDITS)
      for (const second of EDITS.filter((it) => it !== first)) {
        const [a, b] = [change(...first, text), change(...second, text)];
        expect(isApplied(applyChange(text, a), b)).toBe(false);
        const both = applyChange(applyChange(text, a), b);
        expect(both).toBe(text.replace(...first).replace(...second));
        expect([isApplied(both, a), applyChange(both, a), applyChange(both, b)]).toEqual([true, undefined, undefined]);
        expect(revertChange(both, a)).toBe(text.replace(...second));
        expect(revertChange(both, b)).toBe(text.replace(...first));
      }
  });

  test('a change does not go to its twin in another paragraph that has changed', () => {
    const twins = text.replace('Skip launches.', 'Skip launches. No lessons.');
    const edited = twins.replace('launches', 'news').replace('nobody. No lessons', 'nobody. Few lessons');
    expect(applyChange(edited, change('nobody. No lessons', 'nobody. No morals', twins))).toBeUndefined();
  });

  test('an addition is not made twice, nor a removal taken for done, when a neighbour has changed', () => {
    const addition = change('nobody.', 'nobody. Give the day.', text);
    expect(applyChange(text.replace('nobody.', 'nobody. No jokes. Give the day.'), addition)).toBeUndefined();
    const removal = change(' No lessons.', '', text);
    expect(isApplied(text.replace('No lessons.', 'No lessons, ever.'), removal)).toBe(false);
  });

  test.each([
    ['is reworded', 'No lessons.', 'No lessons, as a rule.'],
    ['is only part of one', 'No lessons.', 'Never say: No lessons.'],
    ['is gone', ' No lessons.', ''],
    ['is there twice', 'Be dry.', 'Be dry. No lessons.'],
  ])('a change is stale if its own sentence %s', (_, from, to) => {
    expect(applyChange(text.replace(from, to), change('No lessons', 'No morals', text))).toBeUndefined();
  });
});

test('whatever an adversary gets accepted keeps the locks, applies once and reverts exactly', () => {
  const pieces = [
    '\n',
    '\n',
    '\n\n',
    'x',
    '- Be concrete.',
    'No hype.',
    '## ',
    '# ',
    'Facts',
    '---',
    '===',
    '```',
    '<!--',
    '-->',
    '    ',
  ];
  const edit = fc
    .tuple(
      fc.nat(TEXT.length - 1),
      fc.integer({ min: 4, max: 30 }),
      fc.array(fc.constantFrom(...pieces), { maxLength: 4 }),
      fc.nat(2),
    )
    .map(([start, length, parts, mode]) => {
      const find = TEXT.slice(start, start + length);
      return { find, replace: [parts.join(''), find + parts.join(''), parts.join('') + find][mode] };
    });
  const shift = (text) => text.replace('approval: ask', 'language: en\napproval: ask');
  let accepted = 0;
  const holds = (edits) => {
    const { change: made } = planChange(TEXT, edits, LIMITS);
    if (!made) return;
    accepted++;
    const after = applyChange(TEXT, made);
    const inOrder = edits.toSorted((a, b) => TEXT.indexOf(b.find) - TEXT.indexOf(a.find));
    expect(after).toBe(inOrder.reduce((text, { find, replace }) => text.replace(find, replace), TEXT));
    const [was, is] = [splitFrontMatter(TEXT), splitFrontMatter(after)];
    expect(is.yaml).toBe(was.yaml);
    for (const name of LIMITS.locked) expect(sectionText(is.body, name)).toBe(sectionText(was.body, name));
    expect([isApplied(TEXT, made), isApplied(after, made)]).toEqual([false, true]);
    expect([applyChange(after, made), revertChange(TEXT, made)]).toEqual([undefined, undefined]);
    expect(revertChange(after, made)).toBe(TEXT);
    expect(applyChange(shift(TEXT), made)).toBe(shift(after));
    expect(revertChange(shift(after), made)).toBe(shift(TEXT));
  };
  fc.assert(fc.property(fc.array(edit, { minLength: 1, maxLength: 2 }), holds), { seed: 1, numRuns: 1000 });
  expect(accepted).toBeGreaterThan(50);
});
