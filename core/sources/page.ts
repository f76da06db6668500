import { z } from 'zod';
import { httpUrl } from '../config/values.ts';
import { readPage } from './read-page.ts';
import { type Source, type SourceContext, sourceSettings } from './source.ts';
import { addressLabel } from './web/address.ts';

const Settings = z.strictObject({
  type: z.literal('page').describe('The readable text of a web page.'),
  url: httpUrl.describe('The address of HTML, plain text, Markdown or JSON.'),
  ...sourceSettings,
});
type Settings = z.infer<typeof Settings>;

export const page = {
  settings: Settings,
  label: ({ url }: Settings) => addressLabel(url),
  open: ({ url }: Settings, { signal }: SourceContext): Source => ({
    own: false,
    complete: true,
    async read() {
      const { splitItem } = await import('./documents/split.ts');
      return { items: splitItem({ ...(await readPage(url, { untrusted: false, signal })), key: 'page' }) };
    },
  }),
};
