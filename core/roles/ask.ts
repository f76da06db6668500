import * as z from 'zod';
import { familyOf } from '../agent/settings.ts';
import { type Evidence, isStanding } from '../content/evidence.ts';
import { localDay } from '../io/calendar.ts';
import { Failure } from '../io/failure.ts';
import { redactKeys } from '../io/secrets.ts';
import type { Step } from '../model/steps.ts';
import { runStep, type StepAttempt } from '../recovery/step.ts';
import { type Job, payerOf } from '../workspace/lease.ts';
import { proseFor } from '../workspace/prose.ts';
import { callModel } from './call.ts';
import { progressNote } from './progress.ts';
import { evidenceSection, SENT_BACK, type Section, writePrompt } from './prompt.ts';
import { type Role, standingBrief, type Task } from './role.ts';

/** Asks a role, as the step `name`. Returns its checked reply, and the evidence that it was really given. */
export async function askRole<Input extends Task, Reply>(
  job: Job,
  name: string,
  role: Role<Input, Reply>,
  input: Input,
) {
  const offline = job.run.offline ? role.offline : undefined;
  const result = z.object({ reply: role.reply, offered: z.array(z.string()) });
  const account = offline ? undefined : job.workspace.agent.account;
  const part = familyOf(job.domain.settings.roles[role.name]?.model ?? job.workspace.settings.agent.model);
  const { reply, offered } = await runStep(job, { name, result, account, part }, async (attempt) => {
    const task = { ...input, evidence: shortened(input.evidence, attempt.earlier) };
    const output = offline ? await offline(task) : await askModel(job, role, task, attempt);
    return { reply: validated(role, output, task), offered: task.evidence.map(({ id }) => id) };
  });
  return { reply, offered: input.evidence.filter(({ id }) => offered.includes(id)) };
}

async function askModel<Input extends Task>(job: Job, role: Role<Input, unknown>, task: Input, attempt: StepAttempt) {
  const { workspace, domain, artifacts } = job;
  if (job.run.offline) throw new Failure('config', `The offline agent cannot stand in for the ${role.name}.`);
  const system = await standingBrief(workspace.root, role.name, domain.settings.kind);
  const folder = await task.folder?.();
  const isWhole = (item: Evidence) => item.kind !== 'item' || (role.needsText?.(item, task) ?? true);
  const today: Section = ['Today', localDay(job.run.startedAt, domain.timezone)];
  // What stays the same comes first, so that a repair's prompt begins as the first one did and can be read from the cache.
  const background: Section[] = [
    ["The operator's strategy", proseFor(job.prose, role.name)],
    today,
    evidenceSection(task.evidence, isWhole),
    ['Progress note', role.readsProgress ? progressNote(await job.journal.read(), job.run.startedAt) : undefined],
  ];
  const prompt = redactKeys(
    writePrompt([...(role.searches ? [today] : background), ...role.sections(task), repairSection(attempt.earlier)]),
  );
  // The prompt is stored while the model works. A failure to store it must not unwind a call that is still in flight.
  const stored = artifacts.put(`${system}\n---\n\n${prompt}\n`);
  stored.catch(() => {});
  const tools = role.searches && { tools: ['WebSearch'] };
  const question = { ...domain.settings.roles[role.name], ...tools, system, prompt, folder, schema: role.reply };
  const answer = await callModel(workspace, payerOf(workspace, job.id, domain), role.name, question);
  const reply = await artifacts.put(redactKeys(answer.reply));
  attempt.call = { role: role.name, model: answer.model, usd: answer.usd, prompt: await stored, reply };
  if ('failure' in answer) throw answer.failure;
  return answer.output;
}

/** The CLI has checked the shape already, but only our own check counts. */
export function validated<Input extends Task, Reply>(role: Role<Input, Reply>, output: unknown, task: Input): Reply {
  const parsed = role.reply.safeParse(output);
  if (!parsed.success) throw new Failure('invalid-output', z.prettifyError(parsed.error));
  const defects = role.defects(parsed.data, task);
  if (defects.length > 0) throw new Failure('invalid-output', defects.join('\n'));
  return parsed.data;
}

/** Each `too-long` halves the number of items. None is ever cut or summarised. */
function shortened(evidence: Evidence[], { failures }: Step): Evidence[] {
  const items = evidence.filter((item) => !isStanding(item));
  const kept = items.slice(0, Math.ceil(items.length / 2 ** (failures['too-long'] ?? 0)));
  return evidence.filter((item) => isStanding(item) || kept.includes(item));
}

function repairSection({ repair }: Step): Section {
  if (!repair) return [SENT_BACK, undefined];
  const advice = repair.class === 'too-long' ? 'Keep this one short.' : 'Answer again in full, with that put right.';
  return [SENT_BACK, `${repair.message}\n${advice}`];
}
