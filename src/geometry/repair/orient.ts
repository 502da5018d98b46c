import type { Scratch } from '../../kernels/scratch.js';
import { facePlanes } from '../measure.js';
import { copyChannels, copyMesh, type Mesh, NONE, nextCorner, triangleCountOf, triangleOf } from '../mesh.js';
import { linkEdges, mateOf } from './edges.js';
import { distanceSquared } from './triangle.js';

/** A surface whose normals cancel to this share of its area surrounds something. */
const ENCLOSING = 0.25;
/** Volume over area to the power 1.5. A cube has 0.068, and a crumpled sheet next to none. */
const BULKY = 0.02;
/** A surface is all but closed if its borders, drawn out into one circle, would ring less than this share of its area. */
const PINHOLES = 0.05;

/** What the winding of an open surface is worth. Nothing, where the file gave each face both ways. */
export type Winding = 'meant' | 'likely' | 'arbitrary';

/**
 * Winds each connected surface one way. A closed one faces outward. An open one keeps the side that most of its area
 * had. Unless that side is meant, it too faces outward if it is all but closed, or if the open surfaces together are
 * plainly a solid turned inside out.
 */
export function orient(mesh: Mesh, scratch: Scratch, winding: Winding = 'likely'): { mesh: Mesh; flipped: number } {
  const result = copyMesh(mesh, scratch);
  const mark = scratch.mark();
  const surfaces = new Surfaces(mesh, scratch);
  for (let triangle = 0; triangle < surfaces.signs.length; triangle++) {
    if (surfaces.signs[triangle] === 0) surfaces.windFrom(triangle, winding);
  }
  surfaces.judgeOpenSurfaces();
  let flipped = 0;
  for (let triangle = 0, corner = 0; triangle < surfaces.signs.length; triangle++, corner += 3) {
    if (surfaces.signs[triangle] > 0) continue;
    flipped++;
    for (let k = 1; k < 3; k++) {
      result.indices[corner + k] = mesh.indices[corner + 3 - k];
      copyChannels(result, corner + k, mesh, corner + 3 - k);
    }
  }
  scratch.release(mark);
  return { mesh: result, flipped };
}

class Surfaces {
  /** For each triangle: 1 to keep it, -1 to flip it, 0 until it is reached. */
  readonly signs: Int32Array;
  private readonly around: Int32Array;
  private readonly faces: Float64Array;
  private readonly queue: Uint32Array;
  /** The triangles of every open surface. */
  private readonly open: Uint32Array;
  private openCount = 0;
  private readonly sums = { area: 0.5, keptArea: 0.5, volume: 0.5, leak: 0.5 };

  constructor(
    private readonly mesh: Mesh,
    scratch: Scratch,
  ) {
    this.signs = scratch.i32(triangleCountOf(mesh));
    this.queue = scratch.u32(triangleCountOf(mesh));
    this.open = scratch.u32(triangleCountOf(mesh));
    this.around = linkEdges(mesh, scratch);
    this.faces = facePlanes(mesh, scratch);
  }

  windFrom(seed: number, winding: Winding): void {
    const { signs, queue, around, sums } = this;
    const { positions, indices } = this.mesh;
    let count = 0;
    let border = 0;
    signs[seed] = 1;
    queue[count++] = seed;
    for (let at = 0; at < count; at++) {
      for (let corner = queue[at] * 3; corner < queue[at] * 3 + 3; corner++) {
        const mate = mateOf(around, corner);
        if (mate === NONE)
          border += Math.sqrt(distanceSquared(positions, indices[corner], indices[nextCorner(corner)]));
        else if (signs[triangleOf(mate)] === 0) {
          signs[triangleOf(mate)] = indices[mate] === indices[corner] ? -signs[queue[at]] : signs[queue[at]];
          queue[count++] = triangleOf(mate);
        }
      }
    }
    this.measure(queue, count);
    const { area, keptArea, volume, leak } = sums;
    const isAllButClosed = border * border < 4 * Math.PI * PINHOLES * area;
    const surrounds = isAllButClosed || (winding === 'arbitrary' && leak < ENCLOSING * area);
    const isSolid = border === 0 || (winding !== 'meant' && surrounds);
    if (isSolid ? volume < 0 : keptArea < area / 2) this.turn(queue, count);
    if (!isSolid && winding !== 'meant') for (let at = 0; at < count; at++) this.open[this.openCount++] = queue[at];
  }

  judgeOpenSurfaces(): void {
    this.measure(this.open, this.openCount);
    const { area, volume, leak } = this.sums;
    if (leak < ENCLOSING * area && volume < -BULKY * area * Math.sqrt(area)) this.turn(this.open, this.openCount);
  }

  private turn(triangles: Uint32Array, count: number): void {
    for (let at = 0; at < count; at++) this.signs[triangles[at]] *= -1;
  }

  /** The volume is taken about the surface's own centre, so that an opening adds little to it. */
  private measure(triangles: Uint32Array, count: number): void {
    const { faces, signs, sums } = this;
    const { positions, indices } = this.mesh;
    sums.area = sums.keptArea = sums.volume = sums.leak = 0;
    for (let at = 0; at < count; at++) {
      sums.area += faces[triangles[at] * 4 + 3];
      if (signs[triangles[at]] > 0) sums.keptArea += faces[triangles[at] * 4 + 3];
    }
    for (let axis = 0; axis < 3 && sums.area > 0; axis++) {
      let centre = 0;
      let flux = 0;
      let moment = 0;
      for (let at = 0; at < count; at++) {
        const triangle = triangles[at];
        const area = faces[triangle * 4 + 3];
        let middle = 0;
        for (let k = 0; k < 3; k++) middle += positions[indices[triangle * 3 + k] * 3 + axis] / 3;
        const facing = signs[triangle] * faces[triangle * 4 + axis] * area;
        centre += middle * area;
        flux += facing;
        moment += facing * middle;
      }
      sums.volume += (moment - (flux * centre) / sums.area) / 3;
      sums.leak += flux * flux;
    }
    sums.leak = Math.sqrt(sums.leak);
  }
}
