import * as z from 'zod';
import { VARIABLE_NAME } from './variables.ts';

type JsonSchema = z.core.JSONSchema.JSONSchema;

const VARIABLE: JsonSchema = { type: 'string', pattern: String.raw`\$\{${VARIABLE_NAME}\}` };

/**
 * The JSON Schema that editors use for completion, with `${NAME}` allowed for any value. Draft 7 is the version that
 * they all read.
 */
export function jsonSchemaFor(schema: z.ZodType, title: string): JsonSchema {
  return {
    ...withVariables(z.toJSONSchema(schema, { io: 'input', target: 'draft-7', unrepresentable: 'any' })),
    title,
  };
}

function withVariables(schema: JsonSchema): JsonSchema {
  if (restrictsScalar(schema)) {
    // Editors look for the description and the default at the top level, so those stay there.
    const { description, default: fallback, ...rule } = schema;
    return {
      ...(description && { description }),
      ...(fallback !== undefined && { default: fallback }),
      anyOf: [rule, VARIABLE],
    };
  }
  const { oneOf, ...result } = schema;
  // A variable fits every branch, and `oneOf` would refuse it for that.
  const branches = schema.anyOf ?? oneOf;
  if (branches) result.anyOf = branches.map(withVariables);
  if (schema.allOf) result.allOf = schema.allOf.map(withVariables);
  if (schema.items) result.items = Array.isArray(schema.items) ? schema.items.map(within) : within(schema.items);
  if (schema.additionalProperties) result.additionalProperties = within(schema.additionalProperties);
  for (const group of ['properties', 'definitions']) {
    const members = schema[group];
    if (members)
      result[group] = Object.fromEntries(Object.entries(members).map(([key, member]) => [key, within(member)]));
  }
  return result;
}

function within(schema: JsonSchema | boolean): JsonSchema | boolean {
  return typeof schema === 'boolean' ? schema : withVariables(schema);
}

function restrictsScalar(schema: JsonSchema): boolean {
  const types = [schema.type].flat();
  if (types.some((type) => type === 'number' || type === 'integer' || type === 'boolean')) return true;
  const keywords = ['enum', 'const', 'pattern', 'format', 'maxLength', 'allOf'];
  return types.includes('string') && (keywords.some((keyword) => keyword in schema) || (schema.minLength ?? 0) > 1);
}
