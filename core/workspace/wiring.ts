import { join } from 'node:path';
import type * as z from 'zod';
import type { Channel, Format } from '../channels/channel.ts';
import { loginFile } from '../channels/oauth/login-file.ts';
import { type PatchSettings, patchSettings } from '../channels/patches.ts';
import { type ChannelSettings, openChannel } from '../channels/registry.ts';
import { derivedId } from '../io/hash.ts';
import { didYouMean } from '../io/nearest.ts';
import { MetricsSourceSettings, metricsSourceName, openMetricsSource } from '../sources/metrics/registry.ts';
import { type SourceSettings, sourceName } from '../sources/registry.ts';
import type { MetricsSource, SourceContext } from '../sources/source.ts';
import type { DomainSettings } from './domain-settings.ts';
import { offerPosts } from './published.ts';
import type { Workspace } from './workspace.ts';

/** The part of a domain that its channels and sources are opened from. */
interface DomainConfig {
  name: string;
  settings: DomainSettings;
  timezone: string;
}

/** An opened channel, with the name, language and disclosure that its domain gives it. */
export interface DomainChannel extends Channel {
  name: string;
  language: string;
  disclosure?: string;
  settings: ChannelSettings | PatchSettings;
  /** Its private folder, which may be deleted at any time. */
  cache: string;
}

/** A format and a language. One draft serves all of its channels. */
export interface Edition {
  format: Format;
  language: string;
  channels: DomainChannel[];
}

/** The settings of a domain's channels. One that maintains a repository has that as its only channel. */
export function channelSettingsOf({ repository, channels }: DomainSettings): DomainChannel['settings'][] {
  return repository ? [patchSettings(repository)] : channels;
}

/** A channel's private folder, for its clone or its session. */
export function channelCache({ root }: Workspace, domain: { name: string }, channel: Named): string {
  return join(root, 'data', domain.name, 'channels', derivedId(channel.type, channelName(channel)));
}

export function channelsOf(workspace: Workspace, domain: DomainConfig): DomainChannel[] {
  const { root, clock } = workspace;
  return channelSettingsOf(domain.settings).map((settings) => {
    const name = channelName(settings);
    const cache = channelCache(workspace, domain, settings);
    const login = loginFile(workspace, { domain: domain.name, channel: name });
    return {
      ...openChannel(settings, { root, cache, clock, login }),
      name,
      language: settings.language ?? domain.settings.language,
      disclosure: settings.disclosure ?? domain.settings.disclosure,
      settings,
      cache,
    };
  });
}

/** The canonical copy's edition comes first. */
export function editionsOf(workspace: Workspace, domain: DomainConfig): Edition[] {
  const editions: Edition[] = [];
  for (const channel of channelsOf(workspace, domain)) {
    const { format, language } = channel;
    const edition = editions.find((other) => other.format === format && other.language === language);
    if (edition) edition.channels.push(channel);
    else editions.push({ format, language, channels: [channel] });
  }
  return editions;
}

/** Whether a draft for these channels waits for the operator. A channel that has been taken out has no say. */
export function approvalFor({ settings }: Pick<DomainConfig, 'settings'>, names: string[]): 'ask' | 'auto' {
  const channels = settings.channels.filter((channel) => names.includes(channelName(channel)));
  if (channels.length === 0) return settings.approval;
  return channels.every(({ approval = settings.approval }) => approval === 'auto') ? 'auto' : 'ask';
}

/** The sources of evidence. Two with the same name are told apart by a number. */
export function evidenceSources({
  settings,
}: Pick<DomainConfig, 'settings'>): { name: string; settings: SourceSettings }[] {
  const sources = settings.sources.flatMap((source) => (isMetricsSource(source) ? [] : source));
  return distinct(sources.map((source) => ({ name: sourceName(source), settings: source })));
}

/** The sources of metrics, each with the channel whose pages it measures. */
export function metricsSources(
  workspace: Workspace,
  domain: DomainConfig,
): { name: string; channel: string; source: MetricsSource }[] {
  const [first = ''] = channelSettingsOf(domain.settings).map(channelName);
  return distinct(
    domain.settings.sources.filter(isMetricsSource).map((settings) => ({
      name: metricsSourceName(settings),
      channel: settings.channel ?? first,
      source: openMetricsSource(settings, sourceContext(workspace, domain)),
    })),
  );
}

export function sourceContext(workspace: Workspace, { name, timezone }: DomainConfig): SourceContext {
  const { root, clock, signal } = workspace;
  const postsOf = (domain: string) => offerPosts(workspace, domain, name);
  return { root, clock, signal, timezone, postsOf };
}

/** The metrics that each channel has, or `undefined` where only a file's data can tell. */
export function metricsByChannel(
  workspace: Workspace,
  domain: DomainConfig,
): Map<string, readonly string[] | undefined> {
  const sources = metricsSources(workspace, domain);
  return new Map(
    channelsOf(workspace, domain).map(({ name, metrics }) => {
      const lists = [metrics, ...sources.filter((it) => it.channel === name).map(({ source }) => source.metrics)];
      return [name, lists.includes(undefined) ? undefined : lists.flatMap((list) => list ?? [])];
    }),
  );
}

/** Checks across settings: channels have different names, and each metrics source names one of them. */
export function checkChannelNames({ channels, sources }: DomainSettings, context: z.RefinementCtx): void {
  const names = channels.map(channelName);
  names.forEach((name, index) => {
    if (names.indexOf(name) === index) return;
    const message = `two channels are called "${name}"; give this one a name of its own`;
    context.addIssue({ code: 'custom', path: ['channels', index, 'name'], message });
  });
  sources.forEach((source, index) => {
    if (!isMetricsSource(source) || !source.channel || names.includes(source.channel)) return;
    const message = `expected one of the channels: ${names.join(', ')}.${didYouMean(source.channel, names)}`;
    context.addIssue({ code: 'custom', path: ['sources', index, 'channel'], message });
  });
}

type Named = { type: string; name?: string };

export function channelName({ name, type }: Named): string {
  return name ?? type;
}

function isMetricsSource(source: DomainSettings['sources'][number]): source is MetricsSourceSettings {
  return MetricsSourceSettings.options.some(({ shape }) => shape.type.value === source.type);
}

function distinct<T extends { name: string }>(named: T[]): T[] {
  return named.map((it, index) => {
    const earlier = named.slice(0, index).filter(({ name }) => name === it.name).length;
    return earlier === 0 ? it : { ...it, name: `${it.name} (${earlier + 1})` };
  });
}
