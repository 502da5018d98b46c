import v8 from 'node:v8';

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
  for (let round = 0; round < 3; round++) large.run();
  const thrice = (measure, { run }) => [measure(run), measure(run), measure(run)];
  const extra = Math.min(...thrice(heapBytes, large)) - Math.min(...thrice(heapBytes, small));
  return {
    heapPerVertex: extra / (large.vertices - small.vertices),
    bufferGrowth: Math.max(...thrice(bufferBytes, large)),
  };
}
