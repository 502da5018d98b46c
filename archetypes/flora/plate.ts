// One tier of a plate coral: a lobed, shallow funnel that rolls over a thick rim and narrows into its stem.
import {
  clamp,
  type Kit,
  mix,
  noise,
  type Shape,
  shares,
  smoothstep,
  TAU,
  type Tier,
  type Vec3,
  type Vertex,
} from '../../src/authoring/index.js';
import { type Organism, setMasks, type Tissue } from './family.js';
import { patch, type Row } from './patch.js';

export interface Plate {
  /** Where its stem stands, and where it opens out. */
  readonly foot: Vec3;
  readonly hub: Vec3;
  /** The way that it has grown furthest. */
  readonly bearing: number;
  readonly radius: number;
  readonly slope: number;
  readonly waves: number;
  /** Those that run out across its top. Even. */
  readonly ridges: number;
  readonly seed: number;
  /** Where the rim is broken, as a share of the way round; and how wide and how deep, as shares. */
  readonly chips: readonly { readonly at: number; readonly width: number; readonly depth: number }[];
}

/** LOD1 is collapsed from the near shape, which keeps the teeth of the rim where they are. */
type PlateTier = Exclude<Tier, 'middle'>;

type Place = Pick<Vertex, 's' | 't' | 'x' | 'y' | 'z' | 'u' | 'v'>;

const RIM = 0.008;
const BANDS = 3;
const RIDGE = 0.019;
export const LOPSIDED = 0.62;

/** From 0 in a furrow to about 1 on a crest. Ridges break into knobs, and the source has lesser ones between them. */
function crestAt({ ridges, seed }: Plate, s: number, out: number, tier: PlateTier): number {
  if (tier === 'far') return 0.2;
  const nearest = Math.round(s * ridges);
  const [ridge, off] = [nearest % ridges, Math.abs(s * ridges - nearest)];
  const great = smoothstep(0.33, 0, off) * clamp(0.8 + 1.1 * noise(ridge + 0.5, out * 4.5, 0.5, seed), 0.15, 1.4);
  if (tier === 'near') return great;
  const beads = Math.sin(52 * out + 2.4 * (Math.round(3 * s * ridges) % (3 * ridges)));
  const lesser = smoothstep(0.17, 0, Math.abs(off - 1 / 3)) * smoothstep(0.3, 0.6, out);
  return great * (1 + 0.1 * beads) + lesser * (0.26 + 0.1 * beads);
}

/**
 * Draws a plate with s round it from the side nearest the colony's middle. t runs from the foot at 0 up the stem to 1,
 * out along the underside to 2, over the rim to 3, and in across the top to 4.
 */
function surfaceOf(plate: Plate, tier: PlateTier): (vertex: Place, tissue: Tissue) => void {
  const { foot, hub, radius, slope, waves, seed, chips } = plate;
  const smooth = tier === 'far';
  const stem = 0.026 + 0.11 * radius;
  return (vertex, tissue) => {
    const { s, t } = vertex;
    const whole = t < 2 ? clamp(t - 1) : clamp(4 - t);
    const even = -TAU * ((s % 1) - 0.5);
    // Columns crowd toward the long side, and wander as they run out, so that ridges are not spokes.
    const wander = smooth ? 0 : noise(1.6 * Math.cos(even), 1.6 * Math.sin(even), 3 * whole, seed + 1);
    const angle = even - 0.3 * Math.sin(even) + 0.5 * whole * (1 - whole) * wander;
    const cosine = Math.cos(angle + plate.bearing);
    const sine = Math.sin(angle + plate.bearing);
    const wave = Math.sin(waves * angle + seed + 1.6 * noise(cosine * 1.2, sine * 1.2, 0.5, seed));
    const lobes =
      (smooth ? 0.02 : 0) +
      0.15 * Math.abs(Math.sin(((waves + 1) * angle) / 2 + 0.7 * Math.sin(2 * angle + seed))) -
      0.05;
    // The rim outgrows what lies inside it, and so crinkles between the waves.
    const frill = smooth ? 0 : noise(cosine * 3.6, sine * 3.6, 7.5, seed);
    let bite = 0;
    for (const { at, width, depth } of chips) bite = Math.max(bite, depth * clamp(2 - (2 * Math.abs(s - at)) / width));
    // How far it is toward the outline that it would have had, unbroken.
    const out = whole * (1 - bite * whole * whole);
    const crest = crestAt(plate, s, out, tier) * smoothstep(0.22, 0.6, out);
    // Lobes come with age, so the inner bands are smooth.
    const swing = (lobes + (0.04 * frill + 0.012 * crest) * out) * out * out + 0.16 * noise(cosine, sine, 3.5, seed);
    const full = radius * (1 + LOPSIDED * Math.cos(angle)) * (1 + swing);
    const roll = clamp(t - 2);
    const flare = t < 1 ? mix(1.7, 1, smoothstep(0, 0.6, t)) : 1;
    const neck = t < 2 ? stem * flare * (1 - clamp(t - 1)) : 0;
    const wide = out * full + neck + RIM * Math.sin(roll * Math.PI) * mix(1, 0.3, smoothstep(0, 0.03, bite));
    const band = Math.cos(TAU * BANDS * out);
    const top =
      wide * (slope - 0.35 * wide) +
      0.45 * slope * wide * Math.cos(angle) +
      full * out * out * out * (0.085 * wave + 0.022 * frill * out * out);
    const belly = 0.06 * (1 - out) * (1 - out) * (1 - out) + 0.016 * (1 - out);
    const rib = 0.004 * Math.cos(TAU * 2 * plate.ridges * s) * smoothstep(0.3, 0.6, out) * smoothstep(2, 1.8, t);
    const skin = t < 2 ? -RIM - belly + (tier === 'source' ? rib : 0) : -RIM * Math.cos(roll * Math.PI);
    // Out of step with the rings, which would otherwise meet every terrace where it is level.
    const terrace = smooth
      ? 0
      : 0.0036 * (Math.cos(TAU * BANDS * out + 0.9) - 0.62) * smoothstep(2.5, 3, t) * smoothstep(0.05, 0.3, out);
    // Ridges crowd on the short side, and are lower there.
    const ridge =
      RIDGE *
      Math.min(1, full / radius) *
      (crest - 0.2 * out) *
      smoothstep(2, 3, t) *
      mix(1, 0.45, smoothstep(0.85, 1, out));
    const rise = Math.min(t, 1);
    const bend = rise * rise;
    vertex.x = mix(foot[0], hub[0], bend) + wide * cosine;
    vertex.y = mix(foot[1], hub[1] + top + skin + terrace + ridge, rise);
    vertex.z = mix(foot[2], hub[2], bend) + wide * sine;
    vertex.u = s * TAU * 0.62 * radius;
    vertex.v =
      (t < 1 ? (t - 1) * (hub[1] - foot[1] - 0.05) : 0) + radius * (out + 0.06 * Math.sin(roll * Math.PI * 0.5));
    if (t > 3) vertex.u = -vertex.u;
    const edge = smoothstep(0.88, 1.02, out) * smoothstep(1.8, 2, t);
    tissue.reach = rise * (hub[1] - foot[1]) + out * full;
    tissue.growth = mix(
      t > 2.5 ? 0.12 + 0.26 * out + 0.26 * band * smoothstep(0, 0.3, out) + 0.25 * Math.min(1, crest) : 0.45 * out,
      1,
      edge,
    );
    tissue.life = 1 - smoothstep(0.01, 0.07, bite) * smoothstep(0.62, 0.5, Math.abs(t - 2.5));
    tissue.glow = Math.max(edge, t > 3 ? 0.4 * smoothstep(0.5, 1, band) * out : 0);
  };
}

