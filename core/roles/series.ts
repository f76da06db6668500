import * as z from 'zod';
import type { Section } from './prompt.ts';

/** The parts of a series that are published, and the topics of those that are to follow this one. */
export const SeriesSoFar = z.object({
  name: z.string(),
  earlier: z.array(z.object({ title: z.string(), url: z.string().optional(), gist: z.string() })),
  later: z.array(z.string()),
});
export type SeriesSoFar = z.infer<typeof SeriesSoFar>;

const BUILDING_ON = 'Build on the earlier parts without repeating them, and link each one. They are not evidence.';

export function seriesSection(series: SeriesSoFar | undefined): Section {
  if (!series) return ['Series', undefined];
  const { name, earlier, later } = series;
  const lines = [
    `This is part ${earlier.length + 1} of ${JSON.stringify(name)}. ${earlier.length > 0 ? BUILDING_ON : ''}`,
    ...earlier.map(({ title, url, gist }, index) => `Part ${index + 1}: ${title} (${url ?? 'no address'}): ${gist}`),
    ...later.map((topic) => `Leave for a later part: ${topic}`),
  ];
  return ['Series', lines];
}
