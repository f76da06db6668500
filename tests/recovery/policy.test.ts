import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { SettingsError } from '../../core/config/problem.ts';
import { Failure, FailureClass } from '../../core/io/failure.ts';
import { readShipped } from '../../core/io/shipped.ts';
import { decide } from '../../core/recovery/decide.ts';
import { loadPolicy } from '../../core/recovery/policy.ts';
import { temporaryFolder } from '../support/folders.ts';
import { mangled } from '../support/mangled.ts';

const HEAD = '| Class | Action | Tries | Wait |\n|---|---|---|---|\n';
const ROW = '| rate-limit | retry | 8 | 1m..1h |\n';
const load = (text) => loadPolicy(temporaryFolder({ 'recovery-policy.md': text }));
const shipped = () => loadPolicy(temporaryFolder());

async function problems(text: string) {
  const error = await load(text).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(SettingsError);
  return error.problems;
}

test('the shipped prose is the policy, and a copy of it or an empty file changes nothing', async () => {
  const policy = await shipped();
  expect(policy.transient).toEqual({ action: 'retry', tries: 5, wait: { min: 5000, max: 600_000 } });
  expect(policy.timeout).toEqual({ action: 'retry', tries: 2, wait: { min: 30_000, max: 30_000 } });
  expect(policy['spend-limit']).toEqual({ action: 'pause', tries: 0 });
  expect(await load(readShipped('core', 'recovery-policy.md'))).toEqual(policy);
  expect(await load('\n')).toEqual(policy);
});

test.each(
  Object.entries({
    clean: HEAD + ROW,
    'CRLF and a BOM': `\uFEFF${HEAD}${ROW}`.replaceAll('\n', '\r\n'),
    'UTF-16': Buffer.from(`\uFEFF${HEAD}${ROW}`, 'utf16le'),
    'back-ticks, bold and capitals':
      '|**CLASS**|Action|tries|_Wait_|\n|:-|:-:|-:|-|\n|`Rate Limit`|RETRY|`8`|1M .. 1H|',
    'no outer pipes': 'Class | Action | Tries | Wait\n--- | --- | --- | ---\nrate_limit | retry | 8 | 1m…1h',
    'other columns in another order':
      '| Why | Wait | Class | Tries | Action |\n| a \\| b | 1m-1h | rate-limit | 8 | retry |',
    'full-width typing': `${HEAD}｜rate-limit｜retry｜８｜１m..１h｜`,
    'prose hard against it': `Use a | b.\n${HEAD}${ROW}That is all.`,
    'another table': `| Class | Who |\n|-|-|\n| auth | ops |\n\n${HEAD}${ROW}\n| a | b |\n|-|-|\n| c | d |`,
    'fenced examples': `\`\`\`\`md\n\`\`\`\n${HEAD}| auth | stop |\n\`\`\`\`\n${HEAD}${ROW}~~~\n| auth | stop |\n~~~`,
    'a row commented out': `${HEAD}<!-- | auth | stop | -->\n${ROW}`,
  }),
)('an override reads the same with %s', async (_, text) => {
  const rule = { action: 'retry', tries: 8, wait: { min: 60_000, max: 3_600_000 } };
  expect(await load(text)).toEqual({ ...(await shipped()), 'rate-limit': rule });
});

describe('refuses by line', () => {
  test.each([
    ['| transeint | retry | 1 | |', 'Did you mean "transient"?'],
    ['| transient | retyr | 1 | |', 'Did you mean "retry"?'],
    ['| transient | | 1 | |', 'not an action'],
    ['| transient | retry | | |', 'Tries'],
    ['| transient | retry | -1 | |', 'Tries'],
    ['| transient | retry | 1000 | |', 'Tries'],
    ['| transient | retry | 1 | 30 |', 'Wait'],
    ['| transient | retry | 1 | 5s.. |', 'Wait'],
    ['| transient | retry | 1 | -5s |', 'Wait'],
    ['| transient | retry | 1 | 1h..1m |', 'shorter duration first'],
    ['| auth | pause | | 999999999w |', 'at most 52w'],
    ['| auth | pause | | 0s |', 'above zero'],
    ['| transient | retry | 1 | 5s | 10m |', 'more cells'],
    ['transient retry 1 5s', 'separated by |'],
    ['| rate-limit | stop | | |', 'already has a row, on line 3'],
    ['| gate-blocked | continue | | |', 'use repair or stop'],
    ['| unknown-outcome | retry | 1 | |', 'use reconcile or stop'],
  ])('%s', async (row, message) => {
    expect(await problems(HEAD + ROW + row)).toMatchObject([
      { file: 'recovery-policy.md', line: 4, message: expect.stringContaining(message) },
    ]);
  });

  test.each([
    ['a row cut off by a blank line', `${HEAD}\n${ROW}`, 4],
    ['a misspelt column', `Hello.\n${HEAD.replace('Wait', 'Wiat')}${ROW}`, 2],
    ['a misspelt header', `Hello.\n\n${HEAD.replace('Class', 'Clas')}${ROW}`, 3],
    ['rules that are no table', '- transient: retry 9 times', 1],
  ])('%s', async (_, text, line) => {
    expect(await problems(text)).toMatchObject([{ line }]);
  });

  test('every mistake at once', async () => {
    expect(await problems(`${HEAD}| nope | stop |\n${ROW}| auth | wait |`)).toMatchObject([{ line: 3 }, { line: 5 }]);
  });
});

test('no row can post twice, pass the gate or overspend, and stop is always allowed', async () => {
  const accepted: string[] = [];
  for (const name of FailureClass.options)
    for (const action of ['retry', 'repair', 'reconcile', 'continue', 'pause', 'stop'])
      if (await load(`${HEAD}| ${name} | ${action} | 1 | 1s |`).catch(() => false)) accepted.push(`${name} ${action}`);

  expect(accepted.filter((row) => row.endsWith(' stop'))).toHaveLength(FailureClass.options.length);
  const risky = /^(gate-blocked|unknown-outcome|spend-limit|budget) (?!stop)|(continue|reconcile)$/;
  expect(accepted.filter((row) => risky.test(row))).toEqual([
    'gate-blocked repair',
    'unknown-outcome reconcile',
    'source-unavailable continue',
    'spend-limit pause',
  ]);
});

test('a mangled table is refused by line, or is a policy whose every decision can be journaled', async () => {
  const root = temporaryFolder();
  const pieces = ['|', '\n', '```', '<!--', '-->', '..', '999999', 'w', 'retry', 'pause', 'budget', HEAD];
  const outcomes = new Set();
  const holds = async (text: string) => {
    writeFileSync(join(root, 'recovery-policy.md'), text);
    const policy = await loadPolicy(root).catch((error) => error);
    outcomes.add(policy instanceof SettingsError);
    if (policy instanceof SettingsError) return void expect(policy.problems.filter(({ line }) => !line)).toEqual([]);
    const times = FailureClass.options.map((name) => decide(policy, new Failure(name, ''), 0, 0).nextAt ?? 0);
    expect(new Date(Math.max(...times)).getUTCFullYear()).toBe(1970);
  };
  const texts = mangled(`Ours.\n\n${HEAD}${ROW}| auth | pause | | 2h |\n`, pieces);
  await fc.assert(fc.asyncProperty(texts, holds), { seed: 1, numRuns: 200 });
  expect(outcomes.size).toBe(2);
});
