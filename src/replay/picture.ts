// The mesh before and after the bad stage, and a close view, with the bad elements in red.
import { vec3 } from 'gl-matrix';
import type { Pixels } from '../formats/png.js';
import { clamp } from '../geometry/scalar.js';
import { type Camera, direction, frameMesh, Lens } from '../proof/camera.js';
import { Canvas, type Colour, PAPER, type Segment } from '../proof/canvas.js';
import { caption, legend, scaleMark, withCommas } from '../proof/labels.js';
import { Scanner } from '../standard/gates/measure/scan.js';
import { boxOf, measureFaces, type Triangles } from '../standard/gates/measure/surface.js';
import type { Piece } from './pieces.js';

const SIDE = 600;
/** Samples along each side of a pixel. */
const SAMPLES = 2;
const GREY: Colour = [196, 202, 212];
const RED: Colour = [255, 40, 40];
const GREEN: Colour = [95, 240, 140];
/** Wires are drawn only while triangles are large enough for them to be told apart. */
const MAX_WIRED = 20_000;
/** A fault smaller than this share of the picture gets a ring round it, and a close view. */
const SMALL = 0.3;

export interface Panel {
  readonly heading: string;
  readonly pieces: readonly Piece[];
}

function soupOf(pieces: readonly Piece[], ...kinds: Piece['kind'][]): Triangles {
  const chosen = pieces.filter(({ kind }) => kinds.includes(kind));
  const positions = new Float32Array(chosen.reduce((sum, piece) => sum + piece.positions.length, 0));
  let at = 0;
  for (const piece of chosen) {
    positions.set(piece.positions, at);
    at += piece.positions.length;
  }
  return { positions, indices: Uint32Array.from(Array(positions.length / 3).keys()) };
}

/** The triangle that shows at each sample, plus 1. Both sides are drawn. */
function rasterise(points: Float64Array, side: number): Int32Array {
  const depths = new Float32Array(side * side);
  const seen = new Int32Array(side * side);
  const scanner = new Scanner(points, side, side);
  for (let a = 0; a * 3 < points.length; a += 3) {
    if (!(points[a * 3 + 2] > 0 && points[a * 3 + 5] > 0 && points[a * 3 + 8] > 0)) continue;
    scanner.triangle(a, a + 1, a + 2);
    scanner.interpolate(a, a + 1, a + 2, points, 3, 2);
    const { plane, starts, ends } = scanner;
    for (let y = scanner.top; y < scanner.bottom; y++) {
      for (let x = starts[y]; x < ends[y]; x++) {
        const depth = plane[0] + x * plane[1] + y * plane[2];
        if (!(depth > depths[y * side + x])) continue;
        depths[y * side + x] = depth;
        seen[y * side + x] = a / 3 + 1;
      }
    }
  }
  return seen;
}

