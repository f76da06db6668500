import * as z from 'zod';
import { duration } from '../config/values.ts';
import { rememberIfCredential } from '../io/secrets.ts';
import { SWITCHES } from './environment.ts';

const model = z
  .string()
  .trim()
  .regex(/^\w\S*$/, 'expected a model such as sonnet or opus, or a full model id');

/** The models that share a usage limit have one family. A name that says none is its own. */
export function familyOf(model: string): string {
  return /opus|sonnet|haiku/.exec(model)?.[0] ?? model;
}

const effort = z.enum(['low', 'medium', 'high', 'xhigh', 'max']);

const variable = z
  .union([z.string(), z.number(), z.boolean()], { error: 'expected text, a number, true or false' })
  .transform((value) => String(value).trim());

const env = z
  .record(z.string().regex(/^[A-Za-z_]\w*$/, 'expected the name of an environment variable'), variable)
  .superRefine((variables, context) => {
    const complain = (name: string, message: string) => context.addIssue({ code: 'custom', path: [name], message });
    for (const name of SWITCHES)
      if (!['1', 'true'].includes(variables[name] ?? '1')) complain(name, 'is always 1, to keep each role isolated');
    if (variables.ANTHROPIC_API_KEY && variables.CLAUDE_CODE_OAUTH_TOKEN)
      complain('ANTHROPIC_API_KEY', 'would be billed in place of CLAUDE_CODE_OAUTH_TOKEN; keep only one of the two');
  })
  .overwrite((variables) => {
    for (const [name, value] of Object.entries(variables)) rememberIfCredential(name, value);
    return variables;
  });

/** The `agent:` block of harness.yaml. */
export const agentSettings = z.strictObject({
  command: z
    .string()
    .trim()
    .min(1)
    .default('claude')
    .describe('The Claude Code CLI, 2.1.274 or later: a name or a path.'),
  model: model.default('sonnet').describe('The model for every role that does not name its own.'),
  effort: effort.default('medium').describe('How hard the model thinks, for every role that does not say.'),
  timeout: duration
    .refine((ms) => ms > 0, 'expected a duration above zero')
    .prefault('10m')
    .describe('The deadline of one call.'),
  env: env
    .prefault({})
    .describe(
      'Variables for the CLI, such as ANTHROPIC_API_KEY. Without a credential here, it uses its stored log-in.',
    ),
});
export type AgentSettings = z.infer<typeof agentSettings>;

/** What a domain can set for one role. */
export const roleSettings = z.strictObject({
  model: model.optional().describe('The model for this role, in place of agent.model.'),
  effort: effort.optional().describe('How hard it thinks, in place of agent.effort.'),
  tools: z
    .array(z.enum(['WebSearch', 'WebFetch']))
    .optional()
    .describe('WebSearch, WebFetch or both. Not for the Researcher or the Builder.'),
});
