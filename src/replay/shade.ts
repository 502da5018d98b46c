import { vec3 } from 'gl-matrix';
import { measureFaces, type Triangles } from '../model/merged-mesh.js';
import { type Camera, direction, Lens } from '../proof/camera.js';
import { Canvas, type Colour, PAPER } from '../proof/canvas.js';
import { Rasteriser } from '../standard/gates/measure/rasteriser.js';
import { dot, load, vectors } from '../standard/gates/measure/vectors.js';
import type { Piece } from './pieces.js';

export const SIDE = 600;
/** Samples along each side of a pixel. */
const SAMPLES = 2;
export const GREY: Colour = [196, 202, 212];
export const RED: Colour = [255, 40, 40];
/** Wires are drawn only while triangles are large enough for them to be told apart. */
const MAX_WIRED = 20_000;

export function soupOf(pieces: readonly Piece[], ...kinds: Piece['kind'][]): Triangles {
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
  const triangles = new Int32Array(side * side);
  const depths = new Float32Array(side * side);
  const rasteriser = new Rasteriser(points, side, side);
  for (let a = 0; a * 3 < points.length; a += 3) {
    if (!(points[a * 3 + 2] > 0 && points[a * 3 + 5] > 0 && points[a * 3 + 8] > 0)) continue;
    rasteriser.triangle(a, a + 1, a + 2);
    rasteriser.interpolate(a, a + 1, a + 2, points, 3, 2);
    const { top, bottom, starts, ends, plane } = rasteriser;
    for (let y = top; y < bottom; y++) {
      for (let x = starts[y], at = y * side + x; x < ends[y]; x++, at++) {
        const nearness = plane[0] + x * plane[1] + y * plane[2];
        if (!(nearness > depths[at])) continue;
        depths[at] = nearness;
        triangles[at] = a / 3 + 1;
      }
    }
  }
  return triangles;
}

/** Flat shading with wires. What is bad shows faintly through whatever hides it. */
export function shade(pieces: readonly Piece[], camera: Camera): Canvas {
  const side = SIDE * SAMPLES;
  const lens = new Lens(camera, side, side);
  const bad = soupOf(pieces, 'bad');
  const all = badFirst(pieces);
  const [seen, hidden] = [all, bad].map(({ positions }) => rasterise(lens.project(positions), side));
  const { faceNormals } = measureFaces(all);
  const [toLight, normal] = vectors(2);
  vec3.normalize(toLight, vec3.add(toLight, lens.back, direction(lens.azimuth - 60, 55)));
  const wire = all.indices.length / 3 > MAX_WIRED ? 1 : 0.55;
  const sums = new Float32Array(SIDE * SIDE * 3);
  for (let at = 0; at < seen.length; at++) {
    const triangle = seen[at] - 1;
    const isBad = triangle >= 0 && triangle * 3 < bad.indices.length;
    const colour = triangle < 0 ? PAPER : isBad ? RED : GREY;
    let light = 1;
    if (triangle >= 0) {
      const facing = dot(toLight, load(normal, faceNormals, triangle));
      light =
        (0.4 + 0.6 * Math.abs(facing || 0)) * (seen[at + 1] === seen[at] && seen[at + side] === seen[at] ? 1 : wire);
    }
    const ghost = hidden[at] && !isBad ? 0.55 : 0;
    const pixel = Math.floor(at / side / SAMPLES) * SIDE + Math.floor((at % side) / SAMPLES);
    for (let k = 0; k < 3; k++)
      sums[pixel * 3 + k] += (colour[k] * light * (1 - ghost) + RED[k] * ghost) / (SAMPLES * SAMPLES);
  }
  return new Canvas(SIDE, SIDE, new Uint8Array(sums));
}

/** Bad triangles first, so that a triangle's number tells which it is. */
const badFirst = (pieces: readonly Piece[]): Triangles =>
  soupOf(
    pieces.toSorted((a, b) => Number(b.kind === 'bad') - Number(a.kind === 'bad')),
    'bad',
    'sound',
  );

/** For each camera, how many pixels show something bad that nothing hides. */
export function badPixels(pieces: readonly Piece[], cameras: readonly Camera[], side: number): number[] {
  const { positions } = badFirst(pieces);
  const bad = soupOf(pieces, 'bad').indices.length / 3;
  return cameras.map(
    (camera) =>
      rasterise(new Lens(camera, side, side).project(positions), side).filter((seen) => seen > 0 && seen <= bad).length,
  );
}
