// Measures the gate's deterministic layer on files of labelled cases or of spellings, and its speed.
// Each line of a file is a `Case` or a `Spelling`, as below. docs/gate-accuracy.md has the results and credits the data.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import * as z from 'zod';
import { checkText } from '../core/gate/check.ts';
import { foldWidth } from '../core/gate/text/fold.ts';
import { notationOf } from '../core/gate/values/notation.ts';
import { ReadText } from '../core/gate/values/read-text.ts';
import { parseJson } from '../core/io/json.ts';

const Case = z.object({
  lang: z.string(),
  evidence: z.array(z.string()),
  draft: z.string(),
  label: z.string(),
  kind: z.string().nullish(),
  spans: z.array(z.object({ start: z.int(), end: z.int(), kind: z.string().nullish() })).default([]),
  group: z.string().default(''),
});
type Case = z.infer<typeof Case>;

const Spelling = z.object({
  lang: z.string(),
  text: z.string(),
  value: z.coerce.string(),
  type: z.enum(['number', 'percent', 'date']),
});
type Spelling = z.infer<typeof Spelling>;

for (const path of process.argv.slice(2)) {
  const lines = readFileSync(path, 'utf8')
    .split('\n')
    .filter((line) => line.trim() !== '')
    .map(parseJson);
  const cases = z.array(Case).safeParse(lines);
  const spellings = z.array(Spelling).safeParse(lines);
  console.log(path);
  if (cases.success) {
    // Speed comes first, so that the first call of all is timed cold.
    reportSpeedOn(cases.data);
    reportCases(cases.data);
  } else if (spellings.success) reportSpellings(spellings.data);
  else {
    console.error(
      `Line ${Number(cases.error.issues[0]?.path[0]) + 1} is not a case, and this is not a file of spellings.`,
    );
    process.exit(2);
  }
}
reportGrowth();

function blocking(draft: string, evidence: string[], language: string) {
  const items = evidence.map((text, index) => ({ id: `E${index + 1}`, text }));
  return checkText(draft, items, { language }).findings.filter(({ severity }) => severity === 'CRITICAL');
}

function share(results: boolean[]): string {
  const count = results.filter(Boolean).length;
  return results.length === 0 ? '-' : `${((100 * count) / results.length).toFixed(1)}% (${count}/${results.length})`;
}

function reportCases(cases: Case[]): void {
  const isValue = (kind: string | null | undefined) => kind === 'number' || kind === 'date';
  const results = cases.map((each) => {
    const findings = blocking(each.draft, each.evidence, each.lang);
    const faults = each.spans.filter(({ kind }) => isValue(kind ?? each.kind));
    return {
      ...each,
      blocked: findings.length > 0,
      caught: findings.some(({ start, end }) => faults.some((fault) => start < fault.end && fault.start < end)),
      // Cases from one document share a group, and so stay on one side. A quarter of the groups are held out.
      part: createHash('sha256').update(each.group).digest().readUInt8() % 4 === 3 ? 'held out' : 'development',
    };
  });
  for (const part of ['all', 'development', 'held out']) {
    const some = results.filter((result) => part === 'all' || result.part === part);
    const unsupported = some.filter(({ label }) => label === 'unsupported');
    const columns = [
      `caught ${share(unsupported.filter(({ kind }) => isValue(kind)).map(({ caught }) => caught))}`,
      `names ${share(unsupported.filter(({ kind }) => kind === 'entity').map(({ blocked }) => blocked))}`,
      `false blocks ${share(some.filter(({ label }) => label === 'supported').map(({ blocked }) => blocked))}`,
    ];
    console.log(
      `  ${part.padEnd(13)}${columns
        .map((column) => column.padEnd(25))
        .join('')
        .trimEnd()}`,
    );
  }
}

function reportSpellings(spellings: Spelling[]): void {
  const measures = {
    'read correctly': (spelling: Spelling) => valueRead(spelling) === spelling.value,
    'passes as a draft': (spelling: Spelling) => passes(spelling, spelling.text, plainly(spelling)),
    'passes as evidence': (spelling: Spelling) => passes(spelling, plainly(spelling), spelling.text),
    'blocks another value': (spelling: Spelling) => !passes(spelling, spelling.text, plainly(altered(spelling))),
  };
  for (const [name, holds] of Object.entries(measures)) {
    console.log(`  ${name.padEnd(22)}${share(spellings.map(holds))}`);
    for (const { text, lang } of spellings.filter((spelling) => !holds(spelling)))
      console.log(`    not ${text} (${lang})`);
  }
}