/** Flat shading with wires. What is bad shows faintly through whatever hides it. */
function shade(pieces: readonly Piece[], camera: Camera): Canvas {
  const side = SIDE * SAMPLES;
  const lens = new Lens(camera, side, side);
  const bad = soupOf(pieces, 'bad');
  const all = soupOf(
    pieces.toSorted((a, b) => Number(b.kind === 'bad') - Number(a.kind === 'bad')),
    'bad',
    'sound',
  );
  const [seen, hidden] = [all, bad].map(({ positions }) => rasterise(lens.project(positions), side));
  const { faceNormals } = measureFaces(all);
  const toLight = vec3.normalize([0, 0, 0], vec3.add([0, 0, 0], lens.back, direction(lens.azimuth - 60, 55)));
  const wire = all.indices.length / 3 > MAX_WIRED ? 1 : 0.55;
  const sums = new Float32Array(SIDE * SIDE * 3);
  for (let at = 0; at < seen.length; at++) {
    const triangle = seen[at] - 1;
    const isBad = triangle >= 0 && triangle * 3 < bad.indices.length;
    const colour = triangle < 0 ? PAPER : isBad ? RED : GREY;
    let light = 1;
    if (triangle >= 0) {
      const facing =
        toLight[0] * faceNormals[triangle * 3] +
        toLight[1] * faceNormals[triangle * 3 + 1] +
        toLight[2] * faceNormals[triangle * 3 + 2];
      light =
        (0.4 + 0.6 * Math.abs(facing || 0)) * (seen[at + 1] === seen[at] && seen[at + side] === seen[at] ? 1 : wire);
    }
    const ghost = hidden[at] && !isBad ? 0.35 : 0;
    const pixel = Math.floor(at / side / SAMPLES) * SIDE + Math.floor((at % side) / SAMPLES);
    for (let k = 0; k < 3; k++) sums[pixel * 3 + k] += colour[k] * light * (1 - ghost) + RED[k] * ghost;
  }
  return new Canvas(
    SIDE,
    SIDE,
    Uint8Array.from(sums, (sum) => sum / (SAMPLES * SAMPLES)),
  );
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

function draw(pieces: readonly Piece[], camera: Camera): Canvas {
  const canvas = shade(pieces, camera);
  const lens = new Lens(camera, SIDE, SIDE);
  const bad = soupOf(pieces, 'bad', 'bad collider');
  canvas.stroke(edgesOf(soupOf(pieces, 'collider'), lens), 1, GREEN, 0.7);
  canvas.stroke(edgesOf(soupOf(pieces, 'bad collider'), lens), 2, RED);
  // A triangle with no area shows only by its edges.
  const faces = soupOf(pieces, 'bad');
  const { areas } = measureFaces(faces);
  const flat = faces.positions.filter((_, at) => areas[Math.floor(at / 9)] < 1e-6 * lens.distance * lens.distance);
  canvas.stroke(edgesOf({ ...faces, positions: flat }, lens).slice(0, 3000), 3, RED);
  ringRound(canvas, bad, lens);
  return scaleMark(canvas, lens);
}

/** From the side on which the fault lies, a little off the axis so that a box still shows three faces. */
function cameraFor(whole: Triangles, bad: Triangles): Camera {
  const offset = bad.indices.length ? vec3.sub([0, 0, 0], boxOf(bad).centre, boxOf(whole).centre) : [0, 0, 0];
  const { faceNormals, areas, area } = measureFaces(bad);
  const facing: [number, number, number] = [0, 0, 0];
  for (const [at, along] of faceNormals.entries()) facing[at % 3] += (along * areas[Math.floor(at / 3)]) / area || 0;
  const [x, y, z] = vec3.scaleAndAdd(facing, facing, offset, 1 / boxOf(whole).diagonal);
  const azimuth = (x < -0.01 ? -1 : 1) * (z < -0.01 ? 145 : 35);
  return frameMesh(whole, azimuth, y < -0.5 ? -25 : 25, 0.74);
}

function closeUp(camera: Camera, bad: Triangles, whole: Triangles): Camera | undefined {
  const { centre, diagonal } = boxOf(bad);
  const share = diagonal / boxOf(whole).diagonal;
  if (!bad.indices.length || share > SMALL) return undefined;
  return { position: camera.position, target: centre, fieldOfView: camera.fieldOfView * clamp(2 * share, 0.08, 1) };
}

/** The last panel has the fault, which `fault` describes. Undefined where there is nothing to draw. */
export function drawFault(panels: readonly Panel[], fault: string): Pixels | undefined {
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
  const camera = cameraFor(whole, bad);
  const pictures = panels.map(({ heading, pieces }) =>
    caption(
      draw(pieces, camera),
      heading,
      `${withCommas(soupOf(pieces, 'sound', 'bad').indices.length / 3)} triangles`,
    ),
  );
  legend(pictures[pictures.length - 1], [{ colour: bad.indices.length ? RED : GREY, text: fault }]);
  const close = closeUp(camera, bad, whole);
  if (close) pictures.push(caption(draw(last.pieces, close), 'Close view'));
  return Canvas.grid(
    pictures.map(({ picture }) => picture),
    pictures.length,
  ).picture;
}
