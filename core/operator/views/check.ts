import * as z from 'zod';
import { language as languageTag } from '../../config/values.ts';
import { requireDraftSize } from '../../content/draft.ts';
import { readWhole } from '../../content/draft-file.ts';
import { readFrontMatter } from '../../content/front-matter.ts';
import { readVisible } from '../../content/hidden.ts';
import { type Edit, splice } from '../../content/markdown.ts';
import { noteEdits, withBlankProperties } from '../../content/note-syntax.ts';
import { checkText } from '../../gate/check.ts';
import type { CheckEvidence } from '../../gate/evidence/item.ts';
import type { Finding } from '../../gate/finding.ts';
import { readJsonLines } from '../../io/json-lines.ts';
import { withUnixLineEnds } from '../../io/text.ts';

/** The deterministic gate's word on a draft. Offsets are UTF-16 units into the draft as it was given. */
export interface Checked {
  verdict: 'pass' | 'block';
  findings: Finding[];
}

/** A file that `submit` could not read is refused here too, lest it pass with a part unchecked. It needs no title. */
export function checkFile(
  name: string,
  draft: string,
  evidence: Omit<CheckEvidence, 'id'>[],
  language?: string,
): Checked {
  readWhole(withUnixLineEnds(draft), name);
  return checkDraft(draft, evidence, language, name);
}

/** A draft is read as `submit` reads it: with `\n` for every line end, without its comments, and as plain Markdown. */
export function checkDraft(
  draft: string,
  evidence: Omit<CheckEvidence, 'id'>[],
  language?: string,
  name = '',
): Checked {
  requireDraftSize(draft);
  const labelled = evidence.map((item, index) => ({ ...item, id: `E${index + 1}`, text: withUnixLineEnds(item.text) }));
  const written = withBlankProperties(name, withUnixLineEnds(draft));
  const matter = readFrontMatter(written);
  const bodyStart = matter?.end ?? 0;
  const { text: visible, cuts } = readVisible(written.slice(bodyStart));
  const edits = noteEdits(visible);
  const inDraft = offsetsInto(draft);
  const asGiven = (offset: number, isEnd: boolean) =>
    inDraft(offset < bodyStart ? offset : bodyStart + before(cuts, before(edits, offset - bodyStart, isEnd), isEnd));
  const options = { language: language ?? languageTag.safeParse(matter?.text('language', 'lang')).data };
  const findings = checkText(written.slice(0, bodyStart) + splice(visible, edits), labelled, options).findings.map(
    (finding) => {
      const [start, end] = [asGiven(finding.start, false), asGiven(finding.end, true)];
      return { ...finding, start, end, text: draft.slice(start, end) };
    },
  );
  return { verdict: findings.some(({ severity }) => severity === 'CRITICAL') ? 'block' : 'pass', findings };
}

const TEXT = 'expected text';

/** Other keys, such as a test set's labels, are passed over. */
const BatchRecord = z.object(
  {
    id: z.union([z.string(), z.number()], 'expected text or a number'),
    lang: languageTag.nullish(),
    draft: z.string(TEXT),
    evidence: z.array(z.string(TEXT), 'expected a list of texts'),
  },
  'expected an object with id, lang, draft and evidence',
);

export function readBatch(text: string, file: string): z.infer<typeof BatchRecord>[] {
  return readJsonLines(text, file, BatchRecord);
}

/** Turns an offset into `withUnixLineEnds(text)` into one into `text`. */
function offsetsInto(text: string): (offset: number) => number {
  const shortened = Array.from(text.matchAll(/\r\n/g), ({ index }, earlier) => index - earlier);
  return (offset) => offset + shortened.findLastIndex((at) => at < offset) + 1;
}

/** Where an offset was before `edits` were made. One inside an edit goes to that edit's start or end. */
function before(edits: Edit[], offset: number, isEnd: boolean): number {
  let at = offset;
  for (const { start, end, text } of edits.toSorted((a, b) => a.start - b.start)) {
    if (at < start + Number(isEnd)) break;
    if (at < start + text.length) return isEnd ? end : start;
    at += end - start - text.length;
  }
  return at;
}
