// Finding levels, and reading and storing their geometry.
import { type ComponentName, LEVEL_METHODS, type LevelMethod, SOURCE } from '../../src/ecs/components.js';
import { Local } from '../../src/ecs/world.js';
import { type Copies, expandCopies } from '../../src/geometry/copies.js';
import { boundsOf } from '../../src/geometry/measure.js';
import type { Mesh } from '../../src/geometry/mesh.js';
import { HLOD, LEVEL_NAMES } from '../../src/model/kinds.js';
import { type SwitchPoint, switchPoints } from '../../src/standard/levels.js';
import { type Bake, designOf } from './bake.js';

export const indexOf = ({ world }: Bake, level: number): number => world.arena.columns.Level.index[level];

export const methodOf = ({ world }: Bake, level: number): LevelMethod =>
  LEVEL_METHODS[world.arena.columns.Level.method[level]];

export const setMethod = ({ world }: Bake, level: number, method: LevelMethod): void =>
  world.set(level, 'Level', { method: LEVEL_METHODS.indexOf(method) });

/** The entity of a level's index, or 0 where the asset has none. */
export const levelAt = (bake: Bake, index: number): number =>
  bake.world
    .query(['Level'])
    .find((level) => indexOf(bake, level) === index && !bake.world.get(level, 'Level').rejected) ?? 0;

export function setRejected({ world }: Bake, level: number, isRejected: boolean): void {
  world.set(level, 'Level', { rejected: Number(isRejected) });
}

/** Points the cursor at a level, and leaves it for the ring to record. */
export function takeUp({ world }: Bake, level: number): void {
  world.arena.moveCursor(world.arena.cursor.stage ?? 'emit', level);
  world.set(level, 'Level', { unrecorded: 1 });
  if (world.has(level, 'Geometry')) world.set(level, 'Geometry', { previous: world.get(level, 'Geometry').mesh });
}

/** Takes up, in turn, each level that has the inputs of a stage but not its output. Scratch is freed between them. */
export function* levelsNeeding(bake: Bake, inputs: readonly ComponentName[], output: ComponentName): Generator<number> {
  for (const level of bake.world.query(inputs, { without: output })) {
    const mark = bake.scratch.mark();
    takeUp(bake, level);
    yield level;
    bake.scratch.release(mark);
  }
}

/** A new level, taken up, with no geometry yet. */
export function addLevel(bake: Bake, index: number, method: LevelMethod, budget: number, detail = 0): number {
  const level = bake.world.spawn('level', bake.asset, LEVEL_NAMES[index] ?? 'source');
  bake.world.set(level, 'Level', { index, budget, detail });
  setMethod(bake, level, method);
  if (index !== SOURCE) bake.world.set(level, 'Shipped', {});
  takeUp(bake, level);
  return level;
}

export const meshOf = ({ world, store }: Bake, level: number): Mesh => store.mesh(world.get(level, 'Geometry').mesh);
/** As it was before the bevel. */
export const rawMeshOf = ({ world, store }: Bake, level: number): Mesh => store.mesh(world.get(level, 'Geometry').raw);

/** Gives a level its first mesh. `from` is the level that it was reduced from, whose parts it draws as often. */
export function storeMesh({ world, store }: Bake, level: number, mesh: Mesh, from?: number): void {
  const handle = store.putMesh(mesh);
  world.set(level, 'Geometry', { mesh: handle, raw: handle, previous: from ? world.get(from, 'Geometry').raw : 0 });
  for (const drawn of from ? world.query(['Drawn'], { childOf: from }) : []) {
    world.set(world.spawn('drawn', level), 'Drawn', world.get(drawn, 'Drawn'));
  }
}

/** By part index. */
export function copiesOf({ world, store }: Bake, level: number): Copies {
  const copies = world.query(['Part']).map(() => store.f32(0));
  for (const drawn of world.query(['Drawn'], { childOf: level })) {
    const { part, matrices } = world.get(drawn, 'Drawn');
    copies[world.get(part, 'Part').index] = store.f32(matrices);
  }
  return copies;
}

/** Draws a level's copies as one mesh, since a node for each costs a draw. With `isExpanded`, its mesh holds them already. */
export function mergeCopies({ world }: Bake, level: number, isExpanded: boolean): void {
  for (const drawn of world.query(['Drawn'], { childOf: level }))
    world.set(drawn, 'Drawn', { sharesMesh: 0, ...(isExpanded && { matrices: 0 }) });
}

/** LOD0 with its copies, which nearly every stage asks for, and the handle of the mesh that it was made from. */
const Expanded = new Local<{ readonly of: number; readonly mesh: Mesh }>('expanded mesh');

/** With every copy of every part. */
export function drawnMeshOf(bake: Bake, level: number): Mesh {
  const { world, store, scratch } = bake;
  const { mesh: of } = world.get(level, 'Geometry');
  if (world.holds(level, Expanded) && world.read(level, Expanded).of === of) return world.read(level, Expanded).mesh;
  const own = meshOf(bake, level);
  const mesh = expandCopies(own, copiesOf(bake, level), scratch);
  if (mesh !== own && indexOf(bake, level) === 0)
    world.attach(level, Expanded, { of, mesh: store.mesh(store.putMesh(mesh)) });
  return mesh;
}

export const diagonalOf = (bake: Bake): number => boundsOf(drawnMeshOf(bake, levelAt(bake, 0)).positions).diagonal;

export const occlusionReach = (bake: Bake): number => designOf(bake).plan.occlusionReach ?? diagonalOf(bake) / 8;

export function switchesOf(bake: Bake): SwitchPoint[] {
  const errors = [1, 2, HLOD].map((index) => bake.world.get(levelAt(bake, index), 'Error').pixels);
  return switchPoints(errors, bake.recipe.quality, diagonalOf(bake));
}
