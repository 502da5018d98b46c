// What lives on a holdfast: huddles of sea squirts, and a starfish that lies over the tangle.
import {
  type Kit,
  mix,
  type Shape,
  type Stream,
  shares,
  smoothstep,
  TAU,
  times,
  type Vec3,
  vec,
} from '../../src/authoring/index.js';
import { type DistanceField, type Laid, project, restOn } from './crawl.js';
import type { Organism } from './family.js';
import { type Knot, ringsOf, simplifyPath, tube } from './tube.js';

/** A share of a squirt's height, and of its radius, and how pale it is: up the flask, over the lip and down inside. */
const FLASK = [
  [0, 0.6, 0],
  [0.42, 1, 0.15],
  [0.68, 0.92, 0.35],
  [0.9, 0.55, 0.7],
  [1, 0.62, 1],
  [0.99, 0.42, 0.8],
  [0.7, 0, 0],
];

/** Flasks that lean apart from one spot of the host, and stand clear of the pile. */
export function growSquirts(host: DistanceField, pile: readonly Laid[], near: Vec3, count: number, stream: Stream) {
  const start = stream.between(0, TAU);
  return times(count, (at): Knot[] => {
    const aside = vec.polar(start + 2.4 * at, Math.sqrt(at));
    const { position, normal } = project(host, vec.along(near, aside, 0.017));
    const radius = mix(0.014, 0.009, at / count) * stream.between(0.9, 1.1);
    const way = vec.unit(vec.along(vec.add(normal, vec.UP), aside, 0.4));
    const root = vec.along(position, way, -0.6 * radius);
    const height = 3.6 * radius + 0.8 * restOn(pile, position, radius);
    return FLASK.map(([rise, width, growth]) => ({
      position: vec.along(root, way, rise * height),
      radius: width * radius,
      reach: 0,
      growth,
      life: width ? 1 : 0,
      glow: growth * growth,
    }));
  });
}

const ARM = 0.048;
const ARM_RADIUS = 0.009;

/** Five arms from one middle, each draped over whatever lies under it. */
export function growStarfish(host: DistanceField, pile: readonly Laid[], near: Vec3, stream: Stream): Knot[][] {
  const middle = project(host, near);
  const perch = restOn(pile, middle.position, 2 * ARM_RADIUS) - 0.8 * ARM_RADIUS;
  const [start, first] = [stream.between(0, TAU), vec.normalTo(middle.normal, [0.1, 1, 0.2])];
  return times(5, (arm) => {
    const curl = stream.between(-0.6, 0.6);
    return shares(8).map((share) => {
      const way = vec.rotate(first, middle.normal, start + (TAU * arm) / 5 + curl * share * share);
      const { position } = project(host, vec.along(middle.position, way, ARM * share));
      const stand = mix(
        Math.max(perch, 0.004),
        Math.max(0.003, restOn(pile, position, ARM_RADIUS)),
        0.6 * share * share,
      );
      return {
        position: vec.along(vec.along(position, middle.normal, stand), way, -0.004 * (1 - share)),
        radius: share < 1 ? ARM_RADIUS * mix(1.15, 0.3, share) : 0,
        up: middle.normal,
        tall: 0.68,
        reach: 0,
        growth: 0.8 * smoothstep(0.4, 1, share),
        life: 1,
        glow: 0,
      };
    });
  });
}

export const lodgerShapes = (kit: Kit, organism: Organism, lodgers: readonly Knot[][]): Shape[] =>
  lodgers.map((knots) => {
    const few = knots[0].up ? simplifyPath(knots, kit.count(2, 4)) : knots;
    return tube(kit, organism, ringsOf(few), { sides: kit.count(4, 6), caps: 'start' });
  });
