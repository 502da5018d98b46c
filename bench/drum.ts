import { paintedSteel } from '../archetypes/surfaces/library.js';
import { type Archetype, defineArchetype, TAU, type Vec2 } from '../src/index.js';
import { DEFAULT_STANDARD } from '../src/standard/standard.js';

const steel = paintedSteel();

/** Asks for so many texels that `atlas` alone sets the size of the drum's page. */
export const DENSE_STANDARD = { ...DEFAULT_STANDARD, texelDensity: { ...DEFAULT_STANDARD.texelDensity, hero: 1024 } };

/** A ribbed, dented drum: creases to bevel, hollows to shade and curves to collapse. */
export const drum = (sides: number, ribs: number): Archetype =>
  defineArchetype({
    name: 'drum',
    description: 'A benchmark',
    class: 'hero',
    surface: 'hard',
    parameters: {},
    plan: () => ({}),
    surfaces: () => ({ steel }),
    emit(_, kit) {
      const rib: Vec2[] = [
        [0.9, 0],
        [0.9, 0.5],
        [1, 0.5],
        [1, 1],
      ];
      const wall = Array.from({ length: ribs }, (_, at) =>
        rib.map(([radius, y]): Vec2 => [radius, ((at + y) * 3) / ribs]),
      );
      const shape = kit.lathe([[0, -0.4], [0.55, -0.28], ...wall.flat(), [0.55, 3.28], [0, 3.4]], {
        sides: kit.count(sides / 2, sides),
      });
      kit.part(
        'drum',
        shape.each((vertex) => {
          vertex.x += 0.05 * Math.sin((vertex.y * TAU) / 3);
        }),
      );
    },
  });
