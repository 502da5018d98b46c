import { Mesh, TorusKnotGeometry } from 'three';
import { STLExporter } from 'three/addons/exporters/STLExporter.js';
import { expect, test } from 'vitest';
import { joinMeshes } from '../../src/geometry/emit/combine.js';
import { surfaceArea } from '../../src/geometry/measure.js';
import { findPieces } from '../../src/geometry/topology.js';
import { heapScratch } from '../../src/kernels/scratch.js';
import { levelAt, meshOf } from '../../systems/state/levels.js';
import { objOf, save } from '../import/support.js';
import { bakeHere, meshSource } from '../support/bake.js';
import { box, volume } from '../support/meshes.js';

async function bakeBoxes(boxes, options = {}) {
  const source = meshSource(save('boxes.obj', objOf(joinMeshes(boxes, heapScratch))));
  const { bake } = await bakeHere({ source, atlas: 512, ...options });
  return { levels: [0, 1, 2].map((index) => meshOf(bake, levelAt(bake, index))) };
}

test('200 boxes that lie apart stay boxes at LOD0, and apart at every level', async () => {
  const placeOf = (at) => [at % 6, Math.floor(at / 36), Math.floor(at / 6) % 6].map((step) => step * 0.3);
  const { levels } = await bakeBoxes(Array.from({ length: 200 }, (_, at) => box([0.05, 0.05, 0.05], placeOf(at))));
  const [finest, ...coarser] = levels.map((mesh) => findPieces(mesh, heapScratch).pieceCount);
  expect(finest).toBe(200);
  // A box may become several cards. LOD2's 350 triangles make 175, of which some show two boxes.
  expect(coarser[0]).toBeGreaterThanOrEqual(200);
  expect(coarser[1]).toBeGreaterThanOrEqual(175);
  // The bevel takes some. A box cut down to a wedge would keep a third.
  expect(volume(levels[0]) / (200 * 0.05 * 0.05 * 0.05)).toBeGreaterThan(0.8);
});

test.each([0.0001, 0.001])('a plate %f m thick becomes a two-sided sheet', async (thickness) => {
  const { levels } = await bakeBoxes([box([0.5, thickness, 0.5])]);
  expect(levels.map((mesh) => surfaceArea(mesh, heapScratch))).toEqual([0.25, 0.25, 0.25]);
});

test('it stays a solid where no bevel is asked for', async () => {
  const { levels } = await bakeBoxes([box([0.5, 0.001, 0.5])], { bevel: false });
  expect(volume(levels[0])).toBeCloseTo(0.00025, 7);
});

test('a wire that is too thin fails with the cause', () =>
  expect(bakeBoxes([box([0.5, 0.0001, 0.0001])])).rejects.toThrow(/too thin to bevel/));

test("a knot's boxes are fitted more closely where their corners would stick far out", async () => {
  const knot = new STLExporter().parse(new Mesh(new TorusKnotGeometry(1, 0.3, 1000, 50)), { binary: true });
  const source = { ...meshSource(save('knot.stl', new Uint8Array(knot.buffer))), surface: 'organic' };
  const { manifest } = await bakeHere({ source, atlas: 256 });
  expect(manifest.gates.find(({ code }) => code === 'collider-oversize').figure).toBeLessThan(1.2);
});
