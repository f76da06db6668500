import { describe, expect, test } from 'vitest';
import type { ApiRequest, Step } from '../support/api.ts';
import { repeatedSteps, runDoomed } from '../support/crash.ts';
import { briefs, DRAFT, NOTE } from '../support/newsroom.ts';
import { allGone } from '../support/processes.ts';
import { serve } from '../support/server.ts';
import { policy, workspace } from '../support/workspace.ts';
import { labelOf } from '../support/writing.ts';

const TOPIC = 'Moving the job queue to PostgreSQL';
const QUESTION = 'How did latency change?';
const SECOND_VIEW = 'A critic found that the queue needs a vacuum every night, and said so at length.';

/** `/down` answers 404, `/away?to=` redirects, and any other path is a page. */
function site() {
  return serve(({ url }, response) => {
    if (url.pathname === '/down') return response.writeHead(404).end();
    if (url.pathname === '/away')
      return response.writeHead(302, { location: String(url.searchParams.get('to')) }).end();
    return response.end({ '/critic': SECOND_VIEW, '/blank': 'Loading…' }[url.pathname] ?? NOTE);
  });
}

function commission(angle = 'What changed'): Step {
  return {
    output: { reasoning: 'Readers ask.', briefs: [{ topic: TOPIC, angle, evidence: [], research: [QUESTION] }] },
  };
}

function naming(...urls: string[]): Step {
  return { output: { pages: urls.map((url) => ({ url, why: 'It says that latency fell to 3 ms.' })) } };
}

function promptOf({ requests }: { requests: ApiRequest[] }, wanted: string): string {
  return requests.findLast(({ role }) => role === wanted)?.prompt ?? '';
}

