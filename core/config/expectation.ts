import type * as z from 'zod';

const TYPES: Record<string, string> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  tuple: 'a list',
  object: '"key: value" settings',
  record: '"key: value" settings',
};

/** What was expected, in an operator's words. A message that the schema itself gives takes precedence. */
export function expectation(issue: z.core.$ZodRawIssue): string | undefined {
  switch (issue.code) {
    case 'invalid_type':
      return `expected ${TYPES[issue.expected] ?? issue.expected}`;
    case 'invalid_value':
      return `expected ${anyOf(issue.values)}`;
    case 'invalid_union':
      return `expected ${anyOf('options' in issue && Array.isArray(issue.options) ? issue.options : alternatives(issue.errors))}`;
    case 'too_small':
      return `expected ${issue.inclusive === false ? 'more than' : 'at least'} ${amount(issue.minimum, issue.origin)}`;
    case 'too_big':
      return `expected ${issue.inclusive === false ? 'less than' : 'at most'} ${amount(issue.maximum, issue.origin)}`;
    case 'invalid_format':
      return issue.format === 'regex'
        ? `expected text that matches ${issue.pattern}`
        : `expected a valid ${issue.format}`;
    default:
      return undefined;
  }
}

/** As in `feed, files or git`. */
export function anyOf(choices: readonly unknown[]): string {
  const words = [...new Set(choices.filter((choice) => choice !== undefined).map(String))];
  return [words.slice(0, -1).join(', '), words.at(-1)].filter(Boolean).join(' or ') || 'something else';
}

function alternatives(branches: z.core.$ZodIssue[][]): string[] {
  return branches.flatMap(([first]) => first?.message.replace(/^expected /, '') ?? []);
}

function amount(limit: number | bigint, origin: string): string {
  const unit = origin === 'string' ? 'character' : origin === 'array' ? 'item' : undefined;
  return unit ? `${limit} ${unit}${limit === 1 ? '' : 's'}` : String(limit);
}
