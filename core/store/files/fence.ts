import { mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { systemClock } from '../../io/clock.ts';
import { errorCode } from '../../io/failure.ts';
import { unlessMissing } from '../../io/files.ts';
import { PRIVATE_FILE, PRIVATE_FOLDER } from '../disk.ts';

/**
 * A fence is a folder with one empty file in it, the token, named `<epoch>` when free and `<epoch>+<inode>+<owner>`
 * when held. Every change of hands renames the token that the claimant saw, and no name is used twice, so of any number
 * of claimants exactly one succeeds. The inode is the folder's own: in a copy of the workspace, the token is free.
 */
export interface Token {
  name: string;
  epoch: number;
  owner?: string;
}

/** `undefined` if the fence has not been made, or if its token was missed in the middle of a rename. */
export function readToken(fence: string): Token | undefined {
  return listTokens(fence)[0];
}

/** Takes the token from `seen`, or returns `undefined` if it has moved since. */
export function claimToken(fence: string, seen: Token, owner: string): Token | undefined {
  // Counted from the time, so that epochs go on rising after the fence is deleted or restored from a backup.
  const epoch = Math.max(seen.epoch + 1, systemClock.now());
  try {
    // Restoring a backup over the workspace brings back old tokens.
    for (const old of listTokens(fence)) if (old.epoch < seen.epoch) rmSync(join(fence, old.name), { force: true });
    const name = `${epoch}+${statSync(fence).ino}+${owner}`;
    renameSync(join(fence, seen.name), join(fence, name));
    return { name, epoch, owner };
  } catch (error) {
    return unlessMissing(error);
  }
}

/** Does nothing to a token that has passed to another owner. */
export function freeToken(fence: string, held: Token): void {
  try {
    renameSync(join(fence, held.name), join(fence, String(held.epoch)));
  } catch (error) {
    unlessMissing(error);
  }
}

/** The folder appears with its token already in it. A rename cannot replace one that another process has made. */
export function makeFence(fence: string): void {
  mkdirSync(dirname(fence), { recursive: true, mode: PRIVATE_FOLDER });
  for (const name of list(fence)) if (!TOKEN.test(name)) rmSync(join(fence, name), { recursive: true, force: true });
  const draft = mkdtempSync(`${fence}.`);
  try {
    writeFileSync(join(draft, '0'), '', { mode: PRIVATE_FILE });
    renameSync(draft, fence);
  } catch (error) {
    rmSync(draft, { recursive: true, force: true });
    if (errorCode(error) !== 'ENOTEMPTY' && errorCode(error) !== 'EEXIST') throw error;
  }
}

const TOKEN = /^(\d{1,15})(?:\+(\d+)\+(.+))?$/;

/** Highest epoch first. */
function listTokens(fence: string): Token[] {
  const tokens = list(fence).flatMap((name) => {
    const [, epoch, inode, owner] = TOKEN.exec(name) ?? [];
    if (epoch === undefined) return [];
    const held = owner !== undefined && inode === String(statSync(fence).ino);
    return [{ name, epoch: Number(epoch), owner: held ? owner : undefined }];
  });
  return tokens.sort((a, b) => b.epoch - a.epoch || a.name.length - b.name.length);
}

function list(fence: string): string[] {
  try {
    return readdirSync(fence);
  } catch (error) {
    return unlessMissing(error) ?? [];
  }
}
