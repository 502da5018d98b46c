// Draws the views of a route that no other thread has taken.
import { setImmediate } from 'node:timers/promises';
import { encodePng } from '../formats/png.js';
import type { SceneManifest } from '../formats/scene.js';
import { drawScene } from './pictures.js';
import { readStock, type Stock } from './stock.js';

export interface Drawing {
  /** The folder of the scene's packages. */
  readonly out: string;
  readonly scene: SceneManifest;
  /** In shared memory: how many views have been taken. */
  readonly taken: Int32Array;
}

/** A view's number, and its PNG file. */
export type Drawn = readonly [view: number, file: Uint8Array];

export async function drawViews({ out, scene, taken }: Drawing, known?: Stock): Promise<Drawn[]> {
  const ids = scene.assets.map(({ id }) => id);
  const stock = known ?? (await readStock(out, ids));
  const drawn: Drawn[] = [];
  for (let view = Atomics.add(taken, 0, 1); view < scene.views.length; view = Atomics.add(taken, 0, 1)) {
    drawn.push([view, encodePng(drawScene(scene, stock, [scene.views[view]])[0].picture)]);
    // So that a signal is heard.
    await setImmediate();
  }
  return drawn;
}
