import * as z from 'zod';
import { type Source, type SourceContext, sourceSettings } from './source.ts';

const Settings = z.strictObject({
  type: z.literal('posts').describe("Another domain's published articles, to adapt or translate."),
  domain: z.string().trim().min(1).describe('The domain that published them.'),
  ...sourceSettings,
});
type Settings = z.infer<typeof Settings>;

export const posts = {
  settings: Settings,
  label: ({ domain }: Settings) => domain,
  open: ({ domain }: Settings, { postsOf }: SourceContext): Source => ({
    own: false,
    complete: true,
    read: async () => ({ items: await postsOf(domain) }),
  }),
};
