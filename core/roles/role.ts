import { join } from 'node:path';
import type * as z from 'zod';
import type { Evidence } from '../content/evidence.ts';
import { unlessMissing } from '../io/files.ts';
import { readShipped } from '../io/shipped.ts';
import { readText } from '../io/text.ts';
import type { RoleName } from '../workspace/prose.ts';
import type { Section } from './prompt.ts';

/** Every role is given evidence, most needed first: if the prompt is too long, items are left off its end. */
export interface Task {
  evidence: Evidence[];
  /** Makes ready the one folder that the role may read, just before each call. Without it, it reads no file. */
  folder?(): Promise<string>;
}

/** A contract with a model. Its standing brief is the Markdown file of the same name. */
export interface Role<Input extends Task, Reply> {
  name: RoleName;
  reply: z.ZodType<Reply>;
  /** It is given the progress note. */
  readsProgress?: boolean;
  /** Whether it reads an item whole, as it does by default, or is shown only its title. */
  needsText?(item: Evidence, input: Input): boolean;
  /** It searches the web, so what it is told may leave the machine. Its prompt holds the day and `sections` alone. */
  searches?: true;
  /** What the prompt says beside the strategy, the progress note and the evidence. */
  sections(input: Input): Section[];
  /** What is wrong with a reply that has the right shape, worded so that one repair is enough. */
  defects(reply: Reply, input: Input): string[];
  /** What the offline agent answers, with no model. */
  offline?(input: Input): Reply | Promise<Reply>;
}

/** The roles that have another brief, in `roles/build/`, where a domain maintains a repository. */
const REBRIEFED = ['observer', 'strategist', 'reviewer', 'founder'];

/** A workspace's own `roles/<name>.md` replaces the shipped one. */
export async function standingBrief(root: string, name: string, kind = 'publish'): Promise<string> {
  const file = join('roles', kind === 'build' && REBRIEFED.includes(name) ? kind : '', `${name}.md`);
  const own = await readText(join(root, file)).catch(unlessMissing);
  return own?.trim() || readShipped('core', file);
}
