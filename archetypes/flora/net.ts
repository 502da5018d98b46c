// Draws a fan's lace on a sheet, for one clipped card to show.
import { clamp, hypot, type Painter, smoothstep } from '../../src/authoring/index.js';
import { FRAME, type Lace, type Node, radiusOf } from './lace.js';
import { lot } from './sheet.js';

const PIXELS = 1024;
const PIXEL = FRAME.side / PIXELS;
/** Threads melt together over this, which rounds the holes between them. */
const FILLET = 0.002;
/** Alpha falls from 1 to its least over this. That least is high, so that far mips close the net and do not lose it. */
const [EDGE, HOLE] = [0.003, 0.3];
const MARGIN = 0.006;
const DEPTH = 0.004;

interface Threads {
  /** For each pixel: how far outside the net it lies, and the radius of the nearest thread. */
  readonly distances: Float32Array;
  readonly radii: Float32Array;
  /** From 0 to 1, on an open polyp. */
  readonly polyps: Float32Array;
}

type Point = Pick<Node, 'x' | 'y'>;

function drawThread(
  { distances, radii, polyps }: Threads,
  from: Point,
  to: Point,
  radius: number,
  polyp: number,
): void {
  const [ax, ay] = [(from.x - FRAME.left) / PIXEL - 0.5, (from.y - FRAME.bottom) / PIXEL - 0.5];
  const [dx, dy] = [(to.x - from.x) / PIXEL, (to.y - from.y) / PIXEL];
  const pad = (radius + MARGIN) / PIXEL;
  const [left, right] = [Math.max(0, Math.min(ax, ax + dx) - pad), Math.min(PIXELS - 1, Math.max(ax, ax + dx) + pad)];
  for (let row = Math.ceil(Math.min(ay, ay + dy) - pad); row <= Math.max(ay, ay + dy) + pad; row++)
    for (let column = Math.ceil(left); column <= right; column++) {
      const share = clamp(((column - ax) * dx + (row - ay) * dy) / (dx * dx + dy * dy + 1e-9));
      const x = column - ax - share * dx;
      const y = row - ay - share * dy;
      const own = PIXEL * Math.sqrt(x * x + y * y) - radius;
      const at = row * PIXELS + column;
      const overlap = Math.max(0, 1 - Math.abs(distances[at] - own) / FILLET);
      if (own < distances[at]) {
        radii[at] = radius;
        polyps[at] = polyp * smoothstep(0.3, 0.05, Math.abs(share - 0.5));
      }
      distances[at] = Math.min(distances[at], own) - 0.25 * FILLET * overlap * overlap;
    }
}

function drawThreads({ nodes, links }: Lace): Threads {
  const field = (): Float32Array => new Float32Array(PIXELS * PIXELS);
  const threads = { distances: field().fill(MARGIN), radii: field(), polyps: field() };
  for (const [a, b] of links) drawThread(threads, nodes[a], nodes[b], 0.8 * radiusOf(1), lot(a, b));
  for (const [at, node] of nodes.entries())
    if (at) drawThread(threads, nodes[node.parent], node, radiusOf(node.load), node.load < 12 ? lot(at, 0) : 0);
  // Polyps stand out from both sides of a vein.
  for (const [at, { x, y, load, parent }] of nodes.entries()) {
    if (load < 12 || !at) continue;
    const [dx, dy] = [x - nodes[parent].x, y - nodes[parent].y];
    for (const side of [-1, 1]) {
      const out = (side * (radiusOf(load) + 0.003)) / hypot(dx, dy);
      const back = lot(at, side);
      const root = { x: x - back * dx, y: y - back * dy };
      drawThread(
        threads,
        root,
        { x: root.x + out * (0.4 * side * dx - dy), y: root.y + out * (dx + 0.4 * side * dy) },
        0.0017,
        1,
      );
    }
  }
  return threads;
}

/** Its coordinates start at the frame's corner. */
export function netPainter(lace: Lace, size: number): Painter {
  let threads: Threads | undefined;
  const side = FRAME.side * size;
  return {
    area: [0, 0, side, side],
    pixels: [PIXELS, PIXELS],
    depth: DEPTH * size,
    cuts: true,
    paint(mark) {
      threads ??= drawThreads(lace);
      const at = Math.floor(mark.v / mark.pixel) * PIXELS + Math.floor(mark.u / mark.pixel);
      const [distance, radius] = [threads.distances[at], threads.radii[at]];
      if (distance >= MARGIN) return;
      mark.a = Math.max(clamp(0.5 - distance / EDGE), HOLE * smoothstep(MARGIN, 0.6 * MARGIN, distance));
      mark.b = threads.polyps[at];
      mark.c = smoothstep(0.0019, 0.0032, radius);
      const inward = clamp((PIXEL - distance) / (radius + PIXEL));
      mark.relief = clamp((0.8 * radius * inward * (2 - inward)) / DEPTH);
    },
  };
}
