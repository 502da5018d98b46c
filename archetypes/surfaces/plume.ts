// A tube worm's gills: a feather that is clipped out of a card.
import {
  clamp,
  defineSurface,
  type Layer,
  noise,
  type Painter,
  shade,
  shades,
  smoothstep,
  type Vertex,
} from '../../src/authoring/index.js';
import { COLORS } from './colors.js';
import { mottle } from './patterns.js';

/** Metres of sheet: its side, which is a plume's length, and a plume's width. */
const [SIDE, WIDTH] = [0.28, 0.105];
const BARBS = 13;

/** Puts a card's corner on the sheet, by its `s` and `t`. */
export function placeOnPlume(vertex: Vertex): void {
  vertex.u = SIDE / 2 + WIDTH * (vertex.s - 0.5);
  vertex.v = SIDE * (0.01 + 0.98 * vertex.t);
}

/** a is the feather, b the pale end of a barb, and c the dark along the shaft. */
const feather: Painter = {
  area: [0, 0, SIDE, SIDE],
  pixels: [256, 256],
  depth: 0.003,
  cuts: true,
  paint(mark) {
    const [across, up] = [(2 * mark.u - SIDE) / WIDTH, mark.v / SIDE];
    const half = 0.95 * smoothstep(-0.3, 0.65, up) * Math.sqrt(clamp((0.97 - up) / 0.25)) * smoothstep(0.01, 0.05, up);
    const out = Math.abs(across) / (half + 1e-3);
    // Barbs leave the shaft at a slant, and curve toward the tip.
    const place = BARBS * (up - 0.12 * Math.abs(across) - 0.14 * across * across) + (across > 0 ? 9.5 : 9);
    const between = Math.abs(2 * (place % 1) - 1);
    const reach =
      0.9 + 0.2 * noise(1.7 * Math.floor(place), Math.sign(across), 0.5) - 0.68 * smoothstep(0.25, 0.75, between);
    mark.a = clamp(0.5 + 4 * (reach - out));
    mark.b = smoothstep(0.4, 1, out) * smoothstep(-0.1, 0.7, up);
    mark.c = smoothstep(0.55, 0.05, out) * (0.5 + 0.5 * between);
    mark.relief = (0.5 - between) * mark.a;
  },
};

const gills: Layer = {
  name: 'worm-feather',
  pattern: mottle,
  metres: 0.6,
  colors: shades(COLORS['worm-plume'], 0.7, 1.3),
  roughness: [0.55, 0.7],
  relief: 0.002,
  translucency: 0.8,
};

const tint = (name: string, colors: Layer['colors'], cover: Layer['cover'], opacity: number): Layer => ({
  ...gills,
  name,
  colors,
  cover,
  opacity,
  softness: 3,
});

/** Growth runs from its root to its tip. */
export const wormPlume = defineSurface({
  name: 'worm-plume',
  painter: feather,
  layers: [
    gills,
    tint('worm-feather-shade', shades(COLORS['worm-plume'], 0.15, 0.35), { c: 0.9, growth: -0.6, always: 0.35 }, 0.9),
    tint('worm-feather-tips', [shade(COLORS['worm-plume'], 2.2), COLORS['coral-peach']], { b: 1 }, 0.55),
  ],
});
