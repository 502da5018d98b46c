import { factsOf, readGlb } from '../src/formats/glb/read.js';
import { packageName } from '../src/formats/package.js';
import { encodePng } from '../src/formats/png.js';
import { BakeError } from '../src/io/errors.js';
import { drawsOf, mapsOf, materialsOf } from '../src/model/walk.js';
import type { Layering } from '../src/proof/layers.js';
import { likenessPicture } from '../src/proof/likeness.js';
import { renderProofs } from '../src/proof/proof.js';
import { inStudio, type ProofScene } from '../src/proof/render.js';
import { renderStudies } from '../src/proof/studies.js';
import { sharedImage } from '../src/texture/shared-map.js';
import { describeSlots } from './output/slots.js';
import { Assembled, alphaIsThickness, type Bake, designOf, Files } from './state/bake.js';
import { levelAt } from './state/levels.js';
import { likenessSourceOf } from './validate.js';

/** Draws the pictures from the GLB's own bytes, so that they show what was saved. */
export async function proof(bake: Bake): Promise<void> {
  const { world, asset, recipe, archetype } = bake;
  if (!recipe.proof) return;
  const files = world.read(asset, Files);
  const bytesOf = (path: string): Uint8Array => files.get(path) as Uint8Array;
  // PNG is lossless, and decoding the maps again would double the memory that a large page takes.
  const assembled = world.read(asset, Assembled);
  const maps = assembled.levels.flatMap(materialsOf).flatMap(mapsOf);
  const model = await readGlb(bytesOf(`${packageName(recipe.id)}.glb`), factsOf(assembled), bytesOf, maps);
  const layering: Layering = {
    slots: describeSlots(bake).slots,
    levels: [world.get(levelAt(bake, 0), 'Packed')],
    surface: model.surface,
    textureRoute: designOf(bake).route,
    alphaIsThickness: alphaIsThickness(bake),
    mapOf: (name) => sharedImage(name, bytesOf),
  };
  const draw = (scene: ProofScene): void => {
    for (const [name, png] of Object.entries(renderProofs(scene))) files.set(`proof/${name}`, png);
    if (!archetype?.proofs) return;
    const runs = drawsOf(assembled.levels[0]).map(({ primitive }) => primitive.parts ?? []);
    for (const [name, png] of Object.entries(renderStudies(scene, runs, archetype.proofs))) {
      if (files.has(`proof/${name}`))
        throw new BakeError('bad-proof', `${name} is one of the usual proof pictures; give yours another name`);
      files.set(`proof/${name}`, png);
    }
  };
  inStudio(model, draw, layering);
  const source = likenessSourceOf(bake);
  if (source) files.set('proof/likeness.png', encodePng(likenessPicture(model, source).picture));
}
