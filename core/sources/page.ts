import * as z from 'zod';
import { encoding, httpUrl } from '../config/values.ts';
import { splitItem } from './documents/split.ts';
import { nameTheEncoding } from './documents/text.ts';
import { readPage } from './read-page.ts';
import { type Source, type SourceContext, sourceSettings } from './source.ts';
import { addressLabel } from './web/address.ts';

const Settings = z.strictObject({
  type: z.literal('page').describe('The readable text of a web page.'),
  url: httpUrl.describe('The address of HTML, text, JSON, or a PDF, Word, EPUB or Excel file.'),
  encoding: encoding.optional().describe('Its encoding. Default: what it declares, else UTF-8.'),
  standing: z.boolean().optional().describe('A reference that every run may draw on, however often it has been used.'),
  ...sourceSettings,
});
type Settings = z.infer<typeof Settings>;

export const page = {
  settings: Settings,
  label: ({ url }: Settings) => addressLabel(url),
  open: ({ url, encoding }: Settings, { signal }: SourceContext): Source => ({
    own: false,
    complete: true,
    async read() {
      const problems: string[] = [];
      const warn = (problem: string, setting?: 'encoding') =>
        problems.push(setting ? `${problem}: ${nameTheEncoding(setting)}.` : `${problem}.`);
      const item = await readPage(url, { untrusted: false, encoding, warn, signal });
      return { items: splitItem({ ...item, key: 'page' }), problems };
    },
  }),
};
