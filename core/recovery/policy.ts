import { readOptionalFile } from '../config/optional-file.ts';
import { type Problem, SettingsError } from '../config/problem.ts';
import { formatDuration, parseDuration } from '../config/values.ts';
import { WEEK } from '../io/clock.ts';
import { FailureClass } from '../io/failure.ts';
import { didYouMean } from '../io/nearest.ts';
import { readShipped } from '../io/shipped.ts';
import { type Row, readPolicyTable } from './policy-table.ts';

const ACTIONS = ['retry', 'repair', 'reconcile', 'continue', 'pause', 'stop'] as const;
export type Action = (typeof ACTIONS)[number];

export interface Rule {
  action: Action;
  /** Attempts after the first. For `pause`, 0 means no limit. */
  tries: number;
  /** Milliseconds. */
  wait?: { min: number; max: number };
}

export type Policy = Record<FailureClass, Rule>;

const FILE = 'recovery-policy.md';
const MOST_TRIES = 100;
const LONGEST_WAIT = 52 * WEEK;

/** What each class may have beside `stop`. Anything else could post twice, pass the gate, overspend, or do nothing. */
const ALLOWED: Record<FailureClass, Action[]> = {
  transient: ['retry', 'pause'],
  'rate-limit': ['retry', 'pause'],
  timeout: ['retry', 'pause'],
  interrupted: ['retry'],
  'invalid-output': ['repair', 'retry'],
  'too-long': ['repair'],
  'gate-blocked': ['repair'],
  'unknown-outcome': ['reconcile'],
  'source-unavailable': ['continue', 'retry'],
  'usage-limit': ['pause', 'retry'],
  'spend-limit': ['pause'],
  auth: ['pause', 'retry'],
  billing: ['pause', 'retry'],
  budget: [],
  refusal: ['retry', 'repair'],
  rejected: ['retry'],
  config: ['retry'],
  storage: ['retry'],
  unknown: ['retry'],
};

/** The shipped rows, replaced class by class by those of the workspace's own file. */
export async function loadPolicy(root: string): Promise<Policy> {
  const shipped = parseRules(readShipped('core', FILE), `core/${FILE}`);
  const rules = { ...shipped, ...parseRules(await readOptionalFile(root, FILE), FILE) };
  if (isComplete(rules)) return rules;
  const missing = FailureClass.options.filter((name) => !rules[name]);
  throw new SettingsError([{ file: `core/${FILE}`, message: `has no row for ${missing.join(', ')}` }]);
}

function isComplete(rules: Partial<Policy>): rules is Policy {
  return FailureClass.options.every((name) => rules[name]);
}

function parseRules(text: string, file: string): Partial<Policy> {
  const { rows, mistakes } = readPolicyTable(text);
  const problems: Problem[] = mistakes.map((mistake) => ({ file, ...mistake }));
  const rules: Partial<Policy> = {};
  for (const row of rows) {
    const complain = (message: string) => problems.push({ file, line: row.line, key: row.class, message });
    const name = FailureClass.safeParse(row.class).data;
    const first = rows.find((other) => other.class === row.class) ?? row;
    if (!name) complain(`not a failure class.${hint(row.class, FailureClass.options)}`);
    else if (first !== row) complain(`already has a row, on line ${first.line}`);
    else {
      const rule = parseRule(name, row);
      if (typeof rule === 'string') complain(rule);
      else rules[name] = rule;
    }
  }
  if (problems.length > 0) throw new SettingsError(problems.sort((a, b) => (a.line ?? 0) - (b.line ?? 0)));
  return rules;
}

/** The rule, or what is wrong with the row. */
function parseRule(name: FailureClass, row: Row): Rule | string {
  const allowed: Action[] = [...ALLOWED[name], 'stop'];
  const action = ACTIONS.find((known) => known === row.action);
  if (!action) return `"${row.action}" is not an action.${hint(row.action, allowed)}`;
  if (!allowed.includes(action)) return `"${action}" is unsafe or useless for this class; use ${allowed.join(' or ')}`;

  const counted = action === 'retry' || action === 'repair' || action === 'reconcile';
  const tries = Number(row.tries);
  if (!/^\d*$/.test(row.tries) || tries > MOST_TRIES || (counted && !row.tries))
    return `Tries: expected a whole number from 0 to ${MOST_TRIES}, got "${row.tries}"`;

  const wait = parseWait(row.wait);
  if (row.wait && !wait) return `Wait: expected a duration such as 30s or a range such as 5s..10m, got "${row.wait}"`;
  if (wait && wait.min > wait.max) return `Wait: "${row.wait}" must give the shorter duration first`;
  if (wait && wait.max > LONGEST_WAIT) return `Wait: "${row.wait}" must be at most ${formatDuration(LONGEST_WAIT)}`;
  if (wait?.min === 0 && (wait.max > 0 || action === 'pause')) return `Wait: "${row.wait}" must start above zero`;

  if (action === 'stop' || action === 'continue') return { action, tries: 0 };
  return { action, tries, ...(wait?.max && { wait }) };
}

function parseWait(text: string): Rule['wait'] {
  const durations = text.split(/\.{2,3}|[-–—~]| to /).map(parseDuration);
  const [min, max] = [durations[0], durations.at(-1)];
  return min === undefined || max === undefined || durations.length > 2 ? undefined : { min, max };
}

function hint(typed: string, names: readonly string[]): string {
  return didYouMean(typed, names) || ` Expected one of: ${names.join(', ')}.`;
}
