import type { BumpScratch } from '../../kernels/bump.js';
import { kernels } from '../../kernels/kernels.js';
import { borrowing } from '../../kernels/memory.js';
import type { Scratch } from '../../kernels/scratch.js';
import { boundsOf, facePlanes } from '../measure.js';
import { type Mesh, NONE, triangleOf } from '../mesh.js';
import { MeshEditor } from '../repair/editor.js';
import { findPieces, findTwins } from '../topology.js';
import { BACK, DepthImage, FRONT, VIEWS } from './depths.js';

const PASSES = 8;
/** In all views together. */
const FEW_PIXELS = 2;
/** In pixels. Faces closer than the first coincide; a back face further out than the second is no crossing. */
const TOUCHING = 0.002;
const DEEPEST = 8;
/** In pixels. Each side is pushed this far past the point where the two would just touch. */
const CLEARANCE = 0.04;

/**
 * Once facets are coarser than a wall is thick, its inner skin pokes through its outer one, and shows as a hole.
 * This finds such places by looking, and pushes the two skins apart. Open pieces have no inside, and are left alone.
 */
export function thickenWalls(editor: MeshEditor, scratch: Scratch): void {
  const mesh = editor.view();
  const mark = scratch.mark();
  const isSolid = findSolidTriangles(mesh, scratch);
  if (isSolid.includes(1)) borrowing((memory) => pushApart(editor, isSolid, memory));
  scratch.release(mark);
}

/** The same, for a mesh that is not being edited. It is changed in place. */
export function thickenMesh(mesh: Mesh, scratch: Scratch): void {
  borrowing(() => {
    // A move is tried on a spare vertex.
    const editor = new MeshEditor(mesh, 1);
    thickenWalls(editor, scratch);
    mesh.positions.set(editor.view().positions);
  });
}

function pushApart(editor: MeshEditor, isSolid: Uint8Array, memory: BumpScratch): void {
  const mesh = editor.view();
  const image = new DepthImage(mesh, boundsOf(mesh.positions), memory);
  const backs = memory.u32(image.depths.length / 2);
  for (let pass = 0, moved = true; pass < PASSES && moved; pass++) {
    moved = borrowing(() => {
      const pushes = findPushes(mesh, isSolid, image, backs, memory);
      return pushes !== undefined && editor.withQuadrics(() => kernels().pushVertices(pushes.byteOffset)) > 0;
    });
  }
}

function findSolidTriangles(mesh: Mesh, scratch: Scratch): Uint8Array {
  const twins = findTwins(mesh, scratch);
  const { pieceOfTriangle, pieceCount } = findPieces(mesh, scratch);
  const isOpen = scratch.u8(pieceCount);
  for (let corner = 0; corner < twins.length; corner++)
    if (twins[corner] === NONE) isOpen[pieceOfTriangle[triangleOf(corner)]] = 1;
  const isSolid = scratch.u8(pieceOfTriangle.length);
  for (let triangle = 0; triangle < isSolid.length; triangle++)
    isSolid[triangle] = 1 - isOpen[pieceOfTriangle[triangle]];
  return isSolid;
}

/** 4 a vertex: the way to push it, then how far. Undefined where no back face shows. `backs` is room for a list. */
function findPushes(
  mesh: Mesh,
  isSolid: Uint8Array,
  image: DepthImage,
  backs: Uint32Array,
  scratch: Scratch,
): Float64Array | undefined {
  const { depths, triangles, metresPerPixel } = image;
  const faces = facePlanes(mesh, scratch);
  const pushes = scratch.f64((mesh.positions.length / 3) * 4);
  let pixels = 0;
  for (let view = 0; view < VIEWS.length; view++) {
    const toEye = VIEWS[view][2];
    image.draw(view);
    const count = kernels().listBackFaces(image.address, backs.byteOffset);
    for (let k = 0; k < count; k++) {
      const at = backs[k];
      const gap = depths[at + BACK] - depths[at + FRONT];
      if (!(gap > TOUCHING && gap < DEEPEST && isSolid[triangles[at + BACK]] && isSolid[triangles[at + FRONT]]))
        continue;
      pixels++;
      for (let layer = FRONT; layer <= BACK; layer++) {
        const triangle = triangles[at + layer];
        const slant =
          faces[triangle * 4] * toEye[0] + faces[triangle * 4 + 1] * toEye[1] + faces[triangle * 4 + 2] * toEye[2];
        const distance = ((gap * Math.abs(slant)) / 2 + CLEARANCE) * metresPerPixel;
        for (let corner = triangle * 3; corner < triangle * 3 + 3; corner++) {
          const push = mesh.indices[corner] * 4;
          for (let axis = 0; axis < 3; axis++) pushes[push + axis] += faces[triangle * 4 + axis] * distance;
          pushes[push + 3] = Math.max(pushes[push + 3], distance);
        }
      }
    }
  }
  return pixels > FEW_PIXELS ? pushes : undefined;
}
