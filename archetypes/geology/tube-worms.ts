// A vent's tube worms. One clump is drawn many times, on one place of the page, and a few clumps make a thicket.
import { type Kit, mix, type Shape, type Stream, TAU, times, type Vec3, vec } from '../../src/authoring/index.js';
import type { Node } from './chimneys.js';
import { type Colony, type Seat, type Site, seatColonies } from './colonies.js';
import { toward } from './polytope.js';

const WORMS = 12;
/** Of all thickets: with more, the lowest quality could not keep them whole. */
const CLUMPS = 15;

/** Up a worm: the share of its length, its radius, and its growth. The tube widens to its mouth, and the plume nods. */
// biome-ignore format: a ring to a triple
const WORM = [
  [-0.45, 0, 0], [0.2, 0.017, 0.15], [0.5, 0.018, 0.35], [0.75, 0.02, 0.55], [0.86, 0.025, 0.8], [0.975, 0.017, 1], [1, 0, 1],
];

/** The inner ones stand tallest, and the outer ones sprawl before they turn up. */
function worm(kit: Kit, rank: number): Shape {
  const out = Math.sqrt((rank + 0.3) / WORMS);
  const length = mix(1, 0.6, out * out) * (1 + 0.16 * Math.sin(5.1 * rank));
  const centreAt = (share: number): Vec3 => {
    const nod = Math.max(0, share - 0.62);
    const stem = vec.polar(rank * 2.4 + 0.7 * share, out * (0.14 + 0.3 * share - 0.14 * share * share), share * length);
    const wave = vec.polar(rank * 1.7, 0.028 * Math.sin(7 * share + rank));
    return vec.add(vec.add(stem, wave), vec.polar(rank * 2.4 + Math.sin(3 * rank), 0.75 * nod * nod, -0.2 * nod * nod));
  };
  return kit.grid({
    columns: 3,
    rows: WORM.length - 1,
    wrap: true,
    point(vertex) {
      const [share, radius, growth] = WORM[vertex.row];
      const way = vec.direction(centreAt(share - 0.05), centreAt(share + 0.05));
      const aside = vec.rotate(vec.normalTo(way, vec.polar(rank * 2.4 + TAU / 4, 1)), way, TAU * vertex.s);
      vertex.moveTo(vec.along(centreAt(share), aside, radius));
      vertex.growth = growth;
      vertex.red = Number(growth > 0.6);
    },
  });
}

/** One unit tall. */
export const wormClump = (kit: Kit): Shape => kit.group(...times(WORMS, (rank) => worm(kit, rank)));

/** Places to try for thickets, in turn on a ledge and at the foot, round from the `front`. */
export const planThickets = (ledges: readonly Node[], front: number, stream: Stream): Colony[] =>
  times(24, (at) => {
    const bearing = front + 1.2 * at + stream.between(-0.4, 0.4);
    const [x, y, z] = ledges[(at >> 1) % ledges.length].at;
    return {
      target: at % 2 ? vec.polar(bearing, 0.2) : [1.3 * x, y, 1.3 * z],
      way: at % 2 ? toward(bearing, 0.8) : toward(Math.atan2(z, x), 1.2),
      turn: stream.between(0, TAU),
      vigour: stream.between(0.9, 1),
    };
  });

/** Where clumps of this `length` stand on a vent one unit tall. None is near its `mouths`, or under a flange. */
export function seatThickets(crust: Shape, tries: readonly Colony[], mouths: readonly Vec3[], length: number): Seat[] {
  const suits = ({ position, normal }: Site): boolean =>
    normal[1] > 0.1 && mouths.every((at) => vec.distance(at, position) > length);
  const hasRoom = ({ position, normal }: Site): boolean => {
    const roof = crust.probe(vec.along(position, normal, 0.2 * length), vec.UP);
    return !roof || roof.position[1] - position[1] > 0.8 * length;
  };
  const taken: Vec3[] = [];
  const thickets = (count: number, members: number): Seat[] =>
    seatColonies(crust, tries, count, { members, pitch: 0.2 * length, suits }, taken).filter(hasRoom);
  return [...thickets(1, 6), ...thickets(5, 4)].slice(0, CLUMPS);
}
