import * as z from 'zod';
import type { EarlierPost } from '../archive/related.ts';
import type { Format } from '../channels/channel.ts';
import { Writing } from '../content/draft.ts';
import { earlierPostsSection, type Passage, voiceSection } from './earlier-posts.ts';
import { languageName, type Section } from './prompt.ts';
import type { Role, Task } from './role.ts';
import { type SeriesSoFar, seriesSection } from './series.ts';
import type { Brief } from './strategist.ts';

export interface MarketerTask extends Task {
  brief: Brief;
  format: Format;
  language: string;
  limits: string[];
  rules: string[];
  ownPosts: EarlierPost[];
  /** The tags that the site already uses. */
  tags: string[];
  voice: Passage[];
  /** The images that it may show, and whether the operator's command will make more. */
  images: { name: string; cover: boolean; description?: string }[];
  canPrepare: boolean;
  /** Another domain's post, to adapt. It is not evidence. */
  original?: Writing;
  /** The edition to translate. It is not evidence. */
  source?: Writing;
  canBrowse: boolean;
  series?: SeriesSoFar;
  /** The text to start from, and what is to change in it: by the operator's word, an update's diff, its sources, or the gate. */
  redraft?: {
    from: Writing;
    instruction?: string;
    change?: string;
    stale?: { sentence: string; quote: string; now?: string }[];
    findings: { kind: string; text: string; message: string; sentence?: string }[];
  };
}

/** With `lacking` and no body, it declines to write from the pages that research found. */
const Reply = Writing.extend({ lacking: z.string().optional() });

const FORMATS: Partial<Record<Format, string>> = {
  article: 'an article',
  short:
    'a short social post with one thing worth telling, not a summary (only the body is shown, as plain text; code adds the link to the article)',
};

const BROWSING =
  'You may search the web. Link any page that you rely on: code fetches it, and checks you against that copy.';

const TAGGING = 'Take `tags` from these, spelled as they are. Add one only for a subject that none of them covers.';
const SHOWING = 'Show an image by its file name alone, as ![what it shows](name.png). No others exist.';
const PREPARING =
  "The operator's program makes more images from your draft. You may show any that the strategy says it makes.";
const ADAPTING =
  'Adapt this post of ours as the brief asks. It is not evidence: keep only what the evidence supports, and its citations.';
const TRANSLATING = `Write this post again as the operator would have, had they written it in your language first. Keep
every fact, doubt and step of the story, and add none. The sentences are yours: take in a paragraph, look away, and tell it.
Join, split and reorder them, leave unsaid what your language leaves unsaid, and give the title, a joke or an idiom the
form that it would have there. Call each thing what the operator calls it, or else what people in that trade do, and never
something larger or other than it is. Put people's names in that language's script, and keep a program's own messages as it
printed them. Then read yours as a native reader who has not seen this one, and rewrite wherever it shows through.
Keep its slug, headings, tables, code, images and citations. Where it links an earlier post of ours that is listed above in
your language, link that one instead. It is not evidence.`;
const DECLINING = `Pages were fetched to answer the research questions. If they leave open what the post is for, or what the
operator wanted looked up first, leave the title and body empty and say in \`lacking\`, in one sentence, what they do not
tell: the topic will wait. Otherwise write, and say nothing of a question that they leave open.`;
const FOLLOWING =
  'This draft is an edition of a post that has been updated, as this diff shows. Make the same change in it, and no other. ' +
  'If none applies, return it unchanged. The diff is not evidence: cite the items that support the new text.';
const RECHECKING =
  'This post is published. Each sentence below rested on `quote`, which its source no longer says; `now` is the nearest ' +
  'that it has. Make the smallest update that makes the post true to the new evidence, and cite that. Change nothing ' +
  'else, and no claim that the post dates. If it is still true, return it unchanged. This list is not evidence.';

export const marketer: Role<MarketerTask, z.infer<typeof Reply>> = {
  name: 'marketer',
  reply: Reply,
  readsProgress: true,
  sections: ({
    brief,
    format,
    language,
    limits,
    rules,
    ownPosts,
    tags,
    voice,
    images,
    canPrepare,
    canBrowse,
    original,
    source,
    redraft,
    series,
  }) => [
    voiceSection(voice),
    earlierPostsSection('Our earlier posts (to link, not evidence)', ownPosts),
    ['Our tags', tags.length > 0 ? `${TAGGING}\n${JSON.stringify(tags)}` : undefined],
    ['Images', imageLines(images, canPrepare)],
    ['Binding rules', rules],
    ['Limits', limits],
    ['Web', canBrowse ? BROWSING : undefined],
    briefSection(brief),
    seriesSection(series),
    ['The original', original && `${ADAPTING}\n${JSON.stringify(Writing.parse(original))}`],
    ['The edition to translate', source && `${TRANSLATING}\n${JSON.stringify(Writing.parse(source))}`],
    ['If the research falls short', brief.research?.length && !redraft ? DECLINING : undefined],
    ['The draft to start from', redraft && JSON.stringify(Writing.parse(redraft.from))],
    ['The original has changed', redraft?.change && `${FOLLOWING}\n${JSON.stringify(redraft.change)}`],
    ['Its sources have changed', redraft?.stale && `${RECHECKING}\n${JSON.stringify(redraft.stale)}`],
    ['The operator asks', redraft?.instruction],
    ['The gate blocked it for these', redraft?.findings.map(describe)],
    [
      'Your task',
      `${redraft ? 'Return the whole corrected draft of' : 'Write'} ${FORMATS[format]} in ${languageName(language)}.`,
    ],
  ],
  // The gate checks the citations, with all else that a draft says.
  defects: () => [],
  offline: async (task) => (await import('./offline.ts')).writeDigest(task),
};

/** The limit that `style.internal_links` sets, with a way to meet it that misleads nobody. */
export function linksRule(least: number): string {
  return (
    `Link at least ${least} of our earlier posts. Only if no phrase of the post can honestly carry a link, end with a ` +
    'line that has "Related:" in your language and the title of the nearest post, linked.'
  );
}

function briefSection({ topic, angle, evidence, research = [] }: Brief): Section {
  const questions = research.map((question) => `Research question: ${question}`);
  return [
    'Brief',
    [`Topic: ${topic}`, `Angle: ${angle}`, `Rests on: ${evidence.join(', ') || 'any evidence'}`, ...questions],
  ];
}

function describe({ kind, text, message, sentence }: NonNullable<MarketerTask['redraft']>['findings'][number]): string {
  const place = sentence && sentence !== text ? ` in the sentence ${JSON.stringify(sentence)}` : '';
  return `${text ? JSON.stringify(text) : 'The whole draft'} (${kind})${place}: ${message}`;
}

function imageLines(images: MarketerTask['images'], canPrepare: boolean): string[] {
  const lines = images.map(({ name, cover, description }) =>
    [name, cover ? 'the cover, which code places' : description].filter(Boolean).join(': '),
  );
  if (canPrepare) lines.push(PREPARING);
  return lines.length > 0 ? [...lines, SHOWING] : [];
}
