import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pLimit from 'p-limit';
import * as z from 'zod';
import { loginFile } from '../../../channels/oauth/login-file.ts';
import { ChannelSettings, openChannel } from '../../../channels/registry.ts';
import { salvageSettings } from '../../../config/salvage.ts';
import { cron } from '../../../config/schedule.ts';
import { drawCover } from '../../../content/cover/cover.ts';
import { draftContent } from '../../../content/draft.ts';
import { splitFrontMatter } from '../../../content/front-matter.ts';
import { rehearse } from '../../../gate/limits.ts';
import { addDays, localDay } from '../../../io/calendar.ts';
import { classify } from '../../../io/failure.ts';
import { requireSandbox, SANDBOX_FIX } from '../../../io/sandbox.ts';
import { readText } from '../../../io/text.ts';
import { mismatch } from '../../../metrics/mismatch.ts';
import { counted } from '../../../metrics/wording.ts';
import { comingLapse } from '../../../notices/wording/logins.ts';
import { measurementsOf } from '../../../runs/cycle/collect/read-metrics.ts';
import { tryCovers } from '../../../runs/cycle/pictures/cover.ts';
import { readVoice } from '../../../runs/cycle/write/voice.ts';
import { openSource } from '../../../sources/registry.ts';
import { isSheet } from '../../../sources/source.ts';
import { type Domain, loadDomain } from '../../../workspace/domain.ts';
import { strategyFile } from '../../../workspace/domain-folders.ts';
import { DomainSettings } from '../../../workspace/domain-settings.ts';
import {
  channelsOf,
  type DomainChannel,
  evidenceSources,
  metricsSources,
  sourceContext,
} from '../../../workspace/wiring.ts';
import type { Workspace } from '../../../workspace/workspace.ts';
import { attempt, type Check, misread, skipped } from './check.ts';

const SAMPLE = {
  title: 'A sample post',
  summary: 'It is never published.',
  tags: ['sample'],
  body: 'This post only tries the set-up.',
};

/** The strategy, and then each of its sources, metrics sources and channels whose own settings are sound. */
export async function checkDomain(workspace: Workspace, name: string): Promise<Check[]> {
  const { domain, check } = await loadDomain(workspace, name).then(
    (domain) => ({ domain, check: { name: 'strategy.md', status: 'ok', message: 'Valid.' } as const }),
    async (error) => ({ domain: await soundPart(workspace, name), check: misread('strategy.md', error) }),
  );
  const parts = domain
    ? [
        ...checkSources(workspace, domain),
        ...checkMetricsSources(workspace, domain),
        ...checkChannels(workspace, domain),
        ...(domain.settings.kind === 'build'
          ? [attempt('sandbox', SANDBOX_FIX, () => requireSandbox(workspace.root))]
          : [...checkVoice(workspace, domain), ...checkCover(workspace, domain)]),
      ]
    : [skipped('sources and channels', 'They cannot be tried until the front matter can be read.')];
  return [check, ...(await Promise.all(parts))].map((it) => ({ ...it, domain: name }));
}

function checkSources(workspace: Workspace, domain: Domain): Promise<Check>[] {
  const fix = `Check this source in ${domain.file}, or remove it.`;
  return evidenceSources(domain).map(({ name, settings }) =>
    attempt(`source ${name}`, fix, async () => {
      const { items, problems = [] } = await openSource(settings, sourceContext(workspace, domain)).read();
      const message = [`${counted(items.length, 'items')}.`, ...problems].join('\n');
      return items.length > 0 && problems.length === 0 ? message : { message, fix };
    }),
  );
}

