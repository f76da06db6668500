import * as z from 'zod';
import { classify } from '../../io/failure.ts';
import { evolveNow } from '../../operator/actions/evolve.ts';
import { revertProposal, tendProposals, unmute } from '../../operator/actions/proposals.ts';
import { replay } from '../../operator/actions/replay.ts';
import { onTrial } from '../../operator/actions/replay-trial.ts';
import { listMutes, listProposals } from '../../operator/views/proposals.ts';
import { domainNames } from '../../workspace/domain-folders.ts';
import { proposalResult } from '../after-action.ts';
import { command, count } from '../command.ts';
import { readInput } from '../input.ts';
import { describeEvolved, describeMute, describeProposals, describeReplays } from '../text/evolver.ts';
import { backlogCommand } from './backlog.ts';

const domain = z.string();

const evolveCommand = command({
  usage: 'evolve <domain>',
  summary: 'have the Evolver propose edits to the strategy now, unless it is muted or capped',
  example: 'evolve blog',
  input: z.object({ domain }),
  async run({ domain }, session) {
    const evolved = await evolveNow(await session.act(), domain);
    const { muted, proposals, failure } = evolved;
    return {
      json: { muted, proposals: proposals.map(({ id, theme, state }) => ({ id, theme, state })), failure },
      text: describeEvolved(evolved),
      code: failure ? 1 : 0,
    };
  },
});

const proposalsCommand = command({
  usage: 'proposals [domain]',
  summary: "list the Evolver's proposals and mutes, with the diffs that wait for you",
  example: 'proposals blog',
  input: z.object({ domain: domain.optional() }),
  async run({ domain }, session) {
    const workspace = await session.act();
    const known = await domainNames(workspace);
    // A domain whose strategy is broken gets a warning, and its proposals are still listed.
    for (const name of known.filter((it) => it === (domain ?? it)))
      await session
        .domain(name)
        .then((loaded) => tendProposals(workspace, loaded))
        .catch((error: unknown) => session.log({ level: 'warn', msg: classify(error).message, domain: name }));
    const json = { proposals: await listProposals(workspace, domain), mutes: await listMutes(workspace, domain) };
    return { json, text: describeProposals(json.proposals, json.mutes) };
  },
});

const revertCommand = command({
  usage: 'revert <id>',
  summary: 'undo an applied proposal',
  example: 'revert e-7k2m9x4q',
  input: z.object({ id: z.string() }),
  async run({ id }, session) {
    return proposalResult(await revertProposal(await session.act(), id, session.decider));
  },
});

const unmuteCommand = command({
  usage: 'unmute <domain> [theme]',
  summary: "lift the mute on a domain's Evolver, or on one theme",
  example: 'unmute blog "shorter titles"',
  input: z.object({ domain, theme: z.string().optional() }),
  async run({ domain, theme }, session) {
    const workspace = await session.act();
    const lifted = await unmute(workspace, domain, theme, session.decider);
    const mutes = await listMutes(workspace, domain);
    const subject = theme === undefined ? 'The Evolver' : `The theme "${theme}"`;
    const text = [`${subject} ${lifted ? 'is no longer' : 'was not'} muted.`, ...mutes.map(describeMute)].join('\n');
    return { json: { domain, lifted, mutes }, text };
  },
});

const replayCommand = command({
  usage: 'replay <domain>',
  summary: 'run past cycles again on their stored evidence, publishing nothing, and show old beside new',
  example: 'replay blog --last 5 --model opus',
  options: {
    '--last <n>': 'how many cycles (default: 3)',
    '--model <model>': 'the model for every role',
    '--strategy <file>': 'a strategy to try, whole or as its prose alone',
    '--proposal <id>': 'the strategy as it would be with this proposal',
  },
  input: z
    .object({
      domain,
      last: count(3),
      model: z.string().optional(),
      strategy: z.string().optional(),
      proposal: z.string().optional(),
    })
    .refine(({ strategy, proposal }) => !(strategy && proposal), 'Give --strategy or --proposal, not both.'),
  async run({ domain, last, strategy: file, ...changes }, session) {
    const workspace = await session.act();
    const strategy = file === undefined ? undefined : await readInput(file);
    const trial = await onTrial(workspace, await session.domain(domain), { ...changes, strategy });
    const replays = await replay(workspace, trial, last);
    return { json: { replays }, text: describeReplays(replays), code: replays.some((it) => it.new.failure) ? 1 : 0 };
  },
});

export const evolverCommands = [
  evolveCommand,
  proposalsCommand,
  revertCommand,
  unmuteCommand,
  replayCommand,
  backlogCommand,
];
