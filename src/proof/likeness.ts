// The likeness gate's own pictures: the source, the result, and the wrong pixels.
import { borrowing } from '../kernels/memory.js';
import type { Album } from '../likeness/album.js';
import { type Comparison, Likeness } from '../likeness/likeness.js';
import type { Model } from '../model/model.js';
import type { LikenessSource } from '../standard/gates/inspection.js';
import { LIKENESS_PIXELS } from '../standard/rules.js';
import { Canvas, type Colour, PAPER } from './canvas.js';
import { caption } from './labels.js';

const [SIZE] = LIKENESS_PIXELS;
const MARK_COLOURS: readonly Colour[] = [PAPER, [120, 126, 136], [255, 60, 50]];
/** Beside the six at rest. */
const MOST_POSES = 2;
const BAND = 44;

/** The asset fills its picture, so the caption gets a band of its own, in the corner's colour. */
function belowBand(channels: 3 | 4, pixels: Uint8Array): Canvas {
  const canvas = new Canvas(SIZE, SIZE + BAND);
  canvas.fill(0, 0, SIZE, BAND, [pixels[0], pixels[1], pixels[2]]);
  canvas.paste({ width: SIZE, height: SIZE, channels, pixels }, 0, BAND);
  return canvas;
}

function column({ name, pictures, marks, shown, wrong }: Comparison): Canvas[] {
  const [source, result] = pictures.map((rgba) => belowBand(4, rgba));
  const marked = new Uint8Array(SIZE * SIZE * 3).map((_, at) => MARK_COLOURS[marks[(at / 3) | 0]][at % 3]);
  const share = `${((100 * wrong) / (shown || 1)).toFixed(1)}% wrong`;
  return [
    caption(source, 'Source', name.replaceAll('"', '')),
    caption(result, 'LOD0'),
    caption(belowBand(3, marked), 'Difference', share),
  ];
}

export function likenessPicture(model: Model, { rig, shapeOnly }: LikenessSource, album?: Album): Canvas {
  const columns = borrowing(() => {
    const likeness = new Likeness({ rig, level: 0 }, { shapeOnly, album });
    const [atRest, posed] = [false, true].map((inMotion) => likeness.compare({ rig: model, level: 0 }, SIZE, inMotion));
    return [...atRest, ...posed.toSorted((a, b) => b.wrong - a.wrong).slice(0, MOST_POSES)].map(column);
  });
  return Canvas.grid(
    [0, 1, 2].flatMap((row) => columns.map((canvases) => canvases[row].picture)),
    columns.length,
  );
}
