import { counted } from '../../metrics/wording.ts';
import type { Moved, Problem, Repair, Verification } from '../../operator/actions/state.ts';
import type { Result } from '../command.ts';
import { paint } from './style.ts';

export function verificationResult(verification: Verification): Result {
  const { problems, notes } = verification;
  const sound = problems.length === 0;
  const verdict = sound ? paint('green', 'The state is sound') : paint('red', counted(problems.length, 'problems'));
  const needsUpgrade = problems.some(({ remedy }) => remedy === 'upgrade');
  const next = needsUpgrade ? 'Next: upgrade harness-ops' : 'Next: harness-ops state repair';
  const lines = [
    ...problems.map(describe),
    ...notes.map((note) => `${describe(note)} (harmless: the next write sets it aside)`),
    `${verdict}: checked ${amounts(verification)}.`,
    ...(sound ? [] : [next]),
  ];
  return { json: { sound, ...verification }, text: lines.join('\n'), code: sound ? 0 : 1 };
}

export function repairResult(repair: Repair): Result {
  const { mended, left, backup } = repair;
  const lines = [
    ...mended.map((problem) => `${paint('green', 'Mended')} ${describe(problem)}`),
    ...(backup ? [`The files as they were are in ${backup}`] : []),
    ...left.map((problem) => `${paint('red', 'Left')} ${describe(problem)}`),
    ...new Set(left.map(({ why }) => why)),
  ];
  return { json: repair, text: lines.join('\n') || 'There is nothing to repair.', code: left.length > 0 ? 1 : 0 };
}

export function movedResult(verb: 'Exported' | 'Imported', file: string, moved: Moved): Result {
  const warning = 'It knows of no post made since the export, so look at the channels before the next run.';
  const text =
    verb === 'Exported' ? `Exported ${amounts(moved)} to ${file}.` : `Imported ${amounts(moved)}.\n${warning}`;
  return { json: { file, ...moved }, text };
}

function describe({ file, line, what }: Problem): string {
  return `${file}${line === undefined ? '' : `:${line}`}: ${what}`;
}

function amounts({ journals, records, artifacts }: Moved): string {
  return `${counted(records, 'records')} in ${counted(journals, 'journals')} and ${counted(artifacts, 'artifacts')}`;
}
