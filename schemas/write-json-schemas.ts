// Writes the schemas that editors read.
import { writeFileSync } from 'node:fs';
import { z } from 'zod';
import { recipeSchema } from '../src/batch/recipe-yaml.js';
import { sceneSchema } from '../src/scene/schema.js';

for (const [name, schema] of Object.entries({ recipe: recipeSchema, scene: sceneSchema }))
  writeFileSync(
    `schemas/${name}.schema.json`,
    JSON.stringify(z.toJSONSchema(schema, { io: 'input', target: 'draft-7' }), null, 2),
  );
