import { mat4, type ReadonlyMat4, vec3 } from 'gl-matrix';
import { type BooleanOperation, emitBoolean } from '../geometry/emit/boolean.js';
import { Vertex } from '../geometry/emit/vertex.js';
import { facePlanes } from '../geometry/measure.js';
import {
  CHARTED,
  copyChannels,
  copyMesh,
  HIDDEN,
  type Mesh,
  meshWith,
  NONE,
  TAG_FLAGS,
  TAG_SLOT,
  TAG_STRIDE,
  triangleCountOf,
  vertexCountOf,
} from '../geometry/mesh.js';
import { raycast, type SurfacePoint } from '../geometry/raycast.js';
import { collapse } from '../geometry/reduce/collapse.js';
import { radians } from '../geometry/scalar.js';
import { invertMesh, transformMesh } from '../geometry/transform.js';
import { BakeError } from '../io/errors.js';
import type { Scratch } from '../kernels/scratch.js';
import type { Vec3 } from '../model/model.js';
import { need } from './misuse.js';
import { AXES, type Axis, identity, mirrorMatrix, type Placement, placementMatrix } from './placement.js';

/** Where a flat face lies on its surface's painted sheet. */
export interface Decal {
  /** The faces that look this way are mapped. */
  readonly facing: Vec3;
  /** The way that v grows. */
  readonly up: Vec3;
  /** The point of the shape that gets the coordinates `at`. */
  readonly origin: Vec3;
  readonly at: readonly [u: number, v: number];
  /** Metres of sheet to a metre of shape. Default 1. */
  readonly scale?: number;
}

function sameChannels({ channels, layout }: Mesh, a: number, b: number): boolean {
  for (let k = 0; k < layout.length; k++)
    if (channels[a * layout.length + k] !== channels[b * layout.length + k]) return false;
  return true;
}

const areNumbers = (...values: unknown[]): boolean => values.every((value) => typeof value === 'number');

/** A mesh in the making. Every method leaves it as it was and returns another. */
export class Shape<Slot extends string = string> {
  constructor(
    readonly mesh: Mesh,
    private readonly slots: readonly string[],
    private readonly scratch: Scratch,
  ) {}

  private with(mesh: Mesh): Shape<Slot> {
    return new Shape(mesh, this.slots, this.scratch);
  }

  private transform(matrix: ReadonlyMat4): Shape<Slot> {
    return this.with(transformMesh(this.mesh, matrix, this.scratch));
  }

  /** Calls `change` on a copy of the mesh, for each triangle that looks within 25 degrees of `direction`. */
  private whereFacing(direction: Vec3, change: (mesh: Mesh, triangle: number) => void): Shape<Slot> {
    const mesh = copyMesh(this.mesh, this.scratch);
    const faces = facePlanes(mesh, this.scratch);
    const [x, y, z] = vec3.normalize([0, 0, 0], direction);
    for (let at = 0; at < faces.length; at += 4) {
      if (faces[at] * x + faces[at + 1] * y + faces[at + 2] * z > 0.9) change(mesh, at / 4);
    }
    return this.with(mesh);
  }

  private boolean(operation: BooleanOperation, others: readonly Shape<Slot>[]): Shape<Slot> {
    return this.with(
      emitBoolean(
        operation,
        [this, ...others].map(({ mesh }) => mesh),
        this.scratch,
      ),
    );
  }

  move(x: number, y: number, z: number): Shape<Slot> {
    need(areNumbers(x, y, z), 'move takes three numbers, as in move(0, 1, 0)');
    return this.transform(mat4.fromTranslation(identity(), [x, y, z]));
  }

  turn(axis: Axis, degrees: number): Shape<Slot> {
    need(axis in AXES && areNumbers(degrees), "turn takes an axis and degrees, as in turn('y', 90)");
    return this.transform(mat4.fromRotation(identity(), radians(degrees), AXES[axis]));
  }

  scale(x: number, y = x, z = x): Shape<Slot> {
    need(areNumbers(x, y, z), 'scale takes one number or three, as in scale(1, 2, 1)');
    return this.transform(mat4.fromScaling(identity(), [x, y, z]));
  }

  mirror(axis: Axis): Shape<Slot> {
    return this.transform(mirrorMatrix(axis));
  }

  place(placement: Placement): Shape<Slot> {
    return this.transform(placementMatrix(placement));
  }

