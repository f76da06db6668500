import { jsonSchemaFor } from '../config/json-schema.ts';
import { DomainSettings } from './domain-settings.ts';
import { HarnessSettings } from './harness-settings.ts';

export function settingsSchema(file: 'harness' | 'strategy') {
  return file === 'harness'
    ? jsonSchemaFor(HarnessSettings, 'harness.yaml')
    : jsonSchemaFor(DomainSettings, 'The front matter of strategy.md');
}

/** The schemas as editors read them, by their paths from a workspace. */
export function schemaFiles(): [path: string, text: string][] {
  return (['harness', 'strategy'] as const).map((file) => [
    `schemas/${file}.schema.json`,
    `${JSON.stringify(settingsSchema(file), null, 2)}\n`,
  ]);
}
