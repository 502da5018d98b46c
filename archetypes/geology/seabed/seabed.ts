import {
  clamp,
  collider,
  defineArchetype,
  hypot,
  type Kit,
  noise,
  times,
  type Vec2,
  type Vec3,
  type Vertex,
  vec,
} from '../../../src/authoring/index.js';
import { FLOOR_STONES, seaFloor } from '../../surfaces/sea-floor.js';
import { Facets, GROUND_CELLS } from './facets.js';
import { SKY_CELLS, skyOver } from './sky.js';
import { type Bed, Terrain } from './terrain.js';

/** Metres: how far LOD0 may leave the collider, to chip its edges. */
const CHIPPING = 0.09;
/** The detail from which it has vertices between the collider's, for that. */
const FINE = 0.65;
/** Degrees from which rock breaks with a hard edge. */
const CREASE = 24;
/** Metres each way, over which the slope and the hollowness of a point are measured. */
const [NEAR, AROUND] = [0.6, 1.2];

interface Tile {
  readonly terrain: Terrain;
  readonly size: number;
  readonly centre: Vec2;
  readonly facets: Facets;
}

/** What the ground is made of at a point, and its slope along x and z. */
export function surveyAt({ heightAt }: Facets, terrain: Terrain, x: number, z: number, bed: Bed): [number, number] {
  const eastward = (heightAt(x + NEAR, z) - heightAt(x - NEAR, z)) / (2 * NEAR);
  const southward = (heightAt(x, z + NEAR) - heightAt(x, z - NEAR)) / (2 * NEAR);
  const around = heightAt(x + AROUND, z) + heightAt(x - AROUND, z) + heightAt(x, z + AROUND) + heightAt(x, z - AROUND);
  terrain.bedAt(x, z, hypot(eastward, southward), around / 4 - heightAt(x, z), bed);
  return [eastward, southward];
}

function pointOf({ size, facets }: Tile, node: number): Vec3 {
  const metres = (cells: number): number => size * (cells / GROUND_CELLS - 0.5);
  return [metres(facets.across[node]), facets.heights[node], metres(facets.along[node])];
}

/** The two nodes that a point lies midway between, or one of them twice. It is measured in cells, to the half. */
function endsOf(facets: Facets, across: number, along: number): [number, number] {
  const [column, row] = [Math.floor(across), Math.floor(along)];
  if (across === column || along === row)
    return [facets.nodeAt(column, row), facets.nodeAt(Math.ceil(across), Math.ceil(along))];
  const [from, , to] = facets.cornersOf(column, row);
  return [from, to];
}

/**
 * A grid cuts all its quads one way. So this one is twice as fine as it need be, and its spare corners weld away: the
 * middle of each quad goes to an end of the diagonal that the collider has there.
 */
function placeOf(facets: Facets, { column, row }: Vertex, splits: number): [across: number, along: number] {
  const [right, down] = [column >> 1, splits * GROUND_CELLS - (row >> 1)];
  if (!(column & row & 1)) return [right / splits, down / splits];
  const cell = [Math.floor(right / splits), Math.floor((down - 1) / splits)] as const;
  return [(right + Number(facets.cornersOf(...cell)[0] === facets.nodeAt(...cell))) / splits, down / splits];
}

/** To a whole cell, toward the nearer corner of the tile. */
const outward = (cells: number): number => (cells < GROUND_CELLS / 2 ? Math.floor(cells) : Math.ceil(cells));

/** Each of the collider's edges is cut into `splits`, which is 1 or 2. */
function sheetOf(tile: Tile, kit: Kit<'ground'>, splits: number) {
  const { terrain, centre, facets } = tile;
  const bed = { rock: 0, rubble: 0, shelter: 0, patch: 0 };
  const sky = skyOver(facets, tile.size / GROUND_CELLS);
  return kit.grid({
    columns: 2 * splits * GROUND_CELLS,
    rows: 2 * splits * GROUND_CELLS,
    faceted: true,
    point(vertex) {
      const [across, along] = placeOf(facets, vertex, splits);
      const isOnBorder = across % GROUND_CELLS === 0 || along % GROUND_CELLS === 0;
      // A border has the collider's vertices and no others, so any two levels of two tiles meet.
      const [from, to] = isOnBorder ? endsOf(facets, outward(across), outward(along)) : endsOf(facets, across, along);
      vertex.moveTo(vec.lerp(pointOf(tile, from), pointOf(tile, to), 0.5));
      const [x, z] = [centre[0] + vertex.x, centre[1] + vertex.z];
      const [eastward, southward] = surveyAt(facets, terrain, x, z, bed);
      if (splits > 1 && !isOnBorder)
        vertex.y += CHIPPING * bed.rock * clamp(2 * noise(1.7 * x, 0.5, 1.7 * z, 1), -1, 1);
      Object.assign(vertex, { u: vertex.x, v: vertex.z, lock: Number(isOnBorder) });
      Object.assign(vertex, { red: bed.patch, green: bed.shelter, alpha: bed.rock, growth: bed.rubble });
      // Where rock breaks, the triangles decide the normal. Elsewhere it must run on across a border.
      const smooth = Number(isOnBorder && !facets.breaks[from]);
      vertex.extra.set([-eastward * smooth, smooth, -southward * smooth, (sky(from) + sky(to)) / 2]);
    },
  });
}

function colliderOf(tile: Tile) {
  const side = GROUND_CELLS + 1;
  const nodes = times(side * side, (at) => tile.facets.nodeAt(at % side, Math.floor(at / side)));
  const places = new Map(nodes.map((node, at) => [node, at]));
  const cells = times(GROUND_CELLS * GROUND_CELLS, (cell) =>
    tile.facets.cornersOf(cell % GROUND_CELLS, Math.floor(cell / GROUND_CELLS)),
  );
  return collider.trimesh(
    nodes.map((node) => pointOf(tile, node)),
    cells.flatMap((corners) => Array.from(corners, (node) => places.get(node) as number)),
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
    const [terrain, size] = [new Terrain({ span, relief, rock }, random), Number(values.size)];
    const corner = [x - size / 2, z - size / 2] as const;
    const facets = new Facets(terrain, { corner, cell: size / GROUND_CELLS, cells: GROUND_CELLS, margin: SKY_CELLS });
    const tile: Tile = { terrain, size, centre: [x, z], facets };
    // Rays meet only this tile, so longer ones would shade the two sides of a border differently.
    return {
      tile,
      stone,
      crease: CREASE,
      occlusionReach: 0.5,
      collision: { fit: 'none', shapes: [colliderOf(tile)] } as const,
    };
  },
  surfaces: ({ stone }) => ({ ground: seaFloor(stone) }),
  emit({ tile }, kit) {
    const sheet = sheetOf(tile, kit, kit.detail > FINE ? 2 : 1);
    kit.part('ground', kit.isFar ? sheet.reduce(1000) : sheet);
  },
  hlod: ({ tile }, kit) => sheetOf(tile, kit, 1).reduce(250),
});
