// An impostor's sheet: that it is whole, and that its views are of this asset.
import { vec3 } from 'gl-matrix';
import { axesOfView, sheetsOf } from '../../model/impostor.js';
import { HLOD } from '../../model/kinds.js';
import type { Impostor } from '../../model/model.js';
import { pbrOf } from '../../model/pbr.js';
import { everyLevel, type Gate, highest } from './gate.js';
import type { Inspection } from './inspection.js';
import { Rasteriser } from './measure/rasteriser.js';

const impostorOf = ({ model, index }: Inspection): Impostor | undefined => model.levels[index].impostor;
const hasImpostor = (level: Inspection): boolean => impostorOf(level) !== undefined;

function countFaults(level: Inspection): number {
  const impostor = impostorOf(level) as Impostor;
  const { views, viewSize, centre, radius, extents, cutoffs, baseColor, normal, orm } = impostor;
  return [
    level.index === HLOD && level.draws.length === 1 && level.draws[0].primitive.indices.length >= 6,
    views >= 3 && views % 2 === 1 && viewSize > 0 && views * viewSize <= baseColor.width,
    sheetsOf(impostor).every(({ width, height }) => width === baseColor.width && height === width),
    [baseColor, normal, orm].every(({ channels }) => channels === 4),
    radius > 0 && [radius, ...centre, ...extents].every(Number.isFinite),
    cutoffs.every((cutoff) => cutoff > 0 && cutoff <= 1),
  ].filter((holds) => !holds).length;
}

/** Draws LOD0's outline at two samples to a texel's side, and gives the share of it by which one view's coverage differs. */
function outlineError(
  { lod0: { mesh }, scratch }: Inspection,
  impostor: Impostor,
  column: number,
  row: number,
): number {
  const { views, viewSize, centre, radius, baseColor } = impostor;
  const { positions, indices, materials, materialOfTriangle } = mesh;
  const side = 2 * viewSize;
  const mark = scratch.mark();
  const points = scratch.f64(positions.length);
  for (const [k, axis] of axesOfView(views, column, row).slice(0, 2).entries()) {
    const [x, y, z] = vec3.scale([], axis, ((k ? -1 : 1) * viewSize) / radius);
    const offset = viewSize - vec3.dot([x, y, z], centre);
    for (let at = 0; at < positions.length; at += 3)
      points[at + k] = x * positions[at] + y * positions[at + 1] + z * positions[at + 2] + offset;
  }
  const [rasteriser, samples] = [new Rasteriser(points, side, side, scratch), scratch.u8(side * side)];
  for (let at = 0; at < indices.length; at += 3) {
    const isBack = rasteriser.winding(indices[at], indices[at + 1], indices[at + 2]) >= 0;
    if (isBack && !materials[materialOfTriangle[at / 3]].doubleSided) continue;
    rasteriser.triangle(indices[at], indices[at + 1], indices[at + 2]);
    for (let y = rasteriser.top; y < rasteriser.bottom; y++)
      for (let x = rasteriser.starts[y]; x < rasteriser.ends[y]; x++) samples[y * side + x] = 1;
  }
  let [apart, covered] = [0, 0];
  for (let y = 0; y < viewSize; y++) {
    for (let x = 0, at = 2 * y * side; x < viewSize; x++, at += 2) {
      const wanted = (samples[at] + samples[at + 1] + samples[at + side] + samples[at + side + 1]) / 4;
      const texel = (row * viewSize + y) * baseColor.width + column * viewSize + x;
      apart += Math.abs(baseColor.pixels[texel * 4 + 3] / 255 - wanted);
      covered += wanted;
    }
  }
  scratch.release(mark);
  return apart / Math.max(covered, viewSize);
}

export const CORRUPT_IMPOSTOR: Gate = {
  code: 'corrupt-impostor',
  measures: "the number of faults in its impostor's maps and figures",
  comparison: 'at-most',
  limits: everyLevel(0),
  when: hasImpostor,
  read: (level) => ({ figure: countFaults(level) }),
};

export const IMPOSTOR_OUTLINE: Gate = {
  code: 'impostor-outline',
  measures: "the share of LOD0's outline by which a view of its impostor differs",
  comparison: 'at-most',
  limits: everyLevel(0.05),
  when: (level) => hasImpostor(level) && level.lod0.materials.every((own) => pbrOf(own).alphaMode === 'OPAQUE'),
  read(level) {
    const impostor = impostorOf(level) as Impostor;
    // A view in every other column, and each in another row.
    const cells = Array.from({ length: (impostor.views + 1) / 2 }, (_, at) => [2 * at, (4 * at + 1) % impostor.views]);
    return highest(
      cells.map(([column, row]) => ({
        figure: outlineError(level, impostor, column, row),
        culprit: `view ${column}, ${row}`,
      })),
    );
  },
};
