import { kernelMemory, word, writeRecord } from '../src/kernels/memory.js';
import { HLOD } from '../src/model/kinds.js';
import { meshAtRest } from '../src/model/poser.js';
import { isOnPage } from '../src/model/walk.js';
import { PATCHES_ACROSS } from '../src/shader/constants.js';
import { drawImpostor, type ShadingOf } from '../src/texture/impostor.js';
import { uploadPatternFrame, uploadSurface } from '../src/texture/materials.js';
import { weatherOf } from './paint.js';
import { Assembled, type Bake, designOf } from './state/bake.js';
import { levelAt, methodOf } from './state/levels.js';

/** Gives an archetype whose HLOD is cards a sheet of views, which our shaders draw in their place. */
export function impostor(bake: Bake): void {
  const { world, asset, store, scratch } = bake;
  const { finish, imported } = designOf(bake);
  if (imported || !('surfaces' in finish) || methodOf(bake, levelAt(bake, HLOD)) !== 'cards') return;
  const model = world.read(asset, Assembled);
  // One quad cannot stand for parts that move.
  if (model.levels[HLOD].node.children.length || model.levels[HLOD].node.primitives.length !== 1) return;
  const { grain, offset, diagonal, weathers } = weatherOf(bake);
  // The Shading of kernels/assembly/records.ts.
  const shadingOf: ShadingOf = (material, texelsPerMetre) => {
    const surface = finish.surfaces[(isOnPage(material) && material.slot) || 0];
    return writeRecord([
      uploadPatternFrame(grain, offset),
      ...[uploadSurface(surface, finish.palette, texelsPerMetre, true), 0].map(word),
      PATCHES_ACROSS / diagonal,
      Number(weathers),
      word(kernelMemory().f32(12).byteOffset),
    ]);
  };
  const sheet = drawImpostor(`TX_${model.id}_Impostor`, meshAtRest(model, 0, scratch), shadingOf, store.memory);
  const levels = model.levels.with(HLOD, { ...model.levels[HLOD], impostor: sheet });
  world.attach(asset, Assembled, { ...model, levels });
}
