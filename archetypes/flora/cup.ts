// The cup that a tube coral's limb ends in: a fleshy lip round a disc, whose septa run in to the mouth.
import { hypot, type Kit, mix, noise, type Shape, smoothstep, TAU, type Vertex } from '../../src/authoring/index.js';
import { type Organism, setMasks } from './family.js';
import { placerOn, type Sheet } from './sheet.js';
import { type Knot, placeOnRing, type Ring, ringsOf, tube } from './tube.js';

/** In radii of the limb, and then how far out on the sheet it lies. */
type Station = readonly [rise: number, radius: number, out: number];

// biome-ignore format: a profile to a line
const PROFILES: Record<string, Station[]> = {
  plain: [[0.48, 1.27, 0.76], [0.86, 1.02, 0.52], [0.55, 0, 0]],
  fine: [[0.22, 1.2, 0.88], [0.5, 1.29, 0.76], [0.76, 1.2, 0.63], [0.88, 0.98, 0.5], [0.82, 0.7, 0.37], [0.6, 0.42, 0.21], [0.5, 0, 0]],
};

/** For each side of its limb. */
export const CUP_TRIANGLES = 9;

const SEPTA = 22;

export const DISC: Sheet = {
  radius: 0.065,
  depth: 0.0022,
  pixels: 256,
  paint(x, y, mark) {
    const [out, angle] = [hypot(x, y), Math.atan2(y, x)];
    const septum =
      Math.cos(SEPTA * angle + 2 * noise(3 * x, 3 * y, 0.5)) * smoothstep(0.16, 0.34, out) * smoothstep(1, 0.8, out);
    const lips = hypot(x, 1.5 * y);
    mark.relief = 0.6 * septum + 0.8 * smoothstep(0.2, 0.1, lips) - 1.6 * smoothstep(0.09, 0.03, lips);
    mark.a = smoothstep(0.25, 0.45, out) * smoothstep(0.95, 0.6, out) * (0.4 + 0.28 * septum);
    mark.c = smoothstep(0.46, 0.26, out + 0.05 * septum);
    mark.b = 0.62 * smoothstep(0.26, 0.08, lips) * smoothstep(0.04, 0.08, lips);
  },
};

/** A limb leaves the palest growth to its cup. */
export const outerGrowth = (growth: number): number => 0.5 * growth;

/** Starts on the corners of a limb's last ring, so that the two weld. Beyond that it has twice the sides. */
export function cup(kit: Kit, organism: Organism, ring: Ring, sides: number): Shape {
  const { position, across, beside, tangent, radius } = ring;
  const stations = kit.tier === 'source' ? PROFILES.fine : PROFILES.plain;
  const columns = 2 * sides;
  const onSheet = placerOn(DISC, organism.size);
  const tissue = { ...ring };
  const point = (vertex: Vertex): void => {
    const { row } = vertex;
    const side = row ? (sides * (vertex.column % columns)) / columns : Math.floor((sides * vertex.column) / columns);
    const [cosine, sine] = [Math.cos((TAU * side) / sides), Math.sin((TAU * side) / sides)];
    const [rise, girth, out] = stations[row - 1] ?? [0, 1, 0.99];
    // No two are quite round.
    const width = girth * (1 + 0.1 * Math.cos((2 * TAU * side) / sides + 400 * ring.reach));
    const place = (k: number): number =>
      position[k] + radius * (rise * tangent[k] + width * (across[k] * cosine + beside[k] * sine));
    if (row) [vertex.x, vertex.y, vertex.z] = [place(0), place(1), place(2)];
    else placeOnRing(vertex, ring, side, sides);
    onSheet(vertex, out * cosine, out * sine);
    tissue.growth = row ? mix(ring.growth, 0.6 * ring.life, 0.7) : ring.growth;
    tissue.glow = row ? 1 : ring.glow;
    setMasks(vertex, organism, tissue);
  };
  return kit.grid({ columns, rows: stations.length, wrap: true, point });
}

/** A side shoot that has opened a small cup of its own. */
export function bud(kit: Kit, organism: Organism, [root, tip]: readonly Knot[], sides: number): Shape {
  const rings = ringsOf([
    { ...root, radius: 0.8 * tip.radius, growth: outerGrowth(root.growth) },
    { ...tip, radius: 1.15 * tip.radius, growth: outerGrowth(tip.growth) },
  ]);
  return kit.weld(tube(kit, organism, rings, { sides, caps: 'start' }), cup(kit, organism, rings[1], sides));
}
