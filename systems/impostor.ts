import { kernelMemory, word, writeRecord } from '../src/kernels/memory.js';
import { HLOD } from '../src/model/kinds.js';
import type { Material, Model } from '../src/model/model.js';
import { meshAtRest } from '../src/model/poser.js';
import { isOnPage, materialsOf } from '../src/model/walk.js';
import { PATCHES_ACROSS } from '../src/shader/constants.js';
import { isPlant } from '../src/standard/rules.js';
import { BitmapUploader } from '../src/texture/bitmap.js';
import { drawImpostor, type Finishes } from '../src/texture/impostor.js';
import { uploadPatternFrame, uploadSurface } from '../src/texture/materials.js';
import { weatherOf } from './paint.js';
import { Assembled, alphaIsThickness, type Bake, designOf } from './state/bake.js';
import { levelAt, methodOf } from './state/levels.js';

/** A living thing whose HLOD had to be cards, or a plant with blades. One quad cannot stand for parts that move. */
function needsImpostor(bake: Bake, { assetClass, levels }: Model): boolean {
  const { children, primitives } = levels[HLOD].node;
  if (children.length || primitives.length !== 1 || primitives[0].joints) return false;
  const isCards = methodOf(bake, levelAt(bake, HLOD)) === 'cards';
  if (!isPlant(assetClass)) return isCards && assetClass === 'fauna';
  return isCards || materialsOf(levels[0]).some(({ doubleSided }) => doubleSided);
}

/** Gives an archetype that is not solid a sheet of views, which our shaders draw in place of its HLOD. */
export function impostor(bake: Bake): void {
  const { world, asset, store, scratch } = bake;
  const { finish, imported } = designOf(bake);
  const model = world.read(asset, Assembled);
  if (imported || !('surfaces' in finish) || !needsImpostor(bake, model)) return;
  const { grain, offset, diagonal, weathers } = weatherOf(bake);
  const surfaceOf = (material: Material) => finish.surfaces[(isOnPage(material) && material.slot) || 0];
  const finishes: Finishes = {
    // The Shading of kernels/assembly/records.ts.
    shadingOf: (material, texelsPerMetre) =>
      writeRecord([
        uploadPatternFrame(grain, offset),
        ...[uploadSurface(surfaceOf(material), finish.palette, texelsPerMetre, true), 0].map(word),
        PATCHES_ACROSS / diagonal,
        Number(weathers),
        word(kernelMemory().f32(12).byteOffset),
        new BitmapUploader().upload(undefined, 1),
      ]),
    translucencyOf: (material) => surfaceOf(material).layers[0].translucency ?? 0,
    alphaIsThickness: alphaIsThickness(bake),
  };
  const sheet = drawImpostor(`TX_${model.id}_Impostor`, meshAtRest(model, 0, scratch), finishes, store.memory);
  const levels = model.levels.with(HLOD, { ...model.levels[HLOD], impostor: sheet });
  world.attach(asset, Assembled, { ...model, levels });
}
