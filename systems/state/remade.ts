// Lower levels whose every triangle is drawn once, and what holds their vertices in place.
import { vec3 } from 'gl-matrix';
import type { LevelMethod } from '../../src/ecs/components.js';
import { type Copies, expandCopies } from '../../src/geometry/copies.js';
import { copyMesh, type Mesh, meshWith } from '../../src/geometry/mesh.js';
import { reattach } from '../../src/geometry/reduce/reattach.js';
import { floatsIn } from '../../src/kernels/scratch.js';
import { HLOD } from '../../src/model/kinds.js';
import { boxOf } from '../../src/model/merged-mesh.js';
import { groundHeight } from '../../src/standard/gates/measure/floating.js';
import { type Bake, designOf } from './bake.js';
import { addLevel, drawnMeshOf, levelAt, storeMesh } from './levels.js';

/** By level, as shares of the diagonal: the gap that counts as contact. */
const CONTACT_GAPS = [0, 1 / 128, 1 / 64];
/** Metres: what counts as lying in a socket's plane, and how far behind it a stray vertex is put. */
const [FLUSH, SET_BACK] = [1e-5, 1e-3];

/** An archetype's mesh with any piece that has come loose put back. A copy follows its original. */
export function keepTogether(bake: Bake, mesh: Mesh, copies: Copies, index: number): Mesh {
  const { scratch } = bake;
  if (!bake.archetype || index === HLOD) return mesh;
  const frame = boxOf(drawnMeshOf(bake, levelAt(bake, 0)));
  const options = { gap: CONTACT_GAPS[index] * frame.diagonal, ground: groundHeight(frame) };
  const positions = reattach(expandCopies(mesh, copies, scratch), options, scratch);
  return meshWith(mesh, { positions: positions.subarray(0, mesh.positions.length) });
}

function furthestAlong(positions: Float32Array, [x, y, z]: vec3): number {
  let most = -Infinity;
  for (let at = 0; at < positions.length; at += 3)
    most = Math.max(most, positions[at] * x + positions[at + 1] * y + positions[at + 2] * z);
  return most;
}

/** The plane of each socket that LOD0 stays behind, since a neighbour begins there. */
function socketPlanes(bake: Bake): { normal: vec3; depth: number }[] {
  return Object.values(designOf(bake).plan.sockets ?? {}).flatMap(({ position, forward = [0, 0, 1] }) => {
    const normal = vec3.normalize([], forward);
    const depth = vec3.dot(normal, position);
    const { positions } = drawnMeshOf(bake, levelAt(bake, 0));
    return furthestAlong(positions, normal) < depth + SET_BACK ? { normal, depth } : [];
  });
}

/** Gives what keeps a mesh's vertices behind its sockets, and puts back those that are locked or lie in a socket's plane. */
export function constraintOf(bake: Bake, { positions, indices, channels, layout }: Mesh): () => void {
  const planes = socketPlanes(bake);
  const past = ({ normal, depth }: (typeof planes)[number], at: number): number =>
    positions[at] * normal[0] + positions[at + 1] * normal[1] + positions[at + 2] * normal[2] - depth;
  const start = floatsIn(bake.scratch, positions);
  const isPinned = bake.scratch.u8(positions.length);
  const lock = layout.indexOf('lock');
  for (let corner = 0; corner < indices.length; corner++) {
    const at = indices[corner] * 3;
    if (lock >= 0 && channels[corner * layout.length + lock] > 0.5) isPinned[at] = 1;
    for (const plane of planes) if (Math.abs(past(plane, at)) < FLUSH) isPinned[at] = 1;
  }
  return () => {
    for (let at = 0; at < positions.length; at += 3) {
      for (let k = 0; isPinned[at] && k < 3; k++) positions[at + k] = start[at + k];
      for (const plane of planes) {
        const beyond = past(plane, at);
        for (let k = 0; beyond > FLUSH && k < 3; k++) positions[at + k] -= (beyond + SET_BACK) * plane.normal[k];
      }
    }
  };
}

/** Gives 0 where there is no mesh. Its solids are cut away past `trim` metres from the source. */
export function addRemade(
  bake: Bake,
  index: number,
  method: LevelMethod,
  budget: number,
  mesh?: Mesh,
  trim = 0,
): number {
  const { world, scratch } = bake;
  if (!mesh?.indices.length) return 0;
  const placed = copyMesh(keepTogether(bake, mesh, [], index), scratch);
  constraintOf(bake, placed)();
  const level = addLevel(bake, index, method, budget);
  storeMesh(bake, level, placed);
  world.set(level, 'Level', { trim });
  world.set(level, 'Bevelled', {});
  // An HLOD is one still piece.
  for (const drawn of bake.archetype && index < HLOD ? world.query(['Drawn'], { childOf: levelAt(bake, 0) }) : [])
    world.set(world.spawn('drawn', level), 'Drawn', { part: world.get(drawn, 'Drawn').part });
  return level;
}
