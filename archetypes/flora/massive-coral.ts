import {
  anyOf,
  defineArchetype,
  type Kit,
  mix,
  type Shape,
  smoothstep,
  TAU,
  times,
  type Vec3,
  type Vertex,
  vec,
} from '../../src/authoring/index.js';
import { honeycombTissue, massiveTissue } from '../surfaces/reef.js';
import { reefRock } from '../surfaces/reef-rock.js';
import { addRock, planBoulder } from './boulder.js';
import { CORAL_PARAMETERS, DOWNSTREAM, FLEX, hueOf, inMetres, ORGANISM, planOrganism } from './family.js';
import { RIGID_GATES } from './gates.js';
import { growHoneycomb, honeycombShape, nearestCup } from './honeycomb.js';
import { growMaze, type Maze, samplerOf } from './maze.js';
import { HEART, type Mound, type Spot, scatter, skinOf, surfacePoint } from './mound.js';

const DEPTHS = { brain: 0.033, honeycomb: 0.028 };
const WAVELENGTH = 0.08;

/** Six faces of a cube, blown out to the lobes. With no maze it is smooth. */
function domeShape(kit: Kit, mound: Mound, cells: number, maze?: Maze): Shape {
  const read = maze && samplerOf(maze);
  const place = skinOf(mound, maze ? 1 : 0, (carving, at) => {
    const valley = read && at[6] ? 0.5 - 0.5 * read(at[0], at[1], at[2]) : 0;
    carving.sunk = valley * valley;
    carving.growth = 1 - valley;
    carving.glow = smoothstep(0.55, 0.9, valley);
  });
  const way = new Float64Array(3);
  const spread = (share: number): number => Math.tan((2 * share - 1) * (TAU / 8));
  const faceOf =
    (axis: number, sign: number) =>
    (vertex: Vertex): void => {
      way[axis] = sign * spread(1);
      way[(axis + 1) % 3] = sign * spread(vertex.s);
      way[(axis + 2) % 3] = spread(vertex.t);
      // Corners crowd toward the top, where the colony is alive and furthest from its heart.
      place(vertex, way[0], way[1] + 0.35 * Math.sqrt(way[0] * way[0] + way[1] * way[1] + way[2] * way[2]), way[2]);
    };
  return kit.weld(
    ...[0, 1, 2].flatMap((axis) =>
      [-1, 1].map((sign) =>
        kit.grid({ columns: cells, rows: cells, faceted: kit.tier === 'near', point: faceOf(axis, sign) }),
      ),
    ),
  );
}

export const massiveCoral = defineArchetype({
  name: 'massive-coral',
  description: 'A lobed boulder of coral, cut with meanders or a honeycomb',
  class: 'flora',
  ...ORGANISM,
  gates: RIGID_GATES,
  parameters: {
    size: { description: 'About its width', unit: 'm', min: 0.3, max: 3, default: 0.9 },
    form: anyOf('Its pattern; with any, the seed picks', ['brain', 'honeycomb']),
    ...CORAL_PARAMETERS,
  },

  plan(values, random) {
    const { age, damage, current } = values;
    const stream = random('growth');
    const form = random('form').choose(values.form, ['brain', 'brain', 'honeycomb']);
    const start = stream.between(0, TAU);
    const count = Math.round(mix(2, 4, age) + stream.between(-0.4, 1));
    const lobe = (way: Vec3, radius: number, share: number): Spot => ({
      position: vec.along(HEART, vec.unit(way), share * radius),
      radius,
    });
    const lobes = [
      lobe(
        vec.along(vec.polar(start, 0.3, 1), DOWNSTREAM, 0.5 * current),
        stream.between(0.25, 0.28),
        stream.between(0.35, 0.62),
      ),
      ...times(count, (at) =>
        lobe(
          vec.polar(start + (TAU * (at + 0.5 + stream.between(-0.15, 0.15))) / count, 1, stream.between(-0.12, 0.3)),
          mix(0.255, 0.195, ((at * 2) % count) / count) * stream.between(0.95, 1.05),
          stream.between(0.8, 0.94),
        ),
      ),
    ];
    const spot = (bearing: number, rise: number, radius: number): Spot => ({
      position: surfacePoint(lobes, vec.polar(bearing, 1, rise)),
      radius,
    });
    const wound = stream.between(0, TAU);
    const scars = damage
      ? [spot(wound, -0.12, mix(0.08, 0.22, damage)), spot(wound + 2.6, -0.15, mix(0.04, 0.15, damage))]
      : [];
    const bores = [0.1, 2.6, 4.3].map((turn) =>
      spot(wound + turn, stream.between(0, 0.3), stream.between(0.028, 0.04)),
    );
    const cells = form === 'honeycomb' ? growHoneycomb(lobes, random('maze')) : undefined;
    return {
      ...planOrganism(values, {
        flex: FLEX.mineral,
        longest: surfacePoint(lobes, vec.UP)[1],
        harvest: [{ position: HEART, radius: 0.42 }],
        solid: values.solid,
        perch: 0.11,
        materialFamily: 'massive-coral',
        growthAlgorithm: cells
          ? 'Lobes melt together, and each cup buds where there is most room and shares its walls.'
          : 'Lobes melt together, and ridges form where a narrow blur of noise outgrows a wide one.',
        joints: 'The lobes are one surface, whose neck is buried in the rock.',
        counts: { form, lobes: lobes.length, cavities: bores.length },
      }),
      lobes,
      scars,
      bores: cells ? bores.map((bore) => ({ ...bore, position: nearestCup(cells, bore.position) })) : bores,
      depth: DEPTHS[form],
      cells,
      maze: cells ? undefined : growMaze(scatter(lobes), WAVELENGTH, random('maze')),
      rock: planBoulder([0, 0, 0], [0.3, 0.11, 0.29], random('rock')),
      hue: hueOf(values.hue, random('head hue')),
      occlusionReach: values.size * 0.07,
    };
  },

  surfaces: ({ biome, hue, cells }) => ({
    tissue: (cells ? honeycombTissue : massiveTissue)(biome, hue),
    rock: reefRock(biome),
  }),

  emit(plan, kit) {
    const { cells, maze } = plan;
    const { tier } = kit;
    addRock(kit, plan, plan.rock);
    if (kit.isFar || (tier === 'middle' && !cells)) {
      const [across, triangles] = kit.isFar ? [10, 270] : [22, kit.count(1200, 2600)];
      // A smooth dome is a part of its own, so that the colony is projected straight onto it and its valleys keep their width.
      kit.part('dome', inMetres(domeShape(kit, plan, across), plan).reduce(triangles));
    } else if (cells) kit.part('colony', inMetres(honeycombShape(kit, plan, cells), plan));
    else if (tier === 'source') kit.part('colony', inMetres(domeShape(kit, plan, 84, maze), plan));
    else kit.part('colony', inMetres(domeShape(kit, plan, 52, maze), plan).reduce(kit.count(3800, 6150)));
  },
});
