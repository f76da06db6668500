import { Failure } from '../io/failure.ts';

/** Why a line cannot be folded. `newer` is a sound record that this release does not understand. */
export interface Flaw {
  flaw: 'unreadable' | 'invalid' | 'newer' | 'out-of-order';
  what: string;
}

export const NOT_TEXT: Flaw = { flaw: 'unreadable', what: 'it is not UTF-8 text' };

/** `place` names the journal and the line. */
export function refuse(place: string, { flaw, what }: Flaw): Failure {
  return flaw === 'newer'
    ? new Failure('storage', `${place} was written by a newer release: ${what}`, {
        fix: 'Upgrade harness-ops to the release that wrote it. If the line was edited by hand, undo the edit.',
      })
    : new Failure('storage', `${place} is damaged: ${what}`, {
        fix: 'Run `harness-ops state verify`, then `harness-ops state repair`.',
      });
}

export function damagedArtifact(place: string): Failure {
  return new Failure('storage', `${place} is damaged: its content does not match its name`, {
    fix: 'Restore it from a backup, or set it aside with `harness-ops state repair`.',
  });
}
