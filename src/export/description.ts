// What an engine's importer needs to know besides nodes, meshes and keys. It is in glTF's space.
import type { Manifest } from '../formats/manifest.js';
import { isDeviceName } from '../io/windows.js';
import type { Model } from '../model/model.js';
import { UniqueNames } from '../model/names.js';
import { morphWeightsOf } from '../model/poser.js';
import { drawsOf, materialsOf, nodesUnder } from '../model/walk.js';
import { safeName } from '../standard/rules.js';
import { KEYS_PER_SECOND } from './rig.js';
import { isStock } from './stock.js';

const MAX_CLIP_NAME = 100;

/** An importer refuses a format later than its own. The second has stock materials, and an import's tree and motion. */
function formatOf(model: Model): number {
  const { imported, levels, markers, clips } = model;
  const hasTree = markers.length > 0 || clips || levels.some(({ node }) => node.children.length);
  const hasStock = levels.flatMap(materialsOf).some((material) => isStock(model, material));
  return hasStock || (imported && hasTree) ? 2 : 1;
}

/** Each is fit for a file's name, and differs from the others even where case is ignored. */
export function clipNames({ clips = [] }: { readonly clips?: readonly { readonly name: string }[] }): string[] {
  const names = clips
    .map(({ name }) => safeName(name).slice(0, MAX_CLIP_NAME))
    .map((name) => (isDeviceName(name) ? `${name}_` : name));
  const folded = names.map((name) => name.toLowerCase());
  const taken = new UniqueNames(folded);
  return names.map((name, at) =>
    name && folded.indexOf(folded[at]) === at ? name : name + taken.take(`${folded[at]}_${at}`).slice(name.length),
  );
}

export function describe(model: Model, manifest: Manifest): object {
  const [{ distance, screenCoverage }] = manifest.levels;
  const names = clipNames(model);
  const morphed = model.levels
    .flatMap(({ node }) => nodesUnder(node))
    .filter(({ primitives }) => primitives[0]?.targets);
  return {
    format: formatOf(model),
    id: safeName(model.id),
    boundsMin: manifest.boundsMin,
    boundsMax: manifest.boundsMax,
    fieldOfView: manifest.lodFieldOfView,
    // The size from which the manifest's shares of the screen were reckoned.
    size: 2 * distance * screenCoverage * Math.tan((manifest.lodFieldOfView * Math.PI) / 360),
    levels: manifest.levels.map(({ name, distance, hysteresis, budget }, index) => ({
      name,
      distance,
      hysteresis,
      budget,
      nodes: [...new Set(drawsOf(model.levels[index]).map(({ node }) => node.name))],
      hasVat: model.levels[index].vat !== undefined,
    })),
    colliders: model.colliders.map(
      ({ name, parent = '', trigger, layer = '', translation, rotation, scale, shape }) => ({
        ...{ name, parent, trigger, layer, translation, rotation, scale },
        ...shape,
        ...('positions' in shape && { positions: [...shape.positions], indices: [...shape.indices] }),
      }),
    ),
    sockets: manifest.sockets,
    clips: manifest.clips.map(({ seconds, frames, firstFrame }, at) => ({
      name: names[at],
      seconds,
      // The manifest counts only the frames at which an author's clip was judged.
      frames: model.imported ? Math.ceil(seconds * KEYS_PER_SECOND) : frames,
      firstFrame,
    })),
    ...(morphed.length > 0 && { morphs: Object.fromEntries(morphed.map((node) => [node.name, morphWeightsOf(node)])) }),
  };
}
