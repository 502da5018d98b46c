// A small archetype that is sound unless it is asked for a flaw.
import { circle, defineArchetype } from 'meshkiln';
import { paintedSteel } from 'meshkiln/surfaces';

const lamp = (kit) => kit.box(0.2, 0.2, 0.2).move(0.2, 0.64, 0.2);
const spoilCorner = (vertex) => {
  if (vertex.x > 0.2 && vertex.y > 0.7 && vertex.z > 0.2) vertex.x = Number.NaN;
};
const ring = (points) => circle(0.3, points).map(([x, z]) => [x, 0.63, z]);
const cushion = (kit) =>
  kit.part('cushion', kit.sweep(ring(kit.count(12, 90)), { radius: 0.1, sides: kit.count(6, 60), ends: 'loop' }));
const BEND = [
  [0, 0.5, 0],
  [0, 0.7, 0],
  [0, 0.7, 0],
  [0.2, 0.7, 0],
];

const FLAWS = {
  none: () => {},
  nan: (kit) => kit.part('lamp', lamp(kit).each(spoilCorner)),
  'nan-far-off': (kit) => kit.part('lamp', kit.detail > 0 ? lamp(kit) : lamp(kit).each(spoilCorner)),
  'nan-copy': (kit) => kit.part('lamp', lamp(kit), { copies: [0, Number.NaN].map((x) => ({ position: [x, 0, 0] })) }),
  'inside-out': (kit) => kit.part('lamp', lamp(kit).flip()),
  'inside-out-far-off': (kit) => kit.part('lamp', kit.detail > 0 ? lamp(kit) : lamp(kit).flip()),
  floating: (kit) => kit.part('lamp', lamp(kit).move(0, 0.2, 0)),
  'repeated-point': (kit) => kit.part('handle', kit.sweep(BEND, { radius: 0.03 })),
  heavy: (kit) => cushion(kit.isNear ? kit.at(0.865) : kit),
  'heavy-at-its-best': (kit) => cushion(kit.isNear ? kit.at(kit.detail > 0.7 ? 0.865 : 0.1) : kit.at(0)),
  throws: () => JSON.parse('{'),
  huge: (kit) => kit.grid({ columns: 20000, rows: 20000, point: () => {} }),
  restless: (kit) => kit.part('lamp', lamp(kit).move(Math.random() / 10, 0.2, 0)),
};

export default defineArchetype({
  name: 'stool',
  description: 'A stool',
  class: 'prop',
  surface: 'hard',
  parameters: { flaw: { description: 'What is wrong with it', choices: Object.keys(FLAWS), default: 'none' } },
  plan: ({ flaw }) => ({ flaw }),
  surfaces: () => ({ casing: paintedSteel() }),
  emit({ flaw }, kit) {
    kit.part('top', kit.box(1, 0.1, 1).move(0, 0.5, 0));
    kit.part('legs', kit.box(0.2, 0.5, 0.2).move(0.3, 0.25, 0.3), { mirror: ['x', 'z'] });
    FLAWS[flaw](kit);
  },
});
