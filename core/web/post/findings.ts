import { html } from 'hono/html';
import type { Finding } from '../../gate/finding.ts';
import { critical } from '../../gate/report.ts';
import { words } from '../parts/text.ts';
import type { Content, Html } from '../visit.ts';

/** What blocks a draft, if anything does. */
export function findingList(findings: Finding[]): Content {
  const items = critical(findings).map((finding) => html`<li>${describeFinding(finding)}</li>`);
  return (
    items.length > 0 &&
    html`<div class="notice bad"><p><strong>The gate blocks this draft.</strong></p><ol>${items}</ol></div>`
  );
}

export function describeFinding({ text, message }: Finding): Html {
  return html`${!message.includes(text) && html`<q>${words(text)}</q> `}${words(message)}`;
}
