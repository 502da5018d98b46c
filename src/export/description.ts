// What an engine's importer needs to know besides nodes, meshes and keys. It is in glTF's space.
import type { Manifest } from '../formats/manifest.js';
import type { Model } from '../model/model.js';
import { drawsOf } from '../model/walk.js';
import { safeName } from '../standard/rules.js';

/** Both importers refuse a later one. */
const CARRIER_FORMAT = 1;

/** Each is fit for a file's name, and differs from the others even where case is ignored. */
export function clipNames({ clips = [] }: Model): string[] {
  const names = clips.map(({ name }) => safeName(name));
  const folded = names.map((name) => name.toLowerCase());
  return names.map((name, at) => (name && folded.indexOf(folded[at]) === at ? name : `${name}_${at}`));
}

export function describe(model: Model, manifest: Manifest): object {
  const [{ distance, screenCoverage }] = manifest.levels;
  const names = clipNames(model);
  return {
    format: CARRIER_FORMAT,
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
    colliders: model.colliders.map(({ name, parent = '', trigger, layer = '', translation, rotation, shape }) => ({
      ...{ name, parent, trigger, layer, translation, rotation },
      ...shape,
      ...(shape.type === 'convex' && { positions: [...shape.positions], indices: [...shape.indices] }),
    })),
    sockets: manifest.sockets,
    clips: manifest.clips.map(({ seconds, frames, firstFrame }, at) => ({
      name: names[at],
      seconds,
      frames,
      firstFrame,
    })),
  };
}
