import * as z from 'zod';
import type { Tree } from './yaml-tree.ts';

type Schema = z.core.$ZodType;

/**
 * The plain schemas that could apply to `tree`. Wrappers such as `optional` are removed, and a union gives each of its
 * branches, or only the one that the tree's tag selects.
 */
export function shapesOf(schema: Schema, tree?: Tree): Schema[] {
  if (schema instanceof z.ZodPipe) return shapesOf(schema.in instanceof z.ZodTransform ? schema.out : schema.in, tree);
  if (schema instanceof z.ZodLazy) return shapesOf(schema.unwrap(), tree);
  if (schema instanceof z.ZodIntersection)
    return [schema.def.left, schema.def.right].flatMap((side) => shapesOf(side, tree));
  if (schema instanceof z.ZodUnion) {
    const shapes = schema.options.flatMap((option) => shapesOf(option, tree));
    return schema instanceof z.ZodDiscriminatedUnion ? narrow(shapes, schema.def.discriminator, tree) : shapes;
  }
  const { def } = schema._zod;
  return 'innerType' in def && def.innerType instanceof z.ZodType ? shapesOf(def.innerType, tree) : [schema];
}

/** As `shapesOf`, one level down: for the `child` at key or index `step` of a value that has these `shapes`. */
export function shapesWithin(shapes: Schema[], step: PropertyKey, child?: Tree): Schema[] {
  return shapes.flatMap((shape) => {
    const schema = schemaAt(shape, step);
    return schema ? shapesOf(schema, child) : [];
  });
}

export function keysOf(shapes: Schema[]): string[] {
  return [...new Set(shapes.flatMap((shape) => (shape instanceof z.ZodObject ? Object.keys(shape.shape) : [])))];
}

/** The fixed values that `shapes` allow. */
export function choicesOf(shapes: Schema[]): unknown[] {
  return [...new Set(shapes.flatMap((shape) => [...(shape._zod.values ?? [])]))];
}

function schemaAt(shape: Schema, step: PropertyKey): Schema | undefined {
  if (typeof step === 'number') {
    if (shape instanceof z.ZodTuple) return shape.def.items[step] ?? shape.def.rest ?? undefined;
    return shape instanceof z.ZodArray ? shape.element : undefined;
  }
  if (shape instanceof z.ZodRecord) return shape.valueType;
  if (!(shape instanceof z.ZodObject)) return undefined;
  return Object.hasOwn(shape.shape, step) ? shape.shape[String(step)] : shape.def.catchall;
}

function narrow(shapes: Schema[], discriminator: string, tree: Tree | undefined): Schema[] {
  const tag = tree?.kind === 'map' ? tree.entries.get(discriminator) : undefined;
  if (tag?.kind !== 'scalar') return shapes;
  const chosen = shapes.filter((shape) => shape._zod.propValues?.[discriminator]?.has(tag.value));
  return chosen.length > 0 ? chosen : shapes;
}
