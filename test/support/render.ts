import { Lens } from '../../src/proof/camera.js';
import { Canvas } from '../../src/proof/canvas.js';
import { captureFrame } from '../../src/proof/frame.js';
import { ProofScene } from '../../src/proof/render.js';

/** One level with its own materials, as a square of RGB. It is drawn whole over black, and may be seen from below. */
export function renderLevel(model, level, camera, size) {
  const scene = new ProofScene(model);
  return scene.finished(captureFrame(scene.mesh(level), new Lens(camera, size, size)), new Canvas(size, size)).picture;
}
