// What stands on a vent: tube worms in bushes, and young spires. Each is one shape drawn many times, on one place of the page.
import { type Kit, mix, noise, type Shape, TAU, type Vec3, vec } from '../../src/authoring/index.js';
import { type Colony, type Site, seatColonies, standing } from './colonies.js';

type Slot = 'crust' | 'worms';

/** Up a worm a unit long: height, radius and growth. The tube flares to a collar, from which the plume swells. */
// biome-ignore format: a ring to a triple
const WORM = [
  [-0.14, 0, 0], [0.05, 0.024, 0], [0.42, 0.025, 0.3], [0.72, 0.036, 0.5], [0.725, 0.022, 1], [0.81, 0.04, 1], [0.96, 0.03, 1], [0.99, 0, 1],
];

const worm = (kit: Kit<Slot>, length: number): Shape<Slot> =>
  kit.grid({
    columns: 5,
    rows: WORM.length - 1,
    wrap: true,
    point(vertex) {
      const [y, radius, growth] = WORM[vertex.row];
      const [x, , z] = vec.polar(-TAU * vertex.s, radius);
      vertex.moveTo(vec.scale([x + 0.035 * Math.sin(5.6 * y) + 0.2 * y * y * y * y, y - 0.5 * x * y * y, z], length));
      vertex.growth = growth;
      vertex.red = Number(growth === 1);
    },
  });

/** Height, radius and heat. It swells and narrows as it grew, and ends in a small mouth. */
// biome-ignore format: a ring to a triple
const SPIRE = [
  [-0.35, 0, 0.2], [-0.2, 0.2, 0.2], [0.12, 0.19, 0.22], [0.3, 0.125, 0.28], [0.45, 0.14, 0.34], [0.62, 0.085, 0.42],
  [0.76, 0.095, 0.52], [0.9, 0.06, 0.62], [1, 0.055, 0.72], [0.88, 0, 0.8],
];

const spire = (kit: Kit<Slot>, length: number): Shape<Slot> =>
  kit.grid({
    columns: 8,
    rows: SPIRE.length - 1,
    wrap: true,
    point(vertex) {
      const [y, radius, heat] = SPIRE[vertex.row];
      const [cos, , sin] = vec.polar(-TAU * vertex.s, 1);
      const swollen = radius * mix(1, 1.3, noise(cos * 1.2, y * 4, sin * 1.2));
      vertex.moveTo(vec.scale([cos * swollen + 0.04 * Math.sin(6 * y), y, sin * swollen], length));
      vertex.alpha = heat;
    },
  });

/** The places to try: on its mound, on its shelves, and up its chimneys. */
export type Perches = Readonly<Record<'mound' | 'shelves' | 'walls', readonly Colony[]>>;

/** Worms keep nearly their size whatever the vent's `height`. Nothing stands near the `mouths`, which are in metres. */
export function settleVent(
  kit: Kit<Slot>,
  crust: Shape,
  perches: Perches,
  mouths: readonly Vec3[],
  height: number,
): void {
  const length = 0.52 * Math.sqrt(height / 5);
  const taken: Vec3[] = [];
  const facing =
    (least: number) =>
    ({ position, normal }: Site): boolean =>
      normal[1] > least &&
      position[1] < 0.72 * height &&
      mouths.every((at) => vec.distance(at, position) > 0.07 * height);
  const bush = (members: number, least: number) => ({ members, pitch: 0.065 * length, suits: facing(least) });
  const worms = [
    ...seatColonies(crust, perches.mound, 3, bush(8, 0.3), taken),
    ...seatColonies(crust, perches.shelves, 4, bush(7, 0.55), taken),
    ...seatColonies(crust, perches.walls, 4, bush(5, 0.4), taken),
  ];
  kit.part('worms', worm(kit, length).surface('worms'), { copies: standing(worms, 2.2), whole: true });
  const spires = seatColonies(
    crust,
    perches.walls,
    4,
    { members: 2, pitch: 0.026 * height, suits: facing(0.15) },
    taken,
  );
  kit.part('spirelets', spire(kit, 0.115 * height), { copies: standing(spires, 4) });
}
