import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { readSettings } from '../../core/config/settings.ts';
import { splitFrontMatter } from '../../core/content/front-matter.ts';
import { readShipped, shippedPath } from '../../core/io/shipped.ts';
import { runDomain } from '../../core/operator/actions/run.ts';
import { initialise } from '../../core/operator/setup/init/init.ts';
import { factsOf } from '../../core/runs/cycle/collect/offer.ts';
import { loadDomain, parseDomain } from '../../core/workspace/domain.ts';
import { domainNames } from '../../core/workspace/domain-folders.ts';
import { HarnessSettings } from '../../core/workspace/harness-settings.ts';
import { sectionText } from '../../core/workspace/prose.ts';
import { schemaFiles } from '../../core/workspace/schemas.ts';
import { openWorkspace } from '../../core/workspace/workspace.ts';
import { bareOrigin } from '../channels/site/origin.ts';
import { temporaryFolder } from '../support/folders.ts';
import { serve } from '../support/server.ts';
import { blueskyStandIn } from '../support/services/bluesky.ts';
import { devtoStandIn } from '../support/services/devto.ts';
import { qiitaStandIn } from '../support/services/qiita.ts';
import { tabnewsStandIn } from '../support/services/tabnews.ts';

const STAND_INS = { devto: devtoStandIn, bluesky: blueskyStandIn, qiita: qiitaStandIn, tabnews: tabnewsStandIn };

async function open(root: string) {
  const workspace = await openWorkspace(root);
  onTestFinished(() => workspace.store.close());
  return workspace;
}

/** Gives each variable in `text` a value that does as a token and as an address. */
function variablesOf(text: string) {
  return Object.fromEntries(Array.from(text.matchAll(/\$\{(\w+)\}/g), ([, name]) => [name, 'https://example.com/x']));
}

const uncommented = (text: string) => text.replaceAll(/^( *)# (?=- \{| *\w+:( |$))/gm, '$1');

test.each(['demo', 'starter', 'engineering', 'japanese', 'portuguese', 'build'])(
  '%s parses, with its commented settings too, and vouches for no fact on behalf of whoever copies it',
  async (name) => {
    const text = readShipped(name === 'demo' ? 'domains' : 'domains/examples', name, 'strategy.md');
    const workspace = { ...(await open(temporaryFolder({ 'domains/.keep': '' }))), environment: variablesOf(text) };
    const { prose, settings } = parseDomain(workspace, name, uncommented(text));
    expect(sectionText(prose, 'Quality bar')).toBeTruthy();
    expect(factsOf(prose)).toEqual([]);
    if (settings.channels.some(({ type }) => type !== 'folder')) expect(settings.approval).toBe('ask');
  },
);

test('a clone runs the demo alone, so that no example spends money or lacks a secret there', async () => {
  expect(await domainNames({ root: shippedPath() })).toEqual(['demo']);
});

test("the settings in a new harness.yaml's comments are valid, and its budget is the default", () => {
  const text = readShipped('core', 'operator', 'setup', 'init', 'harness.yaml');
  const settings = readSettings(uncommented(text), HarnessSettings, { file: '', environment: variablesOf(text) });
  expect(settings).toMatchObject({ budget: HarnessSettings.parse({}).budget, web: { port: 7433 } });
});

test.each([
  ['engineering', ['site', 'devto', 'bluesky']],
  ['japanese', ['zenn', 'qiita']],
  ['portuguese', ['tabnews']],
])('the %s template publishes its own note to %j', async (template, channels) => {
  const root = temporaryFolder();
  await initialise(root, 'mine', { template }, () => open(root));
  const path = join(root, 'domains/mine/strategy.md');
  const { yaml = '', body } = splitFrontMatter(readFileSync(path, 'utf8'));
  const settings = parse(yaml);
  const origin = bareOrigin();
  // Zenn's listing is empty, and every other page shows what has been pushed.
  const site = await serve(({ url }, response) =>
    response.end(
      url.pathname.startsWith('/api/')
        ? '{"articles":[],"next_page":null}'
        : origin
            .files()
            .map((file) => origin.read(file))
            .join('\n'),
    ),
  );
  const services = [];
  for (const channel of settings.channels) {
    const service = await STAND_INS[channel.type]?.();
    const address = channel.type === 'zenn' ? { base_url: site.url } : { url: `${site.url}/posts/{slug}/` };
    Object.assign(channel, service?.settings ?? { repo: origin.path, ...address });
    if (service) services.push(service);
  }
  writeFileSync(path, `---\n${stringify({ ...settings, approval: 'auto' })}---\n${body}`);

  const workspace = await open(root);
  const run = await runDomain(workspace, await loadDomain(workspace, 'mine'), { offline: true });
  expect(run).toMatchObject({
    outcome: 'published',
    posts: channels.map((channel) => ({ channel, state: 'published' })),
  });
  for (const service of services) expect(service.copies()).toHaveLength(1);
  expect(services[0].copies()[0].text).toMatch(/AI|IA/);
});

test('the library template works under another name, with its own book and cover script', async () => {
  const root = temporaryFolder();
  await initialise(root, 'mine', { template: 'library' }, () => open(root));
  const workspace = await open(root);
  const domain = await loadDomain(workspace, 'mine');
  expect(JSON.stringify(domain.settings)).not.toContain('/library');
  expect(await runDomain(workspace, domain, { offline: true })).toMatchObject({ outcome: 'awaiting-approval' });
});

test('schemas/ is current; `npm run schemas` writes it', () => {
  expect(readdirSync(shippedPath('schemas'))).toHaveLength(schemaFiles().length);
  for (const [path, text] of schemaFiles()) expect(readShipped(path) === text, path).toBe(true);
});
