// A starfish that lies over a holdfast.
import {
  type Kit,
  mix,
  type Shape,
  type Stream,
  shares,
  TAU,
  times,
  type Vec3,
  vec,
} from '../../src/authoring/index.js';
import { STARFISH_GROWTH } from '../surfaces/kelp.js';
import { type DistanceField, type Laid, project, restOn } from './crawl.js';
import type { Organism } from './family.js';
import { type Knot, ringsOf, simplifyPath, tube } from './tube.js';

const ARM = 0.058;
const ARM_RADIUS = 0.012;

/** Five arms from one middle, each draped over whatever lies under it. */
export function growStarfish(host: DistanceField, pile: readonly Laid[], near: Vec3, stream: Stream): Knot[][] {
  const middle = project(host, near);
  const perch = restOn(pile, middle.position, 2 * ARM_RADIUS) - 1.1 * ARM_RADIUS;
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
        growth: STARFISH_GROWTH,
        life: 1,
        glow: 0,
      };
    });
  });
}

export const starfishShapes = (kit: Kit, organism: Organism, arms: readonly Knot[][]): Shape[] =>
  arms.map((knots) =>
    tube(kit, organism, ringsOf(simplifyPath(knots, kit.count(2, 4))), { sides: kit.count(4, 6), caps: 'start' }),
  );
