import { resolve } from 'node:path';
import * as z from 'zod';
import { exportTo, importFrom, repair, verify } from '../../operator/actions/state.ts';
import { command } from '../command.ts';
import { movedResult, repairResult, verificationResult } from '../text/state.ts';

const verifyCommand = command({
  usage: 'state verify',
  summary: 'read every record and artifact, and report any damage',
  example: 'state verify',
  input: z.object({}),
  async run(_, session) {
    return verificationResult(await verify(await session.view()));
  },
});

const repairCommand = command({
  usage: 'state repair',
  summary: 'back up what is damaged, and mend it where no record is lost',
  example: 'state repair',
  options: { '--force': 'also set damaged records aside; look at the channels first, or a post could go out twice' },
  input: z.object({ force: z.boolean().optional() }),
  async run(options, session) {
    return repairResult(await repair(await session.view(), options));
  },
});

const file = z.object({ file: z.string().min(1, 'expected the name of a file') });

const exportToCommand = command({
  usage: 'state export <file>',
  summary: 'write all the state to one file, as a backup or for a move',
  example: 'state export state.jsonl',
  input: file,
  async run({ file }, session) {
    return movedResult('Exported', file, await exportTo(await session.view(), resolve(file)));
  },
});

const importFromCommand = command({
  usage: 'state import <file>',
  summary: 'fill a workspace that has no state from an export',
  example: 'state import state.jsonl',
  input: file,
  async run({ file }, session) {
    return movedResult('Imported', file, await importFrom(await session.view(), resolve(file)));
  },
});

/** They use `session.view`, which sends no notice, so that a restored outbox stays as it was. */
export const stateCommands = [verifyCommand, repairCommand, exportToCommand, importFromCommand];
