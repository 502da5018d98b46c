// The body of a massive coral: hummocks that press together round a heart, and come down to the ground.
import {
  hypot,
  type Kit,
  mix,
  noise,
  radians,
  type Shape,
  type Stream,
  shares,
  smoothstep,
  TAU,
  times,
  type Vec3,
  type Vertex,
  vec,
} from '../../src/authoring/index.js';
import { type Organism, setMasks } from './family.js';
import { patch, type Row } from './patch.js';
import { placerOn, type Sheet } from './sheet.js';

export interface Spot {
  /** A unit vector from the heart. */
  readonly way: Vec3;
  /** How far a hummock stands from the heart, or how wide a scar is. */
  readonly radius: number;
}

export interface Mound extends Organism {
  readonly lobes: readonly Spot[];
  readonly scars: readonly Spot[];
  /** How far its sheet is turned. */
  readonly spin: number;
  readonly seed: number;
}

export const HEART: Vec3 = [0, 0.11, 0];
/** From straight up to the skirt, in radians. A sheet's distance from its middle is the share of this. */
export const SKIRT = radians(108);
/** About how far the surface lies from the heart. */
export const GIRTH = 0.37;
const WIDTH = 1.14;
const BEDDED = 0.012;
/** How fast a hummock falls away from its top, and how softly two meet. */
const [FALL, CREASE] = [0.5, 0.008];

/** The unit vector from the heart that a place on a sheet stands for. */
export function wayOnSheet(x: number, y: number, way: Float64Array): void {
  const out = hypot(x, y) + 1e-9;
  const across = Math.sin(out * SKIRT) / out;
  way[0] = x * across;
  way[1] = Math.cos(out * SKIRT);
  way[2] = -y * across;
}

/** A sunflower of hummocks, of which those downstream have grown most. */
export function planLobes(count: number, current: number, stream: Stream): Spot[] {
  const start = stream.between(0, TAU);
  return times(count, (at) => {
    const y = 1 - (1.15 * (at + 0.45)) / count;
    const way = vec.unit(vec.add(vec.polar(start + 2.4 * at, Math.sqrt(1 - y * y), y), stream.jitter(0.16)));
    return { way, radius: GIRTH * (stream.between(0.96, 1.12) + 0.1 * current * way[0]) };
  });
}

/** A sheet whose larger forms are cut into the mesh. */
export interface Carving extends Sheet {
  /** In shares of the size. */
  heightAt(x: number, y: number): number;
}

function skinOf(mound: Mound, sheet: Carving, isCarved: boolean): (vertex: Vertex) => void {
  const { lobes, scars, spin, seed } = mound;
  const onSheet = placerOn(sheet, mound.size);
  const tissue = { reach: 0, growth: 0, life: 1, glow: 0 };
  return (vertex) => {
    const [bearing, angle] = [-TAU * (vertex.s % 1), SKIRT * (1 - vertex.t)];
    const [x, y, z] = [Math.sin(angle) * Math.cos(bearing), Math.cos(angle), Math.sin(angle) * Math.sin(bearing)];
    let sum = Math.exp((0.74 * GIRTH) / CREASE);
    let top = 0;
    for (const { way, radius } of lobes) {
      const fall = FALL * (1 - way[0] * x - way[1] * y - way[2] * z);
      const weight = Math.exp((radius - fall) / CREASE);
      sum += weight;
      top += weight * Math.exp(-fall / 0.05);
    }
    let wound = 9;
    for (const { way, radius } of scars) wound = Math.min(wound, hypot(way[0] - x, way[1] - y, way[2] - z) / radius);
    const rags = noise(4 * x, 4 * y, 4 * z, seed);
    tissue.life = Math.min(smoothstep(0.6, 1.15, wound + 0.3 * rags), smoothstep(0.04, 0.17, vertex.t + 0.08 * rags));
    // The living edge rolls over what has died and stopped growing.
    const [u, v] = [(1 - vertex.t) * Math.cos(spin - bearing), (1 - vertex.t) * Math.sin(spin - bearing)];
    const carved = isCarved ? sheet.heightAt(u, v) * mix(0.5, 1, tissue.life) * smoothstep(0, 0.06, vertex.t) : 0;
    const far = carved + CREASE * Math.log(sum) + 0.009 * rags - 0.009 * smoothstep(1, 0.2, tissue.life);
    vertex.x = WIDTH * far * x;
    // However far a hummock stands out, its edge is in the ground.
    const sag = HEART[1] + far * Math.cos(SKIRT) + BEDDED;
    vertex.y = HEART[1] + far * y - sag * smoothstep(0.3, 0, vertex.t);
    vertex.z = WIDTH * far * z;
    tissue.reach = Math.max(0, vertex.y);
    tissue.growth = tissue.life * (0.1 + 0.2 * vertex.t + 0.42 * (top / sum) * mix(0.5, 1, vertex.t));
    tissue.glow = 1;
    setMasks(vertex, mound, tissue);
    onSheet(vertex, u, v);
  };
}

/** `columns` is a multiple of 4. From afar it is smooth. */
export function moundShape(kit: Kit, mound: Mound, sheet: Carving, columns: number): Shape {
  const skin = skinOf(mound, sheet, kit.isNear);
  const rings = shares(Math.round(columns / 3)).map((t): Row => [t, t > 0.92 ? 4 : t > 0.78 ? 2 : 1]);
  const underside = (vertex: Vertex): void => {
    const share = vertex.t;
    vertex.t = 0;
    skin(vertex);
    vertex.x *= share;
    vertex.y = share < 1 ? -BEDDED - 0.005 : vertex.y;
    vertex.z *= share;
    vertex.u = vertex.x;
    vertex.v = vertex.z;
    vertex.red *= share;
    // Smooth skin weighs less on the page than algae, and nobody sees it.
    if (share < 1) vertex.alpha = 1;
  };
  return kit.weld(
    patch(kit, columns, rings, skin),
    patch(
      kit,
      columns,
      [
        [0, 4],
        [0.88, 4],
        [1, 1],
      ],
      underside,
    ),
  );
}
