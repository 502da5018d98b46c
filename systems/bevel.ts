import { SOURCE } from '../src/ecs/components.js';
import { bevel as bevelMesh } from '../src/geometry/bevel/bevel.js';
import { copyCounts, expandCopies } from '../src/geometry/copies.js';
import { boundsOf } from '../src/geometry/measure.js';
import { clamp, mix } from '../src/geometry/scalar.js';
import { bevelSegments } from '../src/standard/levels.js';
import { BEVEL_DEGREES } from '../src/standard/rules.js';
import { type Bake, designOf } from './state/bake.js';
import { copiesOf, indexOf, levelAt, levelsNeeding, meshOf, rawMeshOf } from './state/levels.js';

/** The share of the diagonal that a bevel takes at quality 0 and 1, within its class's widths. */
const WIDTHS = [0.006, 0.009] as const;

/** LOD2 and the HLOD get none: their normal maps show the bevel. */
function segmentsAt(index: number, quality: number): number {
  const lod0 = bevelSegments(quality);
  if (index === SOURCE) return Math.max(3, lod0);
  return [lod0, 1][index] ?? 0;
}

function widthOf(bake: Bake): number {
  const { recipe, scratch } = bake;
  const lod0 = levelAt(bake, 0);
  const mark = scratch.mark();
  const { diagonal } = boundsOf(expandCopies(rawMeshOf(bake, lod0), copiesOf(bake, lod0), scratch).positions);
  scratch.release(mark);
  return clamp(diagonal * mix(...WIDTHS, recipe.quality), ...recipe.standard.bevelWidths[designOf(bake).assetClass]);
}

export function bevel(bake: Bake): void {
  const { world, store, recipe, scratch } = bake;
  const { surface, finish, imported } = designOf(bake);
  const lod0 = levelAt(bake, 0);
  let width: number | undefined;
  for (const level of levelsNeeding(bake, ['Geometry'], 'Bevelled')) {
    // An import's own look is painted from its own triangles, and not from the source level.
    const isUnseen = indexOf(bake, level) === SOURCE && !('surfaces' in finish);
    const segments =
      surface === 'hard' && recipe.bevel && !isUnseen ? segmentsAt(indexOf(bake, level), recipe.quality) : 0;
    world.set(level, 'Bevelled', {});
    if (!segments) continue;
    width ??= widthOf(bake);
    const { budget } = world.get(level, 'Level');
    const copies = copyCounts(copiesOf(bake, level));
    const { mesh, unaffordable, ...report } = bevelMesh(
      meshOf(bake, level),
      {
        degrees: BEVEL_DEGREES,
        width,
        segments,
        budget: Math.min(budget, 400_000),
        copies,
        visibleFirst: imported !== undefined,
      },
      scratch,
    );
    world.set(level, 'Geometry', { mesh: store.putMesh(mesh) });
    world.set(level, 'Bevelled', report);
    if (level === lod0 && unaffordable)
      imported?.warnings.push(
        `${unaffordable} of ${report.edges + report.skipped} sharp edges have no bevel, for want of triangles; give a --class with a larger budget, or --no-bevel`,
      );
  }
}
