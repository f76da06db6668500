import { distance } from 'fastest-levenshtein';
import { isAllowed, pageKey, pagesIn, parseAddress } from '../evidence/addresses.ts';
import { excerpt } from '../text/fold.ts';
import type { Span } from '../text/span.ts';
import { forbidden, inSource, type Outcome, ungrounded } from './outcome.ts';
import type { Subject } from './subject.ts';

const RUNS_CODE = new Set(['javascript:', 'vbscript:', 'data:', 'file:']);
const MOST_COMPARED = 50;

/** A link, or an image from the web, must be in the evidence, be one of our own posts, or be on the allow-list. */
export function* checkLinks(subject: Subject): Iterable<Outcome> {
  const { page, evidence, options } = subject;
  for (const email of page.emails) yield* checkWritten(subject, email, page.visible.slice(email.start, email.end));
  if (page.links.length === 0) return;

  const pages = pagesIn(evidence);
  const ownPosts = options.ownPosts?.flatMap(({ url }) => parseAddress(url) ?? []) ?? [];
  const own = new Set([
    ...ownPosts.flatMap((url) => [pageKey(url), url.pathname]),
    ...(options.ownPosts?.map(({ url }) => url) ?? []),
  ]);
  for (const link of page.links) {
    const url = parseAddress(link.url);
    if (url && RUNS_CODE.has(url.protocol)) {
      yield inSource(forbidden(link, `A ${url.protocol} address cannot be published. Remove it.`));
    } else if (link.url === '') {
      yield inSource(forbidden(link, 'This has no address. Give one from the evidence, or remove it.'));
    } else if (!url?.protocol.startsWith('http')) {
      if (link.url.startsWith('#') || own.has(link.url) || (link.image && !url)) continue;
      for (const outcome of checkWritten(subject, link, link.url.replace(/^(?:mailto|tel):/, '')))
        yield inSource(outcome);
    } else {
      const key = pageKey(url);
      const known = pages.get(key);
      if (known) yield { span: link, inSource: true, verdict: 'backed', evidence: known.item.id, quote: known.address };
      else if (!own.has(key) && !options.allowedLinks?.some((entry) => isAllowed(url, entry))) {
        const [nearest] = [...pages]
          .filter(([other]) => other.startsWith(url.host.replace(/^www\./, '')))
          .slice(0, MOST_COMPARED)
          .map(([other, { item, address }]) => ({
            item,
            address,
            edits: distance(key.slice(0, 200), other.slice(0, 200)),
          }))
          .sort((a, b) => a.edits - b.edits);
        const hint = nearest ? ` The nearest is ${nearest.address}, in ${nearest.item.id}.` : '';
        const message = `${excerpt(link.url)} is not in the evidence, our own posts or the allowed links.${hint} Use an address from the evidence, or remove the link.`;
        yield inSource(ungrounded(link, message));
      }
    }
  }
}

/** An e-mail address or a relative link has no other spelling, so the evidence must have it as it stands. */
function* checkWritten({ evidence, options }: Subject, span: Span, address: string): Iterable<Outcome> {
  const wanted = address.toLowerCase();
  const isWhole = ({ lower }: { lower: string }) => {
    const at = lower.indexOf(wanted);
    return at >= 0 && !/\w/.test(lower.charAt(at - 1) + lower.charAt(at + wanted.length));
  };
  const item = evidence.find(isWhole);
  if (item) yield { span, verdict: 'backed', evidence: item.id, quote: address };
  else if (
    !options.allowedLinks?.some(
      (entry) =>
        wanted.endsWith(`@${entry.toLowerCase()}`) ||
        (entry.startsWith('/') && `${address}/`.startsWith(entry.replace(/\/?$/, '/'))),
    )
  )
    yield ungrounded(span, `The address "${excerpt(address)}" is not in the evidence. Use one that is, or remove it.`);
}
