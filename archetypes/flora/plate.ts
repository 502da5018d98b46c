// One plate of a plate coral: a stony shelf that spreads from a hub at the origin toward +X, and thins to a lobed rim.
import {
  clamp,
  hypot,
  type Kit,
  mix,
  noise,
  power,
  type Shape,
  type Stream,
  shares,
  smoothstep,
  TAU,
  type Tier,
  type Vec3,
  type Vertex,
} from '../../src/authoring/index.js';
import { type Organism, setMasks, type Tissue } from './family.js';
import { patch, type Row } from './patch.js';
import { placerOn } from './sheet.js';
import { VERRUCAE } from './verrucae.js';

/** Where two lobes meet: the angle from +X about the plate's middle, and how far the rim is drawn in, as a share of its reach. */
interface Notch {
  readonly angle: number;
  readonly depth: number;
}

export interface Plate {
  readonly length: number;
  /** How steeply it rises as it grows out, and how far its sides turn up. */
  readonly slope: number;
  readonly curl: number;
  /** From behind the hub, round to there again. */
  readonly notches: readonly Notch[];
  readonly seed: number;
  /** From the anchor to its hub. */
  readonly reach: number;
  /** Where the rim was broken and has died back: an angle, and how wide and deep as shares of the length. */
  readonly chip?: { readonly angle: number; readonly width: number; readonly depth: number };
}

/** Half its thickness at the rim, and the share of its reach over which that rounds off. */
const RIM = 0.0072;
const LIP = 0.04;
/** How far a lobe stands out between its notches, as a share of the oval's radius. */
const LOBE = 0.115;

/** Its outline is an oval, which the hub lies near the back of. In lengths: its middle, and its radii along and across. */
const OVAL = { middle: 0.42, along: 0.58, across: 0.64 };

/** Lobes of unequal width, in bunches between deep clefts. */
export function planNotches(lobes: number, stream: Stream): Notch[] {
  let untilCleft = stream.integer(3, 4);
  return shares(lobes).map((share, at) => {
    if (share === 0 || share === 1) return { angle: TAU * (0.5 - share), depth: 0 };
    const side = 1 - 2 * (share + stream.between(-0.2, 0.2) / lobes);
    const isCleft = at === untilCleft && at < lobes - 2;
    if (isCleft) untilCleft += stream.integer(2, 4);
    return {
      // Few are spent behind the hub, where they are hidden.
      angle: Math.PI * side * (0.8 + 0.2 * power(Math.abs(side), 6)),
      depth: isCleft ? stream.between(0.1, 0.2) : stream.between(-0.02, 0.02),
    };
  });
}

/** The plate's middle surface, `whole` of the way out to its rim. With no `lobed`, the rim runs through its lobes. */
function middleOf(plate: Plate, round: number, whole: number, lobed = true) {
  const { length, slope, curl, notches, seed, chip } = plate;
  const lobe = Math.floor(round * (notches.length - 1) + 1e-9);
  const [from, to, even] = [notches[lobe], notches[lobe + 1], Math.max(0, round * (notches.length - 1) - lobe)];
  // Corners crowd toward the notches, where the rim turns fastest.
  const across = mix(even, smoothstep(0, 1, even), 0.45);
  const angle = mix(from.angle, to.angle, across);
  const [cosine, sine] = [Math.cos(angle), Math.sin(angle)];
  const front = smoothstep(Math.PI, 2.3, Math.abs(angle));
  const beside = chip ? Math.abs(angle - chip.angle) / chip.width : 9;
  const cleft = lobed ? from.depth * power(1 - across, 3) + to.depth * power(across, 3) : 0.02;
  const bulge = lobed ? power(4 * across * (1 - across), 0.8) - 0.6 : 0;
  const bite = (chip?.depth ?? 0) * smoothstep(1, 0.35, beside);
  // Lobes come with age, so the inner plate is whole.
  const scallop = LOBE * Math.min(1.2, (from.angle - to.angle) / 0.4) * bulge * smoothstep(0.7, 1, whole);
  const swell = 1 + front * (0.16 * noise(1.3 * cosine, 1.3 * sine, 3.5, seed) + scallop);
  const out = length * whole * (1 - front * (bite + 0.7 * cleft) * whole * whole);
  const [x, z] = [out * (OVAL.middle + OVAL.along * swell * cosine), out * OVAL.across * swell * sine];
  const far = hypot(x, z);
  // The rim turns up where two bunches of lobes have grown against each other.
  const warp = front * whole * whole * whole * (0.13 * noise(1.7 * cosine, 1.7 * sine, 0.5, seed) + 0.16 * cleft);
  const y = slope * far * (1.1 - 0.2 * whole) + (curl * z * z) / length + length * warp;
  const life = chip
    ? smoothstep(0.7, 1.5, hypot(beside * 1.1, (1 - whole) / 0.11) + 0.4 * noise(30 * x, 0.5, 30 * z, seed))
    : 1;
  return { position: [x, y, z] as Vec3, angle, far, life, rib: lobed ? Math.sin(Math.PI * across) : 0.5 };
}

