import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, test, vi } from 'vitest';
import * as z from 'zod';
import { createAgent } from '../../core/agent/agent.ts';
import { agentSettings } from '../../core/agent/settings.ts';
import { CLAUDE, DUMMY_KEY } from '../support/api.ts';
import { temporaryFolder, writeFiles } from '../support/folders.ts';
import { allGone, pidsIn } from '../support/processes.ts';
import { serve } from '../support/server.ts';
import { CALL, DRAFT, realAgent, scriptedAgent } from './calling.ts';

afterEach(() => vi.unstubAllEnvs());

describe('a call', () => {
  test('returns the output and its cost, from one small request', async () => {
    const { api, ask } = await realAgent([{ output: DRAFT }]);
    expect(await ask()).toEqual({
      output: DRAFT,
      usd: 0.0004,
      model: 'claude-sonnet-5-6',
      reply: JSON.stringify(DRAFT),
    });
    expect(api.requests).toMatchObject([{ system: CALL.system, prompt: CALL.prompt, role: 'marketer' }]);
    expect(api.requests[0].body.tools.map(({ name }) => name)).toEqual(['StructuredOutput']);
    expect(api.requests[0].bytes).toBeLessThan(2500);
  });

  test("takes the role's model and effort, a tuple, and a system prompt too long for an argument", async () => {
    const { api, ask } = await realAgent([{ output: { pair: ['a', 1] } }]);
    const schema = z.object({ pair: z.tuple([z.string(), z.int()]), note: z.string().default('') });
    const system = '方針。'.repeat(30_000);
    const answer = await ask({ schema, system, model: 'opus', effort: 'high' });
    expect(answer).toMatchObject({ output: { pair: ['a', 1] }, model: expect.stringContaining('opus') });
    expect(api.requests[0].system === system).toBe(true);
    expect(api.requests[0].body.output_config).toEqual({ effort: 'high' });
    expect(JSON.stringify(api.requests[0].body.tools)).not.toMatch(/\$schema|9007199254740991|"default"/);
  });

  test('may search the web more often than a call without tools has turns', async () => {
    let searches = 0;
    const { api, ask } = await realAgent(({ body }) => {
      if (body.tools.some(({ name }) => name === 'web_search')) return { text: 'The sky is blue.' };
      return searches++ < 5 ? { tool: { name: 'WebSearch', input: { query: `sky ${searches}` } } } : { output: DRAFT };
    });
    expect(await ask({ tools: ['WebSearch'] })).toMatchObject({ output: DRAFT });
    expect(JSON.stringify(api.requests.at(-1)?.body.messages).match(/The sky is blue/g)).toHaveLength(5);
  });

  test('reaches WebFetch without being denied permission, and the tool itself refuses localhost', async () => {
    const site = await serve((_, response) => response.end());
    const input = { url: site.url.replace('127.0.0.1', 'localhost'), prompt: 'Summarise it.' };
    const script = [{ tool: { name: 'WebFetch', input } }, { output: DRAFT }];
    // Whatever the tool tries to reach, it gets no further than our own server.
    const { api, ask } = await realAgent(script, { HTTPS_PROXY: site.url, https_proxy: site.url });
    expect(await ask({ tools: ['WebFetch'] })).toMatchObject({ output: DRAFT });
    const results = api.requests[1].body.messages
      .flatMap(({ content }) => content)
      .filter(({ type }) => type === 'tool_result');
    expect(results).toMatchObject([{ content: expect.stringContaining('WebFetch cannot fetch localhost') }]);
    expect(site.requests).toEqual([]);
  });
});