/** A service is asked about one week, and a sheet about all of its days. */
function checkMetricsSources(workspace: Workspace, domain: Domain): Promise<Check>[] {
  const to = localDay(workspace.clock.now(), domain.timezone);
  const fix = `Check this source in ${domain.file}, or remove it.`;
  return metricsSources(workspace, domain).map(({ name, channel, source }) =>
    attempt(`source ${name}`, fix, async () => {
      const samples = await source.measure({ from: isSheet(source) ? '1970-01-01' : addDays(to, -7), to });
      // State that cannot be read is another check's to report.
      const known = await measurementsOf(workspace, domain).catch(() => undefined);
      const warning = known && mismatch(known, { channel, source: name }, samples, isSheet(source));
      const message = `${counted(samples.length, 'readings')}.`;
      return warning ? { message: `${message}\n${warning}`, fix } : message;
    }),
  );
}

function checkVoice(workspace: Workspace, { settings: { voice }, file }: Domain): Promise<Check>[] {
  const fix = `Correct voice in ${file}, or remove it.`;
  const read = async () => {
    const { passages, problems } = await readVoice(workspace, [voice ?? []].flat());
    return problems.length > 0 ? { message: problems.join('\n'), fix } : `${counted(passages.length, 'passages')}.`;
  };
  return voice === undefined ? [] : [attempt('voice', fix, read)];
}

function checkCover(workspace: Workspace, domain: Domain): Promise<Check>[] {
  const { cover } = domain.settings;
  if (!cover) return [];
  const draw = async () => {
    const message = `Drawn in ${(await tryCovers(workspace, domain)).join(', ')}.`;
    // No title needs an emoji, but any may have one.
    const lack = await drawCover({ title: '🚀', language: 'en' }, cover, workspace).then(() => undefined, classify);
    return lack
      ? { message: `${message} A title with an emoji would stop its run.`, fix: lack.fix ?? lack.message }
      : message;
  };
  return [attempt('cover', `Correct cover in ${domain.file}, or remove it.`, draw)];
}

/** Sites are built one at a time, as in a run. Together, they could outlast a `build_timeout` that each keeps to. */
function checkChannels(workspace: Workspace, domain: Domain): Promise<Check>[] {
  const inTurn = pLimit(1);
  return channelsOf(workspace, domain).map((channel) =>
    attempt(`channel ${channel.name}`, `Check this channel in ${domain.file}, or remove it.`, async () => {
      const trial = () => trySample(workspace, domain, channel);
      const found = await ('build' in channel.settings ? inTurn(trial) : trial());
      const lapse = await comingLapse(workspace, domain, channel);
      return lapse ? { message: `${found}; the log-in lapses on ${lapse.day}`, fix: lapse.fix } : found;
    }),
  );
}

/** Uses an empty cache: the daemon may be publishing from the real clone, and a cached session would hide a wrong password. */
async function trySample(workspace: Workspace, domain: Domain, channel: DomainChannel): Promise<string> {
  const { root, clock } = workspace;
  const login = loginFile(workspace, { domain: domain.name, channel: channel.name });
  const cache = await mkdtemp(join(tmpdir(), 'harness-ops-doctor-'));
  try {
    const uncached = { ...channel, ...openChannel(channel.settings, { root, cache, clock, login }) };
    const sample = draftContent(SAMPLE, channel.language, []);
    return await uncached.check(await rehearse(domain, uncached, sample));
  } finally {
    await rm(cache, { recursive: true, force: true });
  }
}

/** A strategy need not have a schedule or a channel left for its other parts to be tried. */
const Remains = DomainSettings.extend({
  schedule: cron.prefault('0 0 * * *'),
  channels: z.array(ChannelSettings).default([]),
});

async function soundPart(workspace: Workspace, name: string): Promise<Domain | undefined> {
  const file = strategyFile(name);
  const text = await readText(join(workspace.root, file)).catch(() => '');
  const { yaml, body: prose } = splitFrontMatter(text);
  const settings = yaml && salvageSettings(yaml, Remains, { file, environment: workspace.environment })?.settings;
  if (!settings) return undefined;
  return { name, file, text, settings, timezone: settings.timezone ?? workspace.timezone, prose, rules: [] };
}
