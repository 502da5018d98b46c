// The sheet that cards are clipped out of: fronds of weed, each rooted at the bottom of its panel, and a coral's open polyps.
import {
  clamp,
  hypot,
  type Painter,
  shares,
  smoothstep,
  TAU,
  times,
  type Vec2,
  type Vertex,
} from '../../src/authoring/index.js';
import { lot, stepOf } from './sheet.js';

/** In sides of a panel, from the root. */
interface Stroke {
  readonly from: Vec2;
  readonly to: Vec2;
  readonly radius: number;
}

const ahead = ([x, y]: Vec2, angle: number, length: number): Vec2 => [
  x + length * Math.sin(angle),
  y + length * Math.cos(angle),
];

/** Forks in two, `forks` times over. */
function forked(from: Vec2, angle: number, length: number, radius: number, forks: number, id = 1): Stroke[] {
  const to = ahead(from, angle, length * (0.7 + 0.5 * lot(id, 0)));
  const arms = (forks ? [0, 1] : []).flatMap((arm) => {
    const turn = (arm - 0.5) * (0.62 + 0.4 * lot(id, arm + 1));
    return forked(to, 0.78 * angle + turn, 0.86 * length, 0.9 * radius, forks - 1, 2 * id + arm);
  });
  return [{ from, to, radius }, ...arms];
}

/** A bowed stalk with pinnules on both sides. */
const feather = (lean: number, length: number): Stroke[] =>
  times(7, (at) => at / 7).flatMap((share) => {
    const [from, to] = [share, share + 1 / 7].map((out) => ahead([0, 0], lean * (0.6 + 0.4 * out), length * out));
    const pinnule = 0.13 * Math.sin(0.2 + 2.6 * share);
    const pinnules = [-1, 1].map((side) => ({ from: to, to: ahead(to, lean + 0.95 * side, pinnule), radius: 0.019 }));
    return [{ from, to, radius: 0.02 }, ...pinnules];
  });

/** Straps or tentacles that splay from one root, and taper. */
const spray = (count: number, splay: number, radius: number, curl: number): Stroke[] =>
  shares(count - 1).flatMap((place, id) => {
    const lean = splay * (2 * place - 1);
    const length = (0.92 - 0.4 * Math.abs(2 * place - 1)) * (0.8 + 0.2 * lot(id, count));
    const pointAt = (out: number): Vec2 =>
      ahead([0, 0], lean * (0.5 + 0.5 * out) + curl * out * Math.sin(5 * out + 2 * id), length * out);
    return times(6, (at) => ({
      from: pointAt(at / 6),
      to: pointAt((at + 1) / 6),
      radius: radius * (0.45 + 0.55 * Math.sin(0.55 * at + 0.2)),
    }));
  });

/** Each has the marks b and c that colour it. */
const FRONDS = [
  { b: 1, c: 0, strokes: forked([0, 0], 0, 0.25, 0.028, 4) },
  { b: 0, c: 0, strokes: [feather(-0.62, 0.62), feather(0.03, 0.86), feather(0.6, 0.66)].flat() },
  { b: 0.15, c: 0.8, strokes: forked([0, 0], 0, 0.28, 0.044, 3, 5) },
  { b: 0, c: 0.2, strokes: spray(7, 0.8, 0.034, 0.12) },
];

const TENTACLES = 26;
/** Long and short in turn, and each with a bend of its own. */
const CROWN = times(TENTACLES, (id) => {
  const [angle, bend] = [(TAU * (id + 0.5 * lot(id, 1))) / TENTACLES, 0.75 * (lot(id, 2) - 0.4)];
  const step = (id % 2 ? 0.045 : 0.06) * (0.85 + 0.3 * lot(id, 3));
  let from = ahead([0, 0.48], angle, 0.2);
  return times(4, (at): Stroke => {
    const stroke = { from, to: ahead(from, angle + bend * at, step), radius: 0.022 - 0.0025 * at };
    from = stroke.to;
    return stroke;
  });
}).flat();

/** A row of polyps that lean toward +x. */
const FRINGE = times(3, (id): Stroke => {
  const from: Vec2 = [-0.26 + 0.17 * id + 0.04 * lot(id, 4), 0];
  return { from, to: ahead(from, 0.25 + 0.3 * lot(id, 5), 0.2 + 0.11 * lot(id, 6)), radius: 0.06 };
});

const PANELS = [...FRONDS, { b: 0, c: 0, strokes: CROWN }, { b: 0, c: 0, strokes: FRINGE }];
const ACROSS = 3;

export const [CROWN_PANEL, FRINGE_PANEL] = [FRONDS.length, FRONDS.length + 1];

/** A panel's side, as a share of a plant's size. */
const SIDE = 0.09;
/** Alpha falls from 1 to 0 over this. */
const EDGE = 0.04;

/** Puts a vertex at x, from -0.5 to 0.5, and y, from 0 to 1, of a panel. */
export function placeOnPanel(vertex: Vertex, panel: number, size: number, x: number, y: number): void {
  const side = (SIDE * stepOf(size)) / size;
  vertex.u = side * ((panel % ACROSS) + 0.5 + x);
  vertex.v = side * (Math.floor(panel / ACROSS) + y);
}

const painters = new Map<number, Painter>();

export function frondPainter(size: number): Painter {
  const step = stepOf(size);
  const side = SIDE * step;
  const painter: Painter = painters.get(step) ?? {
    area: [0, 0, ACROSS * side, ACROSS * side],
    pixels: [256, 256],
    depth: 0.05 * side,
    cuts: true,
    paint(mark) {
      const [u, v] = [mark.u / side, mark.v / side];
      const panel = PANELS[Math.floor(u) + ACROSS * Math.floor(v)];
      if (!panel) return;
      const { b, c, strokes } = panel;
      const [x, y] = [(u % 1) - 0.5, (v % 1) - 0.02];
      let outside = Infinity;
      for (const { from, to, radius } of strokes) {
        const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
        const share = clamp(((x - from[0]) * dx + (y - from[1]) * dy) / (dx * dx + dy * dy));
        outside = Math.min(outside, hypot(x - from[0] - share * dx, y - from[1] - share * dy) - radius);
      }
      mark.a = clamp(0.5 - Math.max(outside, Math.abs(x) - 0.46, y - 0.94) / EDGE);
      mark.b = b;
      mark.c = c;
      mark.relief = smoothstep(0.04, -0.05, outside);
    },
  };
  painters.set(step, painter);
  return painter;
}
