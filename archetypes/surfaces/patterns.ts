// Tiles that several surfaces share. They hold no colour.
import { type Pattern, smoothstep } from '../../src/authoring/index.js';

/** Quiet clouds, with a ragged order of appearance. */
export const mottle: Pattern = ({ noise }) => {
  const clouds = noise({ columns: 4, octaves: 5, gain: 0.6 });
  const specks = noise({ columns: 48, octaves: 3, gain: 0.7 });
  const rags = noise({ columns: 7, octaves: 6, gain: 0.72 });
  return (at, grain) => {
    grain.height = 0.5 + 0.08 * specks[at] + 0.27 * clouds[at];
    grain.tone = 0.5 + 0.35 * clouds[at] + 0.18 * specks[at];
    grain.accent = smoothstep(0.55, 1, specks[at]);
    grain.breakup = rags[at];
  };
};

/** Long in v, which is downhill on a wall. */
export const runs: Pattern = ({ noise }) => {
  const streaks = noise({ columns: 11, rows: 1, octaves: 4, gain: 0.8 });
  const blots = noise({ columns: 12, octaves: 4, gain: 0.6 });
  return (at, grain) => {
    grain.height = 0.5 + 0.3 * blots[at];
    grain.tone = 0.5 + 0.4 * blots[at] + 0.2 * streaks[at];
    grain.breakup = streaks[at] + 0.25 * blots[at];
  };
};
