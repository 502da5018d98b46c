import type { Scratch } from '../../kernels/scratch.js';
import { facePlanes } from '../measure.js';
import { type Mesh, triangleCountOf } from '../mesh.js';

/** Points spread evenly over a surface. */
export interface Samples {
  /** 3 a sample. */
  readonly points: Float32Array;
  readonly normals: Float32Array;
  readonly triangles: Uint32Array;
  /** About the distance between neighbours. */
  readonly spacing: number;
}

/** Roberts's sequence, which fills a square evenly at any count. */
const STEPS = [0.7548776662, 0.569840291];

export function sampleSurface(mesh: Mesh, count: number, scratch: Scratch): Samples {
  const { positions, indices } = mesh;
  const [points, normals, triangles] = [scratch.f32(count * 3), scratch.f32(count * 3), scratch.u32(count)];
  const faces = facePlanes(mesh, scratch);
  let area = 0;
  for (let at = 3; at < faces.length; at += 4) area += faces[at];
  for (let sample = 0, triangle = 0, passed = faces[3]; sample < count; sample++) {
    while (passed < ((sample + 0.5) * area) / count && triangle < triangleCountOf(mesh) - 1)
      passed += faces[++triangle * 4 + 3];
    const u = (sample * STEPS[0]) % 1;
    const v = (sample * STEPS[1]) % 1;
    const second = u + v > 1 ? 1 - u : u;
    const third = u + v > 1 ? 1 - v : v;
    for (let k = 0; k < 3; k++) {
      const first = positions[indices[triangle * 3] * 3 + k];
      points[sample * 3 + k] =
        first +
        (positions[indices[triangle * 3 + 1] * 3 + k] - first) * second +
        (positions[indices[triangle * 3 + 2] * 3 + k] - first) * third;
      normals[sample * 3 + k] = faces[triangle * 4 + k];
    }
    triangles[sample] = triangle;
  }
  return { points, normals, triangles, spacing: Math.sqrt(area / count) };
}

export function selectSamples(samples: Samples, isWanted: (sample: number) => boolean, scratch: Scratch): Samples {
  const { length } = samples.triangles;
  const [points, normals, triangles] = [scratch.f32(length * 3), scratch.f32(length * 3), scratch.u32(length)];
  let count = 0;
  for (let sample = 0; sample < length; sample++) {
    if (!isWanted(sample)) continue;
    for (let k = 0; k < 3; k++) {
      points[count * 3 + k] = samples.points[sample * 3 + k];
      normals[count * 3 + k] = samples.normals[sample * 3 + k];
    }
    triangles[count++] = samples.triangles[sample];
  }
  return {
    points: points.subarray(0, count * 3),
    normals: normals.subarray(0, count * 3),
    triangles: triangles.subarray(0, count),
    spacing: samples.spacing,
  };
}
