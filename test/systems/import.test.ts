import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Document, NodeIO } from '@gltf-transform/core';
import { expect, test } from 'vitest';
import { encodePng } from '../../src/formats/png.js';
import { triangleCountOf } from '../../src/geometry/mesh.js';
import { materialsOf } from '../../src/model/walk.js';
import { judge } from '../../src/standard/gates/judge.js';
import { DEFAULT_STANDARD } from '../../src/standard/standard.js';
import { runStages, SCHEDULE } from '../../systems/schedule.js';
import { Assembled, designOf } from '../../systems/state/bake.js';
import { collidersOfImport } from '../../systems/state/import-colliders.js';
import { levelAt, meshOf, rawMeshOf } from '../../systems/state/levels.js';
import { bakeHere, meshSource, objText, scheduleThrough, startBake, temporaryFolder } from '../support/bake.js';
import { assumeLikeness } from '../support/likeness.js';
import { box, cylinder, merge, sheet, sphere, volume } from '../support/meshes.js';

const path = join(temporaryFolder(), 'cubes.obj');
const range = (length) => [...Array(length).keys()];
const moved = (mesh, up) => ({ ...mesh, positions: mesh.positions.map((x, at) => (at % 3 === 1 ? x + up : x)) });

async function bevelOf(mesh) {
  writeFileSync(path, objText(mesh));
  const bake = await startBake({ source: meshSource(path) });
  await runStages(bake, {}, SCHEDULE.slice(0, 2));
  const lod0 = levelAt(bake, 0);
  const { warnings } = designOf(bake).imported;
  return { ...bake.world.get(lod0, 'Bevelled'), warnings, raw: rawMeshOf(bake, lod0), mesh: meshOf(bake, lod0) };
}

const cubes = (count) =>
  Array.from({ length: count }, (_, at) => box([0.1, 0.1, 0.1], [(at % 20) * 0.3, 0, Math.floor(at / 20) * 0.3]));

test('a mesh whose bevel fits the budget is left whole', async () => {
  const { raw, skipped, warnings } = await bevelOf(merge(cubes(40)));
  expect([triangleCountOf(raw), skipped, warnings]).toEqual([480, 0, []]);
});

test('so is one whose bevel does not: it gets the triangles that are left, and says what it lacks', async () => {
  const { raw, mesh, edges, skipped, warnings } = await bevelOf(merge(cubes(300)));
  expect([triangleCountOf(raw), edges + skipped]).toEqual([3600, 3600]);
  expect(edges).toBeGreaterThan(300);
  expect(triangleCountOf(mesh)).toBeLessThanOrEqual(6000);
  expect(warnings).toEqual([expect.stringContaining(`${skipped} of 3600 sharp edges`)]);
});

test('triangles that no one would miss make room', async () => {
  const { raw, skipped } = await bevelOf(merge([sphere(1, 76), ...cubes(20).map((cube) => moved(cube, 2))]));
  expect(triangleCountOf(raw)).toBeGreaterThan(4000);
  expect(skipped).toBe(0);
});

test('fins at their budget stay whole, and their sharp edges are a warning', async () => {
  const fins = range(3).map((at) => box([0.01, 0.3, 0.4], [at * 0.15 - 0.15, 0.16, 0]));
  writeFileSync(path, objText(merge([box([0.44, 0.04, 0.44]), ...fins])));
  const standard = { ...DEFAULT_STANDARD, budgets: { ...DEFAULT_STANDARD.budgets, prop: [48, 48, 48, 48] } };
  const { manifest, model } = await bakeHere({ source: meshSource(path), standard, atlas: 128 });
  expect(manifest.status).toBe('diagnostic');
  expect(manifest.levels[0]).toMatchObject({ triangles: 48, bevel: { edges: 0, skipped: 48 } });
  const outcome = (by) => judge(model, by, { bevelled: true }).find(({ code }) => code === 'razor-edges').outcome;
  expect([outcome(standard), outcome(DEFAULT_STANDARD)]).toEqual(['warn', 'fail']);
});

/** `build` gets a document and a way to add a named mesh to its scene. */
async function collidersOf(build) {
  const document = new Document();
  const [buffer, scene] = [document.createBuffer(), document.createScene()];
  const stream = (type, array) => document.createAccessor().setType(type).setArray(array).setBuffer(buffer);
  const plain = document.createMaterial('plain');
  const add = (name, { positions, indices }, attributes = {}, material = plain) => {
    const primitive = document.createPrimitive().setIndices(stream('SCALAR', indices)).setMaterial(material);
    for (const [semantic, [type, array]] of Object.entries({ POSITION: ['VEC3', positions], ...attributes }))
      primitive.setAttribute(semantic, stream(type, array));
    const node = document.createNode(name).setMesh(document.createMesh().addPrimitive(primitive));
    scene.addChild(node);
    return node;
  };
  build({ document, scene, stream, add });
  await new NodeIO().write(`${path}.glb`, document);
  const bake = await startBake({ source: meshSource(`${path}.glb`) });
  await runStages(bake, {}, scheduleThrough('emit'));
  return collidersOfImport(bake);
}

