import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import type { Agent } from '../../core/agent/agent.ts';
import { WEEK } from '../../core/io/clock.ts';
import { evolveNow } from '../../core/operator/actions/evolve.ts';
import { tendProposals } from '../../core/operator/actions/proposals.ts';
import { loadDomain } from '../../core/workspace/domain.ts';
import { openWorkspace } from '../../core/workspace/workspace.ts';
import { noticesEverQueued } from '../support/in-process.ts';
import { workspace as makeWorkspace } from '../support/workspace.ts';

export const BY = { by: 'test' };
export const FILE = 'domains/blog/strategy.md';

const WORDS = 'alpha bravo charlie delta echo foxtrot golf hotel india juliet kilo lima'.split(' ');

export const PROSE = `We write for backend engineers.

## Strategist
${WORDS.map((word) => `Mind the ${word} rule.`).join('\n')}

## Facts
We are three people.

## Quality bar
No hype.

## Marketer
Keep it short.
`;

/** A valid proposal that adds a word to the line about `word`. */
export function suggestion(word: string, more: object = {}, addition = 'now') {
  return {
    theme: word,
    observation: 'Drafts keep being rejected.',
    proposal: 'Say when the rule holds.',
    rationale: 'It is ambiguous.',
    expected: { metric: 'views', direction: 'up' },
    edits: [{ find: `${word} rule`, replace: `${word} rule ${addition}` }],
    ...more,
  };
}

type Setup = NonNullable<Parameters<typeof makeWorkspace>[0]> & { start?: string; realCli?: boolean };

/** A workspace opened in process, on a clock that the test moves. Only with `realCli` does a call start the CLI. */
export async function office({ start = '2026-03-07T09:00:00Z', realCli, ...setup }: Setup = {}) {
  const made = await makeWorkspace({ prose: PROSE, ...setup });
  const clock = {
    time: Date.parse(start),
    now: () => clock.time,
    sleep: () => new Promise<void>((resolve) => setTimeout(resolve, 5)),
  };
  const prompts: string[] = [];
  let replies: object[][] = [[]];
  const next = (prompt: string) => {
    prompts.push(prompt);
    return { proposals: replies.length > 1 ? replies.shift() : replies[0] };
  };
  made.answers.evolver = ({ prompt }) => ({ output: next(prompt) });

  async function open(root = made.root) {
    const opened = await openWorkspace(root, { clock });
    onTestFinished(() => opened.store.close());
    const ask: Agent['ask'] = async ({ prompt }) => ({ output: next(prompt), usd: 0.01, model: 'sonnet', reply: '' });
    return realCli ? opened : { ...opened, agent: { ...opened.agent, ask } };
  }
  const workspace = await open();
  const path = join(made.root, FILE);
  const tend = async (at = workspace) => tendProposals(at, await loadDomain(at, 'blog'));

  return {
    ...made,
    workspace,
    clock,
    prompts,
    open,
    tend,
    /** One reply for each call, the last repeating. */
    script(...given: object[][]) {
      replies = given;
    },
    evolve(...proposals: object[]) {
      replies = [proposals];
      return evolveNow(workspace, 'blog');
    },
    nextWeek(weeks = 1) {
      clock.time += weeks * WEEK;
    },
    bytes: () => readFileSync(path),
    edit: (from: string, to: string) => writeFileSync(path, readFileSync(path, 'utf8').replace(from, to)),
    notices: () => noticesEverQueued(workspace),
  };
}

export function git(cwd: string, ...args: string[]): string {
  const identity = ['-c', 'user.name=Operator', '-c', 'user.email=operator@example.com', '-c', 'commit.gpgsign=false'];
  return execFileSync('git', [...identity, ...args], { cwd, encoding: 'utf8', stdio: 'pipe' }).trim();
}

export function commitAll(root: string): void {
  writeFileSync(join(root, '.gitignore'), 'data/\n');
  git(root, 'init', '-q', '-b', 'main');
  git(root, 'add', '-A');
  git(root, 'commit', '-qm', 'Start');
}
