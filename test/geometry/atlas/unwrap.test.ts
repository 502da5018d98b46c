import { describe, expect, test } from 'vitest';
import { unwrap } from '../../../src/geometry/atlas/unwrap.js';
import { copyMesh, TAG_PART, TAG_STRIDE } from '../../../src/geometry/mesh.js';
import { borrowing, kernelMemory } from '../../../src/kernels/memory.js';
import { heapScratch } from '../../../src/kernels/scratch.js';
import { box, cylinder, merge, meshOf, sheet, sphere } from '../../support/meshes.js';
import { faultsOf, layOut, measureTriangles } from './faults.js';
import { bevelled, chartedTube, crossedSheets, roughened, spiralRamp } from './shapes.js';

const chartsOf = (mesh) => unwrap(mesh, { stretchLimit: 0.15, texelsPerMetre: 512 }, heapScratch);
const worstStretch = (mesh, { uvs }) => Math.max(...measureTriangles(mesh, uvs).map(({ stretch }) => stretch));

/** The vertices that have more than one UV. */
function seamVertices({ indices }, { uvs }) {
  const seen = new Map();
  indices.forEach((vertex, corner) => {
    seen.set(vertex, (seen.get(vertex) ?? new Set()).add(`${uvs[corner * 2]} ${uvs[corner * 2 + 1]}`));
  });
  return [...seen.keys()].filter((vertex) => seen.get(vertex).size > 1);
}

describe('unwrap', () => {
  test('a 3-4-5 triangle keeps its size, with V downward', () => {
    const { uvs, islandCount } = chartsOf(meshOf([0, 0, 0, 4, 0, 0, 0, 3, 0], [0, 1, 2]));
    expect(Array.from(uvs, (value) => value + 0)).toEqual([0, 0, 4, 0, 0, -3]);
    expect(islandCount).toBe(1);
  });

  test('a folded sheet opens into one island with no stretch and no seam', () => {
    const folded = sheet(8, 8, (s, t) => [s, t, 0.3 * Math.abs(s - 0.5)]);
    const charts = chartsOf(folded);
    expect(charts.islandCount).toBe(1);
    expect(worstStretch(folded, charts)).toBeLessThan(1e-4);
    expect(seamVertices(folded, charts)).toEqual([]);
  });

  test('the strips and corners of a bevelled cube join its faces', () => {
    expect(chartsOf(bevelled(box(), 0.02, 3)).islandCount).toBeLessThanOrEqual(6);
  });

  test('a rough ball makes few islands, with every triangle inside the limit', () => {
    const ball = roughened(sphere(0.5, 48), 0.01);
    const charts = chartsOf(ball);
    expect(charts.islandCount).toBeLessThan(25);
    expect(worstStretch(ball, charts)).toBeLessThanOrEqual(0.15);
  });

  test('the turns of a spiral ramp are not laid on each other', () => {
    expect(faultsOf(spiralRamp(3), layOut(spiralRamp(3)))).toEqual([]);
  });

  test('a surface that winds twice round a vertex is not laid on itself', () => {
    expect(faultsOf(crossedSheets(), layOut(crossedSheets()))).toEqual([]);
  });

  test.each([1, 1.8])("a tube whose v runs %f a metre is cut only along its emitter's seam", (vPerMetre) => {
    const tube = chartedTube(0.2, 1.2, 16, vPerMetre);
    const charts = chartsOf(tube);
    expect(charts.islandCount).toBe(1);
    expect(seamVertices(tube, charts).map((vertex) => tube.positions[vertex * 3 + 2])).toEqual(
      Array(5).fill(Math.fround(-0.2)),
    );
    expect(worstStretch(tube, charts)).toBeLessThan(1e-4);
  });

  test.each([
    ['mirrored', (value, at) => (at % 2 ? value : -value)],
    ['all zero', () => 0],
    ['far out of proportion', (value) => 50000 * value ** 3],
  ])('surface coordinates that are %s are not used', (_, spoil) => {
    const tube = chartedTube(0.2, 1.2, 16);
    const mesh = { ...tube, channels: tube.channels.map(spoil) };
    expect(faultsOf(mesh, layOut(mesh))).toEqual([]);
  });

  test('it fails by name when the kernels run out of memory, and works again afterwards', () => {
    const [ball, end] = [sphere(0.5, 48), kernelMemory().buffer.byteLength];
    const expected = chartsOf(ball);
    borrowing((memory) => {
      memory.take(end - memory.mark() - 120 * ball.indices.length);
      expect(() => chartsOf(ball)).toThrow(expect.objectContaining({ code: 'arena-full' }));
    });
    expect(chartsOf(ball)).toEqual(expected);
  });

  test('touching parts keep islands of their own', () => {
    const mesh = merge([box(), box([1, 1, 1], [1, 0, 0]), cylinder()], true);
    const { islands, islandCount } = chartsOf(mesh);
    const pairs = new Set(
      Array.from(islands, (island, triangle) => `${island} ${mesh.tags[triangle * TAG_STRIDE + TAG_PART]}`),
    );
    expect(pairs.size).toBe(islandCount);
  });

  test('faces with no area get finite coordinates', () => {
    const junk = meshOf([0, 0, 0, 1, 0, 0, 2, 0, 0, 0, 1, 0], [0, 1, 3, 1, 0, 2, 2, 2, 3, 3, 3, 3]);
    expect(layOut(junk).atlas.uvs.every((value) => value > 0 && value < 1)).toBe(true);
  });

  test('an empty mesh has no islands', () => {
    const { charts, atlas } = layOut(meshOf([], []));
    expect([charts.islandCount, atlas.fill]).toEqual([0, 0]);
  });

  test('the mesh is left as it was', () => {
    const mesh = chartedTube(0.2, 1, 8);
    const before = copyMesh(mesh, heapScratch);
    layOut(mesh);
    expect(mesh).toEqual(before);
  });
});
