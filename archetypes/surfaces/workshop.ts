// Tiles of the finishes that a workshop gives, and of what happens to them afterwards. They hold no colour.
import { type Pattern, smoothstep, TAU } from '../../src/authoring/index.js';

/** Stoved enamel on rolled plate: a slow swell that only bends a reflection, and duller clouds where it has been wiped. */
export const enamel: Pattern = ({ noise }) => {
  const swell = noise({ columns: 5 });
  const film = noise({ columns: 5, octaves: 5, gain: 0.6 });
  return (at, grain) => {
    grain.height = 0.5 + 0.36 * swell[at];
    grain.tone = 0.5 + 0.3 * film[at];
    grain.breakup = film[at];
  };
};

/** Dark paint that the sea has dulled: clouds, and a pale bloom that gathers in specks and runs down. */
export const chalked: Pattern = ({ noise }) => {
  const clouds = noise({ columns: 4, octaves: 5, gain: 0.6 });
  const runs = noise({ columns: 22, rows: 3, octaves: 3, gain: 0.7 });
  return (at, grain) => {
    grain.tone = 0.5 + 0.4 * clouds[at];
    grain.accent = 0.08 * smoothstep(0.25, 0.75, clouds[at] + 0.8 * runs[at]);
    grain.breakup = clouds[at];
  };
};

/** Hairlines a pixel wide, in sheaves of up to four, that fade toward their ends. `chance` is any field of noise. */
function hairlines(chance: ArrayLike<number>, sheaves: number, longest: number): Float32Array {
  const side = Math.sqrt(chance.length);
  const marks = new Float32Array(chance.length);
  let drawn = 0;
  const draw = (): number => Math.abs(997 * chance[(++drawn * 7919) % chance.length]) % 1;
  for (let sheaf = 0; sheaf < sheaves; sheaf++) {
    const [x, y, way, bow] = [side * (2 + draw()), side * (2 + draw()), TAU * draw(), 0.3 * (draw() - 0.5)];
    for (let left = 1 + Math.floor(4 * draw() * draw()); left > 0; left--) {
      const length = side * longest * (0.12 + draw() * draw());
      const [fromX, fromY, depth] = [x + 14 * draw(), y + 14 * draw(), 0.35 + 0.65 * draw()];
      for (let along = 0; along < length; along += 0.5) {
        const angle = way + (bow * along) / length;
        const [u, v] = [fromX + along * Math.cos(angle), fromY + along * Math.sin(angle)];
        for (const column of [Math.floor(u), Math.floor(u) + 1])
          for (const row of [Math.floor(v), Math.floor(v) + 1]) {
            const share = (1 - Math.abs(u - column)) * (1 - Math.abs(v - row));
            marks[(row % side) * side + (column % side)] += 0.9 * share * depth * Math.sin((Math.PI * along) / length);
          }
      }
    }
  }
  return marks;
}

/**
 * What use leaves on paint, finer than any page: orange peel, grit, the rings of dried drops, pale scratches, dark scuffs,
 * and stone chips in clusters, each with a pale lip.
 */
export const handled: Pattern = ({ noise, cells }) => {
  const knocks = noise({ columns: 64, octaves: 3, gain: 0.6 });
  const dust = noise({ columns: 200 });
  const peel = noise({ columns: 120 });
  const zones = noise({ columns: 5, octaves: 3, gain: 0.6 });
  const drops = cells({ columns: 30 });
  const [scratches, scuffs] = [hairlines(knocks, 26, 0.2), hairlines(dust, 50, 0.07)];
  return (at, grain) => {
    const knocked = knocks[at] + 0.6 * zones[at];
    const chip = smoothstep(1.04, 1.12, knocked);
    const lip = smoothstep(0.88, 1.02, knocked) - chip;
    const soiled = smoothstep(-0.5, 0.6, zones[at]);
    const ring =
      drops.value[at] < 0.16 ? smoothstep(0.07, 0, Math.abs(drops.centre[at] - 0.1 - 1.4 * drops.value[at])) : 0;
    const scratch = Math.min(1, scratches[at]);
    grain.height = 0.66 + 0.075 * peel[at] + 0.05 * lip - 0.04 * scratch - 0.16 * chip;
    grain.tone = 0.82 + (0.05 + 0.09 * soiled) * dust[at] - 0.13 * ring - 0.5 * scuffs[at] - 0.62 * chip;
    grain.accent = Math.max(scratch, 0.35 * lip);
    grain.breakup = (0.3 + soiled) * dust[at] + 2 * (chip + scuffs[at]) + ring;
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
  const smudges = noise({ columns: 5, octaves: 5, gain: 0.65 });
  return (at, grain) => {
    grain.height = 0.5 + 0.12 * lines[at];
    grain.tone = 0.5 + 0.08 * lines[at] - 0.4 * smudges[at];
    grain.breakup = smudges[at] + 0.3 * lines[at];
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
  const threads = noise({ columns: 26, rows: 1, octaves: 3, gain: 0.75 });
  const leaks = noise({ columns: 6, rows: 2 });
  const grit = noise({ columns: 40, rows: 16, octaves: 3, gain: 0.7 });
  return (at, grain) => {
    grain.tone = 0.5 + 0.35 * threads[at] + 0.25 * leaks[at] + 0.2 * grit[at];
    grain.breakup = threads[at] + 0.8 * leaks[at] + 0.3 * grit[at];
  };
};

/** What the sea leaves on a plate as it dries and soaks again: blots with dark shores, drawn out downhill. */
export const stains: Pattern = ({ noise }) => {
  const blots = noise({ columns: 6, rows: 4, octaves: 6, gain: 0.68 });
  const streaks = noise({ columns: 30, rows: 2, octaves: 2 });
  return (at, grain) => {
    grain.tone = 0.5 - 0.5 * blots[at];
    grain.breakup = blots[at] + 0.22 * streaks[at];
  };
};

/** For a layer that shows in grains, and not as a mist. */
export const specks: Pattern = ({ noise }) => {
  const grains = noise({ columns: 45, octaves: 2, gain: 0.8 });
  const drifts = noise({ columns: 9, rows: 4, octaves: 3, gain: 0.7 });
  return (at, grain) => {
    grain.tone = 0.5 + 0.4 * grains[at];
    grain.breakup = grains[at] + 0.7 * drifts[at];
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

/** With this, the swell of `enamel` is as long beside a small part as beside a large one. */
export const SWELL = { texels: 480, steepness: 0.7 };

/** So soft that a layer follows its cause, and not its own pattern. */
export const EXACT = 20;
