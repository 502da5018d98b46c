// The tiles of stone, and of what lives on it. A stone's accent is shell: young barnacles and worms' tubes.
import { clamp, mix, type Pattern, smoothstep, TAU } from '../../src/authoring/index.js';

/** Flat treads a unit apart, with risers of this width. */
export function terraced(value: number, riser: number): number {
  const tread = Math.floor(value);
  return tread + smoothstep(1 - riser, 1, value - tread);
}

/** Limy tubes that wander and widen, as heights of 0 to 1. `turns` steers them, and they start only where `settles` is high. */
function wormTubes(turns: Float32Array, settles: Float32Array, tries: number): Float32Array {
  const side = Math.sqrt(turns.length);
  const heights = new Float32Array(turns.length);
  const pixelAt = (x: number, y: number): number => (Math.floor(y) & (side - 1)) * side + (Math.floor(x) & (side - 1));
  for (let worm = 1; worm <= tries; worm++) {
    let [x, y, heading] = [side * ((worm * 0.7549) % 1), side * ((worm * 0.5698) % 1), worm * 2.4];
    const steps = settles[pixelAt(x, y)] > 0.2 ? 18 + ((worm * 7) % 26) : 0;
    for (let step = 0; step < steps; step++) {
      heading += 0.42 * turns[pixelAt(x, y)] + 0.12 * Math.sin(0.33 * step + worm);
      x += Math.cos(heading);
      y += Math.sin(heading);
      const radius = 0.8 + (1.2 * step) / steps;
      for (let near = 0; near < 25; near++) {
        const [column, row] = [Math.floor(x) + (near % 5) - 2, Math.floor(y) + Math.floor(near / 5) - 2];
        const [dx, dy] = [column + 0.5 - x, row + 0.5 - y];
        const at = pixelAt(column, row);
        heights[at] = Math.max(heights[at], 1 - (dx * dx + dy * dy) / (radius * radius));
      }
    }
  }
  return heights;
}

interface Fabric {
  /** How many times longer its flakes are along the beds than across them. */
  readonly stretch: number;
  /** From 0 to 1: how strongly thin laminae show, and how much of it is pitted, settled by shells and cracked. */
  readonly laminae: number;
  readonly pits: number;
  readonly shells: number;
  readonly cracks: number;
}

/**
 * Tilted facets, from which thin flakes have spalled. Breakup is nearly level on each flake, so a crust that shares the
 * tile ends at a flake's edge, which the detail tile keeps sharp.
 */
