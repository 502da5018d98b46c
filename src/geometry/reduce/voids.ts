import { kernels } from '../../kernels/kernels.js';
import type { Scratch } from '../../kernels/scratch.js';
import { facePlanes } from '../measure.js';
import { NONE, triangleOf } from '../mesh.js';
import type { MeshEditor } from '../repair/editor.js';
import { findPieces, findTwins } from '../topology.js';

/** A share of the solids' volume. A larger hollow may be a cabin that is seen through glass. */
const SMALL = 0.001;
/** Volume over area to the power 1.5. Anything flatter is a sheet, whose volume has no meaningful sign. */
const FLAT = 3e-4;

/** Drops small bubbles sealed inside a solid, such as the cave that is left when its mouth is closed. */
export function dropVoids(editor: MeshEditor, scratch: Scratch): void {
  const mark = scratch.mark();
  const mesh = editor.view();
  const { pieceOfTriangle, pieceCount } = findPieces(mesh, scratch);
  if (pieceCount > 1) {
    const { positions, indices } = mesh;
    const faces = facePlanes(mesh, scratch);
    const twins = findTwins(mesh, scratch);
    const volumes = scratch.f64(pieceCount);
    const areas = scratch.f64(pieceCount);
    for (let corner = 0; corner < indices.length; corner++) {
      const triangle = triangleOf(corner);
      const piece = pieceOfTriangle[triangle];
      const axis = corner % 3;
      const area = faces[triangle * 4 + 3] / 3;
      areas[piece] += area;
      volumes[piece] += area * faces[triangle * 4 + axis] * positions[indices[triangle * 3] * 3 + axis];
      // An open piece has no volume, and fails every comparison below.
      if (twins[corner] === NONE) volumes[piece] = Number.NaN;
    }
    let solid = 0;
    let dropped = 0;
    for (let piece = 0; piece < pieceCount; piece++) if (volumes[piece] > 0) solid += volumes[piece];
    for (let triangle = 0; triangle < pieceOfTriangle.length; triangle++) {
      const hollow = -volumes[pieceOfTriangle[triangle]];
      const area = areas[pieceOfTriangle[triangle]];
      if (!(hollow < SMALL * solid && hollow > FLAT * area * Math.sqrt(area))) continue;
      kernels().removeTriangle(triangle);
      dropped++;
    }
    if (dropped > 0) kernels().compact();
  }
  scratch.release(mark);
}
