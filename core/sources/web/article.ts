import { runInNewContext } from 'node:vm';
import { Readability } from '@mozilla/readability';
import { parseHTML } from 'linkedom';
import { SECOND } from '../../io/clock.ts';
import { isoDate } from '../dates.ts';
import type { Item } from '../source.ts';
import { readHtml } from './html.ts';

/** Readability's work grows much faster than the page. Beyond these, the page is given whole instead. */
const MOST_ELEMENTS = 20_000;
const DEEPEST = 64;
const PATIENCE = 5 * SECOND;

/** With less than this, Readability has found a teaser or a footer on a page that is no article. */
const SHORTEST_ARTICLE = 500;

/** The main text of a page, without its menus, banners and comments. */
export function readArticle(html: string, address: string): Pick<Item, 'title' | 'date' | 'text'> {
  const page = readHtml(html, address);
  const article = page.elements <= MOST_ELEMENTS && page.depth <= DEEPEST ? extract(html) : undefined;
  const main = readHtml(article?.content ?? '', page.base).text;
  return {
    title: article?.title || page.title,
    date: isoDate(article?.publishedTime ?? undefined),
    text: main.length >= Math.min(SHORTEST_ARTICLE, page.text.length / 2) ? main : page.text,
  };
}

function extract(html: string): ReturnType<Readability['parse']> {
  let article: ReturnType<Readability['parse']> = null;
  const work = () => {
    article = new Readability(parseHTML(html).document).parse();
  };
  try {
    // No sandbox: a script's time limit is the one way to interrupt work that never yields.
    runInNewContext('work()', { work }, { timeout: PATIENCE });
  } catch {
    // Out of time, or a fragment with no body. The whole page serves.
  }
  return article;
}
