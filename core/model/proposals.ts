import * as z from 'zod';
import { reducer } from './reducer.ts';

/** What identifies a theme: the names that proposals have given it, and fingerprints of the lines that they edit. */
const Theme = z.object({ names: z.array(z.string()), lines: z.array(z.string()) });
export type Theme = z.infer<typeof Theme>;

const Filing = z.object({
  id: z.string(),
  /** The number in its file's name, as in `EVO-0001.md`. */
  number: z.int(),
  theme: z.string(),
  lines: z.array(z.string()),
  /** Two proposals with the same fingerprint make the same change. */
  fingerprint: z.string(),
  /** The artifact that holds its texts and its change. */
  content: z.string(),
  /** The Monday of the week in which it was put to the operator. Without one it is held. */
  week: z.iso.date().optional(),
});
export type Filing = z.infer<typeof Filing>;

const Dropped = z.object({ theme: z.string(), why: z.string() });
export type Dropped = z.infer<typeof Dropped>;

const Result = z.object({
  verdict: z.enum(['better', 'worse', 'no-clear-change', 'too-little-data']),
  text: z.string(),
});

const proposal = z.string();
const by = z.string();
/** Why git did not commit or push a change that is in the file all the same. */
const git = { uncommitted: z.string().optional(), unpushed: z.string().optional() };

export const proposalEntries = [
  /** Records all that an Evolver's run produced, at once. */
  z.object({ type: z.literal('proposals.filed'), run: z.string(), filed: z.array(Filing), dropped: z.array(Dropped) }),
  z.object({ type: z.literal('proposal.released'), proposal, week: z.iso.date() }),
  /** A rejection and the mutes that it causes are one record, so that a crash cannot keep one and lose the other. */
  z.object({
    type: z.literal('proposal.rejected'),
    proposal,
    by,
    reason: z.string().optional(),
    mutes_theme: Theme.optional(),
    mutes_evolver: z.boolean().optional(),
  }),
  z.object({ type: z.literal('proposal.ordered'), proposal, by, to: z.enum(['apply', 'revert']) }),
  /** The strategy is about to be written. `undo` is the artifact that holds the edit which reverts it. */
  z.object({ type: z.literal('proposal.writing'), proposal, undo: z.string() }),
  z.object({ type: z.literal('proposal.written'), proposal, ...git }),
  /** Its lines have changed, so it can no longer be applied or, if it was, reverted. */
  z.object({ type: z.literal('proposal.overtaken'), proposal, why: z.string() }),
  z.object({ type: z.literal('proposal.reviewed'), proposal, ...Result.shape }),
  z.object({ type: z.literal('strategy.pushed') }),
  /** `theme` is the proposal whose rejection muted it. Without one, it is the Evolver that is unmuted. */
  z.object({ type: z.literal('evolver.unmuted'), theme: proposal.optional(), by }),
] as const;

export type ProposalState = 'pending' | 'held' | 'applied' | 'rejected' | 'stale' | 'reverted';

export interface Proposal extends Filing {
  run: string;
  state: ProposalState;
  filedAt: number;
  /** When its state last changed. */
  changedAt: number;
  appliedAt?: number;
  /** What the operator has asked for and is still to be done. Once it has `undo`, the file may have been written. */
  order?: { to: 'apply' | 'revert'; by: string; undo?: string };
  undo?: string;
  /** Why the operator rejected it. */
  reason?: string;
  /** After an `unmute`, its rejection no longer counts towards muting its theme or the Evolver. */
  forgiven?: { theme?: true; evolver?: true };
  /** Set when its lines were changed by something else. `ordered` says that an approval or a revert was waiting. */
  overtaken?: { why: string; at: number; ordered: boolean };
  uncommitted?: string;
  unpushed?: string;
  result?: z.infer<typeof Result> & { at: number };
}

/** `proposal` is the one whose rejection brought it about. */
interface Mute {
  proposal: string;
  at: number;
}

