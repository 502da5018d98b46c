// The mesh before and after the bad stage, and a close view, with the bad elements in red.
import { vec3 } from 'gl-matrix';
import type { Pixels } from '../formats/png.js';
import { clamp } from '../geometry/scalar.js';
import { boxOf, measureFaces, type Triangles } from '../model/merged-mesh.js';
import { type Camera, frameMesh, Lens } from '../proof/camera.js';
import { Canvas, type Colour, PAPER, type Segment } from '../proof/canvas.js';
import { caption, legend, scaleMark, withCommas } from '../proof/labels.js';
import type { Piece } from './pieces.js';
import { badPixels, GREY, RED, SIDE, shade, soupOf } from './shade.js';

const GREEN: Colour = [95, 240, 140];
/** The height kept clear for words, at the top and at the bottom. */
const BAND = 58;
/** A fault smaller than this share of the picture gets a ring round it, and a close view. */
const SMALL = 0.3;
/** Azimuth and elevation, the most natural first. */
const SIDES = [25, 60, -30].flatMap((elevation) => [35, -35, 145, -145].map((azimuth) => [azimuth, elevation]));
const PROBE_PIXELS = 96;

export interface Panel {
  readonly heading: string;
  readonly pieces: readonly Piece[];
}

function edgesOf({ positions }: Triangles, lens: Lens): Segment[] {
  const points = lens.project(positions);
  return Array.from({ length: points.length / 3 }, (_, from) => [from * 3, (from % 3 === 2 ? from - 2 : from + 1) * 3])
    .filter(([from, to]) => points[from + 2] > 0 && points[to + 2] > 0)
    .map(([from, to]) => [points[from], points[from + 1], points[to], points[to + 1]]);
}

function ringRound(canvas: Canvas, bad: Triangles, lens: Lens): void {
  const { centre, min, max } = boxOf({ positions: lens.project(bad.positions), indices: bad.indices });
  const size = vec3.length([max[0] - min[0], max[1] - min[1], 0]);
  if (!(size < SMALL * SIDE)) return;
  const point = (step: number): number[] => [
    centre[0] + (size / 2 + 16) * Math.cos((step * Math.PI) / 24),
    centre[1] + (size / 2 + 16) * Math.sin((step * Math.PI) / 24),
  ];
  canvas.stroke(
    Array.from({ length: 48 }, (_, step) => [...point(step), ...point(step + 1)]),
    2,
    RED,
  );
}

function draw(pieces: readonly Piece[], camera: Camera, focus?: Triangles): Canvas {
  const canvas = shade(pieces, camera);
  const lens = new Lens(camera, SIDE, SIDE);
  canvas.stroke(edgesOf(soupOf(pieces, 'collider'), lens), 1, GREEN, 0.7);
  canvas.stroke(edgesOf(soupOf(pieces, 'bad collider'), lens), 2, RED);
  // A triangle with no area shows only by its edges.
  const faces = soupOf(pieces, 'bad');
  const { areas } = measureFaces(faces);
  const flat = faces.positions.filter((_, at) => areas[Math.floor(at / 9)] < 1e-6 * lens.distance * lens.distance);
  canvas.stroke(edgesOf({ ...faces, positions: flat }, lens).slice(0, 3000), 3, RED);
  if (focus) ringRound(canvas, focus, lens);
  for (const top of [0, SIDE - BAND]) canvas.fill(0, top, SIDE, BAND, PAPER);
  return canvas;
}

/** What to ring and look closely at: all that is bad if it lies together, or else its first triangle. */
function focusOf(bad: Triangles, whole: Triangles): Triangles | undefined {
  const first = { positions: bad.positions.slice(0, 9), indices: bad.indices.slice(0, 3) };
  const { diagonal } = boxOf(whole);
  const isSpeck = measureFaces(bad).area < 0.02 * diagonal * diagonal;
  return (isSpeck ? [bad, first] : [bad]).find(
    (part) => part.indices.length && boxOf(part).diagonal < SMALL * diagonal,
  );
}

function closeUp({ position, fieldOfView }: Camera, focus: Triangles, whole: Triangles): Camera {
  const { centre, diagonal } = boxOf(focus);
  return {
    position,
    target: centre,
    fieldOfView: fieldOfView * clamp((2.5 * diagonal) / boxOf(whole).diagonal, 0.1, 1),
  };
}

/** The first side that shows the fault about as well as any. */
function cameraFor(pieces: readonly Piece[], whole: Triangles, focus?: Triangles): Camera {
  const cameras = SIDES.map(([azimuth, elevation]) => frameMesh(whole, azimuth, elevation, 0.74));
  const seen = badPixels(
    pieces,
    cameras.map((camera) => (focus ? closeUp(camera, focus, whole) : camera)),
    PROBE_PIXELS,
  );
  return cameras[seen.findIndex((count) => count >= 0.5 * Math.max(...seen))];
}

function drawAtlas(pieces: readonly Piece[]): Canvas {
  const flat = pieces.flatMap(({ uv1, ...piece }) => {
    const along = (_: number, at: number): number =>
      (at % 3 === 2 ? 0 : (uv1?.[at - Math.floor(at / 3)] ?? 0) - 0.5) * (at % 3 ? -1 : 1);
    return uv1 ? [{ ...piece, positions: piece.positions.map(along) }] : [];
  });
  return caption(draw(flat, { position: [0, 0, 2.55], target: [0, 0, 0], fieldOfView: 28 }), 'Atlas');
}

/** The last panel has the fault, which `fault` describes. Undefined where there is nothing to draw. */
export function drawFault(panels: readonly Panel[], fault: string, withAtlas: boolean): Pixels | undefined {
  const whole = soupOf(
    panels.flatMap(({ pieces }) => pieces),
    'sound',
    'bad',
    'collider',
    'bad collider',
  );
  const last = panels.at(-1);
  if (!last || !whole.indices.length) return undefined;
  const bad = soupOf(last.pieces, 'bad', 'bad collider');
  const focus = focusOf(bad, whole);
  const camera = cameraFor(last.pieces, whole, focus);
  const pictures = panels.map((panel) => {
    const triangles = soupOf(panel.pieces, 'sound', 'bad').indices.length / 3;
    const canvas = caption(
      draw(panel.pieces, camera, panel === last ? focus : undefined),
      panel.heading,
      `${withCommas(triangles)} triangles`,
    );
    if (panel !== last) return scaleMark(canvas, new Lens(camera, SIDE, SIDE));
    return legend(canvas, [{ colour: bad.indices.length ? RED : GREY, text: fault }]);
  });
  if (focus) {
    const close = closeUp(camera, focus, whole);
    const canvas = caption(draw(last.pieces, close), 'Close view', 'Red shows faintly through what hides it');
    pictures.push(scaleMark(canvas, new Lens(close, SIDE, SIDE)));
  }
  if (withAtlas) pictures.push(drawAtlas(last.pieces));
  return Canvas.grid(
    pictures.map(({ picture }) => picture),
    pictures.length,
  ).picture;
}
