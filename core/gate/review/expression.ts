export type Operator = '+' | '-' | '*' | '/';
export type Expression = number | { operator: Operator; left: Expression; right: Expression };

/** A number, and whether it is added or subtracted as it stands, rather than a factor of something. */
export interface Operand {
  value: number;
  isAdded: boolean;
}

const TOKEN = /\d+(?:\.\d+)?|\.\d+|\S/g;
const LONGEST = 1000;
const SPELLINGS: Record<string, string> = { '×': '*', '÷': '/', '−': '-' };
/** From the loosest to the tightest. */
const LEVELS: Operator[][] = [
  ['+', '-'],
  ['*', '/'],
];

/** Reads numbers, `+ - * /` and parentheses. Anything else is no expression. */
export function parseExpression(written: string): Expression | undefined {
  if (written.length > LONGEST) return undefined;
  const tokens = (written.match(TOKEN) ?? []).map((token) => SPELLINGS[token] ?? token);
  const expression = readLevel(tokens, 0);
  return tokens.length === 0 ? expression : undefined;
}

/** `replace` gives the value to use for each number. */
export function evaluate(expression: Expression, replace = (value: number) => value): number {
  if (typeof expression === 'number') return replace(expression);
  const [left, right] = [evaluate(expression.left, replace), evaluate(expression.right, replace)];
  return { '+': left + right, '-': left - right, '*': left * right, '/': left / right }[expression.operator];
}

export function operandsOf(expression: Expression, isAdded = true): Operand[] {
  if (typeof expression === 'number') return [{ value: Math.abs(expression), isAdded }];
  // In `1 - 0.96` the 1 is the whole, of which the rest is a share.
  if (expression.operator === '-' && expression.left === 1) return operandsOf(expression.right);
  return [expression.left, expression.right].flatMap((side) => operandsOf(side, levelOf(expression) === 0));
}

/** What a product multiplies by, and what it divides by. A sum in it is one term. */
export function termsOf(expression: Expression): { above: Expression[]; below: Expression[] } {
  if (typeof expression === 'number' || levelOf(expression) === 0) return { above: [expression], below: [] };
  const [left, right] = [termsOf(expression.left), termsOf(expression.right)];
  const [above, below] = expression.operator === '*' ? [right.above, right.below] : [right.below, right.above];
  return { above: [...left.above, ...above], below: [...left.below, ...below] };
}

/** As a person would write it. `name` may give a part other words, such as `15:06` for `15 * 60 + 6`. */
export function print(expression: Expression, name: (part: Expression) => string | undefined): string {
  const named = name(expression);
  if (named !== undefined || typeof expression === 'number') return named ?? String(expression);
  const side = (part: Expression, needs: number) =>
    levelOf(part) < needs && name(part) === undefined ? `(${print(part, name)})` : print(part, name);
  const sign = { '+': '+', '-': '−', '*': '×', '/': '/' }[expression.operator];
  return `${side(expression.left, levelOf(expression))} ${sign} ${side(expression.right, levelOf(expression) + 1)}`;
}

function levelOf(expression: Expression): number {
  return typeof expression === 'number' ? LEVELS.length : LEVELS.findIndex((it) => it.includes(expression.operator));
}

/** Takes what it reads off the front of `tokens`. */
function readLevel(tokens: string[], level: number): Expression | undefined {
  const operators = LEVELS[level];
  if (!operators) return readOperand(tokens);
  let left = readLevel(tokens, level + 1);
  while (left !== undefined) {
    const operator = operators.find((it) => it === tokens[0]);
    if (!operator) break;
    tokens.shift();
    const right = readLevel(tokens, level + 1);
    left = right === undefined ? undefined : { operator, left, right };
  }
  return left;
}

function readOperand(tokens: string[]): Expression | undefined {
  const token = tokens.shift() ?? '';
  if (token === '(') {
    const inner = readLevel(tokens, 0);
    return tokens.shift() === ')' ? inner : undefined;
  }
  const digits = token === '-' ? (tokens.shift() ?? '') : token;
  return /\d/.test(digits) ? Number(digits) * (token === '-' ? -1 : 1) : undefined;
}
