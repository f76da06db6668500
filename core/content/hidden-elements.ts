// HTML elements in Markdown that no browser shows.

const TAG = /<(?<slash>\/?)(?<name>[a-z][\w-]*)(?<attributes>\s(?:[^<>"']|"[^"]{0,2000}"|'[^']{0,2000}'){0,2000})?>/;
const ATTRIBUTE = /([^\s=/]+)(?:\s*=\s*("[^"]*"|'[^']*'|\{\{[^}]*\}\}|\S+))?/g;

/** The attributes that hide an element, with the values that do. MDX writes them in braces. */
const HIDING = new Map([
  ['hidden', /^(?!until-found$|\{false\}$)/],
  ['type', /^hidden$/],
  [
    'style',
    /(?<![\w-])(?:display\s*:\s*none|visibility\s*:\s*(?:hidden|collapse)|(?:opacity|font-?size)\s*:\s*0(?![\d.]))/,
  ],
  // With a breakpoint beside it, as in "hidden md:block", it is shown on some screens.
  ['class', /^(?!.*(?::|\bd-\w\w-)).*(?<!\S)(?:hidden|d-none)(?!\S)/],
]);
const EMPTY = /^(?:img|input|br|hr|embed|source)$/;
/** With no end tag, anything else may be a placeholder: `<the hidden file>`. */
const CONTAINERS = /^(?:div|span|p|section|aside|details|table|tr|td|ul|ol|li)$/;

/** How Hugo and Jekyll posts show code without a fence. */
const HIGHLIGHTED = /\{(?:\{[<%]|%-?) *highlight\b[\s\S]{0,20000}?\{(?:\{[<%] *\/|%-? *end)highlight\b/;

/**
 * Where each hidden element begins, and where it ends unless it is never closed. `skipped` matches what holds no tag,
 * such as code.
 */
export function hiddenElements(markdown: string, skipped: RegExp): Map<number, number | undefined> {
  const hidden = new Map<number, number | undefined>();
  const open = new Map<string, { start: number; isHidden: boolean }[]>();
  for (const { 0: tag, index: start, groups = {} } of markdown.matchAll(
    new RegExp(`${TAG.source}|${HIGHLIGHTED.source}|${skipped.source}`, 'gi'),
  )) {
    const name = groups.name?.toLowerCase();
    if (!name) continue;
    const around = open.get(name) ?? [];
    open.set(name, around);
    // A field with no value hides nothing, and a note may well name one.
    const isHidden = hides(groups.attributes ?? '') && (name !== 'input' || /\bvalue\b/i.test(tag));
    if (!groups.slash) around.push({ start, isHidden });
    if (isHidden && CONTAINERS.test(name)) hidden.set(start, undefined);
    const closed = groups.slash || EMPTY.test(name) || tag.endsWith('/>') ? around.pop() : undefined;
    if (closed?.isHidden) hidden.set(closed.start, start + tag.length);
  }
  return hidden;
}

function hides(attributes: string): boolean {
  return Array.from(attributes.toLowerCase().matchAll(ATTRIBUTE)).some(([, name = '', value = '']) =>
    HIDING.get(name === 'classname' ? 'class' : name)?.test(value.replaceAll(/["']/g, '')),
  );
}

/** Whether it is worth looking, since that needs the text's code found first. */
export function mayHideElements(markdown: string): boolean {
  return /<[a-z][\w-]*\s/i.test(markdown) && /hidden|none|collapse|opacity|font-?size/i.test(markdown);
}
