import { Lens } from '../../src/proof/camera.js';
import { Canvas } from '../../src/proof/canvas.js';
import { inStudio } from '../../src/proof/render.js';

/** One level with its own materials, as a square of RGB. It is drawn whole over black, and may be seen from below. */
export function renderLevel(model, level, camera, size) {
  const lens = new Lens(camera, size, size);
  return inStudio(model, (scene) =>
    scene.shoot(scene.mesh(level), lens, undefined, (frame) => scene.finished(frame, new Canvas(size, size)).picture),
  );
}
