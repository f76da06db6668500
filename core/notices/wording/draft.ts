import { withSeriesLinks } from '../../channels/render/series.ts';
import { type DraftContent, gatedText } from '../../content/draft.ts';
import { describeResults, diffOf } from '../../content/patch.ts';
import type { Finding } from '../../gate/finding.ts';
import { REDACTED } from '../../io/secrets.ts';
import type { Draft } from '../../model/drafts.ts';

/** How a heading names a draft. A short post may have the title of its article. */
export function nameOf({ format, version }: Draft): string {
  return `${format === 'short' ? 'the short post ' : ''}"${version.title}"`;
}

/** All that a reader would see, for the operator to read first. */
export function readableDraft(content: Omit<DraftContent, 'slug'>): string {
  const { title, summary, tags, citations, assets, patch } = content;
  const sources = Object.entries(citations).map(
    ([label, it]) => `[${label}] ${[it.title, it.url].filter(Boolean).join(' ') || 'An untitled item, such as a note'}`,
  );
  const images = assets.map(({ name, cover }) => (cover ? `${name} (the cover)` : name));
  return [
    `# ${title}`,
    summary,
    withSeriesLinks(content),
    images.length > 0 && `Images: ${images.join(', ')}`,
    tags.length > 0 && `Tags: ${tags.join(', ')}`,
    sources.join('\n'),
    patch && describeResults(patch),
    patch && diffOf(patch.files).trimEnd(),
  ]
    .filter(Boolean)
    .join('\n\n');
}

/** As `readableDraft`, for a chat. The gate knows secrets that have no shape, such as a password in a sentence. */
export function sendableDraft(content: DraftContent, findings: Finding[]): string {
  return withoutSecretsOf(content, findings, readableDraft(content));
}

/** `message` without the secrets that the gate found in a draft. */
export function withoutSecretsOf(content: DraftContent, findings: Finding[], message: string): string {
  const { text } = gatedText(content);
  return findings
    .filter(({ kind, start, end }) => kind === 'secret' && end > start)
    .reduce((draft, { start, end }) => draft.replaceAll(text.slice(start, end), REDACTED), message);
}
