import { LEVEL_NAMES } from '../src/model/kinds.js';
import type { Collider, Model } from '../src/model/model.js';
import { markerMatrices } from '../src/model/poser.js';
import { poseWithin } from '../src/model/walk.js';
import { colliderName, MOVING_LAYER, SOLID_LAYERS, TRIGGER_LAYER } from '../src/standard/rules.js';
import { modelWith } from './output/model.js';
import { withMotion } from './output/motion.js';
import { markersUnder } from './output/nodes.js';
import { Assembled, type Bake, designOf } from './state/bake.js';
import { levelAt, switchesOf } from './state/levels.js';
import { poseOf, roleOf, shapeOf } from './state/nodes.js';

function collidersOf(bake: Bake): Collider[] {
  const { world, store, asset, recipe } = bake;
  const { plan, assetClass, imported } = designOf(bake);
  const worlds = markerMatrices(imported ?? { markers: [] });
  const still = plan.collision?.layer ?? SOLID_LAYERS[assetClass];
  return world.query(['Collider']).map((collider, index) => {
    const { parent } = world.get(collider, 'Entity');
    const carrier = parent === asset ? 0 : parent;
    const { trigger, layer, isAuthors, carrier: named } = world.get(collider, 'Collider');
    const marker = imported?.markers.find(({ name }) => named && name === store.text(named));
    const onPivot = (marker?.role ?? (carrier && roleOf(bake, carrier))) === 'pivot';
    return {
      name: colliderName(recipe.id, index),
      parent: carrier ? world.nameOf(carrier) : marker?.name,
      ...(isAuthors > 0 && { authored: true }),
      trigger: trigger === 1,
      layer: layer ? store.text(layer) : trigger ? TRIGGER_LAYER : onPivot ? MOVING_LAYER : still,
      shape: shapeOf(bake, collider),
      ...poseWithin(poseOf(bake, collider, carrier), marker && worlds.get(marker.name)),
    };
  });
}

/** A pivot is made for every node that a clip moves. It stays only if it carries something, or is the author's own. */
function withoutIdlePivots(model: Model, copies: ReadonlySet<string>): Model {
  const needed = new Set(model.colliders.map(({ parent }) => parent));
  for (const { name, parent } of model.markers.toReversed())
    if (needed.has(name) || !copies.has(name)) needed.add(name).add(parent);
  const isIdle = (name: string): boolean => copies.has(name) && !needed.has(name);
  const clips = model.clips?.map((clip) => ({ ...clip, tracks: clip.tracks.filter(({ node }) => !isIdle(node)) }));
  return {
    ...model,
    markers: model.markers.filter(({ name }) => !isIdle(name)),
    clips: clips?.filter(({ tracks }) => tracks.length),
  };
}

/** Makes the finished model, which every later stage reads. Its arrays are views of the arena's store, or an author's own. */
export function assemble(bake: Bake): void {
  const { world, asset } = bake;
  const { imported } = designOf(bake);
  const still: Model = {
    ...modelWith(
      bake,
      LEVEL_NAMES.map((_, index) => levelAt(bake, index)),
    ),
    screenCoverage: switchesOf(bake).map(({ coverage }) => coverage),
    colliders: collidersOf(bake),
  };
  const model = imported
    ? withoutIdlePivots(still, imported.copiedPivots)
    : withMotion(bake, { ...still, markers: markersUnder(bake, 0) });
  world.attach(asset, Assembled, model);
}
