import * as z from 'zod';
import { Writing } from '../../content/draft.ts';
import { Picture } from '../cycle/pictures/picture.ts';

/** A text that the operator wrote, with the images that it shows. */
export const Manuscript = z.object({
  writing: Writing,
  pictures: z.array(Picture),
  language: z.string().optional(),
  canonical: z.string().optional(),
});
export type Manuscript = z.infer<typeof Manuscript>;
