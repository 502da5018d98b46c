// The rock under a plant: its boulders, cemented into one mass, and the sand that has drifted against them.
import { type Kit, type Limb, mix, noise, type Shape, smoothstep, type Vec3 } from '../../src/authoring/index.js';
import { smoothMin } from '../fields.js';
import type { Biome } from '../surfaces/biomes.js';
import { reefRock, reefWeed, type Stone } from '../surfaces/reef-rock.js';
import { type Boulder, distanceTo } from './boulder.js';
import type { DistanceField } from './crawl.js';
import { inMetres, type Stance } from './family.js';
import { frondPainter } from './fronds.js';

/** As shares of the first boulder's radius: the width of the cement between two, and how deep the mass is bedded. */
const CEMENT = 0.12;
const BEDDING = 0.07;
/** In the same shares, how far a drift reaches from the stone. A wider one would show as a mat on any other ground. */
const DRIFT = 0.1;
/** As shares of its height: the least and the most sand that lies against it. */
const BANK = [0, 0.15] as const;

/** `knobbed` is 0 for a host that strands can creep over without kinks. */
export function cemented(boulders: readonly Boulder[], knobbed = 1): DistanceField {
  const [{ radii, seed }] = boulders;
  const knob = Math.min(0.042, 0.36 * radii[0]);
  return (point) => {
    let distance = 1;
    for (const boulder of boulders) distance = smoothMin(distance, distanceTo(boulder, point), CEMENT * radii[0]);
    if (distance > knob || !knobbed) return distance;
    const lumps = noise(point[0] / knob, point[1] / knob, point[2] / knob, seed);
    return distance - 0.16 * knobbed * knob * lumps * smoothstep(knob, 0.4 * knob, distance);
  };
}

export interface Footing {
  readonly boulders: readonly Boulder[];
  /** At the best quality. */
  readonly triangles: number;
  /** 0 where strands have crept over it. */
  readonly knobbed?: number;
  /** The dead feet of what grows on it, which melt into it. */
  readonly stumps?: readonly Limb[];
}

/** How far a point lies above the sand, which thins away from the stone, meets the ground at a slant, and dives under it. */
function aboveDrift({ radii: [radius, height], seed }: Boulder, [x, y, z]: Vec3, fromStone: number): number {
  const depth = smoothstep(-0.5, 0.5, noise((1.3 * x) / radius, 0.5, (1.3 * z) / radius, seed + 7));
  const out = Math.max(0, fromStone) / (DRIFT * radius * mix(0.55, 1, depth));
  const bank = mix(BANK[0], BANK[1], depth) * Math.max(0, 1 - out) * (1 - 0.6 * out);
  return 0.8 * (y - height * (bank + 0.03 - 0.05 * out - 4 * Math.max(0, out - 1.1)));
}

function massOf(kit: Kit, { boulders, knobbed, stumps = [] }: Footing): Shape {
  const [largest] = boulders;
  const first = largest.radii;
  const balls = [
    ...boulders.map(({ centre, radii }) => ({ centre, radii })),
    ...stumps.map(({ to, radii: [, radius] }) => ({ centre: to, radii: [radius, radius, radius] })),
  ];
  const corner = (side: number, axis: number): number =>
    side *
    Math.max(
      ...balls.map(
        ({ centre, radii }) => side * centre[axis] + 1.3 * radii[axis] + (axis === 1 ? 0.02 : 1.2 * DRIFT * first[0]),
      ),
    );
  const cell = Math.sqrt((corner(1, 0) - corner(-1, 0)) * (corner(1, 2) - corner(-1, 2))) / kit.byTier(32, 36, 44, 60);
  // A rim thinner than a cell would be eaten away, so it is sampled deep and then pressed up.
  const floor = -2.5 * cell;
  const min: Vec3 = [corner(-1, 0), floor - cell, corner(-1, 2)];
  const max: Vec3 = [corner(1, 0), corner(1, 1), corner(1, 2)];
  const rock = cemented(boulders, knobbed);
  const blend = 0.25 * first[0];
  return kit
    .implicit({
      min,
      max,
      cell,
      chains: stumps.map((stump) => [stump]),
      blend: blend / 2,
      field(point) {
        const place: Vec3 = [point.x, point.y, point.z];
        const fromStone = rock(place);
        const stone = smoothMin(Math.min(1, point.distance), fromStone, blend);
        point.distance = Math.max(
          smoothMin(stone, aboveDrift(largest, place, fromStone), 0.08 * first[1]),
          floor - point.y,
        );
      },
    })
    .each((vertex) => {
      const place: Vec3 = [vertex.x, vertex.y, vertex.z];
      vertex.growth = smoothstep(0.13 * first[1], 0, aboveDrift(largest, place, rock(place)));
      vertex.alpha = 0;
      if (vertex.y < 0) vertex.y *= (BEDDING * first[0]) / -floor;
    });
}

/** Adds the rock under a plant or a colony, unless it has no base. */
export function addRock(kit: Kit, stance: Stance, footing: Footing): void {
  if (stance.base === 'none') return;
  const { triangles } = footing;
  const kept = kit.byTier(0.14 * triangles, 0.25 * triangles, kit.count(0.4 * triangles, triangles), Infinity);
  const rock = inMetres(massOf(kit, footing), stance).surface('rock');
  kit.part('rock', kept < Infinity ? rock.reduce(Math.round(kept)) : rock);
}

export const footingSurfaces = (biome: Biome, size: number, stone: Stone) => ({
  rock: reefRock(biome, stone),
  weed: reefWeed(biome, frondPainter(size)),
});
