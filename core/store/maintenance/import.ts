import { createHash } from 'node:crypto';
import { type FileHandle, open } from 'node:fs/promises';
import { Failure, UsageError } from '../../io/failure.ts';
import { unlessMissing } from '../../io/files.ts';
import { sha256 } from '../../io/hash.ts';
import { parseJson } from '../../io/json.ts';
import { type Address, nameOf } from '../address.ts';
import { refuse } from '../damage.ts';
import { failedAt } from '../disk.ts';
import { Fold } from '../fold.ts';
import { readBlocks, splitLines } from '../lines.ts';
import type { Item, Line } from '../raw.ts';
import { type Entry, FORMAT_VERSION, type Store } from '../store.ts';
import { Header, type Moved, Part } from './archive.ts';
import { anyEntries } from './kinds.ts';

const BATCH = 2000;

/** Fills an empty store from an export: with all of it, or if the file is cut short or damaged, with none. */
export async function importState(store: Store, file: string): Promise<Moved> {
  const handle = await open(file, 'r').catch(unlessMissing).catch(failedAt(file));
  if (!handle) throw new UsageError(`There is no file ${file}`);
  try {
    if (!(await handle.stat()).isFile()) throw new UsageError(`${file} is not a file`);
    const moved = { journals: 0, records: 0, artifacts: 0 };
    await (await store.raw()).load(items(file, parts(file, handle), moved));
    return moved;
  } finally {
    await handle.close();
  }
}

type Numbered = [line: number, part: Exclude<Part, { end: string }>];

/** Finishes without an error only if the file was whole. */
async function* parts(file: string, handle: FileHandle): AsyncGenerator<Numbered> {
  const digest = createHash('sha256');
  let number = 0;
  let stage: 'header' | 'body' | 'ended' = 'header';
  for await (const block of readBlocks(handle, 0, (await handle.stat()).size)) {
    for (const line of splitLines(block)) {
      number++;
      const text = line.toString().trim();
      if (text === '') continue;
      if (stage === 'ended') throw damaged(file, `line ${number} comes after its end`);
      if (stage === 'header') {
        checkHeader(file, text);
        stage = 'body';
      } else {
        const part = Part.safeParse(parseJson(text)).data;
        if (!part) throw damaged(file, `line ${number} is cut short or damaged`);
        if (!('end' in part)) yield [number, part];
        else if (part.end === digest.copy().digest('hex')) stage = 'ended';
        else throw damaged(file, 'its content does not match its checksum');
      }
      digest.update(text);
    }
  }
  if (stage !== 'ended') throw damaged(file, `it is cut short after line ${number}`);
}

async function* items(file: string, parts: AsyncIterable<Numbered>, moved: Moved): AsyncGenerator<Item> {
  const seen = new Set<string>();
  let journal: { address: Address; fold: Fold<Entry, unknown, null>; lines: Line[] } | undefined;
  function* flush(): Generator<Item> {
    if (journal?.lines.length) yield { address: journal.address, lines: journal.lines.splice(0) };
  }

  for await (const [number, part] of parts) {
    if ('record' in part) {
      const flaw = journal?.fold.take(part.record);
      if (!journal || flaw)
        throw damaged(file, `the record on line ${number} does not fit${flaw ? `, as ${flaw.what}` : ''}`);
      moved.records++;
      if (journal.lines.push({ seq: journal.fold.seq, text: part.record }) === BATCH) yield* flush();
    } else if ('journal' in part) {
      yield* flush();
      const address = { domain: part.domain, file: part.journal };
      if (seen.has(nameOf(address))) throw damaged(file, `line ${number} begins ${nameOf(address)} a second time`);
      seen.add(nameOf(address));
      moved.journals++;
      journal = { address, fold: new Fold(anyEntries(address.file), null), lines: [] };
    } else {
      const content = Buffer.from(part.base64, 'base64');
      if (sha256(content) !== part.artifact) throw damaged(file, `the artifact on line ${number} is damaged`);
      moved.artifacts++;
      yield { domain: part.domain, hash: part.artifact, content, at: Date.parse(part.at) };
    }
  }
  yield* flush();
}

function checkHeader(file: string, text: string): void {
  const header = Header.safeParse(parseJson(text)).data;
  if (!header)
    throw new UsageError(`${file} is not a file from \`harness-ops state export\`. If it is compressed, unpack it.`);
  if (header.v > FORMAT_VERSION) throw refuse(file, { flaw: 'newer', what: `it is from release ${header.release}` });
}

function damaged(file: string, what: string): Failure {
  return new Failure('storage', `Nothing was imported from ${file}: ${what}`, { fix: 'Copy or export it again.' });
}
