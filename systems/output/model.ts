import { switchPoints } from '../../src/standard/levels.js';
import type { Collider, Marker, Model } from '../../src/standard/model.js';
import { MOVING_LAYER, SOLID_LAYERS, TRIGGER_LAYER } from '../../src/standard/rules.js';
import { LEVEL_NAMES } from '../../src/standard/standard.js';
import { type Bake, designOf, type PartNames } from '../state/bake.js';
import { poseOf, shapeOf } from '../state/fittings.js';
import { diagonalOf, levelAt } from '../state/levels.js';
import { withMotion } from './motion.js';
import { carrierOfPivot, levelNode } from './nodes.js';

function markersUnder(bake: Bake, carrier: number): Marker[] {
  const { world, store } = bake;
  return world
    .query(['Marker'])
    .filter((marker) => carrierOfPivot(bake, marker) === carrier)
    .flatMap((marker) => {
      const { extras } = world.get(marker, 'Marker');
      const parent = carrier ? world.nameOf(carrier) : undefined;
      return [
        {
          name: world.nameOf(marker),
          parent,
          ...poseOf(bake, marker, carrier),
          extras: extras ? JSON.parse(store.text(extras)) : undefined,
        },
        ...markersUnder(bake, marker),
      ];
    });
}

function collidersOf(bake: Bake): Collider[] {
  const { world, store, asset, recipe } = bake;
  const { plan, assetClass } = designOf(bake);
  const still = plan.collision?.layer ?? SOLID_LAYERS[assetClass];
  return world.query(['Collider']).map((collider, index) => {
    const { parent } = world.get(collider, 'Entity');
    const carrier = parent === asset ? 0 : parent;
    const onPivot = carrier && world.nameOf(carrier).startsWith('PIVOT_');
    const { trigger, layer } = world.get(collider, 'Collider');
    return {
      name: `COL_${recipe.id}_${String(index).padStart(2, '0')}`,
      parent: carrier ? world.nameOf(carrier) : undefined,
      trigger: trigger === 1,
      layer: layer ? store.text(layer) : trigger ? TRIGGER_LAYER : onPivot ? MOVING_LAYER : still,
      shape: shapeOf(bake, collider),
      ...poseOf(bake, collider, carrier),
    };
  });
}

/** Reads the finished asset out of the world. Fills `partNames` on the way. */
export function modelOf(bake: Bake, partNames: PartNames): Model {
  const { recipe, world } = bake;
  const { assetClass, surface, imported, plan } = designOf(bake);
  const still: Model = {
    id: recipe.id,
    assetClass,
    surface,
    imported: imported !== undefined,
    sway: plan.sway,
    maskAttribute: recipe.masks === 'color0' ? 'COLOR_0' : '_MASK',
    levels: LEVEL_NAMES.map((_, index) => levelAt(bake, index)).map((level) => ({
      node: levelNode(bake, level, partNames),
      atlasSize: world.get(level, 'Packed').pageSize,
    })),
    screenCoverage: switchPoints(assetClass, recipe.quality, diagonalOf(bake)).map(({ coverage }) => coverage),
    colliders: collidersOf(bake),
    markers: markersUnder(bake, 0),
  };
  return withMotion(bake, still, partNames);
}
