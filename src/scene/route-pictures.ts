// Shares a route's pictures out among this thread and a few others.
import { availableParallelism } from 'node:os';
import { Baker } from '../batch/baker.js';
import type { SceneManifest } from '../formats/scene.js';
import type { Stock } from './stock.js';
import { type Drawing, type Drawn, drawViews } from './worker.js';

const DRAW = { name: 'drawViews', filename: new URL('./worker.js', import.meta.url).href };
/** Each holds the scene and its maps for itself, which takes over a gigabyte: more than a worker that bakes. */
const threadsFor = (workers: number): number => Math.min(3, Math.ceil(workers / 2));

export interface RouteOptions {
  readonly out: string;
  readonly workers?: number;
  readonly signal?: AbortSignal;
}

/** PNG files by path, in the order of the views. */
export async function drawRoute(
  scene: SceneManifest,
  stock: Stock,
  { out, workers = availableParallelism(), signal }: RouteOptions,
): Promise<Map<string, Uint8Array>> {
  const drawing: Drawing = { out, scene, taken: new Int32Array(new SharedArrayBuffer(4)) };
  const helpers = Array.from({ length: threadsFor(workers) - 1 }, () => new Baker());
  const stop = (): number => Atomics.store(drawing.taken, 0, scene.views.length);
  signal?.addEventListener('abort', stop);
  try {
    // While this thread draws, it could not hand a task to one that was still starting.
    await Promise.all(helpers.map((helper) => helper.start()));
    const shares = await Promise.all([
      ...helpers.map((helper) => helper.call<Drawn[]>(DRAW, drawing)),
      drawViews(drawing, stock),
    ]);
    signal?.throwIfAborted();
    const files = shares.flat().sort(([a], [b]) => a - b);
    return new Map(files.map(([view, file]) => [`route/${scene.views[view].name}.png`, file]));
  } finally {
    stop();
    signal?.removeEventListener('abort', stop);
    await Promise.all(helpers.map((helper) => helper.close()));
  }
}
