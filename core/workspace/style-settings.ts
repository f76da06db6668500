import * as z from 'zod';
import { language } from '../config/values.ts';

const RANGE = 'expected the least and the most, such as [800, 1500]';
const range = z
  .tuple([z.int().min(0), z.int().positive()], RANGE)
  .refine(([least, most]) => least <= most, RANGE)
  .optional();

const Lengths = z.strictObject({
  words: range.describe("The least and the most words in an article's body."),
  title: range.describe('The least and the most characters in its title.'),
  summary: range.describe('The least and the most characters in its summary.'),
});

/** A domain's house style. */
export const Style = Lengths.extend({
  internal_links: z
    .int()
    .min(0)
    .max(20)
    .optional()
    .describe('How many earlier posts an article must link, if there are so many.'),
  languages: z.record(language, Lengths).optional().describe('Other lengths for the editions in a language.'),
});
export type Style = z.infer<typeof Style>;