function valueRead({ lang, text, type }: Spelling): string | undefined {
  const { dates, figures } = new ReadText(foldWidth(text), notationOf(lang)).values;
  const { year = 'XXXX', month, day } = dates[0]?.readings[0] ?? {};
  if (type === 'date') return [year, month, day].map((part) => String(part).padStart(2, '0')).join('-');
  const amount = figures.length === 1 ? figures[0]?.amounts[0] : undefined;
  return (amount?.unit?.dimension === 'percent') === (type === 'percent') ? String(amount?.value) : undefined;
}

function passes({ lang }: Spelling, said: string, known: string): boolean {
  const frame = (value: string) =>
    ({ pt: `O resultado foi ${value}.`, es: `El resultado fue ${value}.`, ja: `結果は${value}でした。` })[lang] ??
    `The result was ${value}.`;
  return blocking(frame(said), [frame(known)], lang).length === 0;
}

function plainly({ lang, type, value }: Spelling): string {
  if (type !== 'date') return `${lang === 'pt' ? value.replace('.', ',') : value}${type === 'percent' ? '%' : ''}`;
  if (!value.startsWith('XXXX')) return value;
  return new Date(value.replace('XXXX', '2020')).toLocaleDateString(lang, {
    month: 'long',
    day: 'numeric',
    timeZone: 'UTC',
  });
}

function altered(spelling: Spelling): Spelling {
  const { type, value } = spelling;
  return {
    ...spelling,
    value:
      type === 'date'
        ? value.replace(/\d\d$/, (day) => (day === '13' ? '14' : '13'))
        : String(Math.round(Number(value) * 1.3) + 2),
  };
}

/** Prose with a date, a name and a figure in every sentence, at three sizes. */
function reportGrowth(): void {
  const word = (seed: number) =>
    [1, 7, 49].map((step) => 'ka lo mi ne ru sa to'.split(' ')[Math.floor(seed / step) % 7]).join('');
  const sentence = (n: number) =>
    `In March ${2000 + (n % 25)} the ${word(n)} team at X${word(n * 3)} said that its ${word(n * 5)} service had ` +
    `handled ${(n * 37 + 11).toLocaleString('en')} requests, which is more than most of the others did in that time.`;
  const prose = (count: number, step: number) =>
    Array.from({ length: count }, (_, n) => sentence(n * step) + (n % 4 === 3 ? '\n\n' : ' ')).join('');
  console.log('generated prose');
  for (const times of [1, 2, 4]) reportSpeed(prose(70 * times, 18), [prose(1280 * times, 1)]);
}

/** The file's own English documents, as 200 kB of evidence, and 2,000 words of the drafts made from them. */
function reportSpeedOn(cases: Case[]): void {
  const drafts = new Map(
    cases
      .filter(({ lang, label }) => lang === 'en' && label === 'supported')
      .map(({ evidence, draft }) => [evidence.join('\n'), draft]),
  );
  const evidence: string[] = [];
  let draft = '';
  for (const [document, summary] of drafts) {
    if (evidence.join('').length >= 200_000) break;
    evidence.push(document);
    if (wordCount(draft) < 2000) draft += `${summary}\n\n`;
  }
  if (draft) reportSpeed(draft, evidence);
}

/** No paragraph cites, so each is held to all the evidence. */
function reportSpeed(draft: string, evidence: string[]): void {
  const runs = Array.from({ length: 21 }, () => {
    const [start, used] = [performance.now(), process.cpuUsage()];
    blocking(draft, evidence, 'en');
    const { user, system } = process.cpuUsage(used);
    return { elapsed: performance.now() - start, cpu: (user + system) / 1000 };
  });
  const median = (of: 'elapsed' | 'cpu') => runs.map((run) => Math.round(run[of])).sort((a, b) => a - b)[10];
  const size = `${wordCount(draft)} words against ${Math.round(evidence.join('').length / 1000)} kB`;
  console.log(
    `  ${size}: median ${median('elapsed')} ms, ${median('cpu')} ms of CPU; first call ${Math.round(runs[0]?.elapsed ?? 0)} ms`,
  );
}

function wordCount(text: string): number {
  return text.match(/\S+/g)?.length ?? 0;
}
