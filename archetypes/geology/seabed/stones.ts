// A tile of stones that lie apart on sand, each with a little shade round its foot.
import { clamp, hypot, mix, type Pattern, smoothstep, TAU, times } from '../../../src/authoring/index.js';
import { porousGrain } from '../../surfaces/stone-grain.js';

const COUNT = 700;
/** Radii, as shares of the tile's side. */
const [LEAST, MOST] = [0.007, 0.05];
const SIDES = 6;
/** Times a stone's radius: how far out it shades the sand. */
const FOOT = 1.1;

/** From 0 to 1: one of a stone's own figures. */
function figureOf(stone: number, which: number): number {
  const mixed = Math.imul(stone + 1, 0x9e3779b1) ^ Math.imul(which + 1, 0x85ebca77);
  const stirred = Math.imul(mixed ^ (mixed >>> 15), 0x2c1b3c6d);
  return (Math.imul(stirred ^ (stirred >>> 13), 0x297a2d39) >>> 8) / 0x1000000;
}

/** For each pixel: its height in largest radii, the light that reaches it, and its stone's number, or 0. */
function lay(side: number) {
  const [heights, lights, owners] = times(3, () => new Float32Array(side * side));
  const pixelAt = (x: number, y: number): number => (y & (side - 1)) * side + (x & (side - 1));
  const laid: { x: number; y: number; radius: number }[] = [];
  const across = (gap: number): number => Math.min(Math.abs(gap), side - Math.abs(gap));
  for (let stone = 1; stone <= COUNT; stone++) {
    const own = (which: number): number => figureOf(stone, which);
    // Most are small, and fit between the large ones, which come first.
    const radius = (side * LEAST) / Math.sqrt(mix((LEAST * LEAST) / (MOST * MOST), 1, (stone - 1) / COUNT));
    const [x, y] = [Math.floor(side * own(0)), Math.floor(side * own(1))];
    if (laid.some((other) => hypot(across(other.x - x), across(other.y - y)) < other.radius + radius)) continue;
    laid.push({ x, y, radius });
    const flanks = times(SIDES, (flank) => {
      const turn = TAU * (own(3) + (flank + 0.6 * own(10 + flank)) / SIDES);
      const reach = radius * mix(0.55, 0.9, own(20 + flank));
      return { x: Math.cos(turn) / reach, y: Math.sin(turn) / reach, steepness: mix(1.1, 2.8, own(30 + flank)) };
    });
    const [tiltX, tiltY] = [4, 5].map((which) => (0.55 * (own(which) - 0.5)) / radius);
    const size = radius / (side * MOST);
    for (let down = -Math.ceil(FOOT * radius); down <= FOOT * radius; down++) {
      for (let right = -Math.ceil(FOOT * radius); right <= FOOT * radius; right++) {
        const at = pixelAt(x + right, y + down);
        let out = Math.sqrt(right * right + down * down) / radius;
        let rise = Math.min(0.6 + tiltX * right + tiltY * down, 2.5 * (1 - out));
        for (const flank of flanks) {
          const along = flank.x * right + flank.y * down;
          out = Math.max(out, along);
          rise = Math.min(rise, flank.steepness * (1 - along));
        }
        if (out < 1) {
          heights[at] = size * rise;
          lights[at] = mix(0.5, 1, smoothstep(0, 0.45, rise));
          owners[at] = stone;
        } else if (out < FOOT && !owners[at]) [lights[at], owners[at]] = [0.55, stone];
      }
    }
  }
  return { heights, lights, owners };
}

/** For a layer that covers under a fifth. A stone shows whole or not at all. */
export const pebbles: Pattern = (fields) => {
  const face = porousGrain(fields);
  const drifts = fields.noise({ columns: 3, octaves: 2 });
  const { heights, lights, owners } = lay(Math.sqrt(drifts.length));
  return (at, grain) => {
    face(at, grain);
    const stone = owners[at];
    grain.height = clamp(0.8 * heights[at] + 0.2 * grain.height);
    grain.tone = clamp((0.25 + 0.75 * grain.tone) * lights[at] * mix(0.55, 1.45, figureOf(stone, 6)));
    grain.accent *= 0.3 * lights[at];
    grain.breakup = stone ? figureOf(stone, 7) : 2 + drifts[at];
  };
};
