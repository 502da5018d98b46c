// The least asset that passes every gate, for measuring and testing the batch and not the bake.
import { defineArchetype } from 'meshkiln';
import { rubber } from 'meshkiln/surfaces';

export default defineArchetype({
  name: 'block',
  description: 'A rubber block.',
  class: 'prop',
  surface: 'hard',
  parameters: { length: { description: 'Along X.', default: 0.5, min: 0.3, max: 0.8, unit: 'm' } },
  plan: ({ length }, random) => ({ length, height: random('height').between(0.06, 0.1) }),
  surfaces: () => ({ body: rubber }),
  emit: ({ length, height }, kit) => kit.part('body', kit.box(length, height, 0.08)),
});
