// Unwrap and pack against xatlas, on one mesh, one page and one gap.
import { Atlas, Initialize } from 'watlas';
import { pack } from '../../src/geometry/atlas/pack.js';
import { unwrap } from '../../src/geometry/atlas/unwrap.js';
import { facePlanes } from '../../src/geometry/measure.js';
import { type Mesh, triangleCountOf, vertexCountOf } from '../../src/geometry/mesh.js';
import { heapScratch, type Scratch } from '../../src/kernels/scratch.js';
import { measureCharts } from '../../src/standard/gates/measure/charts.js';
import { paddingFor, stretchLimit } from '../../src/standard/rules.js';
import { timed } from '../harness.js';

export interface AtlasFigures {
  readonly ms: number;
  /** The share of the surface that is stretched past LOD0's limit. */
  readonly stretched: number;
  readonly fill: number;
  readonly islands: number;
}

export interface PageWish {
  readonly pageSize: number;
  readonly texelsPerMetre: number;
}

/** `uv1` is 2 a corner, and times `scale` it is in the pixels of a page that has `pixels`. */
function judge(mesh: Mesh, uv1: Float32Array, scale: number, pixels: number): { stretched: number; fill: number } {
  const indices = mesh.indices.map((_, corner) => corner);
  const positions = Float64Array.from(
    { length: indices.length * 3 },
    (_, at) => mesh.positions[mesh.indices[Math.floor(at / 3)] * 3 + (at % 3)],
  );
  const areas = facePlanes(mesh, heapScratch).filter((_, at) => at % 4 === 3);
  const { stretches, texels } = measureCharts({ positions, indices, uv1, areas, triangleCount: areas.length }, scale);
  const total = (values: Float64Array): number => values.reduce((sum, value) => sum + value, 0);
  const over = areas.filter((_, triangle) => !(stretches[triangle] <= stretchLimit(0)));
  return { stretched: total(over) / total(areas), fill: total(texels) / pixels };
}

export async function ourAtlas(mesh: Mesh, wish: PageWish, scratch: Scratch): Promise<AtlasFigures> {
  const { texelsPerMetre } = wish;
  const { ms, result } = await timed(() => {
    const charts = unwrap(mesh, { stretchLimit: stretchLimit(0), texelsPerMetre }, scratch);
    return {
      ...pack(mesh, charts, { texelsPerMetre, maxPageSize: wish.pageSize }, scratch),
      islands: charts.islandCount,
    };
  });
  const { uvs, pageSize, islands } = result;
  return { ms, islands, ...judge(mesh, uvs.slice(), pageSize, pageSize * pageSize) };
}

await Initialize();

/** With its default charts. It takes the page's size as a hint, and its fill is of the page that it chose. */
export async function xatlas(mesh: Mesh, { pageSize }: PageWish): Promise<AtlasFigures> {
  const atlas = new Atlas();
  const { ms } = await timed(() => {
    atlas.addMesh({
      vertexPositionData: mesh.positions.slice(),
      vertexCount: vertexCountOf(mesh),
      vertexPositionStride: 12,
      indexData: mesh.indices.slice(),
      indexCount: mesh.indices.length,
    });
    atlas.generate({}, { resolution: pageSize, padding: paddingFor(pageSize) / 2, bilinear: false });
  });
  const laid = atlas.getMesh(0);
  const corners = new Uint32Array(triangleCountOf(mesh) * 3);
  laid.getIndexArray(corners);
  const uvs = Float32Array.from([...corners].flatMap((vertex) => laid.getVertex(vertex).uv));
  const figures = { ms, islands: atlas.chartCount, ...judge(mesh, uvs, 1, atlas.width * atlas.height) };
  atlas.delete();
  return figures;
}
