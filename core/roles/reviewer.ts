import * as z from 'zod';
import type { EarlierPost } from '../archive/related.ts';
import { oneLine } from '../io/words.ts';
import { earlierPostsSection } from './earlier-posts.ts';
import { SENT_BACK } from './prompt.ts';
import type { Role, Task } from './role.ts';

const Quote = z.object({ evidence: z.string(), quote: z.string() });
export type Quote = z.infer<typeof Quote>;

export const Verdict = z.object({
  sentence: z.string(),
  verdict: z.enum(['supported', 'opinion', 'general', 'example', 'unsupported', 'contradicted']),
  evidence: z.string().optional(),
  quote: z.string().optional(),
  more: z.array(Quote).optional(),
  reason: z.string().optional(),
});
export type Verdict = z.infer<typeof Verdict>;

export const Answer = z.object({
  question: z.string(),
  answer: z.enum(['restated', 'worked', 'counted', 'general', 'example', 'wrong']),
  quotes: z.array(Quote).optional(),
  expression: z.string().optional(),
});
export type Answer = z.infer<typeof Answer>;

const Reply = z.object({
  verdicts: z.array(Verdict),
  answers: z.array(Answer).optional(),
  /** Where the draft falls below the domain's quality bar. */
  shortfalls: z.array(z.string()).optional(),
});
export type Reply = z.infer<typeof Reply>;

/** The whole draft, what is asked about it, and what was wrong with the last reply. */
export interface Request {
  sentences: { label: string; text: string; kind: string; isAsked: boolean; paragraph: { start: number } }[];
  questions: { label: string; text: string; sentence: string }[];
  complaints: string[];
}

export interface ReviewerTask extends Task, Request {
  linked: EarlierPost[];
  rules?: string[];
  means?: string[];
}

const ALREADY_JUDGED =
  'A sentence with its label in parentheses has been judged. Leave it out, unless the others have made it untrue.';

export const reviewer: Role<ReviewerTask, Reply> = {
  name: 'reviewer',
  reply: Reply,
  sections: ({ sentences, questions, complaints, linked, rules, means }) => [
    ['Binding rules', rules],
    ['What the writer had to work with', means],
    earlierPostsSection('Our earlier posts that it links (not evidence)', linked),
    ['The draft, title first', listed(sentences)],
    ['Questions', questions.map((it) => `${it.label}: "${oneLine(it.text)}" in ${it.sentence}`).join('\n')],
    [SENT_BACK, complaints],
    ['Your task', sentences.every(({ isAsked }) => isAsked) ? undefined : ALREADY_JUDGED],
  ],
  // The gate checks the reply itself, since its objections count even when the rest of it is sent back.
  defects: () => [],
};

/** Code keeps its line breaks, and is indented so that none of its lines can pass for a label. */
function listed(sentences: Request['sentences']): string {
  const lines = sentences.map(({ label, text, kind, isAsked, paragraph }, index) => {
    const gap = paragraph.start === sentences[index - 1]?.paragraph.start ? '' : '\n';
    const words = kind === 'code' ? text.replaceAll(/\r\n?|[\n\u2028\u2029]/g, '\n    ') : oneLine(text);
    return `${gap}${isAsked ? `${label}:` : `(${label})`} ${words}`;
  });
  return lines.join('\n');
}