/** Points over a plate's top, clear of its stem. */
export function canopyOf(plate: Plate): Vec3[] {
  const draw = surfaceOf(plate, 'far');
  return [3, 3.2, 3.4, 3.6].flatMap((t) =>
    shares(40).map((s): Vec3 => {
      const place = { s, t, x: 0, y: 0, z: 0, u: 0, v: 0 };
      draw(place, { reach: 0, growth: 0, life: 1, glow: 0 });
      return [place.x, place.y, place.z];
    }),
  );
}

const evenly = (from: number, to: number, spans: number, stride: number): Row[] =>
  shares(spans).map((share) => [mix(from, to, share), stride]);

/** The underside's rows, and then those of the rim and the top, which start from the same ring. -1 closes the foot. A stride of 0 leaves three corners. */
// biome-ignore format: a row of rings to a line
const RINGS: Record<PlateTier, readonly [Row[], Row[]]> = {
  far: [[[-1, 0], [1, 0], [2.6, 1]], [[2.6, 1], [4, 1]]],
  near: [
    [[-1, 6], [0, 6], [0.55, 6], [1, 6], [1.25, 3], [1.66, 3], [2, 1]],
    [[2, 1], [2.5, 1], [3, 1], [3.15, 1], [3.32, 1], [3.52, 1], [3.78, 3], [4, 3]],
  ],
  source: [
    [[-1, 6], ...evenly(0, 0.75, 3, 6), ...evenly(1, 2, 6, 2)],
    [[2, 2], ...evenly(2.25, 2.75, 2, 1), ...evenly(3, 3.8, 26, 1), [3.9, 3], [4, 3]],
  ],
};

type Slot = 'top' | 'underside' | 'rock';

export function plateShape(
  kit: Kit<Slot>,
  organism: Organism,
  plate: Plate,
  tier: PlateTier,
  columns: number,
): Shape<Slot> {
  const surface = surfaceOf(plate, tier);
  const tissue = { reach: 0, growth: 0, life: 1, glow: 0 };
  const point = (vertex: Vertex): void => {
    surface(vertex, tissue);
    setMasks(vertex, organism, tissue);
  };
  const [below, above] = RINGS[tier];
  const closed = (vertex: Vertex): void => {
    if (vertex.t >= 0) point(vertex);
    else {
      vertex.moveTo(plate.foot);
      vertex.u = vertex.s * TAU * 0.62 * plate.radius;
      vertex.v = plate.foot[1] - plate.hub[1];
      vertex.alpha = 1;
    }
  };
  return kit.weld(
    patch(
      kit,
      columns,
      below.map(([t, stride]) => [t, stride || columns / 3]),
      closed,
    ).surface('underside'),
    patch(kit, columns, above, point),
  );
}
