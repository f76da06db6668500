import * as z from 'zod';
import { type DraftStanding, type Post, type PostsState, postState } from './posts.ts';

/** One text of a draft, as it came out of the gate. `hash`, `evidence`, `report` and `assets` name artifacts. */
export const Version = z.object({
  /** The draft itself. This is the hash that the gate and the operator approve. */
  hash: z.string(),
  evidence: z.string(),
  report: z.string(),
  assets: z.array(z.string()),
  title: z.string(),
  /** Why the gate blocks it, if it does. */
  blocked: z.string().optional(),
  /** Why it waits for the operator even under `approval: auto`, if it does. */
  asks: z.string().optional(),
});
export type Version = z.infer<typeof Version>;

/** An item that another domain has published. */
export const Origin = z.object({ domain: z.string(), item: z.string() });
export type Origin = z.infer<typeof Origin>;

/** A run that writes an article's other editions, or carries an update over to one of them or to an adaptation. */
const Relay = z.object({ domain: z.string(), run: z.string() });
export type Relay = z.infer<typeof Relay>;

const EditionName = z.object({ format: z.enum(['article', 'short', 'patch']), language: z.string() });
type EditionName = z.infer<typeof EditionName>;

/** The editions that a domain had when a run planned. They name the run's steps, so they never change. */
export const PlannedEditions = z.array(EditionName);
export type PlannedEditions = z.infer<typeof PlannedEditions>;

export const DraftFiling = z.object({
  run: z.string(),
  /** The backlog item that it was written for. Editions of one item share it. */
  item: z.string(),
  ...EditionName.shape,
  /** The editions that are still to be written from this one, because the gate blocked it. */
  owed: PlannedEditions.optional(),
  /** The post that it adapts, then the one which that adapts, and so on. */
  adapts: z.array(Origin).optional(),
  /** The fingerprint of the operator's article that it is an edition of. */
  submitted: z.string().optional(),
});

const gated = { draft: z.string(), version: Version, approval: z.enum(['ask', 'auto']) };

export const draftEntries = [
  z.object({
    type: z.literal('draft.filed'),
    ...gated,
    ...DraftFiling.shape,
    /** The run that wrote it, where that is not the one that wrote the canonical edition. */
    by: z.string().optional(),
    /** `after` is the canonical post of its language. For that post it is the very first one, which has none. */
    posts: z.array(z.object({ id: z.string(), channel: z.string(), after: z.string().optional() })),
  }),
  /** The gate has checked a new version, or the same one again. Either voids the operator's approval. */
  z.object({
    type: z.literal('draft.gated'),
    ...gated,
    run: z.string().optional(),
    /** The operator changed a text that its other editions, and any adaptations, are to follow. */
    update: z.literal(true).optional(),
  }),
  z.object({ type: z.literal('draft.relayed'), draft: z.string(), runs: z.array(Relay) }),
  z.object({
    type: z.literal('draft.approved'),
    draft: z.string(),
    hash: z.string(),
    by: z.string(),
    /** When it is to go out, if the operator said. */
    time: z.iso.datetime().optional(),
  }),
  z.object({
    type: z.literal('draft.rejected'),
    draft: z.string(),
    by: z.string(),
    reason: z.string().optional(),
    /** Its run was cancelled, which is no judgement on its text. */
    dropped: z.literal(true).optional(),
  }),
  z.object({ type: z.literal('draft.expired'), draft: z.string() }),
  /** An expired draft stands as it did before, with a new `post_ttl`. */
  z.object({ type: z.literal('draft.revived'), draft: z.string(), by: z.string() }),
] as const;

