// Surface nets: a vertex in each cell that the surface crosses, and a quad across each edge that changes sign.
import { BakeError } from '../../io/errors.js';
import { allocateMesh, type Mesh, selectTriangles, triangleCountOf } from '../mesh.js';
import { findPieces } from '../topology.js';
import type { Field } from './field.js';
import type { EmitContext } from './lattice.js';
import { BASE_LAYOUT } from './vertex.js';

const GROWTH = BASE_LAYOUT.indexOf('growth');
/** Pieces with fewer triangles than this are sampling noise. */
const SPECK = 200;

/** Whether some of a cube's corners, given as bits, hang together along its edges. */
function connected(corners: number): boolean {
  let reached = corners & -corners;
  for (let round = 0; round < 7; round++) {
    for (let corner = 0; corner < 8; corner++) {
      if (reached & (1 << corner))
        reached |= corners & ((1 << (corner ^ 1)) | (1 << (corner ^ 2)) | (1 << (corner ^ 4)));
    }
  }
  return reached === corners;
}

const FACES = [0x0f, 0xf0, 0x33, 0xcc, 0x55, 0xaa, 0xff];
/** The sign patterns that one vertex cannot serve: there, nets would pinch two sheets together. */
const AMBIGUOUS = Uint8Array.from({ length: 256 }, (_, inside) =>
  Number(FACES.some((face) => !connected(inside & face) || !connected(~inside & face))),
);

function cornerOffsets([nx, ny]: Field['counts']): Int32Array {
  return Int32Array.from(
    { length: 8 },
    (_, corner) => (corner & 1) + ((corner >> 1) & 1) * nx + (corner >> 2) * nx * ny,
  );
}

/** The outermost samples are outside, so that the solid is closed. */
function closeBorder({ counts: [nx, ny, nz], distances, cell }: Field): void {
  for (let k = 0, row = 0; k < nz; k++) {
    for (let j = 0; j < ny; j++, row += nx) {
      const step = k === 0 || k === nz - 1 || j === 0 || j === ny - 1 ? 1 : nx - 1;
      for (let at = row; at < row + nx; at += step) distances[at] = Math.max(distances[at], cell);
    }
  }
}

/** Gives each cell the bits of its corners that are inside. */
function classify({ counts: [nx, ny], distances }: Field, patterns: Uint8Array): void {
  const slice = nx * ny;
  for (let at = 0, behind = 0; at < distances.length - slice - nx - 1; at++) {
    if (Number.isNaN(distances[at])) throw new BakeError('non-finite', "an implicit surface's field gave NaN");
    const ahead =
      (distances[at + 1] < 0 ? 2 : 0) |
      (distances[at + 1 + nx] < 0 ? 8 : 0) |
      (distances[at + 1 + slice] < 0 ? 32 : 0) |
      (distances[at + 1 + nx + slice] < 0 ? 128 : 0);
    patterns[at] = (behind >> 1) | ahead;
    behind = ahead;
  }
}

/** Carves the shallowest inside corner from each ambiguous cell until none is left. The mesh is then a manifold. */
function resolveAmbiguities({ counts, distances, cell }: Field, patterns: Uint8Array): void {
  const offsets = cornerOffsets(counts);
  for (let at = 0; at < patterns.length; at++) {
    if (!AMBIGUOUS[patterns[at]]) continue;
    let carved = -1;
    for (let corner = 0; corner < 8; corner++) {
      const sample = at + offsets[corner];
      if (distances[sample] < 0 && (carved < 0 || distances[sample] > distances[carved])) carved = sample;
    }
    distances[carved] = 0.05 * cell;
    for (let corner = 0; corner < 8; corner++) patterns[carved - offsets[corner]] &= ~(1 << corner);
    at = carved - offsets[7] - 1;
  }
}

