// The rock under a plant: its boulders, cemented into one knobbed mass that rises to meet what grows on it.
import { type Kit, type Limb, noise, type Shape, smoothstep, type Vec3 } from '../../src/authoring/index.js';
import type { Biome } from '../surfaces/biomes.js';
import { reefRock, reefWeed, type Stone } from '../surfaces/reef-rock.js';
import { type Boulder, distanceTo } from './boulder.js';
import { type DistanceField, smoothMin } from './crawl.js';
import { inMetres, type Stance } from './family.js';
import { frondPainter } from './fronds.js';

/** As shares of the first boulder's radius: the width of the cement between two, and how deep the mass is bedded. */
const CEMENT = 0.25;
const BEDDING = 0.05;

/** `knobbed` is 0 for a host that strands can creep over without kinks. */
export function cemented(boulders: readonly Boulder[], knobbed = 1): DistanceField {
  const [{ radii, seed }] = boulders;
  const knob = Math.min(0.042, 0.36 * radii[0]);
  return (point) => {
    let distance = 1;
    for (const boulder of boulders) distance = smoothMin(distance, distanceTo(boulder, point), CEMENT * radii[0]);
    if (distance > knob || !knobbed) return distance;
    const lumps = noise(point[0] / knob, point[1] / knob, point[2] / knob, seed);
    return distance - 0.24 * knobbed * knob * lumps * smoothstep(knob, 0.4 * knob, distance);
  };
}

export interface Footing {
  readonly boulders: readonly Boulder[];
  /** At the best quality. */
  readonly triangles: number;
  /** The dead feet of what grows on it, which melt into it. */
  readonly stumps?: readonly Limb[];
}

function massOf(kit: Kit, { boulders, stumps = [] }: Footing): Shape {
  const [{ radii: first }] = boulders;
  const balls = [
    ...boulders.map(({ centre, radii }) => ({ centre, radii })),
    ...stumps.map(({ to, radii: [, radius] }) => ({ centre: to, radii: [radius, radius, radius] })),
  ];
  const corner = (side: number, axis: number): number =>
    side * Math.max(...balls.map(({ centre, radii }) => side * centre[axis] + 1.35 * radii[axis] + 0.02));
  const floor = -BEDDING * first[0];
  const min: Vec3 = [corner(-1, 0), 2 * floor, corner(-1, 2)];
  const max: Vec3 = [corner(1, 0), corner(1, 1), corner(1, 2)];
  const rock = cemented(boulders);
  const blend = CEMENT * first[0];
  return kit
    .implicit({
      min,
      max,
      cell: Math.sqrt((max[0] - min[0]) * (max[2] - min[2])) / kit.byTier(18, 26, 40, 56),
      chains: stumps.map((stump) => [stump]),
      blend: blend / 2,
      field(point) {
        const stone = smoothMin(Math.min(1, point.distance), rock([point.x, point.y, point.z]), blend);
        point.distance = Math.max(stone, floor - point.y);
      },
    })
    .each((vertex) => {
      vertex.growth = smoothstep(-3 * floor, 0.8 * floor, vertex.y);
      vertex.alpha = 0;
    });
}

/** Adds the rock under a plant or a colony, unless it has no base. */
export function addRock(kit: Kit, stance: Stance, footing: Footing): void {
  if (stance.base === 'none') return;
  const { triangles } = footing;
  const kept = kit.byTier(0.12 * triangles, 0.25 * triangles, kit.count(0.4 * triangles, triangles), Infinity);
  const rock = inMetres(massOf(kit, footing), stance).surface('rock');
  kit.part('rock', kept < Infinity ? rock.reduce(Math.round(kept)) : rock);
}

export const footingSurfaces = (biome: Biome, size: number, stone: Stone) => ({
  rock: reefRock(biome, stone),
  weed: reefWeed(biome, frondPainter(size)),
});
