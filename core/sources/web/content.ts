// Readability is good at finding where a page's content is, and drops too much of it: whatever has "header" or "meta" in
// its class, lists of links, asides. So it only points at the content, which is then taken from the page as it was.

// linkedom stays outside the bundle, since it is large and only a domain that reads pages needs it.
const { parseHTML } = await import('linkedom');

/** The part of linkedom's elements that is used here. */
interface Element {
  localName: string;
  className: string;
  textContent: string;
  outerHTML: string;
  parentElement: Element | null;
  previousElementSibling: Element | null;
  children: Element[];
  getAttribute(name: string): string | null;
  setAttribute(name: string, value: string): void;
  matches(selector: string): boolean;
  querySelector(selector: string): Element | null;
  querySelectorAll(selector: string): Element[];
  remove(): void;
}

const NUMBER = 'data-harness-ops';

/** A page whose elements are numbered, so that `contentAround` can tell which of them Readability kept. */
export function numbered(html: string) {
  const { document } = parseHTML(html);
  for (const [index, element] of elementsOf(document).entries()) element.setAttribute(NUMBER, String(index));
  return document;
}

/** The HTML of the part of the page that holds `extract`, without the clutter in it. */
export function contentAround(extract: string, html: string): string {
  const elements = elementsOf(parseHTML(html).document);
  const kept = Array.from(extract.matchAll(new RegExp(`${NUMBER}="(\\d+)"`, 'g'))).flatMap(
    ([, index]) => elements[Number(index)] ?? [],
  );
  const holder = kept
    .map(lineOf)
    .reduce((shared, line) => shared.filter((it) => line.includes(it)), lineOf(kept[0]))[0];
  if (!holder) return extract;
  const content = widened(holder);
  const needed = new Set(kept.flatMap(lineOf));
  const suspects = elementsOf(content).filter((element) => !needed.has(element) && isClutter(element));
  const fields = fieldsAmong(suspects);
  for (const element of suspects) if (!fields.has(element)) element.remove();
  return content.outerHTML;
}

/**
 * What each entry of a list has one of, such as a release's version in a "sidebar" or on a button. Real clutter is there
 * once, says the same each time, or stands in a row of its like.
 */
function fieldsAmong(suspects: Element[]): Set<Element> {
  const nameOf = ({ localName, className }: Element) => `${localName} ${className}`;
  const kinds = new Map<string, Element[]>();
  for (const element of suspects) {
    const alike = kinds.get(nameOf(element)) ?? [];
    kinds.set(nameOf(element), alike);
    alike.push(element);
  }
  const isInRow = (it: Element) => it.previousElementSibling && nameOf(it.previousElementSibling) === nameOf(it);
  const fields = [...kinds].filter(
    ([name, alike]) =>
      !/comment/i.test(name) && new Set(alike.map((it) => it.textContent.trim())).size > 1 && !alike.some(isInRow),
  );
  return new Set(fields.flatMap(([, alike]) => alike));
}

function elementsOf(root: Pick<Element, 'querySelectorAll'>): Element[] {
  return [...root.querySelectorAll('*')];
}

/** The element and its ancestors, nearest first. */
function lineOf(element: Element | null | undefined): Element[] {
  return element ? [element, ...lineOf(element.parentElement)] : [];
}

const HEADING = 'h1, h2, h3, h4, h5, h6, time';

/** Readability may choose the longest release of a changelog, or a release's notes without the heading above them. */
function widened(holder: Element): Element {
  const isHeaded = (it: Element) => (it.matches(HEADING) || it.querySelector(HEADING) !== null) && !isClutter(it);
  const isOneOfMany = (element: Element) =>
    (element.className !== '' || element.matches('article, section, li')) &&
    element.parentElement?.children.some((it) => it !== element && kindOf(it) === kindOf(element) && isHeaded(it));
  const line = lineOf(holder);
  const inMain = line.slice(
    0,
    line.findIndex((it) => it.matches('main, [role=main], body, html')),
  );
  const part = inMain.findLast(isOneOfMany);
  const above = inMain[0]?.previousElementSibling;
  return (part ?? (above && isHeaded(above) ? holder : undefined))?.parentElement ?? holder;
}

/** Releases are alike down to the level of their headings, which an article and the column beside it are not. */
function kindOf(element: Element): string {
  return `${element.localName} ${element.className.split(' ', 1)} ${element.querySelector(HEADING)?.localName}`;
}

const CLUTTER =
  /(?:^|[\s_-])(?:comments?|disqus|share|sharing|social|related|recommended|sidebar|cookies?|consent|newsletter|subscribe|ads?|advert\w*|promo|sponsor\w*|breadcrumbs?|pagination|pager|menu|navbar|toc|modal|popup|sr-only)(?:$|[\s_-])/i;
const FURNITURE =
  'form, button, dialog, [aria-hidden=true], [role=navigation], [role=banner], [role=contentinfo], [role=complementary], [role=dialog]';

function isClutter(element: Element): boolean {
  const around = lineOf(element.parentElement);
  // A heading that folds its section has its words on a button.
  if (element.localName === 'button' && around[0]?.matches(HEADING)) return false;
  if (element.matches(FURNITURE)) return true;
  // A highlighter calls a comment in code "comment" too.
  if (around.some((it) => it.matches('pre, code'))) return false;
  const isArticleHead = element.localName === 'header' && element.querySelector('time') !== null;
  if (element.matches('header, footer, aside') && around[0]?.localName === 'body') return !isArticleHead;
  return element.getAttribute('id') === 'comments' || CLUTTER.test(element.className);
}
