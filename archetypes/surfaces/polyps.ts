// Coral tissue at the scale of millimetres. These tiles hold no colour.
import { type Pattern, smoothstep } from '../../src/authoring/index.js';

/** Close-set cups that lean toward the tip: each a knob with a pale lip round a dark mouth. */
export const corallites: Pattern = ({ cells, noise, warp }) => {
  const { centre, value } = cells({ columns: 22, rows: 18, jitter: 0.75 });
  const grit = noise({ columns: 110, rows: 50, octaves: 2 });
  const clouds = noise({ columns: 4, octaves: 3 });
  const lower = new Float32Array(centre.length).fill(-1);
  const toMouth = warp(
    centre,
    clouds.map((cloud) => 0.6 * cloud),
    lower,
    0.007,
  );
  return (at, grain) => {
    const girth = 0.72 + 0.42 * value[at] + 0.1 * clouds[at];
    const cone = smoothstep(0.62, 0.1, centre[at] / girth);
    const lip = smoothstep(0.34, 0.22, toMouth[at] / girth);
    const mouth = smoothstep(0.16, 0.09, toMouth[at] / girth);
    grain.height = 0.08 + girth * (0.62 * cone + 0.2 * lip - 0.25 * mouth) + 0.045 * grit[at];
    grain.tone = 0.16 + 0.42 * cone + lip * (0.14 + 0.26 * value[at]) + 0.14 * clouds[at] + 0.16 * grit[at];
    grain.accent = 0.6 * mouth;
    grain.breakup = 0.25 * clouds[at] + toMouth[at];
  };
};

/** A close stipple of tiny polyps, some open and some drawn in. */
export const stipple: Pattern = ({ cells, noise }) => {
  const { centre, value } = cells({ columns: 34, jitter: 0.85 });
  const clouds = noise({ columns: 5, octaves: 4 });
  return (at, grain) => {
    const bead = smoothstep(0.6, 0.08, centre[at]) * (0.55 + 0.45 * value[at]);
    grain.height = 0.2 + 0.7 * bead;
    grain.tone = 0.33 + 0.5 * bead + 0.1 * clouds[at];
    grain.accent = 0.4 * smoothstep(0.15, 0.05, centre[at]) * value[at];
    grain.breakup = centre[at] + 0.3 * clouds[at];
  };
};

/** Rows of granules that run along v. */
export const costae: Pattern = ({ cells, noise }) => {
  const ribs = noise({ columns: 36, rows: 3 });
  const { centre } = cells({ columns: 56, jitter: 0.7 });
  const bands = noise({ columns: 2, rows: 14, octaves: 2 });
  return (at, grain) => {
    const bead = smoothstep(0.6, 0.1, centre[at]);
    grain.height = 0.46 + 0.3 * ribs[at] + 0.06 * bead + 0.16 * bands[at];
    grain.tone = 0.42 + 0.36 * ribs[at] + 0.1 * bead + 0.18 * bands[at];
    grain.breakup = centre[at] - 0.5 * ribs[at] + 0.3 * bands[at];
  };
};

/** What takes over a dead skeleton: a felt of algae, in tufts. */
export const felt: Pattern = ({ noise }) => {
  const rags = noise({ columns: 7, octaves: 4, gain: 0.6 });
  const tufts = noise({ columns: 40, octaves: 2, gain: 0.7 });
  const stains = noise({ columns: 9, octaves: 3 });
  return (at, grain) => {
    grain.height = 0.5 + 0.3 * tufts[at];
    grain.tone = 0.45 + 0.4 * tufts[at] - 0.2 * rags[at];
    grain.accent = 0.8 * smoothstep(0.4, 0.46, stains[at] + 0.15 * tufts[at]);
    grain.breakup = rags[at] + 0.7 * tufts[at];
  };
};
