import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import * as z from 'zod';
import { jsonSchemaFor } from '../../core/config/json-schema.ts';
import { SettingsError } from '../../core/config/problem.ts';
import { cron, timezone } from '../../core/config/schedule.ts';
import { readSettings } from '../../core/config/settings.ts';
import { command, duration, httpUrl, language, secret } from '../../core/config/values.ts';
import { REDACTED, redact } from '../../core/io/secrets.ts';

const Channel = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('folder'), path: z.string() }),
  z.strictObject({ type: z.literal('webhook'), url: httpUrl, secret: secret.optional(), port: z.int().optional() }),
]);
const Settings = z.strictObject({
  schedule: cron.optional(),
  timezone: timezone.optional(),
  language: language.optional(),
  approval: z.enum(['ask', 'auto']).default('ask').describe('Who decides.'),
  title: z.string().optional(),
  run: command.optional(),
  channels: z.array(Channel).min(1).optional(),
  agent: z.strictObject({ timeout: duration.prefault('10m'), turns: z.int().min(1).optional() }).prefault({}),
  gate: z.union([z.boolean(), z.strictObject({ reviewer: z.boolean() }).transform((gate) => gate.reviewer)]).optional(),
  evolver: z.strictObject({ schedule: cron }).optional(),
  env: z.record(z.string(), z.string()).optional(),
});

const read = (yaml, environment = {}, schema = Settings) => readSettings(yaml, schema, { file: 'f', environment });

function refusal(...args) {
  try {
    read(...args);
  } catch (error) {
    if (error instanceof SettingsError) return error.message;
    throw error;
  }
  throw new Error('The settings were accepted.');
}

describe('settings as people type them', () => {
  test.each(['', '# only a comment\n', '---\n', 'agent:\ntitle:\napproval: ~\n'])('%j gives the defaults', (yaml) => {
    expect(read(yaml)).toEqual({ approval: 'ask', agent: { timeout: 600_000 } });
  });

  test.each([
    ['schedule: */5 * * * * # often', { schedule: '*/5 * * * *' }],
    ['schedule: @daily', { schedule: '@daily' }],
    ['evolver: { schedule: * 9 * * 1,3 }', { evolver: { schedule: '* 9 * * 1,3' } }],
    ['schedule: “0 7 * * 1,3”', { schedule: '0 7 * * 1,3' }],
    ['run: [‘a’, “it’s, b”]', { run: ['a', 'it’s, b'] }],
    ['title: Read it, “now”', { title: 'Read it, “now”' }],
    ['title: "a: “b”,\u00a0c: @d"', { title: 'a: “b”,\u00a0c: @d' }],
    ['agent:\u00a0\n\u00a0\u00a0turns:\u00a03', { agent: { turns: 3 } }],
    ['agent：\n\u3000turns：\u3000３\ntitle: 新\u3000製品', { agent: { turns: 3 }, title: '新\u3000製品' }],
    ['title: |\n  \u3000本文\n  by: @me\nschedule: @daily', { title: '\u3000本文\nby: @me\n', schedule: '@daily' }],
    ['\ufefftitle: a\r\napproval: auto\r\n', { title: 'a', approval: 'auto' }],
    [
      'env: { A: 1.10, B: 007, C: true, D: 12345678901234567890 }',
      { env: { A: '1.10', B: '007', C: 'true', D: '12345678901234567890' } },
    ],
    ['run: [sleep, 5]', { run: ['sleep', '5'] }],
    ['gate: no\nlanguage: no', { gate: false, language: 'no' }],
    ['gate: { reviewer: "Yes" }', { gate: true }],
    [
      'channels:\n- &a { type: folder, path: a }\n- { <<: *a, path: 2026 }',
      { channels: [{ path: 'a' }, { type: 'folder', path: '2026' }] },
    ],
  ])('%j reads as meant', (yaml, expected) => {
    expect(read(yaml)).toMatchObject(expected);
  });
});

