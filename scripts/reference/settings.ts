import * as z from 'zod';
import { DomainSettings } from '../../core/workspace/domain-settings.ts';
import { HarnessSettings } from '../../core/workspace/harness-settings.ts';

type Schema = z.core.JSONSchema.JSONSchema;

/** A setting that this many types of source or channel have in the same words is listed once. */
const SHARED_BY = 3;

/** Every setting with its default and its description, from the schemas that the program reads them with. */
export function settingsReference(): string {
  const [domain, harness] = [jsonSchema(DomainSettings), jsonSchema(HarnessSettings)];
  return [
    '## The front matter of `strategy.md`',
    linesOf(domain).join('\n'),
    ...typesOf('Sources', domain.properties?.sources),
    ...typesOf('Channels', domain.properties?.channels),
    '## `harness.yaml`',
    linesOf(harness).join('\n'),
  ].join('\n\n');
}

function jsonSchema(schema: z.ZodType): Schema {
  return z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' });
}

/** The sections for a list whose entries differ by `type`. */
function typesOf(heading: string, list: unknown): string[] {
  const types = (asSchema(asSchema(list).items).oneOf ?? []).map((schema) => ({
    name: `\`${asSchema(schema.properties?.type).const}\``,
    lines: linesOf(schema),
  }));
  const having = (line: string) => types.filter(({ lines }) => lines.includes(line)).map(({ name }) => name);
  const shared = [...new Set(types.flatMap(({ lines }) => lines))].filter((line) => having(line).length >= SHARED_BY);
  const withTypes = (line: string) => {
    const names = having(line);
    const others = types.map(({ name }) => name).filter((name) => !names.includes(name));
    if (others.length === 0) return line;
    return `${line} ${others.length < names.length ? `Not for ${others.join(', ')}` : `For ${names.join(', ')}`}.`;
  };
  return [
    `## ${heading}`,
    shared.map(withTypes).join('\n'),
    ...types.map(({ name, lines }) =>
      [`### ${name}`, '', ...lines.filter((line) => !shared.includes(line))].join('\n').trim(),
    ),
  ];
}

/** A line for each key, and for the keys within it. Keys that differ only in name, as the roles do, share their lines. */
function linesOf({ properties = {}, required = [] }: Schema, prefix = ''): string[] {
  const entries = Object.entries(properties).map(([key, value]) => ({ key, schema: asSchema(value) }));
  if (entries.length > 1 && entries.every(({ schema }) => schema.properties && !schema.description)) {
    const any = `${prefix}<${prefix.replace(/s\.$/, '')}>.`;
    return [...new Set(entries.flatMap(({ schema }) => linesOf(schema, any)))];
  }
  return entries.flatMap(({ key, schema }) => {
    if (key === 'type') return [];
    const within = linesOf(schema, `${prefix}${key}.`);
    if (within.length > 0 && 'default' in schema) return within;
    const notes = [required.includes(key) ? 'required' : defaultOf(schema), choicesOf(schema)]
      .filter(Boolean)
      .join('; ');
    return [`- \`${prefix}${key}\`${notes && ` (${notes})`}: ${schema.description ?? ''}`.trim(), ...within];
  });
}

function defaultOf({ default: value }: Schema): string {
  const text = typeof value === 'string' ? value : (JSON.stringify(value) ?? '');
  return ['', '[]', '{}'].includes(text) ? '' : `\`${text}\``;
}

function choicesOf({ enum: choices = [], default: value }: Schema): string {
  const others = choices.filter((choice) => choice !== value).map((choice) => `\`${choice}\``);
  return others.length > 0 ? `${value === undefined ? '' : 'or '}${others.join(', ')}` : '';
}

function asSchema(value: unknown): Schema {
  return typeof value === 'object' && value !== null ? { ...value } : {};
}
