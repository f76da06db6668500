// `.sent/<domain>.jsonl` lists each post that a domain has sent. It is kept outside `data/` and the database, so that it
// outlives their loss or a restore, and can show that the state is behind even where no channel can be read back.

import { appendFile, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import * as z from 'zod';
import { storedText } from '../archive/stored-text.ts';
import { markOf } from '../channels/hosted/mark.ts';
import { Collected, textIdentity } from '../content/evidence.ts';
import { gistOf } from '../content/gist.ts';
import { classify } from '../io/failure.ts';
import { makeFolder, stampOf, unlessMissing } from '../io/files.ts';
import { Adopted } from '../model/behind.ts';
import type { DomainState } from '../model/domain.ts';
import { isSeen } from '../model/evidence.ts';
import type { Gist } from '../model/gist.ts';
import { type Post, Receipt } from '../model/posts.ts';
import { hasLostStore } from '../recovery/halt.ts';
import { pauseOf } from '../recovery/pauses.ts';
import { append } from '../recovery/step.ts';
import { getJson } from '../store/json-artifacts.ts';
import type { Artifacts, Lease } from '../store/store.ts';
import type { LeasedDomain } from '../workspace/lease.ts';
import { channelsOf } from '../workspace/wiring.ts';
import type { Workspace } from '../workspace/workspace.ts';

export const Sent = Adopted.extend({
  receipt: Receipt,
  /** A hash of the channel's address and credential, which stays the same when the domain is renamed. */
  account: z.string().optional(),
  /** The `textIdentity` of each item of evidence that it was written from. */
  seen: z.array(z.string()),
});
export type Sent = z.infer<typeof Sent>;

/** A list has thousands of lines, which repays compiling their schema. */
const Line = z.compile(Sent);

const FOLDER = '.sent';
const EXTENSION = '.jsonl';

/** A line that a crash cut short is passed over. */
export async function readSent(workspace: Workspace, domain: string): Promise<Sent[]> {
  const text = await readFile(fileOf(workspace, domain), 'utf8').catch(unlessMissing);
  return (text ?? '').split('\n').flatMap((line) => {
    try {
      return Line.parse(JSON.parse(line));
    } catch {
      return [];
    }
  });
}

// The keys are weak, so no list stays in memory between turns.
const lists = new WeakMap<Lease, { stamp: string; sent: Sent[] }>();

/** A leased domain's own list. A turn asks for it several times, and it is read again only if it has changed. */
export async function sentBy({ workspace, domain, lease }: LeasedDomain): Promise<Sent[]> {
  const stamp = stampOf(fileOf(workspace, domain.name));
  const known = lists.get(lease);
  const sent = known?.stamp === stamp ? known.sent : await readSent(workspace, domain.name);
  lists.set(lease, { stamp, sent });
  return sent;
}

export async function domainsWithSent({ root }: Workspace): Promise<string[]> {
  const files = (await readdir(join(root, FOLDER)).catch(unlessMissing)) ?? [];
  return files.flatMap((file) => (file.endsWith(EXTENSION) ? file.slice(0, -EXTENSION.length) : []));
}

/**
 * Adds every delivered post that the list lacks, so a crash, another host or an earlier release leaves no hole in it.
 * A list that cannot be written stops nothing.
 */
export async function listSent(leased: LeasedDomain): Promise<void> {
  const { workspace, domain, journal } = leased;
  try {
    const listed = new Set((await sentBy(leased)).map(({ mark }) => mark));
    const state = await journal.read();
    const lines: Sent[] = [];
    for (const post of Object.values(state.posts))
      if (!listed.has(markOf(post))) lines.push(...(await lineOf(leased, state, post)));
    // 0.1.0 knew evidence by its name, so the evidence of its posts would be new again under another.
    const seen = [...new Set(lines.flatMap((line) => line.seen))].filter((text) => !isSeen(state, text));
    if (seen.length > 0) await append(leased, () => [{ type: 'evidence.recognised', seen }]);
    await addLines(fileOf(workspace, domain.name), lines);
  } catch (error) {
    if (hasLostStore(error)) throw error;
    const msg = `The list of sent posts is not up to date: ${classify(error).message}`;
    workspace.log({ level: 'warn', msg, domain: domain.name });
  }
}

export async function moveSent(workspace: Workspace, from: string, to: string): Promise<void> {
  await addLines(fileOf(workspace, to), await readSent(workspace, from));
  await rm(fileOf(workspace, from), { force: true });
}

export async function storedGist(artifacts: Artifacts, hash: string): Promise<Gist | undefined> {
  const content = await storedText(artifacts, hash);
  return content && gistOf(content.body);
}

async function lineOf({ workspace, domain, artifacts }: LeasedDomain, state: DomainState, post: Post): Promise<Sent[]> {
  const { channel, delivery } = post;
  const draft = state.drafts[post.draft];
  if (!delivery || !draft) return [];
  const { time, receipt } = delivery;
  const { title, hash, evidence } = draft.published ?? draft.version;
  const account = channelsOf(workspace, domain).find(({ name }) => name === channel)?.account;
  const items = await getJson(artifacts, evidence, z.array(Collected)).catch(() => []);
  return [
    {
      mark: markOf(post),
      channel,
      language: draft.language,
      title,
      topic: state.backlog[draft.item]?.topic,
      url: receipt.url,
      time,
      gist: await storedGist(artifacts, hash),
      receipt,
      account: account && pauseOf(account),
      seen: items.filter(({ identity }) => isSeen(state, identity)).map(textIdentity),
    },
  ];
}

async function addLines(file: string, lines: Sent[]): Promise<void> {
  if (lines.length === 0) return;
  await makeFolder(dirname(file), 0o700);
  await writeFile(join(dirname(file), '.gitignore'), '*\n');
  // Each begins with its newline, so that it never runs on from a line that was cut short.
  await appendFile(file, lines.map((line) => `\n${JSON.stringify(line)}`).join(''), { mode: 0o600, flush: true });
}

function fileOf({ root }: Workspace, domain: string): string {
  return join(root, FOLDER, domain + EXTENSION);
}
