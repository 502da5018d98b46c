// Weeds and sea fans that are clipped out of cards. Each has a quarter of the sheet, and is rooted at the bottom of it.
import {
  clamp,
  defineSurface,
  hypot,
  type Layer,
  noise,
  type Painter,
  type Surface,
  shade,
  shades,
  smoothstep,
  type Vertex,
} from '../../src/authoring/index.js';
import { COLORS } from './colors.js';
import { lobes } from './stone-grain.js';

type Mark = Parameters<Painter['paint']>[0];

/** Returns how far inside it a point lies, and marks its ribs with b. In sides of a panel, from the root. */
type Outline = (x: number, y: number, mark: Mark) => number;

/** Blades that wave side by side from one holdfast, each with a rib and a ruffled margin. */
const straps =
  (count: number, half: number, splay: number): Outline =>
  (x, y, mark) => {
    let inside = -1;
    for (let blade = 0; blade < count; blade++) {
      const place = (2 * ((0.5 + 0.618 * blade) % 1) - 1) * splay;
      const along = y / (0.95 - (0.42 * blade) / count);
      if (along >= 1) continue;
      const aside =
        x - place * Math.sqrt(along) * (0.5 + 0.5 * along) - 0.06 * along * Math.sin(9 * along + 2.1 * blade);
      const ruffle = Math.sin(46 * y + 3 * blade + (aside > 0 ? 2 : 0) + 2 * Math.sin(13 * y));
      const width = 0.008 + half * Math.sin(Math.PI * along) * Math.sqrt(along) * (1 + 0.2 * ruffle);
      const own = Math.min(width - Math.abs(aside), 1 - along);
      inside = Math.max(inside, own);
      if (own < -0.004) continue;
      const out = Math.abs(aside) / width;
      mark.b = clamp(0.6 * smoothstep(0.8, 0, out) + 0.2 * ruffle * out + 0.3 * (1 - blade / count));
      mark.relief = 0.5 * ruffle * out * smoothstep(0, 0.04, half);
    }
    return inside;
  };

/** Ribs that fork as they spread, to a lobed rim. */
const forks =
  (ribs: number, girth: number): Outline =>
  (x, y, mark) => {
    const out = hypot(1.25 * x, y);
    const angle = Math.atan2(1.25 * x, y + 0.02) + 0.1 * noise(5 * x, 5 * y, ribs);
    const rim = (0.8 + 0.2 * noise(8 * angle, ribs, 0.5)) * (1 - 0.33 * angle * angle) - out;
    if (rim < -0.02 || Math.abs(angle) > 1.1) return -1;
    // Their number doubles whenever their reach does.
    const age = Math.max(0, Math.log2(ribs * out + 1e-6) + 0.45 * noise(6 * angle, 0.5, ribs));
    const perRadian = 1 << Math.floor(age);
    const parted = 0.25 * (age % 1);
    const toRib = (Math.abs(Math.abs(((angle * perRadian + 64) % 1) - 0.5) - parted) * out) / perRadian;
    const rib = girth * (1.5 - out) - toRib;
    mark.b = smoothstep(-0.004, 0.004, rib) * smoothstep(0.95, 0.1, out);
    mark.relief = 0.6 * smoothstep(-0.01, 0.01, rib);
    return Math.min(rim, rib);
  };

const OUTLINES = {
  kelp: straps(5, 0.042, 0.36),
  grass: straps(9, 0.015, 0.42),
  bush: forks(9, 0.021),
  fan: forks(12, 0.016),
};
export type Frond = keyof typeof OUTLINES;
const PANELS = Object.values(OUTLINES);

/** The `growth` of a card of each colour. */
export const TINTS = { olive: 0, amber: 0.25, red: 0.5, violet: 0.75, gold: 1 } as const;
const ROLES = {
  olive: 'kelp-olive',
  amber: 'kelp',
  red: 'red-weed',
  violet: 'coral-violet',
  gold: 'coral-sponge',
} as const;

/** Puts a vertex at x, from -0.5 to 0.5, and y, from 0 to 1, of a frond's panel, whose `side` is in metres. */
export function placeOnFrond(vertex: Vertex, frond: Frond, side: number, x: number, y: number): void {
  const panel = PANELS.indexOf(OUTLINES[frond]);
  vertex.u = side * ((panel % 2) + 0.5 + 0.98 * x);
  vertex.v = side * ((panel >> 1) + 0.02 + 0.97 * y);
}

/** a is the frond, b its ribs, and c its young end. */
const sheetOf = (side: number): Painter => ({
  area: [0, 0, 2 * side, 2 * side],
  pixels: [512, 512],
  depth: 0.012 * side,
  cuts: true,
  paint(mark) {
    const [u, v] = [mark.u / side, mark.v / side];
    const [x, y] = [(u % 1) - 0.5, (v % 1) - 0.02];
    if (y < 0 || y > 0.96 || Math.abs(x) > 0.48) return;
    mark.a = clamp(0.5 + 60 * PANELS[Math.floor(u) + 2 * Math.floor(v)](x, y, mark));
    mark.b = Math.max(mark.b, smoothstep(0.35, 0, y));
    mark.c = smoothstep(0.4, 0.95, hypot(1.3 * x, y));
  },
});

const sheets = new Map<number, Painter>();

const tissue = (name: string, colors: Layer['colors'], cover: Layer['cover'], opacity = 1): Layer => ({
  name: `thatch-${name}`,
  pattern: lobes,
  metres: 0.16,
  colors,
  roughness: [0.5, 0.5],
  relief: 0.001,
  translucency: 0.9,
  cover,
  opacity,
  softness: 4,
});

const LAYERS = [
  ...(Object.keys(TINTS) as (keyof typeof TINTS)[]).map((tint) =>
    tissue(tint, shades(COLORS[ROLES[tint]], 0.7, 1.8, 0.5), { growth: 4, always: 1 - 4 * TINTS[tint] }),
  ),
  tissue('tips', [COLORS['coral-gold'], COLORS['coral-peach']], { c: 1 }, 0.16),
  tissue('ribs', [shade(COLORS['rock-weed'], 0.25), shade(COLORS['rock-weed'], 0.5)], { b: 1 }, 0.7),
];

/** `side` is a panel's, and should be about a frond's height. */
export function thatchSurface(side: number): Surface {
  const painter = sheets.get(side) ?? sheetOf(side);
  sheets.set(side, painter);
  return defineSurface({ name: 'thatch', painter, layers: LAYERS });
}
