// The sheet that kelp blades are clipped out of: a lane for each degree of wear, from whole to tattered.
import {
  clamp,
  hypot,
  mix,
  noise,
  type Painter,
  power,
  smoothstep,
  TAU,
  type Vertex,
} from '../../src/authoring/index.js';
import { lot, stepOf } from './sheet.js';

type Mark = Parameters<Painter['paint']>[0];

export const LANES = 7;
/** A lane's length, as a share of a plant's size; and half a blade's greatest width, in lengths. */
const LENGTH = 0.38;
const HALF = 0.068;
/** Left blank at each end of a lane, so that the sheet wraps without a step. */
const END = 0.012;
/** Alpha falls from 1 to 0 over this many lengths. */
const EDGE = 0.004;
const [TEETH, HOLES, VEINS] = [46, 30, 25];

/** Whole on a side vein. They leave the rib at a slant and curve toward the tip, and the two sides take turns. */
const veinAt = (lane: number, x: number, s: number): number =>
  VEINS * (s - 0.9 * Math.abs(x) - 9 * x * x) + (x < 0 ? 9.5 : 9) + 0.8 * noise(14 * x, 11 * s, lane + 0.5, 3);

/** A wedge from the stalk, and a long taper. */
export const widthAt = (share: number): number =>
  share >= 1
    ? 0
    : mix(smoothstep(0, 0.3, share), Math.sin((clamp(share / 0.3) * TAU) / 4), 0.65) *
      power(Math.sin((Math.min((1 - share) / 0.55, 1) * TAU) / 4), 0.7);

/** How far a place lies from where the blade has been grazed or has worn away. `x` is from its middle, and `s` from its root. */
function fromWounds(lane: number, x: number, s: number, inside: number, vein: number): number {
  const wear = lane / (LANES - 1);
  const rags = noise(90 * x, 60 * s, lane + 0.5);
  // A tip splits along its length.
  const tip = 1.02 - wear * (0.12 + 0.17 * noise(70 * x, 3 * s, lane + 0.5, 1)) - s;
  const bite =
    0.055 * wear * smoothstep(0.2, 0.7, s) * noise(5 * Math.sign(x) + 9 * x, 13 * s - 9 * Math.abs(x), lane + 0.5, 2);
  // None reaches the middle, which would cut the tip adrift.
  const bites = inside - Math.min(bite - 0.012, 0.5 * HALF * widthAt(s) - 0.006);
  const [column, row] = [Math.floor(HOLES * x + 0.5), Math.floor((HOLES * s) / 1.6)];
  const cell = 64 * lane + 8 * row + column;
  const radius = 0.24 * smoothstep(1 - 0.22 * wear * s, 1.01, lot(cell, 0));
  const toHole = hypot(
    HOLES * x - column + 0.4 * (lot(cell, 1) - 0.5),
    (HOLES * s) / 1.6 - row - mix(0.35, 0.65, lot(cell, 2)),
  );
  // The sea tears it from the margin, between two veins.
  const depth =
    0.8 *
    HALF *
    widthAt(s) *
    smoothstep(0.85 - 0.3 * wear * s - 0.15 * s, 1.05, lot(Math.floor(vein), 2 * lane + Number(x < 0)));
  const tear = Math.abs((vein % 1) - 0.5) / VEINS + Math.max(0.24 * (inside - depth), inside - depth) + (depth ? 0 : 1);
  return Math.min(0.35 * tip, bites, tear, radius > 0.06 ? (toHole - radius) / HOLES : 1) + 0.002 * rags;
}

function paintLane(mark: Mark, lane: number, x: number, s: number): void {
  const [out, half] = [Math.abs(x), HALF * widthAt(s)];
  if (out > half + 3 * EDGE || s < -END / 2 || s > 1) return;
  const tooth = (TEETH * s + 0.7 * noise(Math.sign(x), 20 * s, lane + 0.5) + 9) % 1;
  const inside = half - out - smoothstep(0.06, 0.2, s) * (0.004 - 0.0022 * tooth * tooth * smoothstep(1, 0.85, tooth));
  const vein = veinAt(lane, x, s);
  const wounds = fromWounds(lane, x, s, inside, vein);
  // Light comes through the thin blisters, and the rib and its veins stand dark between them.
  const across = clamp(out / (half + 1e-4));
  const rib = smoothstep(1.5, 0.7, out / mix(0.0062, 0.0014, s)) * smoothstep(0.98, 0.8, s);
  const grown = smoothstep(0.04, 0.22, s);
  const pleat = Math.cos(TAU * vein);
  const ridge = smoothstep(0.55, 1, pleat) * smoothstep(1.15, 0.2, across);
  const net = Math.abs(noise(62 * x, 70 * s, lane + 0.5, 4));
  const veinlet = smoothstep(0.16, 0, net) * smoothstep(1, 0.5, across);
  mark.a = Math.max(clamp(0.5 + Math.min(inside, wounds) / EDGE), smoothstep(0.06, 0.04, s));
  mark.b = 0.8 * smoothstep(0.005, 0, wounds);
  // Both die away before the next lane, or the sheet would not wrap.
  const onLane = smoothstep(0.5 / LANES, HALF - 0.002, out);
  mark.c = onLane * clamp(0.36 * rib + grown * (0.22 * ridge + 0.16 * veinlet) + 0.46 * smoothstep(1, 0.1, across));
  mark.relief = onLane * grown * (0.16 * net * (1 - across) - 0.3 * pleat * across * across) + 0.35 * rib;
}

const painters = new Map<number, Painter>();

/** Mark a is the blade, b the brown edge of a wound, and c its rib and veins. */
export function laminaPainter(size: number): Painter {
  const side = LENGTH * stepOf(size);
  const painter: Painter = painters.get(side) ?? {
    area: [0, 0, side, side],
    pixels: [1024, 512],
    depth: 0.0058 * side,
    cuts: true,
    paint(mark) {
      const lane = Math.floor((LANES * mark.u) / side);
      paintLane(mark, lane, mark.u / side - (lane + 0.5) / LANES, (mark.v / side - END) / (1 - 2 * END));
    },
  };
  painters.set(side, painter);
  return painter;
}

/** Puts a vertex `s` along a lane's blade, and `t` across it from -1 to 1. */
export function placeOnLane(vertex: Vertex, lane: number, size: number, s: number, t: number): void {
  const side = (LENGTH * stepOf(size)) / size;
  vertex.u = side * ((lane + 0.5) / LANES + t * HALF * widthAt(s));
  vertex.v = side * mix(END, 1 - END, s);
}