/** Points of a plate, clear of its hub. */
export const canopyOf = (plate: Plate): Vec3[] =>
  [1, 0.85, 0.7, 0.55].flatMap((whole) => shares(36).map((s) => middleOf(plate, mix(0.1, 0.9, s), whole).position));

/** How far the top lies over the middle surface. It is hummocked, and most where it runs out into a lobe. */
function crownAt({ seed, length }: Plate, [x, , z]: Vec3, inward: number, rib: number): number {
  const knuckle = smoothstep(-0.5, 0.5, noise((6.5 * x) / length, 0.5, (6.5 * z) / length, seed));
  const ribbed = smoothstep(0, 0.22, inward) * smoothstep(1, 0.3, inward);
  return length * ribbed * (0.004 + knuckle * mix(0.028, 0.058, rib)) + 0.02 * inward * inward;
}

const keelAt = (inward: number): number => 0.036 * inward + 0.035 * inward * inward * inward;

const evenly = (from: number, to: number, spans: number): Row[] =>
  shares(spans).map((share) => [mix(from, to, share), 1]);

/** The underside's rows and the top's, from the rim at 0 to the hub at 1. They are cut alike, and so never cross. */
// biome-ignore format: a side to a line
const ringsFor = (lobe: number): Record<Tier, readonly [Row[], Row[]]> => ({
  far: [[[0, 1], [1, 1]], [[0, 1], [1, 1]]],
  middle: [[[0, 1], [0.4, lobe], [1, lobe]], [[0, 1], [0.4, lobe], [1, lobe]]],
  near: [
    [[0, 1], [0.2, lobe], [0.62, lobe], [1, lobe]],
    [[0, 1], [LIP, 1], [0.2, lobe / 2], [0.4, lobe / 2], [0.62, lobe / 2], [1, lobe / 2]],
  ],
  source: [
    [[0, 1], [0.01, 1], [0.03, 1], ...evenly(0.06, 1, 5)],
    [[0, 1], [0.01, 1], [0.03, 1], ...evenly(0.06, 1, 16)],
  ],
});

export function plateShape(kit: Kit, organism: Organism, plate: Plate): Shape {
  const onSheet = placerOn(VERRUCAE, organism.size);
  const side =
    (facing: number) =>
    (vertex: Vertex): void => {
      const inward = vertex.t;
      const { position, angle, far, life, rib } = middleOf(plate, vertex.s % 1, 1 - inward, !kit.isFar);
      const body = facing > 0 ? crownAt(plate, position, inward, rib) : keelAt(inward);
      vertex.moveTo(position);
      vertex.y += facing * (RIM * Math.sqrt(clamp(inward / LIP)) * (1 + 0.4 * facing) + body);
      // Each top shows another sector of the sheet, and the ribs of an underside run out along v.
      const [bearing, onDisc] = [plate.seed - Math.atan2(position[2], position[0]), (0.8 * far) / VERRUCAE.radius];
      if (facing > 0) onSheet(vertex, onDisc * Math.cos(bearing), onDisc * Math.sin(bearing));
      else [vertex.u, vertex.v] = [2.6 * plate.length * vertex.s, 0.7 * plate.length * (1 - inward)];
      // Behind its hub it has stopped growing, and is one with the old tissue.
      const front = smoothstep(3, 2.4, Math.abs(angle));
      const edge = front * power(smoothstep(0.21, 0, inward), 2.2);
      const streaks = 0.2 * noise(4 * Math.cos(angle), 4 * Math.sin(angle), 2 * inward, plate.seed);
      const tissue: Tissue = {
        reach: plate.reach + far,
        growth: life * mix((1 - inward) * (mix(0.3, 0.6, front) + streaks + 0.1 * (rib - 0.6)), 0.93, edge),
        life,
        glow: Math.max(edge, facing > 0 ? 0.2 : 0),
      };
      setMasks(vertex, organism, tissue);
    };
  const perLobe = kit.byTier(0.7, 3, kit.count(1, 7), 10);
  const columns = Math.round(perLobe * (plate.notches.length - 1));
  const [below, above] = ringsFor(perLobe)[kit.tier];
  const underside = patch(kit, columns, below, side(-1)).flip().surface('underside');
  return kit.weld(underside, patch(kit, columns, above, side(1)));
}
