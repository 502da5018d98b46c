import { heapScratch } from '../kernels/scratch.js';
import type { Clip } from '../model/model.js';
import { Poser } from '../model/poser.js';
import { frameMesh, Lens } from './camera.js';
import { Canvas } from './canvas.js';
import { caption } from './labels.js';
import type { ProofScene } from './render.js';
import { THREE_POINT } from './studio.js';

const FRAMES = 6;
const SIZE = 256;
/** From high and a little to one side, where a bend to the side and a lifted foot both show. */
const AZIMUTH = 40;
const ELEVATION = 44;
const FILL = 0.8;

/** A row for each clip, of frames evenly through it, from one camera. */
export function motionStrip(scene: ProofScene, clips: readonly Clip[]): Canvas {
  const { model, box } = scene;
  const [shown, caster] = [0, 2].map((level) => new Poser(model, level, heapScratch, scene.mesh(level)));
  const lens = new Lens(frameMesh(shown.rest, AZIMUTH, ELEVATION, FILL), SIZE, SIZE);
  // The floor hides what is bedded in it, and nothing that a clip lowers.
  const ground = scene.ground > box.min[1] ? scene.ground : undefined;
  const pictures = clips.flatMap((clip) =>
    Array.from({ length: FRAMES }, (_, column) => {
      const moment = { clip, key: Math.round((column * (clip.times.length - 1)) / FRAMES) };
      const canvas = scene.shoot(shown.surface(moment), lens, ground, (frame) =>
        scene.finished(frame, scene.backdrop(frame, THREE_POINT, caster.surface(moment))),
      );
      return caption(canvas, clip.name, `${clip.times[moment.key].toFixed(2)} s`).picture;
    }),
  );
  return Canvas.grid(pictures, FRAMES);
}