export interface ProposalsState {
  /** Oldest first. */
  proposals: Record<string, Proposal>;
  evolver: {
    muted?: Mute;
    mutedThemes: (Mute & Theme)[];
    /** The last run that filed, and what code refused of its reply. */
    last?: { run: string; dropped: Dropped[] };
  };
}

export function proposalsIn({ proposals }: ProposalsState, ...states: ProposalState[]): Proposal[] {
  return Object.values(proposals).filter(({ state }) => states.includes(state));
}

export function unanswered(state: ProposalsState): Proposal[] {
  return proposalsIn(state, 'pending').filter(({ order }) => !order);
}

export function themeOf({ theme, lines }: Pick<Filing, 'theme' | 'lines'>): Theme {
  return { names: [theme], lines };
}

/** Renaming a theme does not make it another: edits to the same lines are the same theme. */
export function isSameTheme(a: Theme, b: Theme): boolean {
  const names = a.names.map(plainName);
  return b.names.some((name) => names.includes(plainName(name))) || a.lines.some((line) => b.lines.includes(line));
}

export const applyProposal = reducer([proposalEntries], (state: ProposalsState, record) => {
  const at = Date.parse(record.at);
  if (record.type === 'proposals.filed') {
    const { run, filed, dropped } = record;
    for (const it of filed)
      state.proposals[it.id] = { ...it, run, state: it.week ? 'pending' : 'held', filedAt: at, changedAt: at };
    state.evolver.last = { run, dropped };
  }
  if (record.type === 'strategy.pushed') for (const it of Object.values(state.proposals)) delete it.unpushed;
  if (record.type === 'evolver.unmuted') unmute(state, record.theme);
  const proposal = 'proposal' in record ? state.proposals[record.proposal] : undefined;
  if (!proposal) return;
  const { order } = proposal;
  const become = (next: ProposalState) => {
    if (next !== proposal.state) Object.assign(proposal, { state: next, changedAt: at });
    delete proposal.order;
  };
  switch (record.type) {
    case 'proposal.released':
      proposal.week = record.week;
      become('pending');
      return;
    case 'proposal.rejected':
      proposal.reason = record.reason;
      if (record.mutes_evolver) state.evolver.muted = { proposal: proposal.id, at };
      if (record.mutes_theme) state.evolver.mutedThemes.push({ proposal: proposal.id, at, ...record.mutes_theme });
      become('rejected');
      return;
    case 'proposal.ordered':
      proposal.order = { to: record.to, by: record.by };
      delete proposal.overtaken;
      return;
    case 'proposal.writing':
      if (order) order.undo = record.undo;
      return;
    case 'proposal.written':
      proposal.uncommitted = record.uncommitted;
      proposal.unpushed = record.unpushed;
      proposal.undo = order?.undo;
      proposal.appliedAt ??= at;
      become(order?.to === 'revert' ? 'reverted' : 'applied');
      return;
    case 'proposal.overtaken':
      proposal.overtaken = { why: record.why, at, ordered: order !== undefined };
      become(proposal.state === 'applied' ? 'applied' : 'stale');
      return;
    case 'proposal.reviewed':
      proposal.result = { verdict: record.verdict, text: record.text, at };
  }
});

/** Lifts a mute, and stops counting the rejections that caused it. Otherwise the next rejection would bring it back. */
function unmute(state: ProposalsState, themeMutedBy: string | undefined): void {
  const { evolver } = state;
  const theme = evolver.mutedThemes.find(({ proposal }) => proposal === themeMutedBy);
  if (theme) evolver.mutedThemes = evolver.mutedThemes.filter((other) => other !== theme);
  else delete evolver.muted;
  for (const rejected of proposalsIn(state, 'rejected')) {
    if (!theme) rejected.forgiven = { ...rejected.forgiven, evolver: true };
    else if (isSameTheme(theme, themeOf(rejected))) rejected.forgiven = { ...rejected.forgiven, theme: true };
  }
}

function plainName(name: string): string {
  return name
    .normalize('NFKC')
    .toLowerCase()
    .replaceAll(/[^\p{L}\p{N}]/gu, '');
}
