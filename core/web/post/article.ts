import { posix } from 'node:path';
import { unescape as percentDecode } from 'node:querystring';
import { html } from 'hono/html';
import { gatedText } from '../../content/draft.ts';
import { type Claim, UNSOURCED } from '../../gate/finding.ts';
import { clipped } from '../../io/words.ts';
import { counted } from '../../metrics/wording.ts';
import type { OpenPost } from '../../operator/views/post.ts';
import { facts, outward, pathTo, words } from '../parts/text.ts';
import type { Content, Html } from '../visit.ts';
import { findingList } from './findings.ts';
import { renderBlocks } from './markdown.ts';
import { Marks, type Note, toneOf } from './marks.ts';

/**
 * A draft as a reader would see it, with what the gate made of each block beside that block. `prefix` keeps its anchors
 * apart from those of another draft on the page.
 */
export function article(opened: OpenPost, prefix = ''): Html {
  const { post, content, report } = opened;
  const { text, bodyStart } = gatedText(content);
  const marks = new Marks(text, report, prefix);
  const unshown = new Set(content.assets);
  const imageAt = (name: string) => {
    const asset = content.assets.find((it) => plainName(it.name) === plainName(name));
    if (asset) unshown.delete(asset);
    return asset && pathTo('posts', post.id, 'assets', asset.hash);
  };
  let at = 0;
  const [title, summary, tags] = [content.title, content.summary, content.tags.join(', ')].map((part = '') => {
    const start = text.indexOf(part, at);
    at = start + part.length;
    return part && marks.mark(part, { start, end: at });
  });
  const body = renderBlocks(content.body, { marks, bodyStart, imageAt });
  const covers = [...unshown].map(({ name }) => html`<img src="${imageAt(name)}" alt="${name}">`);
  const head = html`<h1>${title}</h1>${summary && html`<p class="summary">${summary}</p>`}
    ${tags && html`<p class="tags">${tags}</p>`}${covers}`;

  const blocks = [{ end: bodyStart, content: head }, ...body].map((block, index, all) => {
    const notes = marks.notes.filter(({ start }) => start >= (all[index - 1]?.end ?? 0) && start < block.end);
    return html`<div class="block"><div class="prose" lang="${content.language}" dir="auto">${block.content}</div>${margin(opened, notes)}</div>`;
  });
  const general = report.findings.filter(({ severity, start, end }) => severity === 'WARNING' && end <= start);
  return html`${findingList(report.findings)}
    ${general.map(({ message }) => html`<p class="notice warn">${words(message)}</p>`)}
    <article>${blocks}</article>`;
}

/** All that the draft was checked against, the cited items first. */
export function evidenceList({ evidence, content, report }: OpenPost): Html {
  const isUsed = (id: string) => Number(id in content.citations || report.claims.some((it) => it.evidence === id));
  const items = evidence
    .toSorted((a, b) => isUsed(b.id) - isUsed(a.id))
    .map(
      ({ id, title, source, url, text }) => html`<li><details>
        <summary><span class="label">${id}</span> ${words(title ?? source)}</summary>
        <div id="evidence-${id}">${facts(words(source), url && outward(url))}<p class="lines small">${words(text)}</p></div>
      </details></li>`,
    );
  return items.length > 0
    ? html`<ul class="rows evidence">${items}</ul>`
    : html`<p class="empty">It rests on none.</p>`;
}

/** On a narrow screen the evidence is folded, so that the draft can be read through. A finding, or a want of evidence, never is. */
function margin(opened: OpenPost, notes: Note[]): Content {
  const shown = (note: Note, content: Content) =>
    html`<div class="note ${toneOf(note)}" id="${note.id}"><span class="label">${note.label}</span><div>${content}</div></div>`;
  const findings = notes.flatMap((note) => {
    if ('unsourced' in note)
      return shown(note, html`${UNSOURCED[note.unsourced.kind]}: <q>${words(clipped(note.unsourced.text, 80))}</q>`);
    if (!('finding' in note)) return [];
    const { severity, kind, message } = note.finding;
    return shown(
      note,
      html`<strong>${severity === 'CRITICAL' ? 'Blocks' : 'Warning'}: ${kind}.</strong> ${words(message)}`,
    );
  });
  const claims = notes.flatMap((note) => ('claims' in note ? shown(note, backing(opened, note.claims)) : []));
  const folded =
    claims.length > 0 &&
    html`<details><summary>${counted(claims.length, 'checked claims')}</summary>${claims}</details>`;
  return notes.length > 0 && html`<div class="margin">${findings}${folded}</div>`;
}

/** The words that back a sentence usually back its figures too, and are not said twice. */
function backing({ evidence }: OpenPost, claims: Claim[]): Content {
  const overlaps = (a: Claim, b: Claim) =>
    a.evidence === b.evidence && (a.quote.includes(b.quote) || b.quote.includes(a.quote));
  return claims
    .filter((claim, index) => claim.proof || !claims.slice(0, index).some((earlier) => overlaps(earlier, claim)))
    .map(({ evidence: id, quote, text, proof, working }) => {
      const item = evidence.find((it) => it.id === id);
      const origin = item ? html`<a href="#evidence-${id}" title="${item.title ?? item.source}">${id}</a>` : id;
      const how = proof && html`<strong>${words(working ?? `${text}, ${proof}`)}</strong><br>`;
      return html`<p>${how}<q>${words(quote)}</q> ${origin}</p>`;
    });
}

function plainName(name: string): string {
  return posix.normalize(percentDecode(name)).normalize();
}
