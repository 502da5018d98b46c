// Prints recipe.schema.json.
import { z } from 'zod';
import { recipeSchema } from '../src/batch/recipe-yaml.js';

console.log(JSON.stringify(z.toJSONSchema(recipeSchema, { io: 'input', target: 'draft-7' }), null, 2));
