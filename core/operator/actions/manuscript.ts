import { existsSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { language as LanguageTag } from '../../config/values.ts';
import type { Writing } from '../../content/draft.ts';
import { isPublic } from '../../content/draft.ts';
import { fromDraftFile } from '../../content/draft-file.ts';
import { readFrontMatter } from '../../content/front-matter.ts';
import { privateMark, withBlankCode } from '../../content/hidden.ts';
import { MOST_IMAGES, readImage } from '../../content/image-file.ts';
import { splice } from '../../content/markdown.ts';
import { noteName, withNotionBold, withNotionProperties } from '../../content/note-syntax.ts';
import { findImage, vaultOf } from '../../content/vault.ts';
import { classify, UsageError } from '../../io/failure.ts';
import { redact } from '../../io/secrets.ts';
import { named, type Picture } from '../../runs/cycle/pictures/picture.ts';
import { callByName, fileOf, isLocal, localImages } from '../../runs/cycle/pictures/references.ts';
import { relativeLinks } from '../../runs/cycle/write/file-links.ts';
import type { Manuscript } from '../../runs/submit/manuscript.ts';
import type { Artifacts } from '../../store/store.ts';

/** A text from the operator. Its images are read from `folder`, which a text from the dashboard does not have. */
export interface OwnFile {
  name: string;
  text: string;
  folder?: string;
}

/** Reads a Markdown file, and stores the images that it shows. One that does not exist is left for the gate to block. */
export async function readManuscript(artifacts: Artifacts, file: OwnFile, fallback?: Writing): Promise<Manuscript> {
  const text = withNotionBold(file.name, withNotionProperties(file.name, file.text));
  const mark = privateMark(text) ?? draftMark(text);
  if (mark) throw new UsageError(`${file.name} is marked "${mark}". Take that out to publish it.`);
  // In Obsidian a note's name is its title.
  const name = file.folder && file.name !== '-' && vaultOf(file.folder) ? noteName(file.name) : undefined;
  const { language, cover, coverAlt, canonical, ...written } = fromDraftFile(text, file.name, fallback, name);
  const writing = name === undefined ? written : outOfVault(written);
  const tag = LanguageTag.optional().safeParse(language);
  if (!tag.success) throw new UsageError(`${file.name}: its language, "${language}", is no tag such as en or pt-BR.`);

  const { body } = writing;
  const coverFile = cover && isLocal(cover) ? fileOf(cover) : undefined;
  const shown = new Map(localImages(body).map((image) => [image.file, image.description]));
  const alt = redact(coverAlt ?? shown.get(coverFile ?? '') ?? '') || undefined;
  if (coverFile && !shown.has(coverFile)) shown.set(coverFile, 'The cover');
  if (shown.size > MOST_IMAGES)
    throw new UsageError(`${file.name} shows ${shown.size} images, and the limit is ${MOST_IMAGES}.`);

  requireNoFileLinks(file, body, [...shown.keys()]);

  const found: Picture[] = [];
  for (const [reference, description] of shown) {
    const path = file.folder && (await findImage(file.folder, reference));
    const isCover = reference === coverFile;
    if (!path && isCover) throw new UsageError(`${file.name}: its cover, ${cover}, does not exist.`);
    if (!path) continue;
    const bytes = await readImage(path, reference).catch((error: unknown) => {
      throw new UsageError(`${file.name}: ${classify(error).message}`);
    });
    const hash = await artifacts.put(bytes);
    found.push({ name: reference, hash, cover: isCover, alt: isCover ? alt : undefined, reference, description });
  }
  const pictures = named(found);
  return {
    writing: { ...writing, body: callByName(body, pictures) },
    pictures: pictures.map(({ reference: _, ...picture }) => picture),
    language: tag.data,
    canonical: isPublic(canonical) ? canonical : undefined,
  };
}

/** How Pelican, WordPress and Notion mark a draft. In a note that is evidence, the same entry hides nothing. */
function draftMark(text: string): string | undefined {
  const status = readFrontMatter(text)?.text('status');
  return status && /^draft$/i.test(status) ? `status: ${status}` : undefined;
}

const TAG = String.raw`#(?=\d*[\p{L}_/-])[\p{L}\p{M}\d_/-]+`;
const TAG_LINE = new RegExp(`^${TAG}(?: +${TAG})* *$`, 'gmu');

/** A vault's note may link to another in Markdown, which becomes its words, and have its tags on a line of the text. */
function outOfVault(writing: Writing): Writing {
  const links = relativeLinks(writing.body).flatMap(({ url, markup }) => (/\.md$/i.test(fileOf(url)) ? markup : []));
  const lines = Array.from(withBlankCode(writing.body).matchAll(TAG_LINE));
  const cuts = lines.map(({ 0: line, index }) => ({ start: index, end: index + line.length + 1, text: '' }));
  const tags = lines.flatMap(([line]) => line.match(/[^#\s]+/g) ?? []);
  return {
    ...writing,
    body: splice(writing.body, [...links, ...cuts]),
    tags: tags.length > 0 ? [...new Set([...(writing.tags ?? []), ...tags])] : writing.tags,
  };
}

/** Only images go out with an article, so a link to any other file beside it would be dead. */
function requireNoFileLinks({ name, folder }: OwnFile, body: string, images: string[]): void {
  if (!folder) return;
  const files = [...new Set(relativeLinks(body).map(({ url }) => fileOf(url)))].filter((reference) => {
    const path = onDisk(resolve(folder, reference));
    return path && statSync(path).isFile() && !images.includes(reference);
  });
  if (files.length === 0) return;
  throw new UsageError(
    `${name} links to files that would not be published with it: ${files.join(', ')}.\n` +
      'Give each a public address or a path on your site, such as /posts/queues/, or remove the link.',
  );
}

/** macOS and other systems store an accented name in different ways. */
function onDisk(path: string): string | undefined {
  return [path, path.normalize('NFC'), path.normalize('NFD')].find((spelling) => existsSync(spelling));
}
