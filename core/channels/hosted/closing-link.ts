import type { Outgoing } from '../channel.ts';

const LEADS: Record<string, string> = {
  en: 'Originally published at ',
  es: 'Publicado originalmente en ',
  ja: '初出: ',
  pt: 'Publicado originalmente em ',
};

/** For a service with no field for the canonical address: the post with a link to it above the disclosure line. */
export function withClosingLink(post: Outgoing): Outgoing {
  if (!post.canonical || !URL.canParse(post.canonical)) return post;
  const link = `${LEADS[new Intl.Locale(post.language).language] ?? ''}<${new URL(post.canonical).href}>`;
  return { ...post, disclosure: [link, post.disclosure].filter(Boolean).join('\n\n') };
}
