import {
  clamp,
  collider,
  defineArchetype,
  hypot,
  type Kit,
  mix,
  noise,
  times,
  type Vec3,
} from '../../../src/authoring/index.js';
import { FLOOR_STONES, seaFloor } from '../../surfaces/sea-floor.js';
import { skiesOver } from './sky.js';
import { type Bed, Terrain } from './terrain.js';

/** Along a tile's side: the cells of its collider, and the edges that every level has on its border. */
export const GROUND_CELLS = 32;
/** Metres: how far LOD0 may leave the collider, to round its creases. */
const ROUNDING = 0.06;
/** Metres each way, over which the slope and the hollowness of a point are measured. */
const [NEAR, AROUND] = [0.6, 2];

interface Tile {
  readonly terrain: Terrain;
  readonly size: number;
  readonly centre: readonly [x: number, z: number];
  /** At the collider's vertices, row by row from the lowest z. */
  readonly heights: readonly number[];
  readonly skies: readonly number[];
}

/** The collider's height, at a place that is measured in cells. Each is cut along the diagonal on which x and z sum to 1. */
export function heightOnCells(
  heightOf: (column: number, row: number) => number,
  across: number,
  along: number,
): number {
  const [column, row] = [Math.floor(across), Math.floor(along)];
  const [right, down] = [across - column, along - row];
  const [east, south] = [heightOf(column + 1, row), heightOf(column, row + 1)];
  if (right + down <= 1) return heightOf(column, row) * (1 - right - down) + east * right + south * down;
  return heightOf(column + 1, row + 1) * (right + down - 1) + east * (1 - down) + south * (1 - right);
}

/** What the ground is made of at a point, and its slope along x and z. */
export function surveyAt(
  heightAt: Terrain['heightAt'],
  terrain: Terrain,
  x: number,
  z: number,
  bed: Bed,
): [number, number] {
  const eastward = (heightAt(x + NEAR, z) - heightAt(x - NEAR, z)) / (2 * NEAR);
  const southward = (heightAt(x, z + NEAR) - heightAt(x, z - NEAR)) / (2 * NEAR);
  const around = heightAt(x + AROUND, z) + heightAt(x - AROUND, z) + heightAt(x, z + AROUND) + heightAt(x, z - AROUND);
  terrain.bedAt(x, z, hypot(eastward, southward), around / 4 - heightAt(x, z), bed);
  return [eastward, southward];
}

function sheetOf({ terrain, size, centre, heights, skies }: Tile, kit: Kit<'ground'>, cells: number) {
  const bed = { rock: 0, rubble: 0, shelter: 0, patch: 0 };
  const heightAt = (x: number, z: number): number => terrain.heightAt(x, z);
  const [node, sky] = [heights, skies].map(
    (values) =>
      (column: number, row: number): number =>
        values[Math.min(row, GROUND_CELLS) * (GROUND_CELLS + 1) + Math.min(column, GROUND_CELLS)],
  );
  return kit.grid({
    columns: cells,
    rows: cells,
    point(vertex) {
      const isOnBorder = vertex.column % cells === 0 || vertex.row % cells === 0;
      // A border has the collider's vertices and no others, so any two levels of two tiles meet.
      const [across, along] = [vertex.s, 1 - vertex.t].map((share) =>
        isOnBorder ? Math.floor(share * GROUND_CELLS) : share * GROUND_CELLS,
      );
      vertex.x = size * (across / GROUND_CELLS - 0.5);
      vertex.z = size * (along / GROUND_CELLS - 0.5);
      const [x, z] = [centre[0] + vertex.x, centre[1] + vertex.z];
      const [eastward, southward] = surveyAt(heightAt, terrain, x, z, bed);
      const flat = heightOnCells(node, across, along);
      const rounded = heightAt(x, z) + 0.05 * bed.rock * noise(1.3 * x, 0.5, 1.3 * z, 1);
      vertex.y = flat + (isOnBorder ? 0 : clamp(rounded - flat, -ROUNDING, ROUNDING));
      Object.assign(vertex, { u: vertex.x, v: vertex.z, lock: Number(isOnBorder) });
      Object.assign(vertex, { red: bed.patch, green: bed.shelter, alpha: bed.rock, growth: bed.rubble });
      vertex.extra.set([-eastward, 1, -southward, heightOnCells(sky, across, along)]);
    },
  });
}

function colliderOf({ size, heights }: Tile) {
  const side = GROUND_CELLS + 1;
  const points = heights.map(
    (y, at): Vec3 => [
      size * ((at % side) / GROUND_CELLS - 0.5),
      y,
      size * (Math.floor(at / side) / GROUND_CELLS - 0.5),
    ],
  );
  const cells = times(GROUND_CELLS * GROUND_CELLS, (cell) => cell + Math.floor(cell / GROUND_CELLS));
  return collider.trimesh(
    points,
    cells.flatMap((at) => [at, at + side, at + 1, at + 1, at + side, at + side + 1]),
  );
}

const place = (description: string) => ({ description, min: -512, max: 512, unit: 'm', default: 0 });

export const seabed = defineArchetype({
  name: 'seabed',
  description: 'A tile of sea floor, of sand, rubble and rock, which meets the others of its seed with no crack',
  class: 'geology',
  surface: 'rock',
  ground: true,
  channels: ['nx', 'ny', 'nz', 'mask:sky'],
  maskAlpha: 'bare rock',
  parameters: {
    size: { description: 'Metres along each side', choices: ['16', '32'], default: '16' },
    x: place("Of its middle, in the whole. A neighbour's differs by the size"),
    z: { ...place('The same'), default: 40 },
    span: { description: 'Along each side of the whole', min: 32, max: 1024, unit: 'm', default: 128 },
    relief: { description: 'From a plain to high shelves', min: 0, max: 1, default: 0.5 },
    rock: { description: 'How much of the shelves is bare of sand', min: 0, max: 1, default: 0.6 },
    stone: { description: 'What its rock is', choices: FLOOR_STONES, default: 'sandstone' },
  },
  plan({ x, z, span, relief, rock, stone, ...values }, random) {
    const [terrain, size, side] = [new Terrain({ span, relief, rock }, random), Number(values.size), GROUND_CELLS + 1];
    const along = (cell: number): number => size * (cell / GROUND_CELLS - 0.5);
    const heightOf = (column: number, row: number): number => terrain.heightAt(x + along(column), z + along(row));
    const heights = times(side * side, (at) => heightOf(at % side, Math.floor(at / side)));
    const tile: Tile = {
      terrain,
      size,
      centre: [x, z],
      heights,
      skies: skiesOver(heightOf, side, size / GROUND_CELLS),
    };
    // Rays meet only this tile, so longer ones would shade the two sides of a border differently.
    return { tile, stone, occlusionReach: 0.5, collision: { fit: 'none', shapes: [colliderOf(tile)] } as const };
  },
  surfaces: ({ stone }) => ({ ground: seaFloor(stone) }),
  emit({ tile }, kit) {
    const sheet = sheetOf(tile, kit, kit.isNear ? Math.round(mix(16, 72, kit.detail)) : GROUND_CELLS);
    kit.part('ground', kit.isFar ? sheet.reduce(1000) : sheet);
  },
  hlod: ({ tile }, kit) => sheetOf(tile, kit, GROUND_CELLS).reduce(250),
});