const stoneGrain =
  ({ stretch, laminae, pits, shells, cracks }: Fabric): Pattern =>
  ({ noise, cells, warp }) => {
    const sized = (columns: number) => ({ columns, rows: Math.round(columns * stretch) });
    const [tiltA, tiltB, drifts] = [3, 3, 4].map((columns) => noise({ columns, octaves: 2 }));
    const [rags, tatters] = [0, 1].map(() => noise({ columns: 10, octaves: 4, gain: 0.55 }));
    const faces = cells({ ...sized(4), jitter: 1 });
    const [facets, joints] = [faces.value, faces.border].map((field) => warp(field, rags, tatters, 0.008));
    const chips = warp(cells({ ...sized(13), jitter: 1 }).value, tatters, rags, 0.007);
    const swell = noise({ ...sized(4), octaves: 5, gain: 0.52 });
    const layering = warp(noise({ columns: 2, rows: 44, octaves: 2, gain: 0.6 }), facets, tiltA, 0.02);
    const grit = noise({ columns: 110, octaves: 2, gain: 0.8 });
    const flecks = cells({ columns: 190, jitter: 1 }).value;
    const crumbs = warp(cells({ ...sized(46), jitter: 1 }).value, rags, tatters, 0.006);
    const bores = cells({ columns: 38, jitter: 1 });
    const spat = cells({ columns: 44, jitter: 0.8 });
    const tubes = wormTubes(noise({ columns: 40 }), tiltB, Math.round(44 * shells));
    return (at, grain) => {
      const turn = TAU * facets[at];
      const tilt = Math.cos(turn) * tiltA[at] + Math.sin(turn) * tiltB[at];
      const level = 3.4 * swell[at] + 0.75 * chips[at] + 2 * facets[at];
      const flake = terraced(level, 0.16);
      const own = (Math.abs(Math.floor(level + 0.08) * 0.618 + 7) + facets[at] * 0.35) % 1;
      const within = level + 0.08 - Math.floor(level + 0.08);
      const riser = smoothstep(0.7, 0.96, within);
      const crack = cracks * smoothstep(0.035, 0.005, joints[at]) * smoothstep(0.05, 0.4, drifts[at] + 0.3 * rags[at]);
      const bedded = laminae * layering[at] * smoothstep(0.25, 0.6, facets[at]);
      const bore = 0.42 * bores.value[at] * smoothstep(0.5 - pits, 1 - pits, -drifts[at] + 0.5 * tatters[at]);
      const pit = smoothstep(bore, 0.45 * bore - 0.02, bores.centre[at]) * smoothstep(0.06, 0.14, bore);
      const crowd = smoothstep(
        1.4 - 0.9 * shells,
        1.8 - 0.9 * shells,
        drifts[at] + 0.6 * rags[at] + 0.4 * spat.value[at],
      );
      const across = crowd > 0.3 ? spat.centre[at] / (0.2 + 0.26 * crowd * (0.4 + 0.6 * spat.value[at])) : 9;
      const [cone, mouth] = [smoothstep(1.05, 0.35, across), smoothstep(0.34, 0.12, across)];
      const shell = Math.max(0.8 * smoothstep(1.05, 0.45, across) * (1 - mouth), smoothstep(0, 0.6, tubes[at]));
      grain.height =
        0.42 +
        0.2 * tilt +
        0.042 * mix(level, flake, 0.72) +
        0.02 * bedded +
        0.04 * tatters[at] * smoothstep(0.2, 0.8, facets[at]) +
        0.009 * grit[at] +
        0.016 * crumbs[at] -
        0.07 * (crack + pit) +
        0.12 * (cone - 0.5 * mouth) +
        0.04 * tubes[at];
      const fleck = flecks[at] - 0.5;
      // Grains with hard edges: smooth noise of this size looks out of focus.
      const speckle = 0.1 * grit[at] + 0.16 * (crumbs[at] - 0.5) + 2.2 * fleck * fleck * fleck;
      const stone = 0.5 + 0.26 * (own - 0.5) + 0.22 * tilt + 0.12 * rags[at] + 0.15 * bedded + speckle;
      grain.tone =
        clamp(stone + 0.14 * smoothstep(0.3, 0.08, within) - 0.2 * riser) *
        (1 - 0.92 * Math.max(crack, pit, smoothstep(1.3, 1, across) * 0.7));
      grain.accent = 0.75 * shell;
      grain.breakup = own + 1.1 * tiltA[at] + 0.12 * within + 0.1 * tatters[at];
    };
  };

export const beddedGrain = stoneGrain({ stretch: 1.8, laminae: 1, pits: 0.4, shells: 0.8, cracks: 0.7 });
export const porousGrain = stoneGrain({ stretch: 1, laminae: 0, pits: 0.85, shells: 0.8, cracks: 0.5 });
export const brokenGrain = stoneGrain({ stretch: 1, laminae: 0, pits: 0.1, shells: 0.5, cracks: 0.6 });

const flakedGrain = stoneGrain({ stretch: 1, laminae: 0, pits: 0.55, shells: 0.7, cracks: 0.6 });

/** Old reef: the same flakes on knobs the size of a fist, with dark creases and here and there a hollow between them. */
export const reefGrain: Pattern = (fields) => {
  const flaked = flakedGrain(fields);
  const [rags, tatters] = [0, 1].map(() => fields.noise({ columns: 12, octaves: 4, gain: 0.55 }));
  const [large, small] = [7, 17].map((columns) =>
    fields.warp(fields.cells({ columns, jitter: 1 }).centre, rags, tatters, 0.016),
  );
  return (at, grain) => {
    flaked(at, grain);
    const crease = 0.75 * large[at] * large[at] + 0.45 * small[at] * small[at];
    const hollow = smoothstep(0.52, 0.66, crease);
    grain.height = 0.25 + 0.75 * grain.height - 0.36 * crease - 0.08 * hollow;
    grain.tone *= (1.3 - 0.9 * crease) * (1 - 0.7 * hollow);
    grain.breakup += 0.8 * crease;
  };
};

