import * as z from 'zod';
import { duration } from '../config/values.ts';
import type { Item } from '../content/evidence.ts';
import type { Clock } from '../io/clock.ts';
import type { Json } from '../io/json.ts';
import type { Sample } from '../metrics/sample.ts';

/**
 * A source of evidence. It makes one attempt and throws a `Failure` if that fails. The recovery policy decides about
 * retries.
 */
export interface Source {
  /** Whether the operator wrote what it gives, unless the `own` setting says otherwise. */
  own: boolean;
  /** Whether every read returns all of its items. If not, items that did not fit in a run are stored for the next. */
  complete: boolean;
  /**
   * Without `resume`, returns everything that the source has now. With it, the source may leave out what it returned up
   * to `cursor`, which comes from its last output and is absent the first time.
   */
  read(resume?: { cursor?: Json }): Promise<SourceOutput>;
}

export interface SourceOutput {
  items: Item[];
  cursor?: Json;
  /** What could not be read although the rest could: one file of many, say. */
  problems?: string[];
  /** Why the source needs looking at although it answered: it holds nothing at all, or files of it cannot be opened. */
  fault?: string;
  /** What was left out on purpose, and why. It is no fault, so only `collect` lists it. */
  passedOver?: string[];
}

/** What the registry needs to know of one type of source. */
export interface SourceType<Settings> {
  /** What tells this source from others of its type. It is part of its evidence's identity, and holds no secret. */
  label(settings: Settings): string;
  open(settings: Settings, context: SourceContext): Source;
}

/** A source of metrics. */
export interface MetricsSource {
  /** The metrics that it can give, or `undefined` if only its data can tell. */
  metrics: readonly string[] | undefined;
  /**
   * Samples for the days `from` to `to`, inclusive. A day that is not final yet is left out. `hosts` are those
   * of the posts, for a service that must be asked about each.
   */
  measure(question: { from: string; to: string; hosts?: string[] }): Promise<Sample[]>;
}

export interface SourceContext {
  /** The workspace, where relative paths start. */
  root: string;
  timezone: string;
  clock: Clock;
  signal?: AbortSignal;
  /** Another domain's published articles: all that a source can see of the state. */
  postsOf(domain: string): Promise<Item[]>;
}

/** The settings that every source of evidence has beside its own. */
export const sourceSettings = {
  name: z.string().min(1).optional().describe('What evidence and failures call it. Default: its type and address.'),
  own: z.boolean().optional().describe('You wrote it, so it can back a first-person claim.'),
  library: z.boolean().default(false).describe('A stock to choose from by index, rather than news to read in full.'),
  max_age: duration.optional().describe('Leave out items dated longer ago than this.'),
};

/** Whether it is the `metrics` source, which reads the operator's own file or command. */
export function isSheet({ metrics }: MetricsSource): boolean {
  return !metrics;
}
