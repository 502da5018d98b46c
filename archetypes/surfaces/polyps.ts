// Coral tissue at the scale of millimetres. These tiles hold no colour.
import { type Pattern, smoothstep } from '../../src/authoring/index.js';

/** Cups of unequal age that lean toward the tip: each a knob with a pale, notched lip round a dark mouth. */
export const corallites: Pattern = ({ cells, noise, warp }) => {
  const { centre, value } = cells({ columns: 24, rows: 22, jitter: 0.65 });
  const grit = cells({ columns: 100, jitter: 0.8 }).centre;
  const clouds = noise({ columns: 4, octaves: 3 });
  const lower = new Float32Array(centre.length).fill(-1);
  const toMouth = warp(
    centre,
    clouds.map((cloud) => 0.6 * cloud),
    lower,
    0.005,
  );
  return (at, grain) => {
    const girth = 0.78 + 0.4 * value[at] + 0.1 * clouds[at];
    const [out, spine] = [toMouth[at] / girth + 0.07 * (grit[at] - 0.4), 0.45 - grit[at]];
    const cone = smoothstep(0.62, 0.15, centre[at] / girth);
    const [lip, mouth] = [smoothstep(0.36, 0.22, out), smoothstep(0.16, 0.09, out)];
    grain.height = 0.1 + girth * (0.58 * cone + 0.22 * lip - 0.4 * mouth) + 0.06 * spine;
    grain.tone = 0.08 + 0.45 * cone + lip * (0.15 + 0.25 * value[at]) + 0.08 * clouds[at] + 0.3 * spine;
    grain.accent = 0.7 * mouth;
    grain.breakup = 0.12 * clouds[at] + out;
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

/** Soft flesh, for a page that leaves its grain to a detail tile. */
export const fleshy: Pattern = ({ noise }) => {
  const clouds = noise({ columns: 5, octaves: 3 });
  return (at, grain) => {
    grain.height = 0.5 + 0.3 * clouds[at];
    grain.tone = 0.45 + 0.2 * clouds[at];
    grain.breakup = clouds[at];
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

/** A mesh of fibres round open pores. */
export const spongy: Pattern = ({ cells, noise }) => {
  const { border, value } = cells({ columns: 20, jitter: 1 });
  const clouds = noise({ columns: 5, octaves: 3 });
  return (at, grain) => {
    const pore = smoothstep(0.05, 0.4, border[at]) * (0.3 + 0.7 * value[at]);
    grain.height = 0.8 - 0.7 * pore;
    grain.tone = 0.8 - 0.7 * pore + 0.2 * clouds[at];
    grain.breakup = pore + 0.5 * clouds[at];
  };
};
