// Prints, as JSON, what each system allocates for every extra vertex of one shape.
import v8 from 'node:v8';
import { bareSteel } from '../../dist/archetypes/surfaces/library.js';
import { Arena } from '../../dist/src/ecs/arena.js';
import { World } from '../../dist/src/ecs/world.js';
import { QUALITY_GATES } from '../../dist/src/standard/gates/judge.js';
import { DEFAULT_STANDARD } from '../../dist/src/standard/standard.js';
import { recordRing } from '../../dist/systems/record-ring.js';
import { beginBake, SCHEDULE } from '../../dist/systems/schedule.js';
import { levelAt, meshOf } from '../../dist/systems/state/levels.js';

/**
 * A slab with a gently waved top: sharp rims to bevel, and the same few islands however dense it is. Its clip and
 * its second piece give the gates of motion and of contact their work.
 */
function slab(side) {
  const point = (vertex) => {
    const column = Math.max(0, Math.min(side, Math.round(vertex.s * (side + 4)) - 2));
    const row = Math.max(0, Math.min(side, Math.round(vertex.t * (side + 4)) - 2));
    const inward = Math.round(Math.min(vertex.s, vertex.t, 1 - vertex.s, 1 - vertex.t) * (side + 4));
    vertex.x = column / side;
    vertex.z = -row / side;
    vertex.y = Math.min(inward, 2) * 0.1 + (inward >= 2 ? 0.02 * Math.sin(vertex.x * 6) : 0);
  };
  return {
    name: 'slab',
    class: 'hero',
    surface: 'hard',
    parameters: {},
    // Both sizes are far over these, so they go through the same phases and differ only in their vertices.
    plan: () => ({ budgets: [Infinity, 600, 200, 100], bones: { root: { position: [0, 0, 0] } } }),
    clips: () => ({
      rock: { seconds: 1, frames: 2, posture: (phase) => ({ bones: { root: { turn: phase === 0.5 ? 5 : 0 } } }) },
    }),
    surfaces: () => ({ metal }),
    emit(_, kit) {
      const grid = kit.grid({ columns: side + 4, rows: side + 4, faceted: true, point });
      kit.part('slab', grid.turn('y', 10), { bone: 'root' });
      kit.part('stud', kit.box(0.1, 0.1, 0.1).move(0.4, 0.22, -0.5), { bone: 'root' });
    },
  };
}

const metal = bareSteel();
const kept = [];
function control(bake) {
  const { positions } = meshOf(bake, levelAt(bake, 0));
  kept.push(positions.slice());
  kept[0] = Array.from({ length: positions.length / 3 }, (_, vertex) => ({ x: positions[vertex * 3] }));
}

function collectAll() {
  gc();
  gc();
}

function measure(run, collect) {
  const buffers = process.memoryUsage().arrayBuffers;
  const profiler = new v8.GCProfiler();
  profiler.start();
  const start = v8.getHeapStatistics().used_heap_size;
  run();
  const grown = v8.getHeapStatistics().used_heap_size - start;
  const freed = ({ beforeGC, afterGC }) => beforeGC.heapStatistics.usedHeapSize - afterGC.heapStatistics.usedHeapSize;
  const heap = profiler.stop().statistics.reduce((sum, collection) => sum + freed(collection), grown);
  if (collect) collectAll();
  return { heap, buffers: process.memoryUsage().arrayBuffers - buffers };
}

const world = new World(new Arena());
const recipe = {
  id: 'slab',
  source: { kind: 'archetype' },
  seed: 1,
  quality: 0.7,
  set: {},
  textures: 'baked',
  bevel: true,
  atlas: 256,
  palette: {},
  // Every gate measures the slab, which is too plain to pass them all.
  standard: {
    ...DEFAULT_STANDARD,
    budgets: { hero: [200000, 25000, 4000, 500] },
    warnings: QUALITY_GATES.map(({ code }) => code),
  },
};
const systems = SCHEDULE.slice(
  0,
  SCHEDULE.findIndex(([stage]) => stage === 'write'),
);

async function bakeOnce(archetype, collect = false) {
  const bake = await beginBake({ recipe, archetype }, world);
  if (collect) collectAll();
  const costs = {};
  const add = (name, run) => {
    const { heap, buffers } = measure(run, collect);
    costs[name] = { heap: (costs[name]?.heap ?? 0) + heap, buffers: (costs[name]?.buffers ?? 0) + buffers };
  };
  for (const [stage, system] of systems) {
    add(stage, () => system(bake));
    add('record-ring', () => recordRing(bake, stage));
    world.arena.scratch.reset();
  }
  add('control', () => control(bake));
  return { costs, vertices: meshOf(bake, levelAt(bake, 0)).positions.length / 3 };
}

const [small, large] = [slab(50), slab(260)];
async function repeat(times, archetype) {
  const runs = [];
  while (runs.length < times) runs.push(await bakeOnce(archetype));
  return runs;
}
await repeat(14, small);
await repeat(2, large);
// By turns, so that a collection which throws compiled code away cannot fall between the two sizes.
const [few, many] = [[], []];
const perVertex = (name, pick, field) => {
  const of = (runs) => pick(...runs.map(({ costs }) => costs[name][field]));
  return (of(many) - of(few)) / (many[0].vertices - few[0].vertices);
};
// The compiler puts its work on the heap in some runs, which more runs see past. What a system allocates is in them all.
const isUnsettled = () =>
  Object.keys(many[0].costs).some((name) => name !== 'control' && perVertex(name, Math.min, 'heap') >= 1);
while (many.length < 4 || (many.length < 14 && isUnsettled())) {
  few.push(await bakeOnce(small));
  many.push(await bakeOnce(large));
}
const collected = await bakeOnce(small, true);

const figures = Object.keys(collected.costs).map((name) => {
  const [heapPerVertex, buffersPerVertex] = [perVertex(name, Math.min, 'heap'), perVertex(name, Math.max, 'buffers')];
  return [name, { heapPerVertex, buffersPerVertex, buffersKept: collected.costs[name].buffers }];
});
console.log(JSON.stringify(Object.fromEntries(figures)));