export interface Draft extends z.infer<typeof DraftFiling> {
  id: string;
  version: Version;
  /** The last version that a channel took. It differs from `version` while an update waits, or if one was refused. */
  published?: Version;
  /**
   * While an update waits for a decision, the draft's unsent posts wait too. If it is rejected, they go out as this
   * version.
   */
  fallback?: Pick<Draft, 'version' | 'approvedBy'>;
  /**
   * `unrelayed` is the version before an edit or an update, kept until the runs in `relays` have been started to carry it over.
   */
  unrelayed?: Version;
  relays?: Relay[];
  status: DraftStanding['status'];
  /** Its status before it expired. */
  expiredFrom?: DraftStanding['status'];
  /** Who approved this version; absent under `approval: auto`. */
  approvedBy?: string;
  /** The time that an approval named. It outlasts an edit, so that a correction does not send the post early. */
  sendAt?: number;
  /** Why the operator rejected it. */
  reason?: string;
  /** It is `rejected` because its run was cancelled. */
  dropped?: true;
  /** The run that put this version through the gate. Absent if it was checked again just before it was sent. */
  gatedBy?: string;
  /** When the operator last had one of its posts tried again, or moved its day, which gives them a new `post_ttl`. */
  retriedAt?: number;
  filedAt: number;
  /** When this version came out of the gate, and when its status last changed. */
  gatedAt: number;
  decidedAt: number;
  posts: string[];
}

export interface DraftsState extends PostsState {
  /** Oldest first: every draft that ever reached a channel, and the recent ones that did not. */
  drafts: Record<string, Draft>;
  /** The ids of the drafts with work or a decision pending, so that finding them needs no search of all drafts. */
  live: string[];
  /** Drafts that ended without reaching a channel, until they are forgotten. */
  abandoned: string[];
}

export function isSameEdition(one: EditionName, other: EditionName): boolean {
  return one.format === other.format && one.language === other.language;
}

/** Whether `edition` is the article in the language of `other`, whose first channel holds that language's canonical copy. */
export function leads(edition: EditionName, other: EditionName): boolean {
  return edition.format === 'article' && edition.language === other.language;
}

/** Whether a post gives the address of the one that it follows. A translation is no copy, so it does not. */
export function pointsTo(edition: EditionName, followed: EditionName): boolean {
  return edition.format === 'short' || edition.language === followed.language;
}

export function liveDrafts(state: DraftsState): Draft[] {
  return state.live.flatMap((id) => state.drafts[id] ?? []);
}

export function postsOf(state: DraftsState, draft: Draft): Post[] {
  return draft.posts.flatMap((id) => state.posts[id] ?? []);
}

/** The channels that have a draft, or are still to get it. */
export function channelsOfDraft(state: DraftsState, draft: Draft): string[] {
  return postsOf(state, draft).flatMap(({ closed, channel }) => (closed ? [] : channel));
}

/** The posts of a draft that readers can see, the canonical copy first. */
export function publishedCopies(state: DraftsState, draft: Draft): Post[] {
  return postsOf(state, draft).filter((post) => postState(post, draft) === 'published');
}

/** The public addresses of the other copies of a post's draft. */
export function crossPostsOf(state: DraftsState, draft: Draft, post: Post): string[] {
  const others = publishedCopies(state, draft).filter(({ id }) => id !== post.id);
  return others.flatMap(({ delivery }) => delivery?.receipt.url?.match(/^https?:.*/i) ?? []);
}

/** The version that a change starts from. An update that was refused, or ran out of time, is set aside. */
export function standingVersion({ version, published = version, status }: Draft): Version {
  return status === 'rejected' || status === 'expired' ? published : version;
}

export function awaitsOperator(draft: Draft): boolean {
  return draft.status === 'blocked' || draft.status === 'awaiting-approval';
}

/**
 * Whether the draft is blocked and unchanged since `run` checked it. Once the operator has changed it, retrying the run
 * must not replace it.
 */
export function isHeldBy(draft: Draft | undefined, run: string): boolean {
  return draft?.status === 'blocked' && draft.gatedBy === run;
}

/** The post whose id is shown to the operator for this draft: the first that still waits on the draft's own status. */
export function leadPost(state: DraftsState, draft: Draft): string {
  const undecided = postsOf(state, draft).find((post) => postState(post, draft) === draft.status);
  return undecided?.id ?? draft.posts[0] ?? draft.id;
}

/** Names a draft's current text, briefly enough for a button. A decision that carries it applies to that text alone. */
export function versionOf({ version }: Draft): string {
  return version.hash.slice(0, 12);
}

/** Names the gate's current report on a draft, and so the numbers of its findings. */
export function reportOf({ version }: Draft): string {
  return version.report.slice(0, 12);
}
