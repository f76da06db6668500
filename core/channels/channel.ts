import * as z from 'zod';
import type { ImageLimits } from '../content/convert-image.ts';
import type { Patch } from '../content/patch.ts';
import type { Clock } from '../io/clock.ts';
import type { Json } from '../io/json.ts';
import type { CommonMetric, Counts } from '../metrics/sample.ts';
import type { Receipt } from '../model/posts.ts';

export type { Receipt };

export const Format = z.enum(['article', 'short', 'patch']);
export type Format = z.infer<typeof Format>;

/**
 * A place to publish. Each call makes one attempt and throws a `Failure`; none retries.
 *
 * `publish` and `update` throw any class but `unknown-outcome` only when they know that nothing became public: the
 * service refused, or was never reached. Every other ending is `unknown-outcome`.
 */
export interface Channel<Payload = unknown> {
  format: Format;
  limits: Limit<Payload>[];
  /** Set if it takes the files of a draft's images: `served` if they surely get public addresses, and else `held`. */
  images?: 'served' | 'held';
  /** Set if it takes only some images. It converts the others as it sends them, once the gate has shown that it can. */
  imageLimits?: ImageLimits;
  /** Set if a post shows the addresses of its other copies. It is then updated whenever those change. */
  listsCrossPosts?: boolean;
  /** What identifies the account: its address and credential. A pause applies to every channel that has the same. */
  account: string[];
  /** Set if the operator logs it in, with `connect`. */
  connection?: Connection;
  /** The counts that `measure` can give. */
  metrics: readonly CommonMetric[];
  /** The least time between two posts, for a service that penalises posting faster. */
  minGap?: number;
  /** The most posts that one run lists and measures, for a service that rations its calls. */
  perRun?: { listed: number; measured: number };
  /** For a service that charges for each reading: after its first, a post is measured only at these ages, in days. */
  measuredAtAges?: number[];
  /** A payload is journaled as JSON, and read back through this for a resend. It holds no secret. */
  payload: z.ZodType<Payload>;
  /** Pure: the same post always gives the same payload. */
  render(post: Outgoing): Payload;
  /** The payload for the operator to read, which is otherwise shown as JSON. `receipt` is that of a published post. */
  preview?(payload: Payload, receipt?: Receipt): Preview;
  /** The public address that the payload will have, where that is known beforehand. */
  address?(payload: Payload): string | undefined;
  publish(payload: Payload, attempt: Attempt): Promise<Receipt>;
  /**
   * After an unknown outcome. Returns the post if it landed, `resend` if calling `publish` now cannot make a second
   * copy, and `unsure` otherwise. It is asked before every resend. A listing that lacks the post proves nothing.
   */
  reconcile(payload: Payload, attempt: Attempt): Promise<Receipt | 'resend' | 'unsure'>;
  /** For a receipt that is not `live`: the same until the post is public, and then a live one. It may throw `Declined`. */
  confirm?(receipt: Receipt, post: Pick<Outgoing, 'title' | 'body' | 'patch'>): Promise<Receipt>;
  /** Changes a published post in place, keeping its address. Safe to repeat. */
  update?(payload: Payload, receipt: Receipt, attempt: Attempt): Promise<Receipt>;
  /** Safe to repeat. */
  unpublish?(receipt: Receipt): Promise<void>;
  /** Tries the credentials and the set-up, changing nothing that a reader could see. Returns what it found. */
  check(sample: Payload): Promise<string>;
  /** Totals so far, by the `ref` of each receipt. A post that the service does not report is absent. */
  measure?(refs: string[]): Promise<Map<string, Counts>>;
  /**
   * The account's public posts, whoever made them, newest first. Under `perRun`, the next ones older than `before`.
   * `known` has the last listing by ref. A post whose `stamp` has not changed may be taken from there, unread.
   */
  history?(pathValues: PathValues, before?: string, known?: Map<string, ExistingPost>): Promise<ExistingPost[]>;
  /** Whether one of the site's files is served at this address. Only a site whose files can be read has it. */
  serves?(url: URL): Promise<boolean>;
  /**
   * The newest public posts that bear a mark of harness-ops. It is asked before sending, so it reads one page at most.
   * Those whose marks are `known` may be left out.
   */
  marked?(pathValues: PathValues, known?: Set<string>): Promise<MarkedPost[]>;
}

export interface Connection {
  /** The command that logs it in. */
  command: string;
  begin(): Authorization;
  /** When the operator must log in again, if they have logged in. It asks nothing of the service. */
  lapsesAt(): Promise<number | undefined>;
}

