// A field can leave a flake of stone adrift, or a bubble within it.
import type { Kit, Shape } from '../../src/authoring/index.js';

/** For each vertex, one that all of its piece share. */
function piecesOf({ mesh: { positions, indices } }: Shape): Uint32Array {
  const links = new Uint32Array(positions.length / 3).map((_, vertex) => vertex);
  const rootOf = (start: number): number => {
    let vertex = start;
    for (; links[vertex] !== vertex; vertex = links[vertex]) links[vertex] = links[links[vertex]];
    return vertex;
  };
  for (let corner = 0; corner < indices.length; corner++)
    links[rootOf(indices[corner])] = rootOf(indices[corner - (corner % 3)]);
  return links.map((_, vertex) => rootOf(vertex));
}

/** Without the pieces that do not reach the ground. Each is drawn to a point, where welding leaves nothing of it. */
export function withoutLoose<Slot extends string>(kit: Kit<Slot>, shape: Shape<Slot>): Shape<Slot> {
  const { positions } = shape.mesh;
  const pieces = piecesOf(shape);
  const grounded = new Set(pieces.filter((_, vertex) => positions[3 * vertex + 1] <= 0));
  const loose = new Set<string>();
  pieces.forEach((piece, vertex) => {
    if (!grounded.has(piece)) loose.add(positions.subarray(3 * vertex, 3 * vertex + 3).join());
  });
  if (!loose.size) return shape;
  return kit.weld(
    shape.each((vertex) => {
      if (loose.has(`${vertex.x},${vertex.y},${vertex.z}`)) vertex.moveTo([0, 0, 0]);
    }),
  );
}
