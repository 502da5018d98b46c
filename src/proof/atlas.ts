import { cornerAfter, isBaked, type MergedMesh } from '../model/merged-mesh.js';
import { pbrOf } from '../model/pbr.js';
import { borderCorners, measureCharts } from '../standard/gates/measure/charts.js';
import { Rasteriser } from '../standard/gates/measure/rasteriser.js';
import { type Bitmap, halve } from '../texture/bitmap.js';
import { Canvas, INK, PAPER } from './canvas.js';
import { SLOT_COLOURS } from './diagrams.js';

/** The finest mip with no more than about three texels to a pixel. */
const mipFor = (map: Required<Bitmap>, pixels: number): Required<Bitmap> =>
  map.width * map.height > 3 * pixels ? mipFor(halve(map), pixels) : map;

/** The islands of a level's atlas, outlined. A baked page shows its base colour; one with tiling maps, its slots. */
export function drawAtlas(mesh: MergedMesh, size: number): Canvas {
  const { indices, materialOfTriangle } = mesh;
  const canvas = new Canvas(size, size);
  canvas.fill(0, 0, size, size, PAPER);
  const charts = measureCharts(mesh, size);
  const { points } = charts;
  const pages = mesh.materials.map((material, slot) => {
    const map = material.page === 'tiles' ? undefined : pbrOf(material).colorMap;
    const plain = Uint8Array.from(SLOT_COLOURS[slot % SLOT_COLOURS.length]);
    return map ? mipFor(map.image, size * size) : { width: 1, height: 1, channels: 3, pixels: plain };
  });
  const rasteriser = new Rasteriser(points, size, size);
  for (let triangle = 0; triangle < mesh.triangleCount; triangle++) {
    const { width, height, channels, pixels } = pages[materialOfTriangle[triangle]];
    if (charts.originals[triangle] !== triangle && isBaked(mesh)) continue;
    rasteriser.triangle(indices[triangle * 3], indices[triangle * 3 + 1], indices[triangle * 3 + 2]);
    for (let y = rasteriser.top; y < rasteriser.bottom; y++) {
      const row = Math.floor(((y + 0.5) * height) / size) * width;
      for (let x = rasteriser.starts[y]; x < rasteriser.ends[y]; x++) {
        const texel = (row + Math.floor(((x + 0.5) * width) / size)) * channels;
        for (let k = 0; k < 3; k++) canvas.pixels[(y * size + x) * 3 + k] = pixels[texel + k];
      }
    }
  }
  const borders = Array.from(borderCorners(charts), (corner) => {
    const [from, to] = [indices[corner] * 3, indices[cornerAfter(corner)] * 3];
    return [points[from], points[from + 1], points[to], points[to + 1]];
  });
  canvas.stroke(borders, 0.8, INK, 0.7);
  return canvas;
}
