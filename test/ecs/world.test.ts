import { expect, test } from 'vitest';
import { Arena } from '../../src/ecs/arena.js';
import { World } from '../../src/ecs/world.js';
import { box } from '../support/meshes.js';

const step = (seed) => ({
  seed,
  family: 'crate',
  stage: 'emit',
  entity: 1,
  level: 0,
  vertices: 8,
  triangles: 12,
  warnings: 0,
  hash: 0xfffffff0,
  failure: 'none',
  ms: 5,
  mesh: 64,
});

test('a second view of the buffer, as the main thread has, sees names, parents, meshes and the cursor', () => {
  const world = new World(new Arena());
  const asset = world.spawn('asset', 0, 'crate');
  const level = world.spawn('level', asset, 'LOD0');
  world.set(level, 'Geometry', { mesh: world.arena.store.putMesh(box()) });
  world.arena.moveCursor('bevel', level);
  const { columns, store, cursor } = new Arena(world.arena.buffer);
  expect(cursor).toMatchObject({ stage: 'bevel', entity: level });
  expect(store.text(columns.Entity.name[columns.Entity.parent[level]])).toBe('crate');
  expect(store.mesh(columns.Geometry.mesh[level])).toEqual(box());
});

test('a query is sorted, and filters by parent and by what is missing', () => {
  const world = new World(new Arena());
  const [first, second] = [world.spawn('asset', 0), world.spawn('asset', 0)];
  const levels = [first, second, first, first].map((parent) => world.spawn('level', parent));
  for (const level of levels.toReversed()) world.set(level, 'Level', {});
  world.set(levels[2], 'Packed', {});
  expect(world.query(['Level'], { childOf: first, without: 'Packed' })).toEqual([levels[0], levels[3]]);
});

test('a reset gives the same entities with clean columns, and keeps the ring', () => {
  const world = new World(new Arena());
  const before = world.spawn('level', 0);
  world.set(before, 'Level', { budget: 6000 });
  world.arena.ring.push(step(1));
  world.reset();
  expect(world.query(['Level'])).toEqual([]);
  expect(world.spawn('level', 0)).toBe(before);
  expect(world.get(before, 'Level').budget).toBe(0);
  expect(world.arena.ring.steps()).toEqual([step(1)]);
});

test('a ring that has wrapped keeps exactly the last 300 steps, in order', () => {
  const { ring } = new Arena();
  for (let seed = 0; seed < 1000; seed++) ring.push(step(seed));
  expect(ring.steps()).toEqual(Array.from({ length: 300 }, (_, at) => step(700 + at)));
});

test('a full arena is a named failure', () => {
  expect(() => new Arena().scratch.f64(1e9)).toThrow(expect.objectContaining({ code: 'arena-full' }));
});
