import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { workAndReport, workInForeground } from '../../core/engine/foreground.ts';
import { readText } from '../../core/io/text.ts';
import type { Started } from '../../core/operator/actions/amend.ts';
import { approvePost } from '../../core/operator/actions/decide.ts';
import { submitArticle } from '../../core/operator/actions/submit.ts';
import { openPost } from '../../core/operator/views/post.ts';
import { domainJournal, loadDomain } from '../../core/workspace/domain.ts';
import type { ApiRequest } from './api.ts';
import { inProcess, testClock } from './in-process.ts';
import { evidenceIn } from './reviewing.ts';
import { serve } from './server.ts';
import { strategy, workspace } from './workspace.ts';

export const BY = { by: 'test' };

/** Enough of a PNG to be taken for one, and different for each `mark`. */
export const png = (mark = '') => Buffer.concat([Buffer.from('89504e470d0a1a0a', 'hex'), Buffer.from(mark)]);

/** A workspace with the operator layer open on it. The Reviewer is off unless the settings say otherwise. */
export async function writersDesk(setup: Parameters<typeof workspace>[0] = {}, clock = testClock()) {
  const files = await workspace({ ...setup, settings: { gate: { reviewer: false }, ...setup.settings } });
  const desk = await inProcess(files.root, clock);
  const ws = desk.workspace;
  const file = async (name: string) => {
    const path = join(files.root, name);
    return { name, text: await readText(path), folder: dirname(path) };
  };
  const work = async (started: Started | Promise<Started>) => {
    const { domain, run } = await started;
    return workAndReport(ws, domain, run);
  };
  const start = async (name: string, domain = 'blog') =>
    submitArticle(ws, await loadDomain(ws, domain), await file(name), BY);
  return {
    ...files,
    ...desk,
    file,
    work,
    startSubmitting: start,
    submit: (name: string, domain?: string) => work(start(name, domain)),
    approve: async (id: string) => workInForeground(ws, (await approvePost(ws, id, BY)).domain, { posts: [id] }),
    open: (id: string) => openPost(ws, id),
    state: (domain = 'blog') => domainJournal(ws, domain).read(),
    prompts: (role: string) => files.api.requests.filter((it) => it.role === role).map(({ prompt }) => prompt),
  };
}

/** Serves `out/` of whichever workspace it is later pointed at. */
export async function staticSite() {
  const site = { root: '' };
  const server = await serve(({ url }, response) => {
    const path = join(site.root, 'out', url.pathname.replace(/\/$/, '/index.md'));
    response.writeHead(existsSync(path) ? 200 : 404).end(existsSync(path) ? readFileSync(path) : '');
  });
  const channel = { type: 'folder', name: 'site', path: 'out/{slug}/index.md', url: `${server.url}/{slug}/` };
  return Object.assign(site, { url: server.url, channel });
}

/** The label of the item that has these words. */
export const labelOf = ({ prompt }: ApiRequest, words: string) =>
  evidenceIn(prompt).find(({ text, title }) => `${title} ${text}`.includes(words))?.id;

export const plan = (...briefs: [topic: string, evidence: (string | undefined)[]][]) => ({
  output: {
    reasoning: 'They are next.',
    briefs: briefs.map(([topic, evidence]) => ({ topic, angle: 'Plain', evidence })),
  },
});

/** The files of `again`, a domain that adapts the posts of `blog`. */
export const reader = (settings: object = {}, source: object = {}) => ({
  'domains/again/strategy.md': strategy({
    sources: [{ type: 'posts', domain: 'blog', ...source }],
    channels: [{ type: 'folder', path: 'again', front_matter: { canonical: '{canonical}' } }],
    gate: { reviewer: false },
    ...settings,
  }),
});

export const BOOK = { type: 'files', name: 'book', path: 'book/*.md', library: true };
export const chapter = (n: number, opening: string) => [
  `book/${n}.md`,
  `# Chapter ${n}\n\n${opening}\n\n## Inside\n\n${'Filler. '.repeat(60)}Deep ${n}.`,
];
