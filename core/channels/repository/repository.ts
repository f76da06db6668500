import { mkdir, mkdtemp, rm } from 'node:fs/promises';
import { join } from 'node:path';
import * as z from 'zod';
import { command, duration } from '../../config/values.ts';
import type { Attempt, ChannelContext, MarkedPost, PathValues } from '../channel.ts';
import { markedIn } from '../site/history.ts';
import type { Layout } from '../site/layout.ts';
import type { Page } from '../site/page.ts';
import { Placement } from '../site/placement.ts';
import { filesOf, Site } from '../site/site.ts';
import { Clone } from './clone.ts';
import { Remote, repo } from './remote.ts';

/** The settings of a channel that publishes by pushing. */
export const repositorySettings = {
  repo: repo.describe('The address or the path of the repository. It is cloned, and pushed to.'),
  branch: z
    .string()
    .regex(/^(?![-/+])(?!.*\.\.)[^\s~^:?*[\\]+$/, "expected a branch's name")
    .optional()
    .describe('The branch that is deployed. Default: main, or else master.'),
  build: command.optional().describe("The site's build or tests, run in the clone. A failure stops the push."),
  build_timeout: duration.prefault('10m').describe('How long the build may take.'),
};
type Settings = z.output<z.ZodObject<typeof repositorySettings>> & Pick<Layout, 'templates'>;

/** A commit that is built and not yet pushed. There is none if the branch needs no change. */
export interface Change {
  clone: Clone;
  commit: string | undefined;
  subject: string;
  placement: Placement;
}

/** A site in a git repository. Each change starts from the remote's tip, so none ever needs a merge. */
export class Repository {
  readonly #settings: Settings;
  readonly #remote: Remote;
  readonly #cache: string;

  constructor(settings: Settings, { root, cache }: ChannelContext) {
    this.#settings = settings;
    this.#remote = new Remote(settings.repo, root, cache);
    this.#cache = cache;
  }

  async add(page: Page, attempt: Attempt): Promise<Change> {
    const { clone, site } = await this.#open();
    const subject = `Publish "${page.title}"`;
    const earlier = await landed(clone, site, attempt);
    if (earlier) return { clone, commit: undefined, subject, placement: earlier };
    const placement = await site.add(page, attempt);
    return this.#change(clone, placement, filesOf(placement), subject, signature(page.id));
  }

  /** Where an earlier attempt put the post, if the remote's branch has it. */
  async find(attempt: Attempt): Promise<Placement | undefined> {
    if (attempt.memo === undefined) return undefined;
    const { clone, site } = await this.#open();
    return landed(clone, site, attempt);
  }

  async replace(page: Page, before: Placement, attempt: Attempt): Promise<Change> {
    const { clone, site } = await this.#open();
    const after = await site.replace(page, before, attempt);
    return this.#change(clone, after, [...filesOf(before), ...filesOf(after)], `Update "${page.title}"`);
  }

  /**
   * Takes a post down by whatever `edit` does to its files. It has its own clone, so that it cannot disturb a post that
   * is being sent.
   */
  async withdraw(placement: Placement, edit: (site: Site) => Promise<void>): Promise<Change> {
    const { clone, site } = await this.#open(join(this.#cache, 'withdrawals'));
    await edit(site);
    return this.#change(clone, placement, filesOf(placement), `Unpublish ${placement.file}`);
  }

  async marked(layout: Layout, values: PathValues, known?: Set<string>): Promise<MarkedPost[]> {
    return markedIn((await this.#open()).clone.folder, layout, values, known);
  }

  /** A clone that is only read. It is kept, so that a file which has not changed can be told by its stamp. */
  get mirror() {
    const folder = join(this.#cache, 'mirror');
    return { folder, current: async () => (await this.#open(folder)).clone.folder };
  }

  /** Commits and builds a sample post, and checks that it could be pushed. Nothing is sent. */
  dryRun(sample: Page): Promise<string> {
    return this.#inScratchClone(async (clone, site) => {
      const placement = await site.add({ ...sample, assets: [] }, DRY_RUN);
      const { commit } = await this.#change(clone, placement, filesOf(placement), 'Try a sample post');
      if (commit) await clone.tryPush(commit);
      const built = this.#settings.build ? ', and the site builds with a sample post' : '';
      return `Can reach ${clone.branch} of ${this.#remote.name} for pushing${built}.`;
    });
  }

  /** Works in a clone that is then thrown away, since a post may be going out from the usual one. */
  async #inScratchClone<T>(work: (clone: Clone, site: Site) => Promise<T>): Promise<T> {
    await mkdir(this.#cache, { recursive: true, mode: 0o700 });
    const folder = await mkdtemp(join(this.#cache, 'check-'));
    try {
      const { clone, site } = await this.#open(join(folder, 'clone'));
      return await work(clone, site);
    } finally {
      await rm(folder, { recursive: true, force: true });
    }
  }

  async #open(folder = join(this.#cache, 'clone')) {
    const clone = await Clone.open(this.#remote, folder, this.#settings.branch);
    return { clone, site: new Site(folder, this.#settings.templates) };
  }

  /** The commit is made before the build runs, so that nothing the build writes can be in it. */
  async #change(clone: Clone, placement: Placement, files: string[], subject: string, trailer = ''): Promise<Change> {
    const { build, build_timeout } = this.#settings;
    const commit = await clone.commit(files, `${subject}\n\n${trailer}`);
    if (commit && build) await clone.build(build, build_timeout);
    return { clone, commit, subject, placement };
  }
}

/**
 * The placement of an earlier attempt, if it reached the branch. Its commit proves that even if the file was since
 * moved or deleted, and its file even if the history was rewritten.
 */
async function landed(clone: Clone, site: Site, { memo }: Attempt): Promise<Placement | undefined> {
  const placement = Placement.safeParse(memo).data;
  if (!placement) return undefined;
  const there = (await site.fileState(placement)) === 'ours' || (await clone.hasCommit(signature(placement.id)));
  return there ? placement : undefined;
}

function signature(postId: string): string {
  return `Published-By: harness-ops (${postId})`;
}

const DRY_RUN: Attempt = {
  startedAt: 0,
  memo: undefined,
  remember: async () => {},
  readAsset: async () => Buffer.alloc(0),
};