test('a mesh that is named as a shape becomes that shape', async () => {
  const ell = merge([box([2, 0.2, 0.2], [1, 0.1, 0]), box([0.2, 2, 0.2], [0.1, 1, 0])]);
  const shapes = await collidersOf(({ add }) => {
    add('Body', box());
    add('UBX_Body', box([1, 2, 3])).setRotation([0, Math.sin(0.01), 0, Math.cos(0.01)]);
    add('USP_Body', sphere(0.4));
    add('UCP_Body', cylinder(0.2, 2));
    add('UCX_Body', ell);
    add('COL_Body', ell);
  });
  expect(shapes.map(({ shape }) => shape.type)).toEqual(['box', 'capsule', 'sphere', 'convex', 'box', 'box']);
  expect(shapes[0].shape.size.toSorted()).toEqual([1, 2, 3].map((side) => expect.closeTo(side, 4)));
  expect(shapes[2].shape.radius).toBeCloseTo(0.4, 4);
  expect(shapes[1].shape).toMatchObject({ radius: expect.closeTo(0.2, 2), height: expect.closeTo(1.6, 2) });
  expect(volume(shapes[3].shape)).toBeCloseTo(0.2 * (4 - (1.8 * 1.8) / 2), 4);
});

test('each large bone of a skin carries a capsule, and a small one none', async () => {
  const shapes = await collidersOf(({ document, scene, add }) => {
    const limbs = [moved(cylinder(0.1, 1), 0), moved(cylinder(0.1, 1), 1), moved(cylinder(0.01, 0.05), 1.5)];
    const bones = ['thigh', 'shin', 'toe'].map((name) => document.createNode(name));
    scene.addChild(bones[0].addChild(bones[1].addChild(bones[2])));
    const byVertex = (value) =>
      limbs.flatMap((limb, at) => range(limb.positions.length / 3).flatMap(() => [value(at), 0, 0, 0]));
    const skin = bones.reduce((all, bone) => all.addJoint(bone), document.createSkin());
    const JOINTS_0 = ['VEC4', Uint8Array.from(byVertex((at) => at))];
    add('leg', merge(limbs), { JOINTS_0, WEIGHTS_0: ['VEC4', Float32Array.from(byVertex(() => 1))] }).setSkin(skin);
  });
  expect(shapes.map(({ carrier, shape }) => [carrier, shape.type, shape.radius])).toEqual(
    ['thigh', 'shin'].map((bone) => [bone, 'capsule', expect.closeTo(0.1, 1)]),
  );
});

test.each([
  [
    'a tree collides by its trunk',
    1,
    (shapes) =>
      expect(shapes.map(({ shape }) => [shape.type, shape.radius])).toEqual([['capsule', expect.closeTo(0.1, 2)]]),
  ],
  [
    'a cut-out fence collides whole',
    0,
    (shapes) => expect(shapes.map(({ shape }) => Math.max(...shape.size))).toEqual([expect.closeTo(3, 1)]),
  ],
])('%s', async (_, spread, check) => {
  const shapes = await collidersOf(({ document, add }) => {
    const png = encodePng({ width: 2, height: 1, channels: 4, pixels: Uint8Array.of(9, 99, 9, 255, 0, 0, 0, 0) });
    const texture = document.createTexture().setImage(png).setMimeType('image/png');
    const leaf = document.createMaterial('leaf').setAlphaMode('MASK').setBaseColorTexture(texture);
    add('wood', cylinder(spread ? 0.1 : 0.03, 2));
    for (const side of [-1, 1]) {
      const card = sheet(1, 1, (s, t) => [3 * s - 1.5, t * side + 1 + spread, side * spread]);
      const uvs = Float32Array.from(range(4).flatMap((at) => [card.positions[at * 3] / 3 + 0.5, 0]));
      add(`card${side}`, card, { TEXCOORD_0: ['VEC2', uvs] }, leaf);
    }
  });
  check(shapes);
});

test('sixty moving nodes get no more colliders than the standard allows', async () => {
  const shapes = await collidersOf(({ document, stream, add }) => {
    const [times, places] = [
      stream('SCALAR', Float32Array.of(0, 1)),
      stream('VEC3', Float32Array.of(0, 0, 0, 0, 1, 0)),
    ];
    const sampler = document.createAnimationSampler().setInput(times).setOutput(places);
    const clip = document.createAnimation('rise').addSampler(sampler);
    for (const [at, cube] of cubes(60).entries())
      clip.addChannel(
        document
          .createAnimationChannel()
          .setSampler(sampler)
          .setTargetPath('translation')
          .setTargetNode(add(`key${at}`, cube)),
      );
  });
  expect(shapes.length).toBeLessThanOrEqual(48);
  expect(shapes.filter(({ carrier }) => carrier).length).toBe(32);
});

test('materials with no name, or with names in another script, stay apart', async () => {
  assumeLikeness();
  const names = ['', 'медь', 'лёд!', 'MAT_steel'];
  let face = 0;
  const text = objText(box([0.4, 0.3, 0.2])).replace(/^f /gm, () => `usemtl ${names[face++ % 4]}\nf `);
  writeFileSync(path, text);
  const bake = await startBake({ source: meshSource(path), atlas: 64 });
  await runStages(bake, {}, scheduleThrough('validate'));
  const kept = materialsOf(bake.world.read(bake.asset, Assembled).levels[0]).map(({ name }) => name);
  expect(new Set(kept).size).toBe(4);
  expect(kept).toContain('MAT_steel');
});
