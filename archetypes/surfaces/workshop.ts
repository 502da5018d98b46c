// Tiles of the finishes that a workshop gives, and of what happens to them afterwards. They hold no colour.
import { type Pattern, smoothstep } from '../../src/authoring/index.js';

/** Sprayed enamel on flat plate: orange peel, and a few hairline scratches. */
export const enamel: Pattern = ({ noise, warp }) => {
  const peel = noise({ columns: 42, octaves: 2, gain: 0.2 });
  const film = noise({ columns: 3, octaves: 3 });
  const lines = warp(noise({ columns: 2, rows: 11 }), noise({ columns: 2 }), noise({ columns: 2 }), 0.16);
  const scratched = noise({ columns: 7, octaves: 2 });
  const specks = noise({ columns: 150 });
  return (at, grain) => {
    const scratch = smoothstep(0.035, 0.008, Math.abs(lines[at])) * smoothstep(0.5, 0.85, scratched[at]);
    grain.height = 0.5 + 0.3 * peel[at] - 0.08 * scratch;
    grain.tone = 0.5 + 0.3 * film[at];
    grain.accent = Math.max(0.55 * scratch, 0.6 * smoothstep(1.02, 1.25, specks[at] + 0.2 * scratched[at]));
    grain.breakup = film[at] + 0.15 * peel[at];
  };
};

/** What a sand mould leaves: close grain, and a few blowholes. */
export const cast: Pattern = ({ noise }) => {
  const sand = noise({ columns: 42, octaves: 2, gain: 0.4 });
  const skin = noise({ columns: 4, octaves: 3 });
  return (at, grain) => {
    const pit = smoothstep(-0.95, -1.35, sand[at]);
    grain.height = 0.52 + 0.28 * sand[at];
    grain.tone = 0.5 + 0.3 * skin[at] + 0.06 * sand[at];
    grain.accent = 0.6 * pit;
    grain.breakup = skin[at] + 0.2 * sand[at];
  };
};

/** A tool's fine lines along u, and the duller patches that handling leaves. */
export const machined: Pattern = ({ noise }) => {
  const lines = noise({ columns: 2, rows: 60, octaves: 3, gain: 0.75 });
  const smudges = noise({ columns: 4, octaves: 4 });
  return (at, grain) => {
    grain.height = 0.5 + 0.24 * lines[at];
    grain.tone = 0.5 + 0.12 * lines[at] + 0.2 * smudges[at];
    grain.breakup = smudges[at] + 0.45 * lines[at];
  };
};

/** Paint that has been knocked off: a few large flakes, each with a spatter of small ones round it. */
export const flakes: Pattern = ({ noise, cells, warp }) => {
  const fine = noise({ columns: 32, octaves: 3, gain: 0.6 });
  const knocks = noise({ columns: 7, octaves: 2 });
  const shards = warp(cells({ columns: 60 }).value, fine, noise({ columns: 32, octaves: 2 }), 0.005);
  return (at, grain) => {
    grain.height = 0.5 + 0.25 * fine[at];
    grain.tone = 0.5 + 0.3 * fine[at];
    grain.accent = smoothstep(0.1, 0.9, fine[at] - knocks[at] * 0.5);
    grain.breakup = knocks[at] + 0.75 * shards[at] + 0.15 * fine[at];
  };
};

/** Where water finds its way down a wall: narrow, straight, and of many lengths. */
export const dribbles: Pattern = ({ noise }) => {
  const threads = noise({ columns: 26, rows: 1, octaves: 2, gain: 0.6 });
  const leaks = noise({ columns: 6, rows: 2 });
  return (at, grain) => {
    grain.tone = 0.5 + 0.35 * threads[at] + 0.25 * leaks[at];
    grain.breakup = threads[at] + 0.8 * leaks[at];
  };
};

/** Next to nothing, for a film whose cause gives it its whole shape. */
export const haze: Pattern = ({ noise }) => {
  const clouds = noise({ columns: 4, octaves: 3 });
  return (at, grain) => {
    grain.height = grain.tone = 0.5 + 0.35 * clouds[at];
    grain.breakup = clouds[at];
  };
};

/** With this, the grain of `enamel` or `cast` is as fine as a page can show. */
export const FINEST = { texels: 100, steepness: 2 };

/** So soft that a layer follows its cause, and not its own pattern. */
export const EXACT = 20;
