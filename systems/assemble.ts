import { LEVEL_NAMES } from '../src/model/kinds.js';
import type { Collider, Marker, Model } from '../src/model/model.js';
import { switchPoints } from '../src/standard/levels.js';
import { colliderName, MOVING_LAYER, SOLID_LAYERS, TRIGGER_LAYER } from '../src/standard/rules.js';
import { pageReader } from './output/materials.js';
import { withMotion } from './output/motion.js';
import { carrierOfPivot, levelNode } from './output/nodes.js';
import { Assembled, type Bake, designOf } from './state/bake.js';
import { diagonalOf, levelAt } from './state/levels.js';
import { markersOf, poseOf, roleOf, shapeOf } from './state/nodes.js';

function markersUnder(bake: Bake, carrier: number): Marker[] {
  const { world, store } = bake;
  return markersOf(bake)
    .filter((node) => carrierOfPivot(bake, node) === carrier)
    .flatMap((node) => {
      const { extras } = world.get(node, 'Node');
      const marker = {
        name: world.nameOf(node),
        role: roleOf(bake, node) as Marker['role'],
        parent: carrier ? world.nameOf(carrier) : undefined,
        ...poseOf(bake, node, carrier),
        extras: extras ? JSON.parse(store.text(extras)) : undefined,
      };
      return [marker, ...markersUnder(bake, node)];
    });
}

function collidersOf(bake: Bake): Collider[] {
  const { world, store, asset, recipe } = bake;
  const { plan, assetClass } = designOf(bake);
  const still = plan.collision?.layer ?? SOLID_LAYERS[assetClass];
  return world.query(['Collider']).map((collider, index) => {
    const { parent } = world.get(collider, 'Entity');
    const carrier = parent === asset ? 0 : parent;
    const onPivot = carrier && roleOf(bake, carrier) === 'pivot';
    const { trigger, layer } = world.get(collider, 'Collider');
    return {
      name: colliderName(recipe.id, index),
      parent: carrier ? world.nameOf(carrier) : undefined,
      trigger: trigger === 1,
      layer: layer ? store.text(layer) : trigger ? TRIGGER_LAYER : onPivot ? MOVING_LAYER : still,
      shape: shapeOf(bake, collider),
      ...poseOf(bake, collider, carrier),
    };
  });
}

/** Makes the finished model, which every later stage reads. Its arrays are views of the arena's store. */
export function assemble(bake: Bake): void {
  const { recipe, world, asset } = bake;
  const { assetClass, surface, imported, plan } = designOf(bake);
  const readPage = pageReader(bake);
  const still: Model = {
    id: recipe.id,
    assetClass,
    surface,
    imported: imported !== undefined,
    sway: plan.sway,
    maskAttribute: recipe.masks === 'color0' ? 'COLOR_0' : '_MASK',
    levels: LEVEL_NAMES.map((_, index) => levelAt(bake, index)).map((level) => ({
      node: levelNode(bake, level, readPage),
      atlasSize: world.get(level, 'Packed').pageSize,
    })),
    screenCoverage: switchPoints(assetClass, recipe.quality, diagonalOf(bake)).map(({ coverage }) => coverage),
    colliders: collidersOf(bake),
    markers: markersUnder(bake, 0),
  };
  world.attach(asset, Assembled, withMotion(bake, still));
}
