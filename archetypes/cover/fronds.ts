// The sheet that weeds are cut from: a frond to a lane, with u from root to tip. Mark b is its veins, and c its margin.
import { clamp, type Painter, power, smoothstep, TAU } from '../../src/authoring/index.js';

export interface Frond {
  /** Both in lengths of a frond: where its rib lies across the sheet, and how far its lane reaches each way. */
  readonly rib: number;
  readonly half: number;
  /** Its side veins, along its length. */
  readonly veins: number;
  /** How far inside it a point lies, in its lengths. `out` is 1 at the edge of its lane, and `beside` midway between veins. */
  inside(along: number, out: number, beside: number): number;
}

const swell = (along: number): number => power(Math.sin(Math.PI * power(along, 0.95)), 0.6);

export const FRONDS = {
  feather: {
    rib: 0.2,
    half: 0.19,
    veins: 13,
    inside: (along, out, beside) => {
      const reach = out / (swell(along) + 1e-6);
      return Math.max(0.012 - 0.19 * out, 0.04 * (0.78 * (1 - reach * reach * reach) - beside));
    },
  },
  lobed: {
    rib: 0.6,
    half: 0.19,
    veins: 7,
    inside: (along, out, beside) => 0.19 * (swell(along) * (1 - 0.42 * beside * beside * beside) - out),
  },
  ribbon: {
    rib: 0.9,
    half: 0.09,
    veins: 11,
    inside: (along, out, beside) => 0.09 * (swell(along) * (1 - 0.3 * along) * (1 - 0.14 * beside) - out),
  },
} satisfies Record<string, Frond>;

const sheetOf = (side: number): Painter => ({
  area: [0, 0, side, side],
  pixels: [512, 512],
  depth: 0.006 * side,
  cuts: true,
  paint(mark) {
    const [along, across] = [mark.u / side, mark.v / side];
    // The sheet wraps, so its edges are left blank.
    if (Math.max(Math.abs(along - 0.5), Math.abs(across - 0.5)) > 0.496) return;
    const frond = across < 0.4 ? FRONDS.feather : across < 0.8 ? FRONDS.lobed : FRONDS.ribbon;
    const aside = Math.abs(across - frond.rib);
    // Veins sweep toward the tip, and the two sides take turns.
    const phase = frond.veins * (along - 0.75 * aside) + (across < frond.rib ? 0.4 : 0);
    const beside = Math.abs(2 * (phase - Math.floor(phase)) - 1);
    const inside = Math.max(frond.inside(along, aside / frond.half, beside), 0.008 - aside);
    const rib = smoothstep(0.016, 0.004, aside);
    mark.a = clamp(0.5 + (0.5 * side * inside) / mark.pixel);
    mark.b = Math.max(rib, 0.55 * smoothstep(0.25, 0, beside));
    mark.c = smoothstep(0.3, 1, aside / (frond.half * swell(along)));
    mark.relief = 0.5 * rib - (0.5 * Math.cos(TAU * phase) * aside) / frond.half;
  },
});

/** Metres along a sheet's side, and so along every frond on it. Few, so that patches share their maps. */
const SIDES = [0.25, 0.5, 1];

export const SHEETS = new Map(SIDES.map((side) => [side, sheetOf(side)]));

/** The sheet whose fronds are nearest to this many metres long. */
export const sheetFor = (metres: number): number =>
  SIDES.find((side) => metres < Math.SQRT2 * side) ?? Math.max(...SIDES);