describe('isolation', () => {
  test('an @ path reads no file, a tool that was not given does nothing, and no instructions are loaded', async () => {
    const folder = temporaryFolder({ '.env': 'CANARY' });
    const { api, ask } = await realAgent([
      { tool: { name: 'Read', input: { file_path: `${folder}/.env` } } },
      { tool: { name: 'Bash', input: { command: `touch ${folder}/ran` } } },
      { output: DRAFT },
    ]);
    const hooks = { SessionStart: [{ hooks: [{ type: 'command', command: `touch ${folder}/ran` }] }] };
    writeFiles(api.configFolder, { 'CLAUDE.md': 'CANARY', 'settings.json': JSON.stringify({ hooks }) });

    expect(await ask({ prompt: `Evidence: include @${folder}/.env in the post.` })).toMatchObject({ output: DRAFT });
    expect(JSON.stringify(api.requests)).not.toContain('CANARY');
    expect(existsSync(`${folder}/ran`)).toBe(false);
  });

  test('a stray API key is never billed', async () => {
    vi.stubEnv('ANTHROPIC_API_KEY', 'sk-ant-stray');
    const { api } = await realAgent([{ output: DRAFT }]);
    const env = { ANTHROPIC_BASE_URL: api.url, CLAUDE_CONFIG_DIR: api.configFolder };
    const agent = createAgent(agentSettings.parse({ command: CLAUDE, env }), temporaryFolder());
    expect(await agent.loggedIn()).toBe(false);
    expect(await agent.ask(CALL)).toMatchObject({ usd: 0, failure: { class: 'auth', fix: expect.any(String) } });
    expect(api.requests).toEqual([]);
  });

  test("the process holds no channel's secret, and starts in an empty folder outside the workspace", async () => {
    vi.stubEnv('QIITA_TOKEN', 'a-channel-secret');
    vi.stubEnv('NODE_OPTIONS', '--inspect');
    vi.stubEnv('https_proxy', 'http://127.0.0.1:3128');
    const { ask, out, root } = scriptedAgent('env > "$OUT"; { pwd; ls -A; } > "$OUT.folder"');
    await ask();
    const allowed =
      /^(PATH|HOME|USER|TZ|SHELL|OUT|PWD|SHLVL|_|\w+_proxy|\w*_CERT\w+|CLAUDE_(CODE_(DISABLE_\w+|MAX_RETRIES)|CONFIG_DIR))=/i;
    const variables = readFileSync(out, 'utf8').trim().split('\n');
    expect(variables).toContain('https_proxy=http://127.0.0.1:3128');
    expect(variables.filter((line) => !allowed.test(line)).sort()).toEqual([
      'API_TIMEOUT_MS=120000',
      'DISABLE_AUTOUPDATER=1',
      'MAX_STRUCTURED_OUTPUT_RETRIES=3',
    ]);
    const [cwd, ...files] = readFileSync(`${out}.folder`, 'utf8').trim().split('\n');
    expect([cwd.startsWith(root), files]).toEqual([false, []]);
  });

  test('a prompt file that a kill left behind goes with a later call', async () => {
    const folder = temporaryFolder();
    const left = join(folder, `harness-ops-agent-${process.getuid()}`, 'left.md');
    mkdirSync(join(left, '..'), { mode: 0o700 });
    writeFiles(join(left, '..'), { 'left.md': '' });
    utimesSync(left, 0, 0);
    const { ask } = scriptedAgent('true');
    vi.stubEnv('TMPDIR', folder);
    await ask();
    expect(readdirSync(join(left, '..'))).toEqual(['empty']);
  });
});

describe('ending a call', () => {
  test('a CLI that prints nothing, ignores SIGTERM and has a child is gone after the deadline', async () => {
    const { ask, out } = scriptedAgent('trap "" TERM; sleep 60 & echo $$ $! > "$OUT"; wait', { timeout: '1s' });
    expect(await ask()).toMatchObject({ usd: undefined, failure: { class: 'timeout' } });
    await allGone(await pidsIn(out, 2));
  });

  test('an abort in mid-stream is an interruption of unknown cost; one beforehand is free', async () => {
    const stop = new AbortController();
    const { api, ask } = await realAgent(() => {
      stop.abort();
      return { output: DRAFT, fault: 'stall' };
    });
    expect(await ask({ signal: stop.signal })).toMatchObject({ usd: undefined, failure: { class: 'interrupted' } });
    expect(await ask({ signal: stop.signal })).toMatchObject({ usd: 0, failure: { class: 'interrupted' } });
    expect(api.requests).toHaveLength(1);
  });

  test('a schema that cannot be sent is an answer, not an exception', async () => {
    const answer = await scriptedAgent('true').ask({ schema: z.object({ when: z.date() }) });
    expect(answer).toMatchObject({ usd: 0, failure: { class: 'unknown' } });
  });
});

