// Loads a Markdown parser, so channels import this file dynamically.
export { toHtml } from './html.ts';
export { toLine } from './line.ts';
export { toMarkdown } from './markdown.ts';
export { toPlainText } from './plain-text.ts';
