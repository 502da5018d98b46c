import { drawsOf } from '../src/standard/walk.js';
import { modelOf } from './output/model.js';
import { Assembled, type Bake, DrawnParts, PartNames } from './state/bake.js';

/** Makes the finished model, which every later stage reads. Its arrays are views of the arena's store. */
export function assemble(bake: Bake): void {
  const { world, asset } = bake;
  const partNames: PartNames = new Map();
  const model = modelOf(bake, partNames);
  world.attach(asset, Assembled, model);
  world.attach(asset, PartNames, partNames);
  world.attach(
    asset,
    DrawnParts,
    drawsOf(model.levels[0]).map(({ primitive }) => partNames.get(primitive) ?? []),
  );
}
