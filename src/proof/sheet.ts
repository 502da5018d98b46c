import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { decodeManifest } from '../formats/manifest.js';
import { encodePng, type Pixels } from '../formats/png.js';
import { readModel } from '../formats/read-package.js';
import type { Model } from '../model/model.js';
import { forgetOldMaps, sharedImage } from '../texture/shared-map.js';
import { Canvas, PAPER } from './canvas.js';
import { scaleMark } from './labels.js';
import type { Layering } from './layers.js';
import { studioLens } from './proof.js';
import { inStudio, type ProofScene } from './render.js';

const GUTTER = 2;
const LABEL_HEIGHT = 26;
/** A smaller thumbnail has no room for a scale mark. */
const SMALLEST_MARKED = 200;

/** LOD0 from the front, `size` pixels square. Plain data, so that a worker can hand it over. */
export function thumbnail(model: Model, size: number, layering?: Layering): Pixels {
  const draw = (scene: ProofScene): Pixels =>
    scene.shoot(scene.mesh(0), studioLens(scene, size), scene.floor, (frame) => {
      const canvas = scene.finished(frame);
      return (size >= SMALLEST_MARKED ? scaleMark(canvas, frame.lens) : canvas).picture;
    });
  return inStudio(model, draw, layering);
}

/** The same, of a package on disk. */
export async function thumbnailOfPackage(folder: string, size: number): Promise<Pixels> {
  const read = (path: string): Uint8Array => readFileSync(join(folder, path));
  const name = `${basename(folder)}.manifest`;
  const manifest = decodeManifest(read(name), join(folder, name));
  forgetOldMaps();
  return thumbnail(await readModel(manifest, read), size, {
    ...manifest,
    mapOf: (name) => sharedImage(name, read),
  });
}

function labelled({ label, picture }: { label: string; picture: Pixels }): Pixels {
  const cell = new Canvas(picture.width + 2 * GUTTER, picture.height + GUTTER + LABEL_HEIGHT);
  cell.fill(0, 0, cell.width, cell.height, PAPER);
  cell.paste(picture, GUTTER, GUTTER);
  cell.write(label, cell.width / 2, cell.height - 9, { size: 9.5, anchor: 0.5, maxWidth: picture.width - 8 });
  return cell.picture;
}

/** A PNG of the pictures in order, each over its label, in a grid that is somewhat wider than tall. */
export function contactSheet(cells: readonly { label: string; picture: Pixels }[]): Uint8Array {
  const rows = Math.max(1, Math.round(Math.sqrt(cells.length / 1.6)));
  return encodePng(Canvas.grid(cells.map(labelled), Math.max(1, Math.ceil(cells.length / rows))).picture);
}
