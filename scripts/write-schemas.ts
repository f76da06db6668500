// Writes schemas/ from the settings' own definitions: npm run schemas
import { writeAtomically } from '../core/io/files.ts';
import { shippedPath } from '../core/io/shipped.ts';
import { schemaFiles } from '../core/workspace/schemas.ts';

for (const [path, text] of schemaFiles()) await writeAtomically(shippedPath(path), text);