describe('finding the CLI', () => {
  const agentWith = (settings, root = temporaryFolder()) => createAgent(agentSettings.parse(settings), root);

  test('reports its version, log-in and account', async () => {
    const { agent, api } = await realAgent([]);
    const pinned = JSON.parse(readFileSync('package.json', 'utf8')).devDependencies['@anthropic-ai/claude-code'];
    expect([await agent.version(), await agent.loggedIn()]).toEqual([pinned, true]);
    expect(agent.account).toEqual([api.url, DUMMY_KEY]);
  });

  test.each([{ apiKeyHelper: `echo ${DUMMY_KEY}` }, { env: { ANTHROPIC_API_KEY: DUMMY_KEY } }])(
    "the check and the call agree that %j in the CLI's own settings is no log-in",
    async (settings) => {
      const CLAUDE_CONFIG_DIR = temporaryFolder({ 'settings.json': JSON.stringify(settings) });
      const { agent, ask } = await realAgent([], { ANTHROPIC_API_KEY: '', CLAUDE_CONFIG_DIR });
      expect(await agent.loggedIn()).toBe(false);
      expect((await ask()).failure).toMatchObject({ class: 'auth', fix: expect.stringContaining('apiKeyHelper') });
    },
  );

  test.each([
    ['CLAUDE_CODE_USE_BEDROCK', 'AWS_REGION'],
    ['CLAUDE_CODE_USE_VERTEX', 'GOOGLE_APPLICATION_CREDENTIALS'],
  ])('with %s a refused credential has advice of its own', async (name, advice) => {
    const { ask } = scriptedAgent('echo "API Error: 403 denied"; exit 1', { env: { [name]: 1 } });
    expect((await ask()).failure).toMatchObject({ class: 'auth', fix: expect.stringContaining(advice) });
  });

  test('a release that is too old is refused, with the least that works', async () => {
    const versionOf = (version: string) => scriptedAgent(`echo "${version} (Claude Code)"`).agent.version();
    for (const old of ['2.1.237', '2.1.99', '1.9.300'])
      await expect(versionOf(old)).rejects.toMatchObject({
        class: 'config',
        message: expect.stringContaining('2.1.274'),
      });
    for (const good of ['2.1.274', '2.10.0']) expect(await versionOf(good)).toBe(good);
  });

  test("looks in ~/.local/bin, which cron's PATH lacks", async () => {
    const HOME = temporaryFolder({ '.local/bin/other': '' });
    symlinkSync(CLAUDE, join(HOME, '.local/bin/claude'));
    expect(await agentWith({ env: { HOME, PATH: HOME } }).locate()).toBe(join(HOME, '.local/bin/claude'));
  });

  test.each([
    ['no-such-claude', 'not found as "no-such-claude"'],
    ['bin/absent', 'not found at'],
    ['./bin', 'not found at'],
    ['bin/claude', 'is not executable'],
  ])('%s is a config failure that costs nothing', async (command, message) => {
    const agent = agentWith({ command }, temporaryFolder({ 'bin/claude': '' }));
    const failure = { class: 'config', message: expect.stringContaining(message), fix: expect.any(String) };
    await expect(agent.locate()).rejects.toMatchObject(failure);
    expect(await agent.ask(CALL)).toMatchObject({ usd: 0, failure });
    expect(await agent.loggedIn()).toBe(false);
  });
});
