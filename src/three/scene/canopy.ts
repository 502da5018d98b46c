// What stands over each point of a scene, and so keeps the light from above off it. It is worked out once.
import { DataTexture, DataUtils, HalfFloatType, LinearFilter, Matrix4, RGFormat } from 'three';
import { type Asset, meshesOf } from '../asset.js';
import { Heights } from './heights.js';

/** Metres over which it is blurred, for red and for green. */
export const CANOPY_BLURS = [0.45, 2.2] as const;
/** The coarsest that is still a mesh. */
const LEVEL = 2;

/** An asset at rest, and where it stands in the scene. */
export interface Kind {
  readonly asset: Asset;
  readonly matrices: readonly Matrix4[];
}

export function canopyOf(ground: Heights, kinds: readonly Kind[]): DataTexture {
  const heights = new Heights(ground.size, 0);
  heights.values.set(ground.values);
  const placed = new Matrix4();
  for (const { asset, matrices } of kinds) {
    for (const { geometry, matrixWorld } of meshesOf(asset.levels[LEVEL].object)) {
      const { position } = geometry.attributes;
      const positions = Float32Array.from({ length: 3 * position.count }, (_, at) =>
        position.getComponent(Math.floor(at / 3), at % 3),
      );
      const indices = geometry.index?.array ?? Array.from({ length: position.count }, (_, at) => at);
      for (const matrix of matrices) heights.raise(positions, indices, placed.multiplyMatrices(matrix, matrixWorld));
    }
  }
  const layers = CANOPY_BLURS.map((metres) => heights.blurred(metres));
  const halves = new Uint16Array(2 * heights.values.length).map((_, at) =>
    DataUtils.toHalfFloat(layers[at & 1][at >> 1]),
  );
  return Object.assign(new DataTexture(halves, heights.side, heights.side, RGFormat, HalfFloatType), {
    minFilter: LinearFilter,
    magFilter: LinearFilter,
    needsUpdate: true,
  });
}