/** Lobes that have spread into one another, each with growth lines and a pale rim. */
export const lobes: Pattern = ({ noise, cells, warp }) => {
  const [frill, other] = [0, 1].map(() => noise({ columns: 14, octaves: 3, gain: 0.55 }));
  const spread = noise({ columns: 4, octaves: 3, gain: 0.6 });
  const buds = warp(cells({ columns: 17, jitter: 1 }).centre, frill, other, 0.012);
  const pores = cells({ columns: 30, jitter: 1 });
  return (at, grain) => {
    const pore = smoothstep(0.3, 0.12, pores.centre[at]) * smoothstep(0.55, 0.7, pores.value[at]);
    grain.height = 0.75 - 0.6 * buds[at] * buds[at] - 0.35 * pore;
    grain.tone = 0.62 - 0.35 * buds[at] + 0.3 * spread[at] + 0.1 * other[at];
    grain.accent = 0.8 * pore;
    grain.breakup = spread[at] + 0.45 * buds[at];
  };
};

/** Round crusts of two sizes with frilled, pale margins. The large ones show first, and whole. */
export const rosettes: Pattern = ({ noise, cells, warp }) => {
  const [frill, other] = [0, 1].map(() => noise({ columns: 22, octaves: 3, gain: 0.55 }));
  const drifts = noise({ columns: 3, octaves: 2 });
  const sizes = [9, 23].map((columns) => {
    const { centre, value } = cells({ columns, jitter: 0.9 });
    return [centre, value].map((field) => warp(field, frill, other, 0.011));
  });
  return (at, grain) => {
    const [large, small] = sizes.map(([centre, value]) => centre[at] / (0.28 + 0.34 * value[at]));
    const [out, own] = large < 1 ? [large, sizes[0][1][at]] : [small, sizes[1][1][at]];
    grain.height = 0.5;
    grain.tone = 0.25 + 0.5 * ((7.3 * own) % 1) + 0.1 * Math.sin(16 * out) + 0.2 * other[at];
    grain.accent = 0.45 * smoothstep(0.72, 0.95, out);
    grain.breakup = out < 1 ? 0.6 * drifts[at] - 0.6 * own + (large < 1 ? 0 : 0.25) : 2 + out;
  };
};

/** A living crust: it spreads in bays and headlands, rises in nodules, and here and there opens in a pore. */
export const crustose: Pattern = ({ noise, cells, warp }) => {
  const [frill, other] = [0, 1].map(() => noise({ columns: 13, octaves: 3, gain: 0.55 }));
  const spread = noise({ columns: 4, octaves: 3, gain: 0.55 });
  const buds = cells({ columns: 21, jitter: 1 });
  const [out, own] = [buds.centre, buds.value].map((field) => warp(field, frill, other, 0.012));
  const pores = cells({ columns: 34, jitter: 1 });
  return (at, grain) => {
    const pore = smoothstep(0.3, 0.14, pores.centre[at]) * smoothstep(0.7, 0.8, pores.value[at]);
    const nodule = (1 - 1.6 * out[at] * out[at]) * (0.4 + 0.6 * own[at]);
    grain.height = 0.35 + 0.5 * nodule - 0.3 * pore;
    grain.tone = (0.3 + 0.42 * nodule + 0.3 * other[at]) * (1 - pore);
    grain.breakup = spread[at] + 0.3 * out[at] * out[at] + 0.1 * frill[at];
  };
};

/** Short weed in cushions, which thin out into separate tufts. */
export const cushions: Pattern = ({ noise }) => {
  const tufts = noise({ columns: 40, octaves: 2, gain: 0.8 });
  const beds = noise({ columns: 5, octaves: 3, gain: 0.6 });
  const kinds = noise({ columns: 6, octaves: 3, gain: 0.6 });
  return (at, grain) => {
    grain.height = 0.5 + 0.3 * tufts[at] + 0.2 * beds[at];
    grain.tone = 0.45 + 0.45 * tufts[at] + 0.18 * beds[at];
    grain.accent = 0.5 * smoothstep(-0.2, 0.9, kinds[at]);
    grain.breakup = -beds[at] - 0.8 * tufts[at];
  };
};

/** Smooth sand with a wandering edge. */
export const drifted: Pattern = ({ noise }) => {
  const dunes = noise({ columns: 5, octaves: 2 });
  const edge = noise({ columns: 7, octaves: 4, gain: 0.6 });
  return (at, grain) => {
    grain.height = 0.5 + 0.35 * dunes[at];
    grain.tone = 0.55 + 0.3 * dunes[at] + 0.12 * edge[at];
    grain.breakup = edge[at];
  };
};
