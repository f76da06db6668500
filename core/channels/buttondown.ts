import * as z from 'zod';
import { baseUrl, secret } from '../config/values.ts';
import { plainTextOf, readHtml } from '../content/html/text.ts';
import { SECOND } from '../io/clock.ts';
import { Failure } from '../io/failure.ts';
import type { Reply } from '../io/http.ts';
import { MB } from '../io/size.ts';
import { type Attempt, type Channel, type ChannelContext, Declined, type Outgoing, type Receipt } from './channel.ts';
import { Api, epochHeader, isRefusal, type Meaning, says, tolerate } from './hosted/api.ts';
import { Count, measureEach, reported, Time } from './hosted/counts.ts';
import { draftFirst } from './hosted/draft-first.ts';
import { hasMark, ifMarked, marked, markOf, withoutMark } from './hosted/mark.ts';
import { multipart, type Upload } from './hosted/multipart.ts';
import { firstRow, pages, pickRows } from './hosted/pages.ts';
import { requireUnedited, storedText } from './hosted/stored-text.ts';
import { Illustrated, illustrated, uploadsIn, withUploads } from './hosted/uploads.ts';
import { toLine, WORD_JOINER } from './render/line.ts';
import { channelSettings } from './settings.ts';

export const buttondownSettings = z.strictObject({
  type: z.literal('buttondown').describe('E-mails to the subscribers of a Buttondown newsletter.'),
  ...channelSettings,
  token: secret.describe('An API key that may write and send e-mails.'),
  base_url: baseUrl.default('https://api.buttondown.com/v1').describe('The root of the API.'),
});
type Settings = z.infer<typeof buttondownSettings>;

const Payload = Illustrated.extend({
  mark: z.string(),
  slug: z.string(),
  fields: z.object({ subject: z.string(), description: z.string(), canonical_url: z.string().optional() }),
});
type Payload = z.infer<typeof Payload>;

/** An e-mail cannot be taken back. So there is one draft, and it is told to go only if it was just read as a draft. */
export function buttondownChannel(settings: Settings, { clock }: ChannelContext): Channel<Payload> {
  const { base_url, token } = settings;
  const api = new Api({
    name: 'Buttondown',
    base: base_url,
    headers: { authorization: `Token ${token}`, 'x-api-version': '2026-04-01' },
    fix: "Under API > Keys in Buttondown, make a key that may write and send e-mails, and set it as the channel's `token`.",
    clock,
    gaps: { read: 0.1 * SECOND, write: 0.1 * SECOND },
    interpret,
  });
  const library = { limits: IMAGE_LIMITS, store: (image: Upload) => upload(api, image) };
  const read = (id: string) => api.get(`/emails/${id}`, Email);
  const page = (query: string, number = 1) => api.get(`/emails?${query}&page=${number}`, Listing);
  const list = (query: string) =>
    pages(1, async (number) => {
      const { results, next } = await page(query, number);
      return { rows: results, next: next ? number + 1 : undefined };
    });

  async function contentOf(payload: Payload, attempt: Attempt, published?: Receipt) {
    const { html, cover, assets } = await withUploads(payload, library, attempt, published);
    return { content: { ...payload.fields, body: html, image: cover }, assets };
  }

  return {
    format: 'article',
    images: 'served',
    imageLimits: IMAGE_LIMITS,
    limits: [{ field: 'title', max: 2000, unit: 'characters', count: ({ fields }) => [...fields.subject].length }],
    account: [base_url, token],
    metrics: ['views', 'impressions', 'clicks', 'comments'],
    payload: Payload,
    preview: ({ html, cover, fields }) => ({
      text: withoutMark(html),
      cover: Boolean(cover),
      fields: { Subject: fields.subject, Summary: fields.description, Canonical: fields.canonical_url },
    }),
    render: (post) => render(post, settings),

    ...draftFirst<Payload>({
      async create({ fields, html, slug }) {
        const json = { ...fields, body: html, status: 'draft' };
        const named = api.commit('POST', '/emails', Email, { json: { ...json, slug } });
        // Buttondown makes a slug of its own in place of one that is taken.
        return (
          (await named.catch(tolerate(400, /slug_invalid/))) ?? (await api.commit('POST', '/emails', Email, { json }))
        ).id;
      },
      async release(payload, id, attempt) {
        const released = receiptIfReleased(await read(id), payload);
        if (released) return released;
        const { content, assets } = await contentOf(payload, attempt);
        return { ...receipt(await send(api, id, content, attempt)), assets };
      },
      async find(payload, id) {
        const isOurs = ({ body, status }: Email) => body.includes(payload.mark) && status !== 'deleted';
        const email = await (id ? read(id) : firstRow(list('ordering=-creation_date'), isOurs));
        return email && { id: email.id, receipt: receiptIfReleased(email, payload) };
      },
    }),

    // Buttondown waits a few minutes before it sends, during which the operator can undo it.
    async confirm(queued) {
      const email = await read(queued.ref).catch(tolerate(404));
      if (!email || UNDONE.includes(email.status)) throw new Declined('The send was undone in Buttondown.');
      if (!FAILED.includes(email.status)) return { ...queued, ...receipt(email), detail: queued.detail };
      const message = `Buttondown could not send the e-mail ${queued.ref}: its status is ${email.status}.`;
      throw new Failure('rejected', message, { fix: 'Look at it in Buttondown. harness-ops will not send it again.' });
    },

    // With no status, so that only the archive's copy changes.
    async update(payload, published, attempt) {
      await requireUnedited(published, attempt, () => read(published.ref).then(receipt));
      const { content, assets } = await contentOf(payload, attempt, published);
      return { ...receipt(await api.commit('PATCH', `/emails/${published.ref}`, Email, { json: content })), assets };
    },

    async unpublish({ ref }) {
      await api.send('DELETE', `/emails/${ref}`).catch(tolerate(404));
    },

    async check() {
      await page('status=draft');
      return 'the API key is accepted';
    },

    measure: (refs) =>
      measureEach(refs, async (ref) => {
        const counts = await api.get(`/emails/${ref}/analytics`, Analytics).catch(tolerate(404));
        if (!counts) return undefined;
        const { page_views_lifetime: views, opens: impressions, clicks, comments } = counts;
        return reported({ views, impressions, clicks, comments });
      }),

    marked: async () =>
      (await page(newest([...OUT, ...QUEUED]))).results.flatMap((email) =>
        ifMarked(email.body, {
          title: email.subject,
          publishedAt: email.publish_date ?? undefined,
          receipt: receipt(email),
        }).map((found) => ({ ...found, body: plainTextOf(email.body) })),
      ),

    history: () => pickRows(list(newest(OUT)), existing),
  };
}

