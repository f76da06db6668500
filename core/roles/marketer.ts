import { z } from 'zod';
import type { Format } from '../channels/channel.ts';
import { languageName } from './prompt.ts';
import type { Role, Task } from './role.ts';
import type { Brief } from './strategist.ts';

export const Writing = z.object({
  title: z.string(),
  body: z.string(),
  summary: z.string().optional(),
  tags: z.array(z.string()).optional(),
  slug: z.string().optional(),
});
export type Writing = z.infer<typeof Writing>;

export interface MarketerTask extends Task {
  brief: Brief;
  format: Format;
  language: string;
  limits: string[];
  rules: string[];
  ownPosts: { title: string; url: string }[];
  /** The file names of the images that it may show. */
  images: string[];
  canBrowse: boolean;
  /** The text to start from, and what the operator or the gate wants changed in it. */
  redraft?: { from: Writing; instruction?: string; findings: { kind: string; text: string; message: string }[] };
}

const FORMATS: Record<Format, string> = {
  article: 'an article',
  short: 'a short social post (only the body is shown, as plain text; code adds the link to the article)',
};

const BROWSING =
  'You may search the web. Link any page that you rely on: code fetches it, and checks you against that copy.';

export const marketer: Role<MarketerTask, Writing> = {
  name: 'marketer',
  reply: Writing,
  sections: ({ brief, format, language, limits, rules, ownPosts, images, canBrowse, redraft }) => [
    ['Our earlier posts', ownPosts.map(({ title, url }) => `${title}: ${url}`)],
    ['Images', images],
    ['Binding rules', rules],
    ['Limits', limits],
    ['Web', canBrowse ? BROWSING : undefined],
    [
      'Brief',
      [`Topic: ${brief.topic}`, `Angle: ${brief.angle}`, `Rests on: ${brief.evidence.join(', ') || 'any evidence'}`],
    ],
    ['The draft to start from', redraft && JSON.stringify(Writing.parse(redraft.from))],
    ['The operator asks', redraft?.instruction],
    [
      'The gate blocked it for these',
      redraft?.findings.map(({ text, message }) => `${JSON.stringify(text)}: ${message}`),
    ],
    [
      'Your task',
      `${redraft ? 'Return the whole corrected draft of' : 'Write'} ${FORMATS[format]} in ${languageName(language)}.`,
    ],
  ],
  // The gate checks the citations, with all else that a draft says.
  defects: () => [],
  offline: async (task) => (await import('./offline.ts')).writeDigest(task),
};

export const CITATION = / ?\[E\d+(?:, ?E\d+)*\]/g;

export function citedLabels(body: string): string[] {
  const outsideCode = body.replaceAll(/```[\s\S]*?```|`[^`\n]*`/g, '');
  return outsideCode.match(CITATION)?.join().match(/E\d+/g) ?? [];
}
