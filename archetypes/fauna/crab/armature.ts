// Bristles, knobs and teeth on a limb. Those of one bone are copies of one, and so take one place on the page.
import {
  type Kit,
  mix,
  noise,
  type Placement,
  type Shape,
  scaleOutline,
  shares,
  smoothstep,
  type Vec2,
  vec,
} from '../../../src/authoring/index.js';
import { type Segment, type Slot, seatOn } from './segment.js';

/** An emitted segment. */
export interface Limb {
  readonly segment: Segment;
  readonly shape: Shape<Slot>;
  readonly scale: number;
}

/** Radians round the limb from its top; the shares of its length between which the row runs; how many stand in it. */
export type Row = readonly [turn: number, from: number, to: number, count: number];

// biome-ignore format: a profile to a line
const BRISTLE: readonly Vec2[] = [[0, -0.02], [0.0065, 0.006], [0, 0.11]];
// biome-ignore format: a profile to a line
const KNOB: readonly Vec2[] = [[0, -0.9], [1.3, -0.2], [0.62, 0.55], [0, 0.8]];

/** `rake` leans each toward the limb's tip. Sizes stay close, since copies must have about one texel density. */
const seatsOf = ({ segment, shape, scale }: Limb, rows: readonly Row[], rake: number): Placement[] =>
  rows.flatMap(([turn, from, to, count]) =>
    shares(count - 1).map((share, at) => {
      const [round, along, size] = [1, 2, 3].map((seed) => noise(1.7 * at + 0.3, turn, 9 * segment.path[0][0], seed));
      const place = mix(from, to, share + (0.5 * along) / count);
      const { position, out, heading } = seatOn(shape, segment, scale, place, turn + 0.3 * round);
      return { position, normal: vec.unit(vec.along(out, heading, rake * (1 + along))), scale: 1 + 0.45 * size };
    }),
  );

export function addBristles(kit: Kit<Slot>, bone: string, limbs: readonly Limb[], rows: readonly Row[]): void {
  if (!kit.isNear) return;
  const [{ scale, segment }] = limbs;
  const bristle = kit.lathe(scaleOutline(BRISTLE, scale), { sides: 3 }).set({ alpha: 0.6, red: segment.motion[1] });
  kit.part(`bristles ${bone}`, bristle.surface('limbs'), {
    bone,
    copies: limbs.flatMap((limb) => seatsOf(limb, rows, 0.9)),
  });
}

export function addKnobs(kit: Kit<Slot>, bone: string, limb: Limb, rows: readonly Row[]): void {
  if (!kit.isNear) return;
  const size = (0.01 + 0.04 * limb.segment.girth) * limb.scale;
  const knob = kit.lathe(scaleOutline(KNOB, size), { sides: 6 }).each((vertex) => {
    vertex.alpha = (0.7 * Math.max(0, vertex.y)) / size;
    vertex.red = limb.segment.motion[0];
  });
  kit.part(`knobs ${bone}`, knob.surface('limbs'), { bone, copies: seatsOf(limb, rows, 0.25) });
}

// biome-ignore format: a profile to a line
const MOLAR: readonly Vec2[] = [[0, -1.2], [1.45, -0.5], [0.95, 0.3], [0.5, 0.85], [0, 1.05]];

/** Blunt teeth along a finger's biting edge, each a little smaller than the last. */
export function addMolars(kit: Kit<Slot>, bone: string, { segment, shape, scale }: Limb, row: Row, size: number): void {
  if (!kit.isNear) return;
  const [turn, from, to, count] = row;
  const molar = kit.lathe(scaleOutline(MOLAR, size * scale), { sides: kit.count(5, 8) }).each((vertex) => {
    vertex.alpha = 1;
    vertex.growth = 0.9 * smoothstep(0.6, -0.5, vertex.y / size / scale);
    vertex.red = segment.motion[1];
  });
  const copies = shares(count - 1).map((share, at) => {
    const { position, out } = seatOn(shape, segment, scale, mix(from, to, share), turn);
    return { position, normal: out, scale: mix(1.25, 0.7, share) * (at % 2 ? 0.8 : 1) };
  });
  kit.part(`molars ${bone}`, molar.surface('limbs'), { bone, copies });
}
