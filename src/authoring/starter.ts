/** What `meshkiln new` writes. `name` holds only letters, digits, dashes and underscores. */
export const starterArchetype = (name: string): string => `// Bake it with: meshkiln bake ${name}.ts --seed 1..4 --watch
import { defineArchetype, times } from 'meshkiln';
import { bareSteel, paintedSteel } from 'meshkiln/surfaces';

export default defineArchetype({
  name: '${name}',
  description: 'A mooring bollard',
  class: 'prop', // Sets the triangle budgets. The guide, docs/reference/archetypes.md, lists the classes and the kit.
  surface: 'hard', // Hard surfaces are bevelled. The others are 'organic' and 'rock'.

  // Each is set with --set height=0.8.
  parameters: { height: { description: 'From the deck', unit: 'm', min: 0.4, max: 1, default: 0.6 } },

  // Decides everything but the triangles. Each name given to random is a stream of its own.
  plan: ({ height }, random) => ({
    height,
    radius: random('form').between(0.09, 0.12),
    bolts: random('bolts').pick([4, 6, 8]),
    anchors: { Rope: { position: [0, height * 0.7, 0] } },
  }),

  // A shape has the first of these unless it names another.
  surfaces: () => ({ paint: paintedSteel({ age: 0.7 }), metal: bareSteel() }),

  // Runs once for each level, in metres with +Y up. Parts overlap: none may float or lie flush with another.
  emit({ height, radius, bolts }, kit) {
    const foot = [[0, 0], [0.21, 0], [0.21, 0.05], [radius + 0.02, 0.05], [radius, 0.09]] as const;
    const cap = [[radius, height - 0.1], [0.16, height - 0.06], [0.14, height], [0, height]] as const;
    // kit.count follows the level's detail.
    kit.part('post', kit.lathe([...foot, ...cap], { sides: kit.count(8, 24) }));

    const bar = kit.rod([-0.22, 0, 0], [0.22, 0, 0], 0.03, kit.count(5, 12), 'flat');
    kit.part('bar', bar.surface('metal').move(0, height * 0.6, 0));

    // What a low level leaves out lives on in its normal map.
    if (!kit.isNear) return;
    const bolt = kit.lathe([[0, 0.03], [0.02, 0.03], [0.02, 0.07], [0, 0.07]], { sides: 6 }).move(0.172, 0, 0);
    const ring = times(bolts, (at) => bolt.turn('y', (360 * at) / bolts));
    kit.part('bolts', kit.group(...ring).surface('metal'));
  },
});
`;
