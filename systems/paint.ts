import { createRandom } from '../src/authoring/random.js';
import { SOURCE } from '../src/ecs/components.js';
import { smoothNormals } from '../src/geometry/normals.js';
import { borrowing } from '../src/kernels/memory.js';
import { HLOD } from '../src/model/kinds.js';
import { NO_ROTATION } from '../src/model/model.js';
import { blankPage, type Canvas, paintPage, type Weather } from '../src/texture/page.js';
import { glows, type Source, uploadSource } from '../src/texture/source.js';
import { smoothingOf } from './smooth.js';
import { type Bake, designOf } from './state/bake.js';
import { diagonalOf, drawnMeshOf, indexOf, levelAt, meshOf, methodOf, occlusionReach, takeUp } from './state/levels.js';

function sourceOf(bake: Bake): Source {
  // The shared route has no need of a source but for its cards, and LOD0 will do for those.
  const mesh = drawnMeshOf(bake, (designOf(bake).route === 'baked' && levelAt(bake, SOURCE)) || levelAt(bake, 0));
  const { normals } = smoothNormals(mesh, smoothingOf(bake), bake.scratch);
  return uploadSource(mesh, normals, designOf(bake).finish, occlusionReach(bake), bake.scratch);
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

function canvasOf(bake: Bake, level: number): Canvas {
  const { world, store } = bake;
  const { uvs, tangents, pageSize, texelsPerMetre } = world.get(level, 'Packed');
  return {
    mesh: meshOf(bake, level),
    normals: store.f32(world.get(level, 'Smoothed').normals),
    tangents: store.f32(tangents),
    uvs: store.f32(uvs),
    size: pageSize,
    texelsPerMetre,
    form: formOf(bake, level),
  };
}

/** Bakes each atlas page from the one source, so that all levels look alike. */
export function paint(bake: Bake): void {
  const { world } = bake;
  const { finish } = designOf(bake);
  // The pages come first, so that later stages can have the source's memory.
  const pages = world.query(['Atlas'], { without: 'Painted' }).map((page) => {
    const { level } = world.get(page, 'Atlas');
    return { page, level, maps: blankPage(world.get(level, 'Packed').pageSize, formOf(bake, level), glows(finish)) };
  });
  if (!pages.length) return;
  borrowing(() => {
    const source = sourceOf(bake);
    const weather = weatherOf(bake);
    for (const { page, level, maps } of pages) {
      takeUp(bake, level);
      paintPage(maps, canvasOf(bake, level), source, weather);
      world.set(page, 'Painted', maps);
    }
  });
}
