import { createRandom } from '../src/authoring/random.js';
import { SOURCE } from '../src/ecs/components.js';
import { smoothNormals } from '../src/geometry/normals.js';
import { borrowing } from '../src/kernels/memory.js';
import { HLOD } from '../src/model/kinds.js';
import { NO_ROTATION } from '../src/model/model.js';
import { blankPage, type Canvas, paintPage, type Weather } from '../src/texture/page.js';
import { glowOf, isBrushed, type Source, uploadLook, uploadSurfaces } from '../src/texture/source.js';
import { smoothingOf } from './smooth.js';
import { type Bake, designOf } from './state/bake.js';
import { diagonalOf, drawnMeshOf, indexOf, levelAt, meshOf, methodOf, occlusionReach, takeUp } from './state/levels.js';
import { isMerged } from './state/materials.js';
import { atlasTargets } from './state/pages.js';

/** By level, of the diagonal: how far out an import looks down on its source, to see what lies above its own surface. */
const IMPORT_CAGES = [0, 0.006, 0.02, 0.05];

export function sourceOf(bake: Bake): Source {
  const { finish, route } = designOf(bake);
  if (!('surfaces' in finish))
    return uploadLook(finish, occlusionReach(bake), 2 * atlasTargets(bake, levelAt(bake, 0)).maxPageSize);
  // The shared route has no need of a source but for its cards, and LOD0 will do for those.
  const mesh = drawnMeshOf(bake, (route === 'baked' && levelAt(bake, SOURCE)) || levelAt(bake, 0));
  const { normals } = smoothNormals(mesh, smoothingOf(bake), bake.scratch);
  return uploadSurfaces(mesh, normals, finish, occlusionReach(bake), bake.scratch);
}

export function weatherOf(bake: Bake): Weather {
  const { surface, plan } = designOf(bake);
  const stream = createRandom(bake.recipe.seed)('paint');
  const offset = [stream.between(0, 16), stream.between(0, 16), stream.between(0, 16)] as const;
  return { weathers: surface !== 'organic', grain: plan.grain ?? NO_ROTATION, offset, diagonal: diagonalOf(bake) };
}

function formOf(bake: Bake, level: number): Canvas['form'] {
  const clipped = methodOf(bake, level) === 'cards';
  if (indexOf(bake, level) === HLOD) return clipped ? 'cards' : 'shell';
  return clipped ? 'cutout' : 'parts';
}

function canvasOf(bake: Bake, level: number, page: number): Canvas {
  const { world, store } = bake;
  const { finish } = designOf(bake);
  const { uvs, tangents, pageSize, texelsPerMetre } = world.get(level, 'Packed');
  return {
    mesh: meshOf(bake, level),
    normals: store.f32(world.get(level, 'Smoothed').normals),
    tangents: store.f32(tangents),
    uvs: store.f32(uvs),
    size: pageSize,
    texelsPerMetre,
    form: formOf(bake, level),
    hasAlpha: world.get(page, 'Atlas').colorChannels === 4,
    isOpaque: isMerged(bake, level) && !designOf(bake).imported?.hasLook,
    trim: world.get(level, 'Level').trim,
    cage: 'surfaces' in finish ? undefined : IMPORT_CAGES[indexOf(bake, level)],
    glow: Math.max(1, glowOf(finish)),
  };
}

/** Paints the pages that are still blank. `upload` is asked for the source once they have their memory. */
export function paintFrom(bake: Bake, upload: () => Source, within = (work: () => void): void => work()): void {
  const { world } = bake;
  const { finish } = designOf(bake);
  const pages = world.query(['Atlas'], { without: 'Painted' }).map((page) => {
    const { level, colorChannels } = world.get(page, 'Atlas');
    return {
      page,
      level,
      maps: blankPage(world.get(level, 'Packed').pageSize, colorChannels === 4, glowOf(finish) > 0, isBrushed(finish)),
    };
  });
  if (!pages.length) return;
  within(() => {
    const source = upload();
    const weather = weatherOf(bake);
    for (const { page, level, maps } of pages) {
      takeUp(bake, level);
      paintPage(maps, canvasOf(bake, level, page), source, weather);
      world.set(page, 'Painted', maps);
    }
  });
}

/** Bakes each atlas page from the one source, so that all levels look alike. Later stages can have the source's memory. */
export const paint = (bake: Bake): void => paintFrom(bake, () => sourceOf(bake), borrowing);
