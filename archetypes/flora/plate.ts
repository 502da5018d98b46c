// One plate of a plate coral: a thin scoop that spreads from a hub at the origin toward +X, and waves at its rim.
import {
  clamp,
  hypot,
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
  vec,
} from '../../src/authoring/index.js';
import { type Organism, setMasks, type Tissue } from './family.js';
import { patch, type Row } from './patch.js';
import { placerOn } from './sheet.js';
import { ON_SHEET, outlineAt, WHORLS } from './whorls.js';

export interface Plate {
  readonly length: number;
  /** How steeply it rises as it grows out, and how far its sides turn up. */
  readonly slope: number;
  readonly curl: number;
  readonly waves: number;
  readonly seed: number;
  /** From the anchor to its hub. */
  readonly reach: number;
  /** Where the rim was broken and has died back: an angle, and how wide and deep as shares of the length. */
  readonly chip?: { readonly angle: number; readonly width: number; readonly depth: number };
}

/** Half its thickness at the rim. */
const RIM = 0.0036;

/** The plate's middle surface, `whole` of the way out to its rim. */
function middleOf(plate: Plate, angle: number, whole: number): { position: Vec3; out: number; life: number } {
  const { length, slope, curl, waves, seed, chip } = plate;
  const [cosine, sine] = [Math.cos(angle), Math.sin(angle)];
  const beside = chip ? Math.abs(angle - chip.angle) / chip.width : 9;
  const bite = (chip?.depth ?? 0) * smoothstep(1, 0.35, beside);
  const out = whole * (1 - bite * whole * whole);
  const phase = waves * angle + seed + 1.7 * noise(1.3 * cosine, 1.3 * sine, 0.5, seed);
  const front = smoothstep(Math.PI, 1.9, Math.abs(angle));
  // Lobes come with age, so the inner bands are smooth. The rim has grown least where it folds upward.
  const notch = 0.045 * Math.sin(phase) - 0.008 * Math.cos(2 * phase);
  const swing =
    0.2 * noise(1.1 * cosine, 1.1 * sine, 3.5, seed) -
    front * out * out * (notch + 0.035 * out * noise(3 * cosine, 3 * sine, 6.5, seed));
  const far = length * outlineAt(angle) * out * (1 + swing);
  const ruffle = front * out * out * (0.025 + 0.048 * out) * Math.sin(phase);
  const [x, z] = [far * cosine, far * sine];
  const y = slope * far * (1 - 0.1 * out) + (curl * z * z) / length + far * ruffle;
  const life = chip
    ? smoothstep(0.7, 1.5, hypot(beside * 0.8, (1 - whole) / 0.16) + 0.4 * noise(30 * x, 0.5, 30 * z, seed))
    : 1;
  return { position: [x, y, z], out, life };
}

const STEPS = 160;

/** Gives the angle at a share of the way round. Columns crowd where the rim bends, so that it shows no corners. */
function spacingOf(plate: Plate): (share: number) => number {
  const rim = shares(STEPS).map((share) => middleOf(plate, TAU * (0.5 - share), 1).position);
  const bends = rim.map((point, at) => vec.distance(point, vec.lerp(rim[at - 1] ?? point, rim[at + 1] ?? point, 0.5)));
  const sums = [0];
  for (let at = 0; at < STEPS; at++) {
    const bend = at && at < STEPS - 1 ? bends[at] + bends[at + 1] : 0;
    sums.push(sums[at] + Math.sqrt(bend) + 0.8 * vec.distance(rim[at], rim[at + 1]) + 0.004);
  }
  return (share) => {
    const at = sums.findIndex((sum) => sum > share * sums[STEPS]) - 1;
    return TAU * (0.5 - (at + (share * sums[STEPS] - sums[at]) / (sums[at + 1] - sums[at])) / STEPS);
  };
}

/** Points of a plate, clear of its hub. */
export const canopyOf = (plate: Plate): Vec3[] =>
  [1, 0.85, 0.7, 0.55].flatMap((whole) => shares(36).map((s) => middleOf(plate, 3.6 * (s - 0.5), whole).position));

const evenly = (from: number, to: number, spans: number): Row[] =>
  shares(spans).map((share) => [mix(from, to, share), 1]);

/** The underside's rows run from -1 at the hub to 0 at the rim, and the top's from there to 1 at the hub. */
// biome-ignore format: a side to a line
const RINGS: Record<Tier, readonly [Row[], Row[]]> = {
  far: [[[-1, 1], [0, 1]], [[0, 1], [1, 1]]],
  middle: [[[-1, 2], [-0.35, 2], [0, 1]], [[0, 1], [0.35, 2], [1, 2]]],
  near: [
    [[-1, 4], [-0.58, 4], [-0.28, 4], [-0.08, 2], [0, 1]],
    [[0, 1], [0.08, 2], [0.28, 4], [0.58, 4], [1, 4]],
  ],
  source: [
    [...evenly(-1, -0.1, 7), [-0.06, 1], [-0.015, 1], [0, 1]],
    [[0, 1], [0.012, 1], [0.03, 1], ...evenly(0.06, 1, 14)],
  ],
};

/** `columns` is a multiple of 4, but from afar. */
export function plateShape(kit: Kit, organism: Organism, plate: Plate, columns: number): Shape {
  const angleAt = spacingOf(plate);
  const onSheet = placerOn(WHORLS, organism.size);
  const side =
    (facing: number) =>
    (vertex: Vertex): void => {
      const [angle, inward] = [angleAt(vertex.s % 1), Math.abs(vertex.t)];
      const { position, out, life } = middleOf(plate, angle, 1 - inward);
      const body =
        facing > 0
          ? 0.004 * inward
          : 0.011 * smoothstep(0, 0.3, inward) + 0.008 * inward + 0.05 * inward * inward * inward;
      vertex.moveTo(position);
      vertex.y += facing * (RIM * Math.sqrt(clamp(inward / 0.05)) + body);
      const far = ON_SHEET.length * outlineAt(angle) * out;
      onSheet(vertex, ON_SHEET.hub + far * Math.cos(angle), -facing * far * Math.sin(angle));
      // Behind its hub it has stopped growing, and is one with the old tissue.
      const front = smoothstep(2.5, 1.6, Math.abs(angle));
      const edge = front * smoothstep(0.09, 0, inward);
      const tissue: Tissue = {
        reach: plate.reach + plate.length * outlineAt(angle) * out,
        growth:
          life * mix(0.6 * mix(0.3, 1, front) * out + 0.06 + 0.12 * out * Math.sin(15 * out + plate.seed), 1, edge),
        life,
        glow: Math.max(edge, facing > 0 ? 0.2 : 0),
      };
      setMasks(vertex, organism, tissue);
    };
  const [below, above] = RINGS[kit.tier];
  return kit.weld(patch(kit, columns, below, side(-1)).surface('underside'), patch(kit, columns, above, side(1)));
}
