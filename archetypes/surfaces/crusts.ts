// The tile of live rock: crusts that have spread over pitted limestone, and over one another. It holds no colour.
import { hypot, type Pattern, smoothstep } from '../../src/authoring/index.js';

const TILE = 512;

/** In their order of breakup, so that a layer's cover picks kinds and ends on a crust's own edge. Radii are in pixels. */
const KINDS = [
  { name: 'barnacle', count: 72, radii: [4, 9] },
  { name: 'sponge', count: 12, radii: [10, 26] },
  { name: 'coralline', count: 70, radii: [8, 34] },
  { name: 'old-coralline', count: 44, radii: [12, 40] },
] as const;

/** For each pixel: the uppermost crust's kind or -1, its lot, and how many pixels inside its edge it lies, of its radius. */
function spread(lobes: Float32Array) {
  const field = (): Float32Array => new Float32Array(TILE * TILE);
  const [kinds, lots, depths, radii, shadows] = [field().fill(-1), field(), field(), field(), field()];
  let crust = 0;
  for (let kind = KINDS.length - 1; kind >= 0; kind--)
    for (let left = KINDS[kind].count; left > 0; left--) {
      const [least, most] = KINDS[kind].radii;
      const lot = (++crust * 0.618) % 1;
      const radius = least + (most - least) * lot * lot;
      // Barnacles settle in huddles of nine.
      const [site, huddle] = kind ? [crust, 0] : [Math.ceil(left / 9) + 200, 8.5 * Math.sqrt(left % 9)];
      const x = TILE * ((site * 0.7549 + 0.13 * Math.sin(site * site)) % 1) + huddle * Math.cos(2.4 * left);
      const y = TILE * ((site * 0.5698 + 0.13 * Math.cos(site * site)) % 1) + huddle * Math.sin(2.4 * left);
      const reach = 1.5 * radius + 4;
      for (let row = Math.floor(y - reach); row < y + reach; row++)
        for (let column = Math.floor(x - reach); column < x + reach; column++) {
          const at = (row & (TILE - 1)) * TILE + (column & (TILE - 1));
          const frill = lobes[(at + crust * 37 * TILE) % lobes.length] * (kind ? 0.45 : 0.1);
          const depth = radius * (1 + Math.min(0.5, frill)) - hypot(column - x, row - y);
          if (depth < -4) continue;
          shadows[at] = depth < 0 ? Math.max(shadows[at], 1 + depth / 4) : 0;
          if (depth < 0) continue;
          kinds[at] = kind;
          lots[at] = lot;
          depths[at] = depth;
          radii[at] = radius;
        }
    }
  return { kinds, lots, depths, radii, shadows };
}

/** Chips and grains of a few millimetres, which are both the tooth of stone and shell in sand. */
export const gritty: Pattern = ({ cells, noise }) => {
  const grains = noise({ columns: 150 });
  const { centre, border, value } = cells({ columns: 64, jitter: 1 });
  return (at, grain) => {
    const chip = smoothstep(0.02, 0.14, border[at]) * smoothstep(0.45, 0.9, value[at]);
    const pit = smoothstep(0.3, 0.18, centre[at]) * smoothstep(0.06, 0.03, value[at]);
    grain.height = 0.45 + 0.1 * grains[at] + 0.3 * chip - 0.35 * pit;
    grain.tone = (0.42 + 0.14 * grains[at] + 0.24 * chip) * (1 - 0.7 * pit);
    grain.breakup = value[at];
  };
};

export const crusted: Pattern = ({ cells, noise }) => {
  const { kinds, lots, depths, radii, shadows } = spread(noise({ columns: 16, octaves: 3, gain: 0.65 }));
  const swell = noise({ columns: 7, octaves: 3 });
  const grit = noise({ columns: 130 });
  const nodules = cells({ columns: 46, jitter: 1 });
  const bores = cells({ columns: 28, jitter: 1 });
  return (at, grain) => {
    const depth = depths[at];
    const nodule = smoothstep(0.75, 0.1, nodules.centre[at]) * nodules.value[at];
    const bore = smoothstep(0.02, -0.08, bores.centre[at] - 0.8 * (bores.value[at] - 0.55));
    let [height, tone] = [
      0.03 * grit[at] + 0.15 * nodule - 0.25 * bore,
      (0.3 + 0.34 * grit[at] + 0.42 * nodule + 0.2 * swell[at]) * (1 - bore),
    ];
    grain.accent = 0;
    switch (KINDS[kinds[at]]?.name) {
      case undefined:
        break;
      case 'barnacle': {
        const out = 1 - depth / radii[at];
        const mouth = smoothstep(0.42, 0.26, out);
        height = 0.15 + 0.5 * (1 - out) - 0.4 * mouth;
        tone = (1.05 - 0.55 * out + 0.25 * grit[at]) * (1 - mouth);
        break;
      }
      case 'sponge': {
        const pore = smoothstep(0.22, 0.12, bores.centre[at]) * smoothstep(2, 5, depth);
        const collar = smoothstep(0.5, 0.2, bores.centre[at]);
        height = smoothstep(-1, 7, depth) * (0.26 + 0.14 * collar) - 0.3 * pore + 0.02 * grit[at];
        tone = (0.3 + 0.25 * smoothstep(0, 8, depth) + 0.3 * collar + 0.2 * grit[at]) * (1 - pore);
        break;
      }
      default:
        height = smoothstep(-1, 3, depth) * (0.1 + 0.17 * nodule) + 0.012 * grit[at] - 0.1 * bore;
        tone =
          (0.2 + 0.3 * lots[at] + 0.48 * nodule + 0.07 * Math.sin(0.7 * depth) + 0.2 * grit[at]) * (1 - 0.7 * bore);
        grain.accent = 0.6 * smoothstep(3.2, 1, depth) * smoothstep(-0.5, 0.3, swell[at]);
    }
    grain.height = 0.36 + 0.2 * swell[at] + height;
    grain.tone = tone * (1 - 0.75 * shadows[at]);
    grain.accent *= 1 - shadows[at];
    grain.breakup = kinds[at] < 0 ? 5 + 0.6 * swell[at] + 0.6 * nodule : kinds[at] + 0.8 * ((7 * lots[at]) % 1);
  };
};
