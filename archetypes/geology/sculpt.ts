// Stone that has grown or dissolved, and so has no flat faces: it is a distance field, which also says what covers it.
import type { Kit, Shape, Vec3, Vertex } from '../../src/authoring/index.js';
import { BEDDED } from './family.js';
import { withoutLoose } from './loose.js';

/** Returns how far outside the stone a point lies. Near the stone, it also sets the point's masks. */
export type Stone = (point: Vertex) => number;

/** Random bits for a corner of the lattice. Its top three bytes move the corner. */
function bitsAt(i: number, j: number, k: number, seed: number): number {
  const mixed = Math.imul(i + seed, 0x8da6b343) ^ Math.imul(j, 0xd8163841) ^ Math.imul(k, 0xcb1ab31f);
  return Math.imul(mixed ^ (mixed >>> 15), 0x2c1b3c6d);
}

/** From about -0.32 to 0.32. */
const byteOf = (bits: number, shift: number): number => (((bits >>> shift) & 255) - 127.5) / 400;

/** The squared distance to the nearest of points that are strewn about a unit apart: 0 at one, and near 0.5 between them. */
export function strewn(x: number, y: number, z: number, seed: number): number {
  const left = Math.floor(x);
  const low = Math.floor(y);
  const back = Math.floor(z);
  let nearest = 0.7;
  for (let corner = 0; corner < 8; corner++) {
    const i = left + (corner & 1);
    const j = low + ((corner >> 1) & 1);
    const k = back + (corner >> 2);
    const bits = bitsAt(i, j, k, seed);
    const dx = i - x + byteOf(bits, 24);
    const dy = j - y + byteOf(bits, 16);
    const dz = k - z + byteOf(bits, 8);
    nearest = Math.min(nearest, dx * dx + dy * dy + dz * dz);
  }
  return nearest;
}

/** The stone within `reach` of the origin, bedded in the ground. */
export function sculpt<Slot extends string>(kit: Kit<Slot>, stone: Stone, reach: Vec3, cell: number): Shape<Slot> {
  const solid = kit.implicit({
    min: [-reach[0], -BEDDED - cell, -reach[2]],
    max: reach,
    cell,
    field(point) {
      point.distance = Math.max(stone(point), -BEDDED - point.y);
    },
  });
  return withoutLoose(kit, solid).each(stone);
}
