import { expect, test } from 'vitest';
import { Arena } from '../../src/ecs/arena.js';
import { World } from '../../src/ecs/world.js';
import { compressedBytes, costOf } from '../../src/lane/cost.js';
import { authoredMaterial } from '../../src/model/authored.js';
import { NO_ROTATION, ORIGIN } from '../../src/model/model.js';
import { measureTask, startSpan } from '../../src/profile/measure.js';
import { Described, Files } from '../../systems/state/bake.js';
import { stoolRecipe } from '../support/dumps.js';

const world = new World(new Arena());

test('a map takes 16 bytes for each block of each mip', () => {
  expect(compressedBytes({ width: 8, height: 8 })).toBe((4 + 1 + 1 + 1) * 16);
  expect(compressedBytes({ width: 16, height: 4 })).toBe((4 + 2 + 1 + 1 + 1) * 16);
  expect(compressedBytes({ width: 512, height: 512 })).toBe(349_552);
});

test('a quad that is drawn twice costs what is worked out by hand', () => {
  const image = (name, uri?) => ({ name, width: 8, height: 8, uri });
  const [own, tile, detail] = [image('own'), image('tile', '../tile.png'), image('detail', '../detail.png')];
  const uvs = new Float32Array(8);
  const quad = {
    material: { name: 'glass', baseColor: own, normal: tile, orm: own, transmission: 1 },
    positions: new Float32Array(12),
    normals: new Float32Array(12),
    tangents: new Float32Array(16),
    uv0: uvs,
    uv1: uvs,
    masks: new Uint8Array(16),
    vatUvs: new Float32Array(8),
    indices: Uint32Array.of(0, 1, 2, 0, 2, 3),
  };
  const node = (children) => ({ translation: ORIGIN, rotation: NO_ROTATION, primitives: [quad], children });
  expect(
    costOf(
      { levels: [{ node: node([node([])]), vat: { high: own, low: own, normal: own } }], colliders: [{}] },
      { maps: [tile, detail], slots: [] },
      { downloadBytes: 9 },
    ),
  ).toEqual({
    levels: [
      {
        triangles: 4,
        draws: 2,
        transparentDraws: 2,
        backDraws: 0,
        refracts: true,
        materials: ['glass own'],
        deformed: 'vat',
      },
    ],
    materials: 1,
    downloadBytes: 9,
    meshTriangles: 2,
    geometryBytes: 4 * (12 + 12 + 16 + 8 + 4 + 8) + 6 * 2,
    textureBytes: 112,
    vatBytes: 3 * 8 * 8 * 4,
    sharedMaps: { tile: 112, detail: 112 },
    colliders: 1,
  });
});

test('tiles cost a slice in each of two arrays, once for slots that are alike, however few files they are', () => {
  const layer = (baseColor) => ({ baseColor, normal: 'bumps', orm: 'matt', emission: '' });
  const maps = ['red', 'blue', 'bumps', 'matt', 'marks'].map((name) => ({ name, uri: name, width: 512, height: 512 }));
  const slots = [
    ['red', 'blue'],
    ['red', 'blue'],
    ['blue', 'red'],
  ].map((colors) => ({ layers: colors.map(layer) }));
  const { sharedMaps } = costOf({ levels: [], colliders: [] }, { maps, slots });
  // The marks, two arrays of colours, and one of finishes.
  expect(Object.values(sharedMaps).map((bytes) => bytes / compressedBytes(maps[0]))).toEqual([1, 2, 2, 2]);
});

