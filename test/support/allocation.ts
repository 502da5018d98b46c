import v8 from 'node:v8';

/**
 * Code allocates until it is compiled, and a full collection throws compiled code away. With both on the main thread, on
 * a schedule that ignores the clock, "warm" means the same on a busy machine as on an idle one.
 */
export const STEADY_FLAGS = ['--predictable', '--predictable-gc-schedule'];

/** Heap bytes that a call allocates, counting what the collector frees meanwhile. */
export function heapBytes(run) {
  const profiler = new v8.GCProfiler();
  profiler.start();
  const start = v8.getHeapStatistics().used_heap_size;
  run();
  const grown = v8.getHeapStatistics().used_heap_size - start;
  const freed = ({ beforeGC, afterGC }) => beforeGC.heapStatistics.usedHeapSize - afterGC.heapStatistics.usedHeapSize;
  return profiler.stop().statistics.reduce((sum, collection) => sum + freed(collection), grown);
}

export function bufferBytes(run) {
  const start = process.memoryUsage().arrayBuffers;
  run();
  return process.memoryUsage().arrayBuffers - start;
}

/** Compares a small and a large case, each `{ vertices, run }`, once warm. */
export function allocation(small, large) {
  for (let round = 0; round < 30; round++) small.run();
  for (let round = 0; round < 2; round++) large.run();
  const measured = ({ run }) =>
    Array.from({ length: 3 }, () => {
      const cost = { heap: 0, buffers: 0 };
      cost.buffers = bufferBytes(() => {
        cost.heap = heapBytes(run);
      });
      return cost;
    });
  const [many, few] = [large, small].map(measured);
  const leastHeap = (costs) => Math.min(...costs.map(({ heap }) => heap));
  return {
    heapPerVertex: (leastHeap(many) - leastHeap(few)) / (large.vertices - small.vertices),
    bufferGrowth: Math.max(...many.map(({ buffers }) => buffers)),
  };
}
