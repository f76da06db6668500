import * as z from 'zod';
import { command } from './command.ts';
import { feed } from './feed.ts';
import { files } from './files.ts';
import { git } from './git.ts';
import { github } from './github.ts';
import { hackernews } from './hackernews.ts';
import { page } from './page.ts';
import { posts } from './posts.ts';
import type { Source, SourceContext, SourceType } from './source.ts';

/** Each under the name that is its `type` setting. */
const TYPES = { files, git, feed, page, command, github, hackernews, posts };

const { files: first, ...others } = TYPES;

export const SourceSettings = z.discriminatedUnion('type', [
  first.settings,
  ...Object.values(others).map(({ settings }) => settings),
]);
export type SourceSettings = z.infer<typeof SourceSettings>;

export function openSource(settings: SourceSettings, context: SourceContext): Source {
  return typeOf(settings.type).open(settings, context);
}

/** Evidence is known by this name, so a change in how it is made offers every item to every domain again. */
export function sourceName(settings: SourceSettings): string {
  return settings.name ?? `${settings.type}:${typeOf(settings.type).label(settings)}`;
}

/** Whether it is a standing page, which runs may draw on however often it has been seen. */
export function isReference(settings: SourceSettings): boolean {
  return settings.type === 'page' && settings.standing === true;
}

type SettingsOf = { [Type in keyof typeof TYPES]: z.infer<(typeof TYPES)[Type]['settings']> };

function typeOf<Type extends keyof SettingsOf>(type: Type): SourceType<SettingsOf[Type]> {
  const types: { [Each in keyof SettingsOf]: SourceType<SettingsOf[Each]> } = TYPES;
  return types[type];
}
