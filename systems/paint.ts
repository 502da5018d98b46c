import { createRandom } from '../src/authoring/random.js';
import { SOURCE } from '../src/ecs/components.js';
import { smoothNormals } from '../src/geometry/normals.js';
import { borrowing } from '../src/kernels/memory.js';
import { MaterialUploader } from '../src/likeness/upload.js';
import { HLOD } from '../src/model/kinds.js';
import { NO_ROTATION } from '../src/model/model.js';
import { blankPage, type Canvas, paintPage, type Weather } from '../src/texture/page.js';
import { glowOf, isBrushed, type Source, uploadLook, uploadSurfaces } from '../src/texture/source.js';
import { smoothingOf } from './smooth.js';
import { type Bake, designOf } from './state/bake.js';
import {
  copiesOf,
  diagonalOf,
  drawnMeshOf,
  indexOf,
  levelAt,
  meshOf,
  methodOf,
  occlusionReach,
  takeUp,
} from './state/levels.js';
import { factorsAt } from './state/materials.js';
import { atlasPageOf, atlasTargets } from './state/pages.js';
import { addStandIn } from './state/stand-in.js';

/** By level, of the diagonal: how far out it looks down on its source, to see what lies above its own surface. */
const CAGES = [0, 0.006, 0.02, 0.05];

export function sourceOf(bake: Bake): Source {
  const { finish, route, surface } = designOf(bake);
  if (!('surfaces' in finish))
    return uploadLook(
      finish,
      occlusionReach(bake),
      new MaterialUploader(2 * atlasTargets(bake, levelAt(bake, 0)).maxPageSize),
      bake.scratch,
    );
  // The shared route has no need of a source but for its far levels, and LOD0 will do for those.
  const level = (route === 'baked' && levelAt(bake, SOURCE)) || levelAt(bake, 0);
  const mesh = drawnMeshOf(bake, level);
  const { normals } = smoothNormals(mesh, smoothingOf(bake), bake.scratch);
  // Only on a made thing do fittings stand on copies.
  const copies = surface === 'hard' ? copiesOf(bake, level) : [];
  return uploadSurfaces(mesh, normals, finish, occlusionReach(bake), copies, bake.scratch);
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

/** Whether a level's page is painted from LOD0's, so that it has LOD0's colours. An import's own look serves every level. */
const isFromLod0 = (bake: Bake, level: number): boolean =>
  indexOf(bake, level) > 0 && 'surfaces' in designOf(bake).finish;

export function canvasOf(bake: Bake, level: number): Canvas {
  const { world, store } = bake;
  const { finish, surface } = designOf(bake);
  const { uvs, tangents, pageSize, texelsPerMetre } = world.get(level, 'Packed');
  const factors = factorsAt(bake, level);
  return {
    mesh: meshOf(bake, level),
    normals: store.f32(world.get(level, 'Smoothed').normals),
    tangents: store.f32(tangents),
    uvs: store.f32(uvs),
    size: pageSize,
    texelsPerMetre,
    form: formOf(bake, level),
    hasDecals: world.get(level, 'Unwrapped').hasDecals > 0,
    hasEngraving: surface === 'hard' && 'surfaces' in finish && !isFromLod0(bake, level),
    hasAlpha: world.get(atlasPageOf(bake, level), 'Atlas').colorChannels === 4,
    isOpaque: !factors.some(({ transmission }) => transmission),
    trim: world.get(level, 'Level').trim,
    cage: 'surfaces' in finish && !isFromLod0(bake, level) ? undefined : CAGES[indexOf(bake, level)],
    glow: Math.max(1, ...factors.map(({ emissionStrength = 1 }) => emissionStrength)),
  };
}

/** Paints the blank pages of the wanted levels. `upload` is asked for the source once they have their memory. */
export function paintFrom(
  bake: Bake,
  isWanted: (level: number) => boolean,
  upload: () => Source,
  within = (work: () => void): void => work(),
): void {
  const { world } = bake;
  const { finish } = designOf(bake);
  const pages = world.query(['Atlas'], { without: 'Painted' }).flatMap((page) => {
    const { level, colorChannels } = world.get(page, 'Atlas');
    if (!isWanted(level)) return [];
    const { pageSize } = world.get(level, 'Packed');
    return { page, level, maps: blankPage(pageSize, colorChannels === 4, glowOf(finish) > 0, isBrushed(finish)) };
  });
  if (!pages.length) return;
  within(() => {
    const source = upload();
    const weather = weatherOf(bake);
    for (const { page, level, maps } of pages) {
      takeUp(bake, level);
      paintPage(maps, canvasOf(bake, level), source, weather);
      world.set(page, 'Painted', maps);
    }
  });
}

/** Bakes pages from the dense source. Later stages can have that one's memory. */
export function paint(bake: Bake): void {
  if (designOf(bake).route === 'shared') addStandIn(bake);
  paintFrom(
    bake,
    (level) => !isFromLod0(bake, level),
    () => sourceOf(bake),
    borrowing,
  );
}
