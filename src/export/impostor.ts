// An impostor in the engines. The HLOD keeps its cards' mesh, which our shader opens into the quad.
import { impostorVectors, quadCorners } from '../model/impostor.js';
import type { Impostor, Primitive } from '../model/model.js';
import { asItIs } from './maps.js';

export function impostorProperties(impostor: Impostor) {
  const { baseColor, normal, orm, emission, emissionStrength } = impostor;
  return {
    floats: { _Brightness: emissionStrength },
    vectors: impostorVectors(impostor, baseColor.width),
    maps: {
      // Not `cutout`, since the shader keeps the coverage itself.
      _BaseMap: { ...asItIs(baseColor, 'color'), isFine: true },
      _SheetNormal: asItIs(normal, 'fine'),
      _SheetOrm: asItIs(orm, 'fine'),
      ...(emission && { _EmissionMap: asItIs(emission, 'color') }),
    },
  };
}

/** In place of the usual three: how far a vertex may sway; its corner of the quad; and its mask there. */
export function impostorStreams({ indices, positions }: Primitive, impostor: Impostor, sway: number): Float32Array[] {
  const count = positions.length / 3;
  const corners = quadCorners(indices, count);
  const streams = [0, 1, 2].map(() => new Float32Array(count * 4));
  for (let vertex = 0; vertex < count; vertex++) {
    const corner = corners.subarray(vertex * 2, vertex * 2 + 2);
    const mask = (corner[1] > 0 ? impostor.topMask : impostor.footMask).map((byte) => byte / 255);
    for (const [at, values] of [[sway * mask[0]], corner, mask].entries()) streams[at].set(values, vertex * 4);
  }
  return streams;
}
