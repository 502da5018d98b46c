// Columnar basalt: the cells in which a lava flow cracked as it cooled, each broken off at a height of its own.
import { type Block, clamp, mix, noise, type Stream, TAU, type Vec3, vec } from '../../src/authoring/index.js';
import { BEDDED, GROUND } from './family.js';
import { chipped, clip, clipAll, offsetPlane, planeThrough, pointsOf } from './polytope.js';

interface Cell {
  readonly site: Vec3;
  /** 0 or less where no column stands. */
  readonly height: number;
}

/** Neighbours overlap by this share of their spacing. */
const LAP = 0.045;

function planCells(across: number, height: number, stream: Stream): Cell[] {
  const spacing = 1 / across;
  const depth = stream.between(0.3, 0.42);
  const peak: Vec3 = [stream.between(-0.22, 0.22), 0, stream.between(-0.16, -0.02)];
  const [turn, seed] = [stream.between(0, TAU), stream.integer(0, 9999)];
  const cells: Cell[] = [];
  for (let row = -across; row <= across; row++) {
    for (let column = -across; column <= across; column++) {
      const lattice = vec.along(vec.polar(turn, column * spacing), vec.polar(turn + TAU / 6, spacing), row);
      const [x, , z] = vec.along(lattice, stream.jitter(0.2), spacing);
      const out = Math.sqrt((x * x) / 0.2 + (z * z) / (depth * depth));
      if (out > 1 + 5 * spacing) continue;
      const site: Vec3 = [x, 0, z];
      const fall = clamp(1.12 - vec.distance(site, peak) * 1.75 + 0.3 * noise(x * 3.5, 0, z * 3.5, seed));
      // Columns break at the same cross joints, so their tops make rough terraces.
      const terraced = mix(fall, Math.round(fall * 3) / 3, 0.55) + stream.between(-0.09, 0.09);
      cells.push({ site, height: out > 1 ? 0 : Math.max(terraced * height * 1.15, stream.between(0.04, 0.11)) });
    }
  }
  return cells;
}

/** One column, as drums that part at its cross joints. */
function drumsOf({ site, height }: Cell, cells: readonly Cell[], spacing: number, stream: Stream): Block[] {
  const neighbours = cells.filter((other) => other.site !== site && vec.distance(other.site, site) < 1.7 * spacing);
  const heights = neighbours
    .filter((other) => vec.distance(other.site, site) < 1.3 * spacing)
    .map((other) => other.height);
  const bare = Math.min(height, ...heights);
  const tone = stream.between(0, 1);
  const drums: Block[] = [];
  let roof = planeThrough([site[0], height, site[2]], vec.add(stream.jitter(0.2), vec.UP));
  for (let top = height; top > -BEDDED; ) {
    const next = top - spacing * stream.between(0.7, 2);
    const bottom = next > bare + 0.3 * spacing ? next : -1;
    const floor = planeThrough([site[0], bottom, site[2]], vec.along(stream.jitter(0.12), vec.UP, -1));
    const shift = stream.jitter(0.03 * spacing);
    const walls = neighbours.map((other) => {
      const middle = vec.add(vec.lerp(site, other.site, 0.5), shift);
      return offsetPlane(planeThrough(middle, vec.sub(other.site, site), other.height > top), LAP * spacing);
    });
    const drum = clipAll([...walls, roof, bottom < 0 ? GROUND : floor]);
    const worn = chipped(drum, stream, top === height ? 9 : 7, 0.1 * spacing);
    drums.push({ points: pointsOf(clip(worn, GROUND)), alpha: mix(tone, stream.between(0, 1), 0.3) });
    roof = { normal: vec.scale(floor.normal, -1), offset: 0.025 * spacing - floor.offset };
    top = bottom;
  }
  return drums;
}

/** `across` columns span its length. They lean together. */
export function planColumns(across: number, height: number, stream: Stream): { blocks: Block[]; axis: Vec3 } {
  const cells = planCells(across, height, stream);
  const lean = vec.polar(stream.between(0, TAU), stream.between(0.04, 0.3) * Math.min(1, 0.7 / height));
  const leant = ([x, y, z]: Vec3): Vec3 => [x + lean[0] * y, y, z + lean[2] * y];
  const blocks = cells
    .filter((cell) => cell.height > 0)
    .flatMap((cell) => drumsOf(cell, cells, 1 / across, stream))
    .map(({ points, alpha }) => ({ points: points.map(leant), alpha }));
  return { blocks, axis: leant(vec.UP) };
}