  /** Turns it inside out, as for an inner wall. */
  flip(): Shape<Slot> {
    return this.with(invertMesh(this.mesh, this.scratch));
  }

  union(...others: readonly Shape<Slot>[]): Shape<Slot> {
    return this.boolean('union', others);
  }

  subtract(...others: readonly Shape<Slot>[]): Shape<Slot> {
    return this.boolean('difference', others);
  }

  intersect(...others: readonly Shape<Slot>[]): Shape<Slot> {
    return this.boolean('intersection', others);
  }

  /** Collapses edges until at most this many triangles are left. */
  reduce(triangles: number): Shape<Slot> {
    return this.with(collapse(this.mesh, { budget: triangles, copies: [1], lockBorders: true }, this.scratch));
  }

  /** Gives it one of the archetype's surfaces. Until then it has the first. */
  surface(name: Slot): Shape<Slot> {
    const slot = this.slots.indexOf(name);
    if (slot === NONE)
      throw new BakeError('unknown-surface', `no surface is named "${name}"; there are: ${this.slots.join(', ')}`);
    const tags = this.scratch.u16(this.mesh.tags.length);
    tags.set(this.mesh.tags);
    for (let triangle = 0; triangle < triangleCountOf(this.mesh); triangle++)
      tags[triangle * TAG_STRIDE + TAG_SLOT] = slot;
    return this.with(meshWith(this.mesh, { tags }));
  }

  /** Declares the faces that look this way to be sunk in another part, so that no bevel is spent on them. */
  buried(facing: Vec3): Shape<Slot> {
    return this.whereFacing(facing, ({ tags }, triangle) => {
      tags[triangle * TAG_STRIDE + TAG_FLAGS] |= HIDDEN;
    });
  }

  decal({ facing, up, origin, at, scale = 1 }: Decal): Shape<Slot> {
    const right = vec3.normalize([0, 0, 0], vec3.cross([0, 0, 0], up, facing));
    const upward = vec3.normalize([0, 0, 0], vec3.cross([0, 0, 0], facing, right));
    const offset = new Float64Array(3);
    return this.whereFacing(facing, ({ positions, indices, tags, channels, layout }, triangle) => {
      tags[triangle * TAG_STRIDE + TAG_FLAGS] |= CHARTED;
      for (let corner = triangle * 3; corner < triangle * 3 + 3; corner++) {
        for (let k = 0; k < 3; k++) offset[k] = (positions[indices[corner] * 3 + k] - origin[k]) * scale;
        channels[corner * layout.length] = at[0] + vec3.dot(offset, right);
        channels[corner * layout.length + 1] = at[1] + vec3.dot(offset, upward);
      }
    });
  }

  /** Lets `change` move each vertex and set its channels. A vertex on a seam is visited once for each side. */
  each(change: (vertex: Vertex) => void): Shape<Slot> {
    const source = this.mesh;
    const mesh = copyMesh(source, this.scratch);
    const visited = this.scratch.i32(vertexCountOf(mesh)).fill(NONE);
    const vertex = new Vertex(mesh.layout);
    for (let corner = 0; corner < mesh.indices.length; corner++) {
      const index = mesh.indices[corner];
      if (visited[index] !== NONE && sameChannels(source, corner, visited[index])) {
        copyChannels(mesh, corner, mesh, visited[index]);
        continue;
      }
      visited[index] = corner;
      vertex.readPosition(source.positions, index);
      vertex.readChannels(source.channels, corner * mesh.layout.length);
      change(vertex);
      vertex.writePosition(mesh.positions, index);
      vertex.writeChannels(mesh.channels, corner * mesh.layout.length);
    }
    return this.with(mesh);
  }

  /** Gives every vertex these values. */
  set(values: Partial<Pick<Vertex, 'red' | 'green' | 'alpha' | 'growth' | 'lock'>>): Shape<Slot> {
    return this.each((vertex) => Object.assign(vertex, values));
  }

  /** As `sample`, for a ray that may miss. */
  probe(from: Vec3, direction: Vec3): SurfacePoint | undefined {
    return raycast(this.mesh, from, direction);
  }

  /** The point of its surface that a ray first meets: a place to seat another part. */
  sample(from: Vec3, direction: Vec3): SurfacePoint {
    const point = this.probe(from, direction);
    if (point) return point;
    throw new BakeError(
      'sample-missed',
      `a ray from (${from.join(', ')}) along (${direction.join(', ')}) meets no surface`,
    );
  }
}