/** A log-in that has begun. The operator opens `address`, and is sent to `returnsTo` with a code and this `state`. */
export interface Authorization {
  address: string;
  returnsTo: string;
  state: string;
  finish(code: string): Promise<{ account: string; lapsesAt: number }>;
}

/** The people at the destination have turned a submitted post down. That is their decision, and no failure. */
export class Declined extends Error {}

/** A limit of the service, counted on the payload as the service counts it. */
export interface Limit<Payload = unknown> {
  field: 'title' | 'summary' | 'body';
  max: number;
  /** Plural, for a person or a model to read: `characters`, `bytes`, `mentions`. */
  unit: string;
  count(payload: Payload): number;
}

export interface Preview {
  text: string;
  /** What goes with the text, such as a title or a link card, by its label. */
  fields?: Record<string, string | undefined>;
  /** Whether the cover goes too. */
  cover?: boolean;
  /** The public address that each asset will have, by name, where that is known beforehand. */
  addresses?: Record<string, string>;
}

/** An approved draft on its way to one channel. All of its text is untrusted. */
export interface Outgoing {
  /** The post's id: unique, and the same in every attempt. */
  id: string;
  domain: string;
  language: string;
  title: string;
  /** Markdown, with citations such as `[E3]`. */
  body: string;
  summary?: string;
  tags: string[];
  /** Lower-case ASCII letters and digits with single inner hyphens, at most 80. */
  slug: string;
  /** When it is first sent, as an ISO time, and that day in the domain's time zone. An update keeps both. */
  time: string;
  day: string;
  /** When its text was last changed, if it has been. */
  updated?: string;
  /** The addresses of its other copies, for a channel that `listsCrossPosts`. */
  crossPosts?: string[];
  /** The article's very first post, for every post but that one. `key` is the slug that it took. */
  first?: { key: string; language: string };
  /** The evidence behind each label that the body may cite. */
  citations: Record<string, { title?: string; url?: string }>;
  /** The operator wrote the body, so nothing in it is a citation. */
  verbatim?: boolean;
  /** It began as the operator's own article, though a role may have translated or revised it. */
  submitted?: boolean;
  /** The address of the canonical copy in its language, for every post but that one. */
  canonical?: string;
  /** For a short post: the heading of the article that it announces, if that is in its language. */
  announces?: { title: string; summary?: string };
  /** The operator's disclosure line. */
  disclosure?: string;
  assets: Asset[];
  /** Set if it is a change to a repository, which the title and the body describe. */
  patch?: Patch;
}

/** An image that goes with the draft. */
export interface Asset {
  /** A safe file name, which is also how the body refers to it: `![text](cover.png)`. */
  name: string;
  /** The name to store it under, where that is not `name`. */
  storedAs?: string;
  /** The artifact that holds its bytes. */
  hash: string;
  cover: boolean;
  /** What a cover shows, for a reader who cannot see it. */
  alt?: string;
  /** Where the canonical copy serves it, for channels that cannot hold files. */
  url?: string;
}

export interface Attempt {
  /** When the first attempt began. */
  startedAt: number;
  /** What an earlier attempt asked to `remember`. */
  memo: Json | undefined;
  /** Journals something, such as the id of a remote draft, before going on to act on it. */
  remember(memo: Json): Promise<void>;
  readAsset(hash: string): Promise<Buffer>;
  /** The operator has said that this update may replace their edits by hand. */
  overwrite?: boolean;
  /** For an update: the payload that the channel last took, if the state still has it. */
  sent?(): Promise<unknown>;
}

/** The values that a site's paths may hold as `{domain}` and `{language}`. */
export type PathValues = Pick<Outgoing, 'domain' | 'language'>;

export interface ExistingPost {
  ref: string;
  title: string;
  url?: string;
  /** An ISO time. */
  publishedAt: string;
  summary?: string;
  tags?: string[];
  /** As Markdown, where the listing has it. */
  body?: string;
  /** It bears a mark of harness-ops. */
  marked?: boolean;
  /** For a site: the absolute path of its file, and text that changes whenever that does. */
  file?: string;
  stamp?: string;
}

export interface MarkedPost {
  /** `markOf` its id. */
  mark: string;
  title: string;
  /** As Markdown or plain text. */
  body: string;
  publishedAt?: string;
  receipt: Receipt;
}

export interface ChannelContext {
  /** The workspace, where relative paths start. */
  root: string;
  /** A private folder for this channel's clone or session. It may not exist yet, and may be deleted between calls. */
  cache: string;
  clock: Clock;
}
