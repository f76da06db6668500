import * as z from 'zod';
import { sha256 } from '../../io/hash.ts';
import type { MetricsSource, SourceContext } from '../source.ts';
import { Ga4Settings, openGa4 } from './ga4.ts';
import { openPlausible, PlausibleSettings } from './plausible.ts';
import { openSearchConsole, SearchConsoleSettings } from './search-console.ts';
import { openSheet, SheetSettings } from './sheet.ts';

export const MetricsSourceSettings = z.discriminatedUnion('type', [
  Ga4Settings,
  SearchConsoleSettings,
  PlausibleSettings,
  SheetSettings,
]);
export type MetricsSourceSettings = z.infer<typeof MetricsSourceSettings>;

/** Reads nothing until it is asked to measure. */
export function openMetricsSource(settings: MetricsSourceSettings, context: SourceContext): MetricsSource {
  switch (settings.type) {
    case 'ga4':
      return openGa4(settings, context);
    case 'search-console':
      return openSearchConsole(settings, context);
    case 'plausible':
      return openPlausible(settings, context);
    case 'metrics':
      return openSheet(settings, context);
  }
}

/** What readings and failures call it. */
export function metricsSourceName(settings: MetricsSourceSettings): string {
  if (settings.name) return settings.name;
  if (settings.type === 'ga4') return `ga4 ${settings.property}`;
  if (settings.type !== 'metrics') return `${settings.type} ${settings.site}`;
  // A command may hold a secret, and this name is journaled.
  return `metrics ${settings.path ?? `command ${sha256(JSON.stringify(settings.command)).slice(0, 6)}`}`;
}
