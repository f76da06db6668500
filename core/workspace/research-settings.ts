import * as z from 'zod';

const NOT_A_HOST = 'expected a host such as docs.example.com, with no https://, path or *';

const hosts = z
  .array(
    z
      .string()
      .regex(/^[^\s/\\?#@*.][^\s/\\?#@*]*$/, { error: NOT_A_HOST, abort: true })
      .refine((host) => URL.canParse(`http://${host}`), NOT_A_HOST),
  )
  .default([]);

/** The `research:` block of a strategy. */
export const ResearchSettings = z.strictObject({
  pages: z.int().min(1).max(20).default(6).describe('The most pages that become evidence for one topic.'),
  allow: hosts.describe('Read only these hosts and their subdomains. A host named here may be a private one.'),
  deny: hosts.describe('Never read these hosts or their subdomains.'),
});
export type ResearchSettings = z.infer<typeof ResearchSettings>;