describe('research', () => {
  test('with no news, the Researcher searches and the post rests on our copy of its pages', async () => {
    const { url, requests } = await site();
    const pages = ['down', 'queue#top', 'queue?utm_source=x', 'mirror', 'critic', 'spare'].map((it) => `${url}/${it}`);
    const it = await workspace({
      settings: { sources: [], research: { pages: 2, allow: ['127.0.0.1'] } },
      answers: {
        strategist: commission(),
        researcher: [{ tool: { name: 'WebSearch', input: { query: 'queue latency' } } }, naming(...pages)],
        other: { text: 'One result of the search.' },
      },
    });
    expect(await it.run()).toMatchObject({ outcome: 'published' });

    expect(it.roles()).toEqual(['strategist', 'researcher', undefined, 'researcher', 'marketer', 'reviewer']);
    const [, asked, search, answered] = it.api.requests;
    expect(asked.body.tools.map(({ name }) => name).sort()).toEqual(['StructuredOutput', 'WebSearch']);
    expect(search.prompt).toContain('queue latency');
    expect(JSON.stringify(answered.body.messages)).toContain('One result of the search.');
    expect(requests.map((request) => request.url.pathname)).toEqual(['/down', '/queue', '/mirror', '/critic']);
    expect(promptOf(it.api, 'marketer')).toContain(SECOND_VIEW);
    expect(promptOf(it.api, 'marketer')).toContain(`Research question: ${QUESTION}`);
    expect(promptOf(it.api, 'marketer')).not.toContain('3 ms');
    expect(it.records('journal.jsonl', 'spend.settled').map(({ role }) => role)).toContain('researcher');
  });

  test('the Researcher is told nothing private, and too little sends the topic back until it is dropped', async () => {
    const [allowed, other] = [await site(), await site()];
    const key = `ghp_${'a1B2c3'.repeat(6)}`;
    const it = await workspace({
      settings: { research: { allow: [new URL(allowed.url).host] } },
      prose: 'Our plan is Project Heron.\n\n## Researcher\n\nPrefer manuals.\n',
      answers: {
        strategist: commission(`Ask ana@acme.io at db1.acme.internal <!-- for Initech --> with ${key}`),
        researcher: naming(other.url, `${allowed.url}/away?to=${other.url}`, `${allowed.url}/blank`, 'not an address'),
        observer: { output: { observations: [] } },
      },
    });
    expect(await it.run()).toMatchObject({ outcome: 'skipped', reason: expect.stringContaining('research.allow') });
    expect(promptOf(it.api, 'researcher')).toMatch(/Prefer manuals[\s\S]*job queue[\s\S]*How did latency change/);
    expect(promptOf(it.api, 'researcher')).not.toMatch(/120 ms|Heron|ana@|db1|Initech|ghp_|127\.0/);
    expect(other.requests).toEqual([]);
    expect((await it.json('backlog', 'blog')).items).toMatchObject([
      { status: 'open', why: expect.stringMatching(/too little.*almost no text/) },
    ]);
    expect(await it.run('--offline')).toMatchObject({ outcome: 'skipped' });

    it.write({ 'domains/blog/strategy.md': it.read('domains/blog/strategy.md').replace(/allow:\n.*/, 'pages: 1') });
    const before = allowed.requests.length;
    expect((await it.run()).reason).toContain('is not on the public internet');
    expect([allowed.requests.length, other.requests.length]).toEqual([before, 0]);
    await it.run();
    expect((await it.json('backlog', 'blog')).items).toMatchObject([{ status: 'dropped' }]);
    expect(it.roles()).not.toContain('marketer');
  });

  test('pages that do not answer the questions send the topic back, and no edition is written', async () => {
    const { url } = await site();
    const lacking = 'No page says how latency changed.';
    const channels = ['en', 'ja'].map((language) => ({ type: 'folder', name: language, language, path: language }));
    const it = await workspace({
      settings: { sources: [], research: { allow: ['127.0.0.1'] }, channels },
      answers: {
        strategist: commission(),
        researcher: naming(`${url}/critic`),
        marketer: { output: { title: '', body: '', lacking } },
      },
    });
    expect(await it.run()).toMatchObject({ outcome: 'skipped', posts: [], reason: expect.stringContaining(lacking) });
    expect(it.roles()).toEqual(['strategist', 'researcher', 'marketer']);
    expect((await it.json('backlog', 'blog')).items).toMatchObject([
      { status: 'open', why: `Research found too little. ${lacking}` },
    ]);
  });

  test.each(['its own', 'dated', 'linked'])('a topic that was sent back keeps its questions: %s', async (kind) => {
    const { url } = await site();
    const it = await workspace({
      settings: { sources: [], research: { allow: ['127.0.0.1'] } },
      answers: {
        strategist: commission(),
        researcher: naming(`${url}/critic`),
        marketer: { output: { title: '', body: '', lacking: 'No page says how latency changed.' } },
      },
    });
    const link = kind === 'linked' ? ['--url', `${url}/queue`] : [];
    if (kind !== 'its own') await it.cli('backlog', 'blog', '--add', TOPIC, '--on', 'today', ...link);
    await it.run();
    it.answers.strategist = { output: { reasoning: 'It waits.', briefs: [{ topic: TOPIC, angle: '', evidence: [] }] } };
    it.answers.researcher = naming(`${url}/down`);
    expect(await it.run()).toMatchObject({ outcome: 'skipped', reason: expect.stringContaining('too little') });
    expect(promptOf(it.api, 'strategist')).toMatch(/Too little was found[^#]*How did latency change/);
    expect(it.roles().filter((role) => role === 'marketer')).toHaveLength(1);
  });

  test("an operator's dated topic is researched if the Strategist gives it questions", async () => {
    const { url } = await site();
    const it = await workspace({
      settings: { sources: [], research: { allow: ['127.0.0.1'] } },
      answers: {
        strategist: commission(),
        researcher: naming(url),
        marketer: { output: { ...DRAFT, body: DRAFT.body.replace('E1', 'E2') } },
      },
    });
    await it.cli('backlog', 'blog', '--add', TOPIC, '--on', 'today');
    expect(await it.run()).toMatchObject({ outcome: 'published' });
  });

  test('a researched post may not repeat what was private in the evidence that the Strategist read', async () => {
    const { url } = await site();
    const it = await workspace({
      settings: { research: { allow: ['127.0.0.1'] } },
      files: {
        'notes/queue.md': 'Our customer ana@acme.io asked about queues.',
        'recovery-policy.md': policy('gate-blocked | stop | 1 | 0s'),
      },
      answers: {
        strategist: commission('Answer ana@acme.io'),
        researcher: naming(url),
        marketer: { output: { ...DRAFT, body: `${DRAFT.body.replace('E1', 'E2')}\n\nThank you, ana@acme.io.` } },
      },
    });
    const { posts } = await it.run();
    expect((await it.cli('show', posts[0].id)).stdout).toContain('from another item, and is private');
  });

  test('a kill after the reply, or between two pages, pays for neither again', async () => {
    const bin = String(process.env.HARNESS_OPS_TEST_BIN);
    const { url, requests } = await site();
    const blog = () =>
      workspace({
        prose: 'For engineers.\n\n## Facts\nWe are three people.\n',
        settings: { sources: [], research: { allow: ['127.0.0.1'] } },
        answers: {
          marketer: { output: { ...DRAFT, body: DRAFT.body.replace('E1', 'E2') } },
          strategist: commission(),
          researcher: naming(`${url}/queue`, `${url}/critic`),
        },
      });
    const { points } = await runDoomed(bin, (await blog()).root, ['run']);
    for (const point of ['after step.done research', 'after step.done read page 1 of research']) {
      const it = await blog();
      requests.length = 0;
      const first = await runDoomed(bin, it.root, ['run'], { atPoint: points.indexOf(point) + 1 });
      expect(first.killed).toBe(true);
      await allGone(first.children);
      expect(await it.run()).toMatchObject({ outcome: 'published' });
      expect(it.roles()).toEqual(['strategist', 'researcher', 'marketer', 'reviewer']);
      expect([requests.length, repeatedSteps(it.records())]).toEqual([2, []]);
      expect(it.records(undefined, 'backlog.supplied')).toHaveLength(1);
    }
  });
});

describe('an address', () => {
  test('is the evidence of its topic, with no research set', async () => {
    const { url } = await site();
    const it = await workspace({ settings: { sources: [] }, answers: { strategist: briefs(TOPIC) } });
    await it.cli('backlog', 'blog', '--add', TOPIC, '--url', `${url}/queue`, '--url', `${url}/critic`);
    expect(await it.run()).toMatchObject({ outcome: 'published' });
    expect(it.roles()).toEqual(['observer', 'strategist', 'marketer', 'reviewer']);
    expect(promptOf(it.api, 'marketer')).toContain(SECOND_VIEW);
    expect(promptOf(it.api, 'marketer')).toContain(`url="${url}/queue">`);
  });

  test("is written once in the Strategist's words, though research finds nothing and the last link had the same", async () => {
    const { url } = await site();
    const it = await workspace({
      settings: { sources: [], research: { allow: ['127.0.0.1'] } },
      answers: {
        strategist: (request) => {
          const evidence = [labelOf(request, 'latency') ?? labelOf(request, 'vacuum')];
          return {
            output: { reasoning: 'Asked for.', briefs: [{ topic: TOPIC, angle: '', evidence, research: [QUESTION] }] },
          };
        },
        researcher: naming(),
        marketer: (request) => {
          const label = labelOf(request, 'vacuum');
          return {
            output: label
              ? { title: 'A nightly vacuum', body: `${SECOND_VIEW} [${label}]` }
              : { ...DRAFT, body: DRAFT.body.replace('E1', String(labelOf(request, 'latency'))) },
          };
        },
      },
    });
    for (const page of ['queue', 'critic']) {
      await it.cli('backlog', 'blog', '--add', 'Write this up', '--url', `${url}/${page}`);
      expect(await it.run()).toMatchObject({ outcome: 'published' });
    }
    expect((await it.json('backlog', 'blog')).items).toMatchObject([{ status: 'done' }, { status: 'done' }]);
  });

  test('that cannot be read, or that redirects to another private host, costs nothing and is reported', async () => {
    const [named, other] = [await site(), await site()];
    const it = await workspace({ settings: { sources: [] } });
    await it.cli('backlog', 'blog', '--add', 'Gone', '--url', `${named.url}/down`, '--on', 'today');
    await it.cli('backlog', 'blog', '--add', 'Moved', '--url', `${named.url}/away?to=${other.url}`);
    const run = await it.run();
    expect(run).toMatchObject({ outcome: 'skipped', reason: expect.stringMatching(/"Gone".*404.*"Moved".*public/) });
    expect([it.roles(), other.requests]).toEqual([[], []]);
    expect(it.read('data/journal.jsonl')).toContain('\\"Gone\\" was not written');

    // Nor is it written without its page when there is other work, although its day has come.
    await it.cli('note', 'blog', NOTE);
    expect((await it.run('--offline')).posts).toHaveLength(1);
    expect((await it.json('backlog', 'blog')).items).toMatchObject([
      { status: 'open' },
      { status: 'open' },
      { status: 'done' },
    ]);
  });

  test('of a standing page starts one run, and is drawn on by the next', async () => {
    const { url } = await site();
    const sources = [{ type: 'page', url, standing: true }];
    const it = await workspace({ settings: { sources } });
    expect(await it.run()).toMatchObject({ outcome: 'published' });
    expect(await it.run()).toMatchObject({ outcome: 'skipped', cost_usd: 0 });

    await it.cli('note', 'blog', 'Billing is next.');
    it.answers.strategist = briefs('What billing can expect');
    it.answers.marketer = {
      output: { title: 'Billing is next', body: 'Billing is next. [E1]\n\nMedian latency fell to 45 ms. [E2]' },
    };
    expect(await it.run()).toMatchObject({ outcome: 'published' });
  });
});
