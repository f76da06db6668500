import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { dirname, join, relative, sep } from 'node:path';
import * as z from 'zod';
import { vaultOf } from '../../content/vault.ts';
import { parseJson } from '../../io/json.ts';

/** Why a file of an Obsidian vault or a Notion export is no note, if it is not. `file` is an absolute path. */
export async function whyNoNote(file: string): Promise<string | undefined> {
  if (/\.(canvas|base|excalidraw(\.md)?)$/i.test(file)) return 'it is a drawing or a view, not a note';
  if (/ [\da-f]{32}\.csv$/.test(file) && existsSync(file.replace(/\.csv$/, '_all.csv')))
    return 'its rows are all in the _all.csv beside it';
  // Few files come this far, so that a large library is not slowed.
  const vault = /templ|テンプレ|modelo|plantilla|vorlage/i.test(file) && vaultOf(dirname(file));
  if (!vault) return undefined;
  const path = relative(vault, file).replaceAll(sep, '/');
  return (await templateFolders(vault)).some((folder) => path.startsWith(`${folder}/`))
    ? 'it is a template'
    : undefined;
}

const TemplateSettings = z.object({ folder: z.string().optional(), templates_folder: z.string().optional() });

/** As set for Obsidian's own templates and for the Templater plugin. */
async function templateFolders(vault: string): Promise<string[]> {
  const folders = ['templates.json', 'plugins/templater-obsidian/data.json'].map(async (name) => {
    const text = await readFile(join(vault, '.obsidian', name), 'utf8').catch(() => '');
    return Object.values(TemplateSettings.safeParse(parseJson(text)).data ?? {});
  });
  return (await Promise.all(folders)).flat().flatMap((folder) => folder?.replaceAll(/^\/|\/$/g, '') || []);
}
