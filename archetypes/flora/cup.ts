// The cup that a tube coral's limb ends in: a fluted trumpet, whose septa run from its toothed rim in to the mouth.
import { type Kit, mix, type Shape, TAU, type Vec3, type Vertex, vec } from '../../src/authoring/index.js';
import { type Organism, setMasks } from './family.js';
import { type Knot, placeOnRing, type Ring, ringsOf, tube } from './tube.js';

/** A place on the profile, in radii of the limb. */
type Station = readonly [rise: number, radius: number, growth: number];
/** A ring's place on a septum, and between two. */
type Pleat = readonly [crest: Station, furrow: Station];

const smooth = (...station: Station): Pleat => [station, station];

// biome-ignore format: a ring to a line
const PROFILES = {
  plain: [smooth(0.95, 1.5, 0.9), smooth(0.7, 0, 0)],
  pleated: [
    [[0.9, 1.6, 0.9], [0.88, 1.46, 0.7]],
    [[1.2, 1.08, 1], [0.66, 1.06, 0.1]],
    smooth(0.05, 0, 0),
  ],
  fine: [
    [[0.45, 1.36, 0.65], [0.42, 1.2, 0.38]],
    [[0.9, 1.6, 0.95], [0.88, 1.46, 0.7]],
    [[1.2, 1.08, 1], [0.66, 1.06, 0.1]],
    [[0.6, 0.5, 0.35], [0.3, 0.48, 0]],
    smooth(0.05, 0, 0),
  ],
} satisfies Record<string, Pleat[]>;

export interface Cups {
  readonly septa: number;
  readonly profile: keyof typeof PROFILES;
}

/** The least growth takes the pigment of a mouth, so other tissue starts above it. */
export const outerGrowth = (growth: number): number => mix(0.34, 0.46, growth);

/** The knot that stands for a cup from afar, on a limb that ends at `end`. */
export const cupFromAfar = (end: Knot, heading: Vec3): Knot => ({
  ...end,
  position: vec.along(end.position, heading, end.radius),
  radius: 1.25 * end.radius,
});

/** Starts on the corners of a limb's last ring, so that the two weld. */
export function cup(kit: Kit, organism: Organism, ring: Ring, sides: number, { septa, profile }: Cups): Shape {
  const { position, across, beside, tangent, radius } = ring;
  const pleats = PROFILES[profile];
  const columns = profile === 'plain' ? sides : 2 * septa;
  const tissue = { ...ring };
  const point = (vertex: Vertex): void => {
    const [column, row] = [vertex.column % columns, vertex.row];
    vertex.u = vertex.s * TAU * radius;
    vertex.v = ring.reach + 3 * radius * vertex.t;
    if (!row) {
      vertex.u = (Math.round(vertex.s * sides) / sides) * TAU * radius;
      placeOnRing(vertex, ring, Math.round(vertex.s * sides), sides);
      setMasks(vertex, organism, ring);
      return;
    }
    const [rise, width, growth] = pleats[row - 1][column % 2];
    const [cosine, sine] = [Math.cos((TAU * column) / columns), Math.sin((TAU * column) / columns)];
    const place = (k: number): number =>
      position[k] + radius * (rise * tangent[k] + width * (across[k] * cosine + beside[k] * sine));
    [vertex.x, vertex.y, vertex.z] = [place(0), place(1), place(2)];
    tissue.growth = growth;
    tissue.glow = mix(0.3, 1, growth);
    setMasks(vertex, organism, tissue);
  };
  return kit.grid({ columns, rows: pleats.length, wrap: true, point });
}

/** A side shoot that has opened a small cup of its own. */
export function bud(kit: Kit, organism: Organism, [root, , tip]: readonly Knot[], sides: number, cups: Cups): Shape {
  const rings = ringsOf([
    { ...root, radius: 0.8 * tip.radius, growth: outerGrowth(root.growth) },
    { ...tip, radius: 1.15 * tip.radius, growth: outerGrowth(tip.growth) },
  ]);
  return kit.weld(tube(kit, organism, rings, { sides, caps: 'start' }), cup(kit, organism, rings[1], sides, cups));
}
