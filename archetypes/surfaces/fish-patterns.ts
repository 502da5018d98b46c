// The tiles of a fish's skin and fins, and the sheet of its eye.
import { hypot, noise, type Painter, type Pattern, smoothstep, TAU } from '../../src/authoring/index.js';

const TILE = 512;
export const SCALE_COLUMNS = 16;

/** Round plates in offset rows. Each lies over those behind it, at a tilt of its own, so that they glint one by one. */
const plates =
  (chance: number): Pattern =>
  ({ noise }) => {
    const clouds = noise({ columns: 4, octaves: 3 });
    const [sheens, tilts] = [0, 1].map(() => noise({ columns: 37, rows: 29 }));
    const pitch = TILE / SCALE_COLUMNS;
    return (at, grain) => {
      const u = (at % TILE) / pitch + 0.25;
      const v = Math.floor(at / TILE) / pitch + 0.25;
      // From the row in front to the row behind, the first plate that reaches this far.
      let shadow = 0;
      for (let column = Math.floor(2 * u) - 1; ; column++) {
        const row = Math.round(v - column / 2) + column / 2;
        const [aft, up] = [u - column / 2, v - row];
        const radius = Math.sqrt(aft * aft + up * up) / 0.6;
        if (radius > 1) {
          shadow = Math.max(shadow, smoothstep(1.4, 1, radius));
          continue;
        }
        const own = ((row * pitch) & (TILE - 1)) * TILE + (((column * pitch) / 2) & (TILE - 1));
        const rise = smoothstep(-0.1, 0.6, aft) * smoothstep(1.1, 0.85, radius);
        grain.height = 0.25 + 0.55 * rise + 0.45 * tilts[own] * up;
        grain.tone = 0.66 + 0.2 * sheens[own] + 0.12 * clouds[at] + 0.2 * smoothstep(0.6, 1, radius) - 0.42 * shadow;
        grain.breakup = chance * (sheens[own] + 0.6 * clouds[at]) - 0.7 * shadow;
        return;
      }
    };
  };

/** A colour over these takes them one by one. Over the second, it fills the seams between them first. */
export const [scales, seams] = [1, 0.15].map(plates);

/** Bare skin: a pebbled grain between fine creases, peppered with pigment and pierced by sensory pores. */
export const pored: Pattern = ({ cells, noise, warp }) => {
  const clouds = noise({ columns: 4, octaves: 4, gain: 0.55 });
  const [sway, other] = [0, 1].map(() => noise({ columns: 9, octaves: 2 }));
  const { centre, value } = cells({ columns: 34 });
  const creases = warp(cells({ columns: 12, rows: 19 }).border, sway, other, 0.012);
  return (at, grain) => {
    const speck = smoothstep(0.3, 0.12, centre[at]) * smoothstep(0.5, 0.8, value[at] + 0.5 * clouds[at]);
    const crease = smoothstep(0.16, 0, creases[at]) * smoothstep(-0.5, 0.4, sway[at]);
    grain.height = 0.68 + 0.22 * clouds[at] - 0.3 * centre[at] * centre[at] - 0.2 * crease;
    grain.tone = 0.68 + 0.2 * clouds[at] - 0.5 * speck - 0.2 * crease;
    grain.breakup = 0.7 * clouds[at] - 0.7 * speck - 0.3 * crease + 0.5 * value[at];
  };
};

/** The hide of a fish with no scales on its head: folds, and warts with pale crowns. */
export const warted: Pattern = ({ cells, noise, warp }) => {
  const [sway, other] = [0, 1].map(() => noise({ columns: 6, octaves: 3 }));
  const folds = warp(cells({ columns: 9, rows: 16 }).border, sway, other, 0.02);
  const { centre, value } = cells({ columns: 26 });
  return (at, grain) => {
    const wart = smoothstep(0.15 + 0.35 * value[at], 0.05, centre[at]) * value[at];
    const fold = Math.sqrt(smoothstep(0, 0.4, folds[at]));
    grain.height = 0.2 + 0.3 * fold + 0.36 * wart + 0.12 * other[at];
    grain.tone = 0.12 + 0.36 * fold + 0.55 * wart + 0.15 * sway[at];
    grain.breakup = 0.6 * other[at] - 0.6 * fold - wart;
  };
};

export const RAYS_A_TILE = 8;

/** Jointed rays along v, each with a finer one beside it, in a streaked membrane. */
export const rays: Pattern = ({ noise }) => {
  const streaks = noise({ columns: 40, rows: 2, octaves: 2 });
  const joints = noise({ columns: 8, rows: 20 });
  return (at, grain) => {
    const turn = (TAU * RAYS_A_TILE * ((at % TILE) + 0.5)) / TILE;
    const ray = smoothstep(0.45, 0.95, Math.cos(turn)) + 0.45 * smoothstep(0.6, 1, -Math.cos(turn));
    grain.height = 0.2 + ray * (0.6 + 0.1 * joints[at]) + 0.05 * streaks[at];
    grain.tone = 0.75 - ray * (0.6 + 0.25 * joints[at]) + 0.16 * streaks[at];
    grain.breakup = 0.6 * streaks[at] - 0.5 * ray + 0.3 * joints[at];
  };
};

/** An eye is drawn with this radius, as a share of the length, and this many lengths along u: clear of teeth and lights. */
export const EYE_CHART = { radius: 0.026, middle: -1 };

const eyes = new Map<number, Painter>();

/** Mark a is the pupil, which is drawn out toward the snout at +u, and the dusk round the iris. Mark b is its bright ring. */
export function eyePainter(length: number): Painter {
  const [radius, middle] = [EYE_CHART.radius * length, EYE_CHART.middle * length];
  const painter: Painter = eyes.get(length) ?? {
    area: [middle - 1.25 * radius, -1.25 * radius, middle + 1.25 * radius, 1.25 * radius],
    pixels: [256, 256],
    paint(mark) {
      const [x, y] = [(mark.u - middle) / radius, mark.v / radius];
      const out = hypot(x, y);
      const pupil = out - 0.56 - 0.11 * smoothstep(0.6, 1, x / out);
      const fibre = noise((14 * x) / out, (14 * y) / out, 3 * out, 6) + 0.7 * noise(4 * x, 4 * y, 0.5, 7);
      const dusk = smoothstep(0.55, 1, out + 0.22 * fibre + 0.2 * y);
      mark.a = Math.max(smoothstep(0.02, -0.02, pupil), 0.85 * dusk);
      mark.b = 0.3 * smoothstep(0.08, 0.02, pupil);
    },
  };
  eyes.set(length, painter);
  return painter;
}
