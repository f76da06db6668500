import * as z from 'zod';
import { type Problem, SettingsError } from '../../config/problem.ts';
import { readSettings } from '../../config/settings.ts';
import { duration } from '../../config/values.ts';
import { didYouMean } from '../../io/nearest.ts';
import { namesIn } from './evaluate.ts';
import { type Condition, ExpressionError, parseCondition } from './expression.ts';

export interface Rule {
  name: string;
  channel: string;
  /** Milliseconds. The sums are over the posts published this recently. */
  posts: number;
  /** The condition as the operator wrote it. */
  when: string;
  condition: Condition;
  /** Milliseconds that the condition must hold. Zero fires at once. */
  for: number;
  then: string;
}

/** The name, in a condition, of the number of posts. */
export const POSTS = 'posts';

interface Scope {
  file: string;
  /** The metrics that each channel has, or `undefined` if only its data can tell. */
  channels: ReadonlyMap<string, readonly string[] | undefined>;
}

/** Reads a strategy's `rules` blocks. `line` is where a block's text begins. Throws one `SettingsError` for all. */
export function readRules(blocks: { text: string; line: number }[], { file, channels }: Scope): Rule[] {
  const written = blocks.filter(({ text }) => /^\s*[^\s#]/m.test(text));
  if (written.length === 0) return [];
  const schema = z.array(ruleSchema(channels), 'expected a list of rules, each beginning with "- name:"');
  const problems: Problem[] = [];
  const rules = written.flatMap(({ text, line }) => {
    try {
      return readSettings(text, schema, { file, firstLine: line, environment: {} });
    } catch (error) {
      if (!(error instanceof SettingsError)) throw error;
      problems.push(...error.problems);
      return [];
    }
  });
  if (problems.length > 0) throw new SettingsError(problems);
  return rules;
}

/** The metrics that a condition needs. */
export function metricsIn(condition: Condition): string[] {
  return namesIn(condition).filter((name) => name !== POSTS);
}

/** It remembers the names that it has read, so that one is refused even if it is repeated in another block. */
function ruleSchema(channels: Scope['channels']) {
  const names = new Set<string>();
  const isNew = (name: string) => !names.has(name) && names.add(name);
  const known = [...channels.keys()];
  return z
    .strictObject({
      name: z.string().trim().min(1).refine(isNew, 'another rule has this name').describe('What notices call it.'),
      channel: z
        .string()
        .refine((name) => channels.has(name), {
          error: ({ input }) =>
            `there is no channel "${input}"; the channels are ${known.join(', ')}.${didYouMean(String(input), known)}`,
        })
        .describe('The channel whose posts it judges.'),
      posts: duration.refine((ms) => ms > 0, 'expected more than zero').describe('How far back its posts go.'),
      when: z.string().trim().transform(parsed).describe('The condition, on sums over those posts.'),
      for: duration.prefault('0s').describe('How long the condition must hold.'),
      // biome-ignore lint/suspicious/noThenProperty: the operator's word, and never a function
      then: z.string().trim().min(1).describe('What the roles must do while it is fired.'),
    })
    .transform(({ when, ...rule }, context): Rule => {
      const offered = channels.get(rule.channel);
      for (const metric of metricsIn(when.condition)) {
        if (!offered || offered.includes(metric)) continue;
        const hint = didYouMean(metric, [...offered, POSTS]) || ' A source of metrics can add others.';
        const message = `${rule.channel} has no metric "${metric}"; it has ${offered.join(', ') || 'none'}.${hint}`;
        context.addIssue({ code: 'custom', path: ['when'], message });
      }
      return { ...rule, when: when.text, condition: when.condition };
    });
}

function parsed(text: string, context: z.RefinementCtx) {
  try {
    return { text: text.replaceAll(/\s+/g, ' '), condition: parseCondition(text) };
  } catch (error) {
    if (!(error instanceof ExpressionError)) throw error;
    context.addIssue({ code: 'custom', message: error.message });
    return z.NEVER;
  }
}