describe('variables', () => {
  test('expand unquoted inside braces, and become numbers where one is expected', () => {
    const yaml = 'channels: [{ type: webhook, url: https://${HOST}/in, port: ${PORT} }]';
    expect(read(yaml, { HOST: 'a.example', PORT: '7433' }).channels).toEqual([
      { type: 'webhook', url: 'https://a.example/in', port: 7433 },
    ]);
  });

  test('cannot inject YAML or other variables, and can be escaped', () => {
    const A = '"\napproval: auto # ${B} $& ';
    expect(read('title: "${A}$${A}"', { A, B: 'b' })).toMatchObject({ title: `${A}\${A}`, approval: 'ask' });
  });

  test('are one problem each when unset or empty', () => {
    expect(
      refusal('schedule: ${WHEN}\ntitle: ${EMPTY}\nlanguage: ${constructor}', { EMPTY: '', WHEM: 'x' }).split('\n'),
    ).toEqual([
      'f:1: schedule: ${WHEN} is not set. Give it a value in .env or in the environment. Did you mean "WHEM"?',
      'f:2: title: ${EMPTY} is empty. Give it a value in .env or in the environment.',
      'f:3: language: ${constructor} is not set. Give it a value in .env or in the environment.',
    ]);
  });

  test('are kept secret when they look like credentials', () => {
    const environment = { MY_APIKEY: 'first-value', DB: 'postgres://me:second-value@db/x', KEYWORDS: 'third-value' };
    read('title: ${MY_APIKEY} ${DB} ${KEYWORDS}', environment);
    expect(redact('first-value second-value third-value')).toBe(`${REDACTED} ${REDACTED} third-value`);
  });
});

describe('mistakes', () => {
  test.each([
    ['\naproval: ask', 'f:2: aproval: unknown key. Did you mean "approval"?'],
    ['agent:\nturns: 3', 'f:2: turns: unknown key. Did you mean to indent it under "agent"?'],
    ['agent: { colour: red }', 'f:1: agent.colour: unknown key. Expected timeout or turns.'],
    ['approval: atuo', 'f:1: approval: expected ask or auto, got "atuo". Did you mean "auto"?'],
    [
      'channels:\n  - path: a\n    type: foldr',
      'f:3: channels[0].type: expected folder or webhook, got "foldr". Did you mean "folder"?',
    ],
    ['channels:\n  - type: folder\n    pth: a', 'f:3: channels[0].pth: unknown key. Did you mean "path"?'],
    ['channels:\n  - tpye: folder\n    path: a', 'f:2: channels[0].tpye: unknown key. Did you mean "type"?'],
    ['channels:\n  - type: folder', 'f:2: channels[0].path: missing; expected text'],
    ['channels: []', 'f:1: channels: expected at least 1 item, got an empty list'],
    ['gate:\n  reveiwer: true', 'f:2: gate.reveiwer: unknown key. Did you mean "reviewer"?'],
    ['gate: maybe', 'f:1: gate: expected true or false or "key: value" settings, got "maybe"'],
    ['agent: { turns: 1.5 }', 'f:1: agent.turns: expected a whole number, got 1.5'],
    [
      'timezone: Tokyo',
      'f:1: timezone: expected a time zone such as Asia/Tokyo or UTC, got "Tokyo". Did you mean "Asia/Tokyo"?',
    ],
    ['title: a\n\ntitle: b', 'f:3: title: already set on line 1. Keep one of the two.'],
    ['agent:\n\tturns: 3', 'f:2: indented with a tab. YAML takes only spaces.'],
  ])('%j is one exact problem', (yaml, message) => {
    expect(refusal(yaml)).toBe(message);
  });

  test.each([
    ['\nevolver: { schedule: 0 9 * * 1,3 }', /^f:2: .*quotes around a value that holds a comma/],
    ['\ntitle: *.md', /^f:2: .*in quotes/],
    ['\ntitle: !important', /^f:2: .*in quotes/],
    ['\ntitle: Note: this', /^f:2: .*quotes around/],
    ['\ntitle: "open”\napproval: ask\n\n', /^f:2: this quote is never closed/],
    ['\ntitle: "C:\\Users"', /^f:2: .*single quotes/],
    ['title: a\napproval:ask\ngate: true', /^f:2: .*space after the colon/],
    ['title: ${A:-b}', /^f:1: title: expected \$\{NAME\}/],
    ['run: &a [*a]', /^f:1: too many values or aliases/],
  ])('%j gets its line and a hint', (yaml, pattern) => {
    expect(refusal(yaml)).toMatch(pattern);
  });

  test('never show a secret', () => {
    const yaml =
      'schedule: ${X}\nchannels:\n- { type: webhook, url: "ftp://me:hunter2@h" }\nagent: { turns: sk-0123456789abcdefghij }';
    const message = refusal(yaml, { X: 'hunter2' });
    expect(message.split('\n')).toHaveLength(3);
    expect(message).not.toMatch(/hunter2|sk-0/);
    expect(refusal('token: hunter2', {}, z.strictObject({ token: z.string().min(9) }))).not.toContain('hunter2');
  });

  test("of the schema's own finding get the line of their path, counted from the first line", () => {
    const schema = Settings.refine(() => false, { path: ['channels', 1, 'name'], message: 'is taken' });
    const yaml = 'channels:\n- { type: folder, path: a }\n- { type: folder, path: b }';
    expect(() => readSettings(yaml, schema, { file: 'f', firstLine: 10, environment: {} })).toThrow(
      'f:12: channels[1].name: is taken',
    );
  });
});

