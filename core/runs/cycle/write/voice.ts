import { readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { type ArchivedPost, archiveOf, textOf } from '../../../archive/archive.ts';
import { editionIn } from '../../../archive/editions.ts';
import { paragraphsOf } from '../../../archive/prose.ts';
import { search } from '../../../archive/related.ts';
import { storedText } from '../../../archive/stored-text.ts';
import { ownerOf } from '../../../channels/site/front-matter.ts';
import type { DraftContent } from '../../../content/draft.ts';
import { readFrontMatter, withoutFrontMatter } from '../../../content/front-matter.ts';
import { privateMark } from '../../../content/hidden.ts';
import { passwordsIn } from '../../../content/passwords.ts';
import { detailsIn } from '../../../gate/checks/privacy.ts';
import { detectLanguage } from '../../../gate/text/language.ts';
import { isoDate } from '../../../io/dates.ts';
import { classify } from '../../../io/failure.ts';
import { secretsIn } from '../../../io/secrets.ts';
import { decode } from '../../../io/text.ts';
import { oneLine } from '../../../io/words.ts';
import type { Passage } from '../../../roles/earlier-posts.ts';
import { readDocument } from '../../../sources/documents/document.ts';
import { findFiles } from '../../../sources/documents/find.ts';
import { whyPrivate } from '../../../sources/documents/private.ts';
import type { Job } from '../../../workspace/lease.ts';
import type { Workspace } from '../../../workspace/workspace.ts';

const MOST_PASSAGES = 3;
const MOST_TEXTS = 24;
/** A passage ends with the paragraph that takes it past `enough` bytes. */
const PASSAGE = { enough: 500, most: 1500 };

/**
 * Passages of the operator's own, for the Marketer to take its manner from. They are no evidence. `source` is the
 * edition that it is to translate.
 */
export async function voiceFor(job: Job, language: string, source?: DraftContent): Promise<Passage[]> {
  const { voice } = job.domain.settings;
  if (voice === undefined) return fromArchive(job, language, source);
  const { passages, problems } = await readVoice(job.workspace, [voice].flat());
  for (const problem of problems) job.runtime.log({ level: 'warn', msg: `voice: ${problem}`, ...job.about });
  const alike = passages.filter((passage) => detectLanguage(passage)?.language === language.split('-')[0]);
  return (alike.length > 0 ? alike : passages).slice(0, MOST_PASSAGES).map((text) => ({ text }));
}

/**
 * From the newest posts. A translator first gets those nearest to its subject, each with its original: they hold the
 * operator's own terms, and show how freely the operator translates.
 */
async function fromArchive(job: Job, language: string, source?: DraftContent): Promise<Passage[]> {
  const theirs = (await archiveOf(job)).filter((post) => !post.generated && (post.file ?? post.hash));
  const near = source ? search(theirs, source.language, `${source.title}\n${source.body}`).slice(0, MOST_TEXTS) : [];
  const posts = new Set([
    ...near.flatMap((post) => editionIn(language, theirs, post) ?? []),
    ...theirs.filter((post) => post.language === language).slice(0, MOST_TEXTS),
  ]);
  const passages = new Map<string, Passage>();
  for (const post of posts) {
    const text = passageOf(await publicText(job, post));
    if (!text) continue;
    const twin = source && editionIn(source.language, theirs, post);
    const original = twin && passageOf(await publicText(job, twin), text.split('\n\n').length);
    if (passages.set(text, { text, original }).size === MOST_PASSAGES) break;
  }
  return [...passages.values()];
}

async function publicText({ artifacts }: Job, post: ArchivedPost): Promise<string> {
  const submitted = post.hash ? await storedText(artifacts, post.hash) : undefined;
  const text = submitted?.verbatim ? submitted.body : await textOf(post);
  return privateMark(text) ? '' : withoutFrontMatter(text);
}

/** A passage from each of the files that `voice` names, the last first. Of many, some from all along the list are read. */
export async function readVoice({ root, clock, signal }: Workspace, patterns: string[]) {
  const { paths, missing } = await findFiles(patterns, root);
  const problems = missing.map((path) => `${path} does not exist.`);
  const stride = Math.ceil(paths.length / MOST_TEXTS);
  const passages = new Set<string>();
  for (const path of paths.toReversed().filter((_, index) => index % stride === 0)) {
    try {
      const bytes = await readFile(resolve(root, path));
      const { text } = decode(bytes);
      const matter = readFrontMatter(text);
      const isEmbargoed = Date.parse(isoDate(matter?.text('date', 'pubdate')) ?? '') > clock.now();
      if (whyPrivate(path, bytes, false) || ownerOf(text) || isEmbargoed) continue;
      const body = matter ? Buffer.from(text.slice(matter.end)) : bytes;
      passages.add(passageOf((await readDocument(path, body, { name: 'encoding', value: undefined }, signal)).text));
    } catch (error) {
      problems.push(`${path} cannot be read: ${classify(error).message}`);
    }
  }
  passages.delete('');
  if (patterns.length > 0 && passages.size + problems.length === 0)
    problems.push(`Nothing in ${patterns.join(', ')} is public prose that you wrote.`);
  return { passages: [...passages], problems };
}

/** A text's first whole paragraphs, without any that holds something private. `paragraphs` asks for that many. */
export function passageOf(markdown: string, paragraphs?: number): string {
  const kept: string[] = [];
  let bytes = 0;
  for (const paragraph of paragraphsOf(markdown).map(oneLine)) {
    const size = Buffer.byteLength(paragraph);
    if (bytes + size > PASSAGE.most || isPrivate(paragraph)) continue;
    kept.push(paragraph);
    bytes += size;
    if (paragraphs ? kept.length === paragraphs : bytes >= PASSAGE.enough) break;
  }
  return kept.join('\n\n');
}

function isPrivate(text: string): boolean {
  return [secretsIn, passwordsIn, detailsIn].some((find) => find(text).length > 0);
}
