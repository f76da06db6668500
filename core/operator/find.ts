import { UsageError } from '../io/failure.ts';
import { didYouMean } from '../io/nearest.ts';
import type { DomainState } from '../store/records/domain.ts';
import type { Draft } from '../store/records/drafts.ts';
import type { Post } from '../store/records/posts.ts';
import { domainJournal, domainNames } from '../workspace/domain.ts';
import type { Workspace } from '../workspace/workspace.ts';

/** Looks an id up in one table of every domain. A domain whose journal is damaged does not hide the others'. */
export async function find<T>(
  workspace: Workspace,
  noun: string,
  typed: string,
  tableOf: (state: DomainState) => Record<string, T>,
): Promise<{ name: string; state: DomainState; found: T }> {
  const id = normalId(typed);
  const known: string[] = [];
  const failures: unknown[] = [];
  for (const name of await domainNames(workspace)) {
    const state = await domainJournal(workspace, name)
      .read()
      .catch((error: unknown) => void failures.push(error));
    if (!state) continue;
    const table = tableOf(state);
    const found = Object.hasOwn(table, id) ? table[id] : undefined;
    if (found) return { name, state, found };
    known.push(...Object.keys(table).slice(-200));
  }
  throw failures[0] ?? new UsageError(`There is no ${noun} "${typed}".${didYouMean(id, known)}`);
}

export async function findPost(workspace: Workspace, id: string) {
  const { name, state, found } = await find(workspace, 'post', id, ({ posts }) => posts);
  return { name, state, ...postAndDraft(state, found.id) };
}

export function postAndDraft({ posts, drafts }: DomainState, id: string): { post: Post; draft: Draft } {
  const post = posts[id];
  const draft = drafts[post?.draft ?? ''];
  if (!post || !draft) throw new UsageError(`There is no post "${id}".`);
  return { post, draft };
}

/** A phone's keyboard capitalises what is typed. */
export function normalId(typed: string): string {
  return typed.trim().toLowerCase();
}

/** An id's first letter says what it names. */
export function kindOfId(typed: string): 'run' | 'proposal' | 'post' {
  const id = normalId(typed);
  if (id.startsWith('r-')) return 'run';
  return id.startsWith('e-') ? 'proposal' : 'post';
}
