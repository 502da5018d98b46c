// The crown that roots flare from: a twisted, fluted trunk, snapped off short and rotted hollow.
import {
  type Kit,
  mix,
  type Shape,
  type Stream,
  smoothstep,
  TAU,
  type Tier,
  times,
  type Vec3,
} from '../../src/authoring/index.js';
import { type Organism, setMasks } from './family.js';

export interface Stump {
  readonly foot: Vec3;
  readonly height: number;
  readonly radius: number;
  /** Radians that its grain turns, from foot to break. */
  readonly twist: number;
  /** Round the break: how tall each splinter stands, as a share of the height. */
  readonly splinters: readonly number[];
}

type StumpTier = Exclude<Tier, 'middle'>;

const SPLINTERS = 20;

export function planStump(foot: Vec3, age: number, damage: number, stream: Stream): Stump {
  const [tallSide, slant] = [stream.between(0, TAU), stream.between(0.16, 0.28)];
  const splinters = times(SPLINTERS, (at) => {
    const side = Math.cos((TAU * at) / SPLINTERS - tallSide);
    // Wood breaks in slabs of several splinters, and the side that held longest is left tallest.
    const slab = Math.floor(at / 3 + stream.between(0, 0.9)) % 2 ? -0.5 : 0.5;
    return 1 + slant * side + mix(0.1, 0.2, damage) * (1.2 + 0.7 * side) * (slab + stream.between(-0.45, 0.45));
  });
  return {
    foot,
    height: stream.between(0.17, 0.21),
    radius: mix(0.058, 0.072, age) * stream.between(0.92, 1.1),
    twist: stream.pick([-1, 1]) * stream.between(0.45, 0.8),
    splinters,
  };
}

/** Rings from the buried end, up the bark and down the hollow: a share of the height and one of the radius, and life. */
// biome-ignore format: a profile to a line
const PROFILES: Record<StumpTier, readonly (readonly [rise: number, width: number, life: number])[]> = {
  far: [[-0.45, 0, 1], [-0.45, 1.9, 1], [0.4, 1.3, 1], [1, 0.95, 1], [0.85, 0, 0]],
  near: [[-0.45, 0, 1], [-0.45, 1.35, 1], [0.05, 1.38, 1], [0.42, 1.12, 1], [0.75, 0.97, 1], [1, 0.94, 0.6], [0.95, 0.66, 0], [0.68, 0.5, 0.6], [0.55, 0, 1]],
  source: [[-0.45, 0, 1], [-0.45, 1.35, 1], [0.05, 1.38, 1], [0.42, 1.12, 1], [0.75, 0.97, 1], [0.93, 0.95, 1], [1, 0.94, 0.3], [0.95, 0.66, 0], [0.68, 0.5, 0.6], [0.55, 0, 1]],
};

export function stumpShape(kit: Kit, organism: Organism, stump: Stump, tier: StumpTier): Shape {
  const { foot, height, radius, twist, splinters } = stump;
  const profile = PROFILES[tier];
  const stride = tier === 'far' ? 4 : 1;
  const runs = profile.map((_, row) =>
    profile
      .slice(0, row)
      .reduce(
        (run, [rise, width], at) =>
          run + Math.abs(profile[at + 1][0] - rise) * height + 0.6 * Math.abs(profile[at + 1][1] - width) * radius,
        0,
      ),
  );
  const tissue = { reach: 0, growth: 0, life: 1, glow: 0 };
  return kit.grid({
    columns: SPLINTERS / stride,
    rows: profile.length - 1,
    wrap: true,
    point(vertex) {
      const [rise, width, life] = profile[vertex.row];
      const splinter = Math.round(vertex.s * SPLINTERS) % SPLINTERS;
      const tall = mix(splinters[splinter], splinters[splinter + 1] ?? splinters[0], stride > 1 ? 0.3 : 0);
      const angle = -TAU * (splinter / SPLINTERS + 0.25) + twist * (rise - 0.5);
      const flute = stride > 1 ? 0.02 * stride : 0.045 * (splinter % 2 ? -1 : 1);
      const out = radius * width * (1 + flute + 0.07 * Math.sin(3 * angle + 9 * twist));
      tissue.reach = height * rise * (width ? mix(1, tall, smoothstep(0.1, 1, rise)) : 1);
      vertex.x = foot[0] + out * Math.cos(angle);
      vertex.y = foot[1] + tissue.reach;
      vertex.z = foot[2] + out * Math.sin(angle);
      vertex.u = vertex.s * TAU * radius;
      vertex.v = runs[vertex.row];
      tissue.life = life;
      setMasks(vertex, organism, tissue);
    },
  });
}