/** The statuses of an e-mail that readers have, of one on its way, and of one that the operator or Buttondown stopped. */
const OUT = ['sent', 'in_flight', 'throttled', 'resending', 'imported'];
const QUEUED = ['about_to_send', 'scheduled', 'paused'];
const UNDONE = ['draft', 'deleted'];
const FAILED = ['errored', 'suppressed'];

/** What every mail program shows. */
const IMAGE_LIMITS = { extensions: ['.png', '.jpg', '.jpeg', '.gif'], bytes: 5 * MB };

const Text = z.string().nullish();
const Email = z.object({
  id: z.string(),
  status: z.string(),
  subject: z.string(),
  body: z.string(),
  absolute_url: Text,
  description: Text,
  image: Text,
  archival_mode: Text,
  publish_date: Time.nullish(),
});
type Email = z.infer<typeof Email>;

const Listing = z.object({ results: z.array(Email), next: Text });
const Analytics = z.object({ page_views_lifetime: Count, opens: Count, clicks: Count, comments: Count });
const Memo = z.object({ refusals: z.int() });

/** As HTML, since Buttondown runs Django's templates over the subject and the body, and Markdown's code has no escape. */
function render(post: Outgoing, { citations }: Settings): Payload {
  const [article, mark] = [illustrated(post, citations), markOf(post)];
  const asText = (text: string) => toLine(text).replaceAll(/\{(?=[{%#])/g, `{${WORD_JOINER}`);
  return {
    ...article,
    html: marked(`<!-- buttondown-editor-mode: fancy -->${article.html}`, mark),
    mark,
    slug: post.slug,
    fields: { subject: asText(post.title), description: asText(post.summary ?? ''), canonical_url: post.canonical },
  };
}

/**
 * The idempotency key disarms an earlier request that arrives late. A key also repeats a refusal, so each refusal is
 * journaled and makes a new one.
 */
async function send(api: Api, draft: string, content: object, attempt: Attempt): Promise<Email> {
  const refusals = Memo.safeParse(attempt.memo).data?.refusals ?? 0;
  const headers = { 'x-idempotency-key': `send-${draft}-${refusals}`, 'x-buttondown-live-dangerously': 'true' };
  const json = { ...content, status: 'about_to_send' };
  try {
    return await api.commit('PATCH', `/emails/${draft}`, Email, { json, headers });
  } catch (error) {
    if ([400, 402, 403, 422].some((status) => isRefusal(error, status)))
      await attempt.remember({ draft, refusals: refusals + 1 });
    throw error;
  }
}

async function upload(api: Api, image: Upload): Promise<string> {
  return (await api.post('/images', z.object({ image: z.string() }), multipart({}, { image }))).image;
}

function interpret(reply: Reply): Meaning | undefined {
  if (reply.status === 429 && !reply.headers['retry-after'])
    return { retryAt: epochHeader(reply, 'x-ratelimit-reset') };
  if (reply.status === 409) return { class: 'transient' };
  if (says(reply, /"email_not_confirmed"/)) return { class: 'config', fix: 'Confirm your own address in Buttondown.' };
  return undefined;
}

function newest(statuses: string[]): string {
  return `${statuses.map((status) => `status=${status}`).join('&')}&ordering=-publish_date`;
}

function receipt({ id, absolute_url, status, subject, body }: Email): Receipt {
  return { ref: id, url: absolute_url ?? undefined, live: OUT.includes(status), ...storedText(subject, body) };
}

/** Any status but `draft` counts, even one that is not known here. */
function receiptIfReleased(email: Email, sent: Payload): Receipt | undefined {
  if (email.status === 'draft') return undefined;
  return { ...receipt(email), assets: uploadsIn({ html: email.body, cover: email.image }, sent) };
}

/** An e-mail that is kept out of the archive is private, and so is the text of one for subscribers alone. */
function existing({ id, absolute_url, subject, description, body, publish_date, archival_mode }: Email) {
  if (!publish_date || archival_mode === 'disabled') return undefined;
  const url = absolute_url ?? undefined;
  const isHtml = /^\s*(<!-- buttondown-editor-mode: (fancy|naked)|<[a-z])/.test(body);
  const text = isHtml ? readHtml(body, url).text : body.replace(/^<!--.*?-->/, '');
  return {
    ref: id,
    url,
    title: subject,
    publishedAt: publish_date,
    summary: description || undefined,
    body: archival_mode?.endsWith('subscribers') ? undefined : text,
    marked: hasMark(body),
  };
}
