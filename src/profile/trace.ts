// The Trace Event format, which Perfetto and chrome://tracing open.
import type { Timing } from './measure.js';
import type { Sample } from './sample.js';

const pid = 1;

export function traceOf(samples: readonly Sample[]): string {
  const origin = samples.reduce((first, { start }) => Math.min(first, start), Infinity);
  const microseconds = (ms: number): number => Math.round((ms - origin) * 1000);
  // Both ends are rounded, so that slices which touch never overlap.
  const slice = (name: string, cat: string, tid: number, { start, ms, cpuMs }: Timing, args: object) => {
    const ts = microseconds(start);
    return { name, cat, ph: 'X', pid, tid, ts, dur: microseconds(start + ms) - ts, args: { cpuMs, ...args } };
  };
  const workers = [...new Set(samples.map(({ worker }) => worker))].sort((a, b) => a - b);
  const traceEvents = [
    { name: 'process_name', ph: 'M', pid, args: { name: 'meshkiln' } },
    ...workers.map((tid) => ({ name: 'thread_name', ph: 'M', pid, tid, args: { name: `worker ${tid}` } })),
    ...samples.flatMap((sample) => {
      const { id, archetype, worker, warmUp, work, spans } = sample;
      return [
        slice(warmUp ? `${id} (warm-up)` : id, warmUp ? 'warm-up' : 'asset', worker, sample, { archetype, ...work }),
        ...spans.map((span) => {
          const { stage, arenaBytes, heapBytes } = span;
          return slice(stage, warmUp ? 'warm-up' : 'stage', worker, span, { id, arenaBytes, heapBytes });
        }),
      ];
    }),
  ];
  return JSON.stringify({ displayTimeUnit: 'ms', traceEvents });
}
