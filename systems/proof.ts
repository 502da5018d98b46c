import { factsOf } from '../src/formats/glb/read.js';
import { packageName } from '../src/formats/package.js';
import { encodePng } from '../src/formats/png.js';
import { BakeError } from '../src/io/errors.js';
import type { Image, Level, Model } from '../src/model/model.js';
import { drawsOf, mapsOf, materialsOf } from '../src/model/walk.js';
import { likenessPicture } from '../src/proof/likeness.js';
import { type Pictures, renderProofs, studioProofs } from '../src/proof/proof.js';
import { type Saved, withSaved } from '../src/proof/saved.js';
import { renderStudies } from '../src/proof/studies.js';
import { describeSlots } from './output/slots.js';
import { Assembled, alphaIsThickness, type Bake, designOf, Files } from './state/bake.js';
import { levelAt } from './state/levels.js';
import { awaitedLater, mayHandOver } from './state/spare.js';
import { likenessSourceOf } from './validate.js';

const mapsAt = (levels: readonly Level[]): Image[] => [...new Set(levels.flatMap(materialsOf).flatMap(mapsOf))];

function savedOf(bake: Bake, assembled: Model): Saved {
  const { world, asset, recipe } = bake;
  return {
    glb: `${packageName(recipe.id)}.glb`,
    files: world.read(asset, Files),
    facts: factsOf(assembled),
    maps: mapsAt(assembled.levels),
    layering: {
      slots: describeSlots(bake).slots,
      levels: [world.get(levelAt(bake, 0), 'Packed')],
      surface: assembled.surface,
      textureRoute: designOf(bake).route,
      alphaIsThickness: alphaIsThickness(bake),
    },
  };
}

/** Draws the pictures from what `write` made. A spare thread takes the two under water. */
export async function proof(bake: Bake): Promise<void> {
  const { world, asset, recipe, archetype, spare } = bake;
  if (!recipe.proof) return;
  const assembled = world.read(asset, Assembled);
  const saved = savedOf(bake, assembled);
  const maps = mapsAt(assembled.levels.slice(0, 1));
  const elsewhere = spare && mayHandOver(maps) ? awaitedLater(spare.drawPlayerProofs({ ...saved, maps })) : undefined;
  const runs = drawsOf(assembled.levels[0]).map(({ primitive }) => primitive.parts ?? []);
  const { model, own, studies } = await withSaved(saved, (scene) => ({
    model: scene.model,
    own: elsewhere ? studioProofs(scene).pictures : renderProofs(scene),
    studies: renderStudies(scene, runs, archetype?.proofs ?? {}),
  }));
  const source = likenessSourceOf(bake);
  const likeness: Pictures = source
    ? { 'likeness.png': encodePng(likenessPicture(model, source, bake.album).picture) }
    : {};
  const usual = { ...own, ...(await elsewhere), ...likeness };
  const taken = Object.keys(studies).find((name) => name in usual);
  if (taken) throw new BakeError('bad-proof', `${taken} is one of the usual proof pictures; give yours another name`);
  for (const [name, png] of Object.entries({ ...usual, ...studies })) saved.files.set(`proof/${name}`, png);
}
