import * as z from 'zod';

const NOT_A_COLOUR = 'expected a colour such as "#1e293b", in quotes, or a name such as white';
const colour = z.string({ error: NOT_A_COLOUR }).regex(/^(#([\da-f]{3}){1,2}|[a-z]+)$/i, NOT_A_COLOUR);

/** The `cover:` block of a strategy. */
export const CoverSettings = z.strictObject({
  background: colour.optional().describe('Such as "#1e293b". Default: dark, or white behind a dark `color`.'),
  color: colour.optional().describe("The title's colour. Default: white or dark, whichever shows better."),
  logo: z.string().min(1).optional().describe('An image to put below the title, as a path from the workspace.'),
  font: z.string().min(1).optional().describe("An installed font's name, or the path of a .ttf, .otf or .ttc file."),
});
export type CoverSettings = z.infer<typeof CoverSettings>;

export const FONT_FILE = /\.(ttf|otf|ttc|woff2?)$/i;

/** What the painter is sent. `logo` is the image itself, in base64. */
export const Order = CoverSettings.extend({ title: z.string(), language: z.string() });
export type Order = z.infer<typeof Order>;

export const Answer = z.union([
  z.object({ png: z.string() }),
  z.object({ problem: z.string(), fix: z.string().optional() }),
]);
export type Answer = z.infer<typeof Answer>;
