// What grows out of an anglerfish's hide: thorns along its bones, and a beard whose strands end in lights.
import {
  type Kit,
  mix,
  type Shape,
  type Stream,
  shares,
  smoothstep,
  times,
  type Vec3,
  vec,
} from '../../../src/authoring/index.js';
import { SIDES } from '../family.js';
import { type Body, gillX, lipX, skinPoint } from './anatomy.js';
import { jawShare, type Slot } from './body.js';
import { UNPAINTED } from './organs.js';
import { cheekAngle, crestAngle } from './skull.js';

/** `aft` is 0 at the lips and 1 at the gills. */
interface Growth {
  readonly aft: number;
  readonly angle: number;
  readonly size: number;
}

export interface Thorns {
  readonly spines: readonly Growth[];
  readonly beard: readonly (Growth & { readonly phase: number })[];
}

export function planThorns(stream: Stream): Thorns {
  const row = (sizes: number[], from: number, to: number, angleAt: (aft: number) => number): Growth[] =>
    sizes.map((size, at) => {
      const aft = mix(from, to, at / (sizes.length - 1));
      return { aft, angle: angleAt(aft), size: size * stream.between(0.8, 1.2) };
    });
  return {
    spines: [
      ...row([0.018, 0.03, 0.075, 0.045, 0.028], 0.2, 0.85, crestAngle),
      ...row([0.018, 0.028, 0.04, 0.065], 0.4, 0.88, cheekAngle),
      ...row([0.045, 0.028, 0.018], 0.18, 0.16, (aft) => 1.9 + 30 * (0.18 - aft)),
    ],
    beard: times(4, (at) => ({
      aft: stream.between(0.14, 0.24),
      angle: 3.02 - 0.19 * at,
      size: mix(0.2, 0.08, at / 3) * stream.between(0.75, 1.15),
      phase: stream.between(0, 6),
    })),
  };
}

export function emitThorns(kit: Kit<Slot>, body: Body, { spines, beard }: Thorns): void {
  const { length } = body;
  const jaw = kit.weight('jaw');
  const xOf = ({ aft, angle }: Growth): number => mix(lipX(body, angle), gillX(body, angle), aft);
  const onJaw = (shape: Shape<Slot>, growth: Growth): Shape<Slot> =>
    shape.each((vertex) => {
      vertex.weights[jaw] = jawShare(kit, body, xOf(growth), growth.angle);
      vertex.v += UNPAINTED;
    });

  const spine = (growth: Growth, sign: number): Shape<Slot> => {
    const { angle, size } = growth;
    const root = skinPoint(body, xOf(growth), angle, -0.012, sign);
    const out = vec.direction(root, skinPoint(body, xOf(growth), angle, 0, sign));
    const [steps, reach] = [shares(kit.count(1, 3)), (size + 0.012) * length];
    const path = steps.map((t) => vec.along(vec.along(root, out, reach * t), vec.BACK, 0.55 * reach * t * t));
    const radius = steps.map((t) => (0.008 + 0.17 * size) * length * (1 - t) * (1 - 0.55 * t));
    const cone = kit.sweep(path, { radius, sides: kit.count(3, 5) }).each((vertex) => {
      vertex.alpha = 0.4 * smoothstep(0.7 * reach, 0.2 * reach, vec.distance(root, [vertex.x, vertex.y, vertex.z]));
    });
    return onJaw(cone.surface('head'), growth);
  };

  const strand = (growth: Thorns['beard'][number], sign: number): Shape<Slot>[] => {
    const root = skinPoint(body, xOf(growth), growth.angle, -0.008, sign);
    const [steps, reach] = [shares(kit.count(2, 6)), growth.size * length];
    const path = steps.map((t): Vec3 => {
      const sway = 0.09 * t * Math.sin(growth.phase + sign + 6 * t);
      return vec.along(root, [sway + 0.15 * sign * t, -t, sway + 0.2 * t - 0.55 * t * t], reach);
    });
    const radius = steps.map((t) => length * (0.0022 + 0.007 * (1 - t) * (1 - t)));
    const bead = 0.0048 * length;
    const tip = path[path.length - 1];
    const light = kit
      .lathe(
        [
          [0, -2 * bead],
          [bead, -0.6 * bead],
          [0.7 * bead, 0.6 * bead],
          [0, 1.4 * bead],
        ],
        { sides: kit.count(3, 6) },
      )
      .set({ growth: 1, green: 1 })
      .move(...tip);
    const stalk = kit.sweep(path, { radius, sides: kit.count(3, 4) }).set({ alpha: 0.3 });
    return [stalk.surface('head'), light.surface('eyes')].map((shape) => onJaw(shape, growth));
  };

  const shown = spines.filter(({ size }) => !kit.isFar || size > 0.04);
  kit.part(
    'thorns',
    SIDES.flatMap(([, sign]) => shown.map((growth) => spine(growth, sign))),
  );
  if (!kit.isFar)
    kit.part(
      'beard',
      SIDES.flatMap(([, sign]) => beard.flatMap((growth) => strand(growth, sign))),
    );
}
