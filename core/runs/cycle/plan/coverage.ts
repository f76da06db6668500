import type { ArchivedPost } from '../../../archive/archive.ts';
import { stemsOf } from '../../../content/stems.ts';
import { REPEAT_WINDOW } from '../../../model/backlog.ts';
import type { Adopted } from '../../../model/behind.ts';
import type { DomainState } from '../../../model/domain.ts';
import { postsOf } from '../../../model/drafts.ts';
import type { Collection } from '../collect.ts';
import { isRepeatOfTitle, type Subject } from './repeats.ts';

/** A post of the last 30 days, or one still pending. It is known by its title, and by its brief's topic. */
export interface Covered {
  title: string;
  language: string;
  /** The languages of the editions that will be written from it, once the gate lets it pass. */
  owed?: string[];
  at: number;
  pending: boolean;
  subjects: Subject[];
  /** Whether it is a draft of ours, so that its editions in other languages are known by the same topic. */
  hasTopic?: true;
}

export function recentCoverage(state: DomainState, earlier: Collection['earlierPosts'], now: number): Covered[] {
  const ours = Object.values(state.drafts).flatMap((draft): Covered[] => {
    const pending = state.live.includes(draft.id);
    const at = Math.max(0, ...postsOf(state, draft).map((post) => post.delivery?.sentAt ?? 0));
    if (!pending && now - at > REPEAT_WINDOW) return [];
    const { title } = draft.version;
    const { topic = title, cites = [], versions = [] } = state.backlog[draft.item] ?? {};
    const subjects = [topic, title].map((text) => ({ text, cites, versions }));
    const owed = draft.owed?.map(({ language }) => language);
    return [{ title, language: draft.language, owed, at, pending, subjects, hasTopic: true }];
  });
  const theirs = earlier
    .filter(({ publishedAt }) => now - publishedAt <= REPEAT_WINDOW)
    .map(({ title, language, publishedAt: at }) => ({
      title,
      language,
      at,
      pending: false,
      subjects: [{ text: title, cites: [], versions: [] }],
    }));
  // However old it is, an adopted post counts from its adoption, when its evidence may be offered again.
  const adopted = state.adopted
    .filter(({ adoptedAt }) => now - adoptedAt <= REPEAT_WINDOW)
    .map((post) => ({ ...post, at: Date.parse(post.time), pending: false, subjects: subjectsOf(post) }));
  return [...theirs, ...adopted, ...ours];
}

/** The posts of the whole archive that a brief repeats. */
export function repeatedIn(archive: ArchivedPost[], brief: Subject): ArchivedPost[] {
  const own = [...stemsOf(brief.text)];
  // The stored stems rule out nearly every post, without its title being read again.
  const isNear = ({ stems }: ArchivedPost) => 2 * own.filter((stem) => stems[0].includes(stem)).length >= own.length;
  return archive.filter((post) => isNear(post) && isRepeatOfTitle(brief, post.title));
}

export function subjectsOf({ title, topic = title }: Adopted): Subject[] {
  return [topic, title].map((text) => ({ text, cites: [], versions: [] }));
}
