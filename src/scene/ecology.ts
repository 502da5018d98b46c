// Where a kind of thing would live, before anything else is in its way.
import { noise } from '../authoring/noise.js';
import type { Random, Stream } from '../authoring/random.js';
import { degrees, mix, smoothstep } from '../geometry/scalar.js';
import type { Ground } from './ground.js';
import type { Route } from './route.js';
import type { Area, Kind } from './schema.js';

/** Each kind draws from a stream of its own for each cell, so that changing one leaves the rest where they were. */
const CELL_METRES = 16;
const USUAL_SLOPES = [0, 32];
export const USUAL_SCALES = [0.75, 1.25];
/** Of its radius: a zone thins out from here. */
const ZONE_CORE = 0.55;

export interface Seedling {
  readonly x: number;
  readonly z: number;
  readonly scale: number;
  /** Each from 0 to 1: which variant it is, which way it faces, and the least quality that keeps it. */
  readonly variant: number;
  readonly turn: number;
  readonly rank: number;
  /** For a stream of its own. */
  readonly name: string;
}

export interface Habitat {
  readonly ground: Ground;
  readonly route: Route;
  readonly zones: readonly Area[];
}

/** Gives how well a kind does at a place, from 0 to 1, by what is quick to tell. */
function rangeOf({ clumps, cover = 0.5 }: Kind, { route, zones }: Habitat, stream: Stream) {
  const fields = zones.map((zone) => ({ radius: zone.radius, from: route.distanceFrom(zone) }));
  const [seed, threshold] = [stream.integer(0, 1 << 18), mix(0.75, -0.75, cover)];
  return (x: number, z: number): number => {
    const clumped = clumps
      ? noise(x / clumps, 0.37, z / clumps, seed) + 0.3 * noise((3 * x) / clumps, 0.37, (3 * z) / clumps, seed + 1)
      : Infinity;
    const inClump = smoothstep(threshold - 0.14, threshold + 0.14, clumped);
    if (!(inClump && fields.length)) return inClump;
    return inClump * Math.max(...fields.map(({ radius, from }) => smoothstep(radius, ZONE_CORE * radius, from(x, z))));
  };
}

function footingOf({ on, slope, height, shelter }: Kind, ground: Ground, x: number, z: number): number {
  const site = ground.siteAt(x, z);
  const shares = { rock: site.rock, rubble: site.rubble, sand: 1 - site.rock - site.rubble };
  const bed = on
    ? smoothstep(
        0.2,
        0.7,
        on.reduce((sum, name) => sum + shares[name], 0),
      )
    : 1;
  const [[least, most], angle] = [slope ?? USUAL_SLOPES, degrees(Math.atan(site.slope))];
  const level = smoothstep(most + 1e-6, 0.75 * most, angle) * (least ? smoothstep(0.75 * least, least, angle) : 1);
  const lit = height ? smoothstep(-0.5, 0.5, Math.min(site.height - height[0], height[1] - site.height)) : 1;
  const sheltered = shelter ? smoothstep(0.3, 0.7, shelter === 'open' ? 1 - site.shelter : site.shelter) : 1;
  return bed * level * lit * sheltered;
}

/** `name` names the kind's streams. Each try draws as many numbers, whatever becomes of it. */
export function* seedlingsOf(kind: Kind, name: string, habitat: Habitat, random: Random): Generator<Seedling> {
  const { ground } = habitat;
  const range = rangeOf(kind, habitat, random(`${name} clumps`));
  const [least, most] = kind.scale ?? USUAL_SCALES;
  const half = ground.size / CELL_METRES / 2;
  for (let row = -half; row < half; row++) {
    for (let column = -half; column < half; column++) {
      const stream = random(`${name} ${column} ${row}`);
      const tries = Math.floor(kind.density * CELL_METRES * CELL_METRES + stream.between(0, 1));
      for (let at = 0; at < tries; at++) {
        const [across, along, luck, size, variant, turn, rank] = [0, 0, 0, 0, 0, 0, 0].map(() => stream.between(0, 1));
        const [x, z] = [CELL_METRES * (column + across), CELL_METRES * (row + along)];
        const vigour = range(x, z);
        if (luck >= vigour || luck >= vigour * footingOf(kind, ground, x, z)) continue;
        // Most are small, and those at the edge of a clump are smaller.
        const scale = mix(least, most, size * mix(size, 1, 0.4) * mix(0.5, 1, vigour));
        yield { x, z, scale, variant, turn, rank, name: `${name} ${column} ${row} ${at}` };
      }
    }
  }
}
