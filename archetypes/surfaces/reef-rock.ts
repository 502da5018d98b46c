// The stone that corals and plants grow on.
import { type Pattern, type Surface, shade, shades, smoothstep } from '../../src/authoring/index.js';
import { COLORS } from './colors.js';
import { type Biome, grouped } from './reef.js';

/** Old reef: broken into shelves and scars, cracked here and there, and bored by sponges and worms. */
const cragged: Pattern = ({ cells, noise, warp }) => {
  const lumps = noise({ columns: 5, octaves: 5, gain: 0.55 });
  const rags = noise({ columns: 8, octaves: 5, gain: 0.6 });
  const slabs = cells({ columns: 3, rows: 7 });
  const [shelves, joints] = [slabs.value, slabs.border].map((field) => warp(field, lumps, rags, 0.022));
  const scars = warp(cells({ columns: 10, rows: 14 }).centre, rags, lumps, 0.012);
  const bores = cells({ columns: 30 });
  const grit = noise({ columns: 70, octaves: 2 });
  return (at, grain) => {
    const crack = smoothstep(0.07, 0, joints[at]) * smoothstep(-0.1, 0.4, rags[at]);
    const lip = smoothstep(0, 0.16, joints[at]);
    const pit =
      smoothstep(0.36 * bores.value[at] + 0.02, 0.15 * bores.value[at], bores.centre[at]) *
      smoothstep(0.2, 0.5, -lumps[at]);
    grain.height =
      0.45 + 0.42 * (shelves[at] - 0.5) * lip + 0.26 * scars[at] * scars[at] + 0.14 * lumps[at] - 0.1 * (crack + pit);
    grain.tone = 0.28 + 0.35 * (shelves[at] - 0.5) * lip + 0.42 * scars[at] + 0.2 * rags[at] + 0.16 * grit[at];
    grain.accent = 0.85 * Math.max(crack, pit);
    grain.breakup = rags[at] + shelves[at] * lip + 0.6 * scars[at] + 0.4 * grit[at];
  };
};

/** Crusts that spread from their middles in lobes, with a pale growing rim. */
const crusts: Pattern = ({ cells, noise, warp }) => {
  const [frill, other] = [0, 1].map(() => noise({ columns: 22, octaves: 2, gain: 0.6 }));
  const { centre, value } = cells({ columns: 9 });
  const [distance, age] = [centre, value].map((field) => warp(field, frill, other, 0.014));
  return (at, grain) => {
    grain.height = 0.5;
    grain.tone = 0.1 + 0.9 * distance[at] + 0.25 * other[at];
    grain.breakup = distance[at] + 0.7 * age[at];
  };
};

/** `scale` enlarges its grain, for stones of a metre or more. */
export function reefRock(biome: Biome, scale = 1): Surface {
  const light = { shallow: 1, twilight: 0.6, abyss: 0.4 }[biome];
  const [rock, crust, turf] = [COLORS['coral-rock'], COLORS['coralline-algae'], COLORS.biofilm].map((color) =>
    shade(color, light),
  );
  const stone = { pattern: cragged, metres: 0.65 * scale, roughness: [0.75, 0.92] } as const;
  return grouped(biome, 'reef', {
    name: 'rock',
    layers: [
      {
        ...stone,
        name: 'rock',
        colors: shades(rock, 0.28, 1.45, 0.1),
        relief: 0.04 * scale,
      },
      {
        ...stone,
        name: 'turf',
        colors: shades(turf, 0.3, 1.3, 0.12),
        cover: { patches: -0.45, cavity: 0.6, up: 0.15 },
        softness: 0.3,
        opacity: 0.85,
      },
      {
        name: 'coralline',
        pattern: crusts,
        metres: 0.5 * scale,
        colors: shades(crust, 0.4, 1.4),
        roughness: [0.6, 0.85],
        thickness: 0.0015,
        cover: { patches: 0.35, always: 0.1, cavity: -0.15 },
        softness: 0.04,
        opacity: 0.9,
      },
    ],
  });
}