test("an author's streams, morph targets, blending and variants are counted, and namesakes are two materials", () => {
  const texture = (name) => [{ image: { name, width: 8, height: 8 }, sampler: {} }];
  const [none, offsets] = [new Float32Array(0), { semantic: 'POSITION', values: new Float32Array(9) }];
  const triangle = {
    material: authoredMaterial({ name: 'Material', alphaMode: 'BLEND', doubleSided: true }, texture('day')),
    variants: [{ material: authoredMaterial({}, texture('night')) }],
    ...{ positions: new Float32Array(9), normals: new Float32Array(9), tangents: none, uv0: none, uv1: none },
    masks: new Uint8Array(12),
    attributes: [{ semantic: 'COLOR_0', values: new Uint16Array(12) }],
    targets: [[offsets]],
    indices: Uint32Array.of(0, 1, 2),
  };
  const level = { node: { translation: ORIGIN, rotation: NO_ROTATION, primitives: [triangle], children: [] } };
  const [one, other] = ['a', 'b'].map((id) =>
    costOf({ id, levels: [level, level], colliders: [] }, { maps: [], slots: [] }),
  );
  expect(one).toMatchObject({ materials: 1, geometryBytes: 36 + 36 + 12 + 24 + 36 + 6, textureBytes: 2 * 112 });
  expect(one.levels[1]).toMatchObject({
    transparentDraws: 1,
    backDraws: 1,
    deformed: 'morph',
    materials: one.levels[0].materials,
  });
  expect(other.levels[0].materials).not.toEqual(one.levels[0].materials);
});

test("a stage's arena peak is the store and its own most scratch, and its heap counts what was dropped", () => {
  const { store, scratch } = world.arena;
  const borrow = (bytes) => {
    const mark = scratch.mark();
    scratch.u8(bytes);
    scratch.release(mark);
  };
  world.reset();
  borrow(1_000_000);
  const stop = startSpan({ world }, 'mask');
  store.put(new Float32Array(100));
  borrow(3200);
  borrow(1600);
  let last;
  for (let round = 0; round < 1000; round++) last = new Array(10_000).fill(round);
  const { arenaBytes, heapBytes } = stop();
  expect(arenaBytes).toBe(16 + 400 + 3200);
  // The heap's pages each end in a gap that is too small for one more array.
  expect(heapBytes).toBeGreaterThanOrEqual(1000 * last.length * 8);
  expect(heapBytes).toBeLessThan(1100 * last.length * 8);
});

test("a real bake's costs are those of its GLB and its manifest", async () => {
  const { measurement } = await measureTask({ recipe: stoolRecipe('none', { textures: 'baked', atlas: 128 }) }, world);
  const { cost, work } = measurement;
  const [asset] = world.query(['Entity']);
  const { levels, colliders, files } = world.read(asset, Described);
  const glb = Buffer.from(world.read(asset, Files).get('GEN_stool_1.glb'));
  const { meshes, accessors } = JSON.parse(glb.toString('utf8', 20, 20 + glb.readUInt32LE(12)));
  const drawn = meshes.filter(({ name }) => name.startsWith('VIS_')).flatMap(({ primitives }) => primitives);
  const used = new Set(drawn.flatMap(({ attributes, indices }) => [...Object.values(attributes), indices]));
  const bytesOf = ({ count, type, componentType }) =>
    count * (Number(type[3]) || 1) * { 5121: 1, 5123: 2, 5126: 4 }[componentType];
  const total = (values) => values.reduce((a, b) => a + b);

  expect(cost.geometryBytes).toBe(total([...used].map((at) => bytesOf(accessors[at]))));
  // LOD1 reads LOD0's page, and the HLOD LOD2's.
  const pages = [levels[0], levels[2]].map(({ atlasSize }) => atlasSize);
  expect(cost.textureBytes).toBe(total(pages.map((side) => 3 * compressedBytes({ width: side, height: side }))));
  expect(Object.keys(cost.sharedMaps)).toHaveLength(files.filter(({ path }) => path.startsWith('../')).length);
  expect(cost.levels).toMatchObject(levels.map(({ triangles, draws }) => ({ triangles, draws })));
  const manifest = world.read(asset, Files).get('GEN_stool_1.manifest');
  expect(cost.downloadBytes).toBe(glb.length + manifest.length);
  expect(cost.colliders).toBe(colliders.length);
  expect(work.texels).toBe(total(pages.map((side) => side * side)));
});