function placeVertices(
  field: Field,
  patterns: Uint8Array,
  cellToVertex: Uint32Array,
  mesh: Mesh,
  growths: Float32Array,
): void {
  const { counts, origin, cell, distances, growth } = field;
  const offsets = cornerOffsets(counts);
  for (let at = 0, vertex = 0; at < patterns.length; at++) {
    const pattern = patterns[at];
    if (pattern === 0 || pattern === 255) continue;
    let x = 0;
    let y = 0;
    let z = 0;
    let grown = 0;
    let crossings = 0;
    for (let corner = 0; corner < 8; corner++) {
      for (let axis = 1; axis < 8; axis *= 2) {
        if (corner & axis || !(((pattern >> corner) ^ (pattern >> (corner | axis))) & 1)) continue;
        const start = at + offsets[corner];
        const end = at + offsets[corner | axis];
        // Kept off the corners, so that neighbouring vertices never meet.
        const t = Math.max(0.04, Math.min(0.96, distances[start] / (distances[start] - distances[end])));
        x += axis === 1 ? t : corner & 1;
        y += axis === 2 ? t : (corner >> 1) & 1;
        z += axis === 4 ? t : corner >> 2;
        if (growth.length) grown += growth[distances[start] < 0 ? start : end];
        crossings++;
      }
    }
    mesh.positions[vertex * 3] = origin[0] + ((at % counts[0]) + x / crossings) * cell;
    mesh.positions[vertex * 3 + 1] = origin[1] + ((((at / counts[0]) | 0) % counts[1]) + y / crossings) * cell;
    mesh.positions[vertex * 3 + 2] = origin[2] + (((at / offsets[4]) | 0) + z / crossings) * cell;
    growths[vertex] = grown / crossings;
    cellToVertex[at] = vertex++;
  }
}

function joinVertices(
  { counts: [nx, ny] }: Field,
  patterns: Uint8Array,
  cellToVertex: Uint32Array,
  { positions, indices }: Mesh,
): void {
  const steps = Int32Array.of(1, nx, nx * ny, 1, nx);
  const quad = new Uint32Array(4);
  for (let at = 0, corner = 0; at < patterns.length; at++) {
    const pattern = patterns[at];
    if (pattern === 0 || pattern === 255) continue;
    for (let axis = 0; axis < 3; axis++) {
      if (!((pattern ^ (pattern >> (1 << axis))) & 1)) continue;
      const first = steps[axis + (pattern & 1 ? 1 : 2)];
      const second = steps[axis + (pattern & 1 ? 2 : 1)];
      quad[0] = cellToVertex[at];
      quad[1] = cellToVertex[at - first];
      quad[2] = cellToVertex[at - first - second];
      quad[3] = cellToVertex[at - second];
      let longer = 0;
      for (let k = 0; k < 3; k++) {
        const even = positions[quad[0] * 3 + k] - positions[quad[2] * 3 + k];
        const odd = positions[quad[1] * 3 + k] - positions[quad[3] * 3 + k];
        longer += even * even - odd * odd;
      }
      // Split along the shorter diagonal.
      for (let k = 0; k < 6; k++) indices[corner++] = quad[((k < 3 ? k : k - 1) + (longer > 0 ? 1 : 0)) & 3];
    }
  }
}

function dropSpecks(mesh: Mesh, { scratch }: EmitContext): Mesh {
  const { pieceOfTriangle, pieceCount } = findPieces(mesh, scratch);
  if (pieceCount < 2) return mesh;
  const sizes = scratch.u32(pieceCount);
  for (let triangle = 0; triangle < pieceOfTriangle.length; triangle++) sizes[pieceOfTriangle[triangle]]++;
  const least = Math.min(SPECK, triangleCountOf(mesh) / 50);
  const keep = scratch.u8(pieceOfTriangle.length);
  for (let triangle = 0; triangle < keep.length; triangle++)
    keep[triangle] = Number(sizes[pieceOfTriangle[triangle]] >= least);
  return selectTriangles(mesh, keep, scratch);
}

/** The closed, manifold surface where the field is 0. Uses the field up. */
export function emitIsosurface(field: Field, context: EmitContext): Mesh {
  const { layout, scratch } = context;
  const patterns = scratch.u8(field.distances.length);
  closeBorder(field);
  classify(field, patterns);
  resolveAmbiguities(field, patterns);
  let vertices = 0;
  let quads = 0;
  for (let at = 0; at < patterns.length; at++) {
    const pattern = patterns[at];
    if (pattern === 0 || pattern === 255) continue;
    vertices++;
    quads += ((pattern ^ (pattern >> 1)) & 1) + ((pattern ^ (pattern >> 2)) & 1) + ((pattern ^ (pattern >> 4)) & 1);
  }
  const mesh = allocateMesh(vertices, quads * 2, layout, scratch);
  const growths = scratch.f32(vertices);
  const cellToVertex = scratch.u32(patterns.length);
  placeVertices(field, patterns, cellToVertex, mesh, growths);
  joinVertices(field, patterns, cellToVertex, mesh);
  for (let corner = 0; corner < mesh.indices.length; corner++) {
    mesh.channels[corner * layout.length + GROWTH] = growths[mesh.indices[corner]];
  }
  return dropSpecks(mesh, context);
}