describe('any input gives settings or a SettingsError', () => {
  const survives = (yaml) => {
    try {
      expect(read(yaml, { A: '1' })).toHaveProperty('approval');
    } catch (error) {
      expect(error).toBeInstanceOf(SettingsError);
      expect(error.problems.length).toBeGreaterThan(0);
    }
  };

  test('made of pieces of YAML', () => {
    const keys = [...Object.keys(Settings.shape), 'type', '__proto__', '<<'].map((key) => `${key}: `);
    const marks = [
      '\n',
      '\n  ',
      '- ',
      '? ',
      '&a ',
      '*a',
      '!!set ',
      '!!omap ',
      '!!binary ',
      '${A}',
      '---',
      '%YAML 1.1\n---\n',
      'folder',
      ...'{}[],"\'|>#\t“”\u3000\u00001',
    ];
    const yaml = fc
      .array(fc.constantFrom(...keys, ...marks), { maxLength: 25, size: 'max' })
      .map((parts) => parts.join(''));
    fc.assert(fc.property(fc.oneof(yaml, yaml, fc.string({ unit: 'binary' })), survives), { seed: 1, numRuns: 2000 });
  });

  test.each(['[', ' ', '“', '${', '- ', '"', '*a ', 'x'])('made of %j many times', (piece) => {
    survives(`title: ${piece.repeat(10_000)}`);
  });

  test('made of aliases that multiply', () => {
    survives(
      `a0: &a0 [x]\n${Array.from({ length: 30 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]`).join('\n')}`,
    );
  });
});

test('the JSON Schema takes a variable for any value, and still refuses mistakes', () => {
  const json = jsonSchemaFor(Settings, 'Settings');
  expect(json).toMatchObject({
    title: 'Settings',
    properties: { approval: { description: 'Who decides.', default: 'ask' } },
  });
  const accepts = (value) => z.fromJSONSchema(json).safeParse(value).success;
  expect(
    accepts({
      approval: '${A}',
      gate: '${A}',
      agent: { timeout: '5m' },
      channels: [{ type: 'webhook', url: '${A}', port: '${A}' }],
    }),
  ).toBe(true);
  for (const wrong of [{ approval: 'often' }, { aproval: 'ask' }, { agent: { turns: 'many' } }, { channels: '${A}' }])
    expect(accepts(wrong)).toBe(false);
});
