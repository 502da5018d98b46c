// Emitting LOD0 at the detail that its quality asks for.
import { isDeepStrictEqual } from 'node:util';
import type { Archetype } from '../../src/authoring/archetype.js';
import { copyCounts } from '../../src/geometry/copies.js';
import { drawnTriangles, triangleCountOf } from '../../src/geometry/mesh.js';
import { mix } from '../../src/geometry/scalar.js';
import { type Bake, designOf } from './bake.js';
import { copiesOf, levelAt, rawMeshOf } from './levels.js';
import { type Emitted, emitParts } from './parts.js';
import { qualityOfLod0, type Settings } from './safer.js';

const LEAST_DETAIL = 0.55;
/** What is taken off the detail, in turn, while LOD0 is over its budget. */
const ECONOMIES = [0.015, 0.03, 0.06, 0.1];

const drawnCountOf = ({ parts }: Emitted): number =>
  parts.reduce((sum, [, { mesh, matrices }]) => sum + triangleCountOf(mesh) * (1 + matrices.length), 0);

/** A seed whose design is a little too rich for its class gets the detail that fits. One far over it is left to the gate. */
export function emitLod0(bake: Bake, archetype: Archetype, settings = bake.settings): [Emitted, detail: number] {
  const asked = mix(LEAST_DETAIL, 1, qualityOfLod0(bake.recipe.quality, settings));
  const fits = (emitted: Emitted): boolean => drawnCountOf(emitted) <= bake.recipe.standard.budgets[archetype.class][0];
  const whole = emitParts(bake, archetype, asked);
  // A tile of ground must meet its neighbours vertex for vertex.
  if (fits(whole) || archetype.ground) return [whole, asked];
  const mark = bake.scratch.mark();
  for (const detail of new Set(ECONOMIES.map((economy) => Math.max(LEAST_DETAIL, asked - economy)))) {
    const plainer = emitParts(bake, archetype, detail);
    if (fits(plainer)) return [plainer, detail];
    bake.scratch.release(mark);
  }
  return [whole, asked];
}

/** Whether other settings would emit the LOD0 that the bake has already, as they do where no count follows the detail. */
export function emitsTheSame(bake: Bake, settings: Settings): boolean {
  if (!bake.archetype || designOf(bake).levels !== 'emit') return false;
  const level = levelAt(bake, 0);
  const own = rawMeshOf(bake, level);
  const mark = bake.scratch.mark();
  try {
    const [other] = emitLod0(bake, bake.archetype, settings);
    const drawn = drawnTriangles(own, copyCounts(copiesOf(bake, level)));
    return drawnCountOf(other) === drawn && isDeepStrictEqual(other.mesh.positions, own.positions);
  } catch {
    // The attempt itself will throw this, where a dump can trace it.
    return false;
  } finally {
    bake.scratch.release(mark);
  }
}
