import { describe, expect, test } from 'vitest';
import { boundsOf } from '../../src/geometry/measure.js';
import { rigOf } from '../../src/import/arrange.js';
import { readFbx } from '../../src/import/fbx/read.js';
import { SourceFiles } from '../../src/import/files.js';
import { flatten } from '../../src/import/flatten.js';
import { valueAt } from '../../src/model/tracks.js';
import {
  binaryFbx,
  doubles,
  integers,
  layer,
  material,
  model,
  object,
  SHAPE,
  SKIN,
  square,
  take,
  textFbx,
  texture,
} from './fbx-files.js';
import { closeTo, expectRefusal, load, pngOf, save } from './support.js';

describe.each([
  ['text', textFbx],
  ['binary', binaryFbx],
  ['64-bit binary', (objects, settings, version = 7500) => binaryFbx(objects, settings, version)],
])('FBX as %s', (_, write) => {
  const read = (...objects) => readFbx(write(objects), new SourceFiles(save('scene.fbx', '')));
  const boxOf = async (given, settings = {}) => {
    const { min, max } = boundsOf(
      flatten(rigOf(await load('box.fbx', write([model(given), square()], settings)))).positions,
    );
    return [...min, ...max];
  };

  test('with no materials and no motion is bare, and keeps its names', async () => {
    const { isAuthored, trees } = await load('bare.fbx', write([model({}, 'Tür, 100% {a}; b'), square()]));
    expect(isAuthored).toBe(false);
    expect(trees[0].children[0].children[0].name).toBe('Tür, 100% {a}; b');
  });

  test('has its units and axes', async () => {
    expect(await boxOf({})).toEqual(closeTo([0, 0, 0, 1, 1, 0]));
    const zUp = { UpAxis: 2, FrontAxis: 1, FrontAxisSign: -1, UnitScaleFactor: 2.54 };
    expect(await boxOf({}, zUp)).toEqual(closeTo([0, 0, -2.54, 2.54, 0, 0]));
    expect(await boxOf({}, { UpAxis: 0, CoordAxis: 1, CoordAxisSign: -1 })).toEqual(closeTo([-1, 0, 0, 0, 1, 0]));
  });

  test('has its pivots, mirrors, orders of rotation and geometric transforms', async () => {
    const turned = { RotationPivot: [100, 0, 0], 'Lcl Rotation': [0, 0, 90] };
    expect(await boxOf(turned)).toEqual(closeTo([0, -1, 0, 1, 0, 0]));
    expect(await boxOf({ ScalingPivot: [100, 0, 0], 'Lcl Scaling': [-2, 1, 1] })).toEqual(closeTo([1, 0, 0, 3, 1, 0]));
    const twice = { RotationActive: 1, 'Lcl Rotation': [90, 0, 90] };
    expect(await boxOf(twice)).toEqual(closeTo([0, 0, 0, 0, 1, 1]));
    expect(await boxOf({ ...twice, RotationOrder: 5 })).toEqual(closeTo([-1, 0, 0, 0, 0, 1]));
    const oriented = { RotationActive: 1, PreRotation: [0, 0, 90], PostRotation: [-90, 0, 0] };
    expect(await boxOf(oriented)).toEqual(closeTo([0, 0, 0, 0, 1, 1]));
    expect(await boxOf({ GeometricTranslation: [0, 50, 0] })).toEqual(closeTo([0, 0.5, 0, 1, 1.5, 0]));
  });

  test('turns a node about its pivot, through more than half a turn', async () => {
    const swing = take(1, 'Lcl Rotation', 'Y', [0, 360]);
    const { nodes, clips } = await read(model({ RotationPivot: [100, 0, 0] }), square(), ...swing);
    expect(nodes[0].translation).toEqual([100, 0, 0]);
    expect(clips).toMatchObject([{ name: 'Open', tracks: [{ node: 'Door', path: 'rotation' }] }]);
    expect(valueAt(clips[0].tracks[0], 0.25)).toEqual(closeTo([0, Math.SQRT1_2, 0, Math.SQRT1_2]));
  });

  test.each([
    ['held', 0x2, 0],
    ['straight', 0x4, 20],
    ['cubic', 0x8, 10.4],
  ])('follows a %s curve', async (_, flag, expected) => {
    const kind = [integers('KeyAttrFlags', [flag]), integers('KeyAttrRefCount', [2])];
    const { clips } = await read(model(), square(), ...take(1, 'Lcl Translation', 'X', [0, 100], ...kind));
    expect(valueAt(clips[0].tracks[0], 0.2)[0]).toBeCloseTo(expected, 3);
  });

  test('rests a skin as it was bound, and keeps the saved pose in its clips', async () => {
    const { nodes, clips } = await read(model(), square(), ...SKIN, ...take(11, 'Lcl Translation', 'Y', [0, 10]));
    const [{ skin, primitives }, hip] = nodes;
    expect(skin.joints).toEqual(['Hip', 'Knee']);
    expect([hip.children[0].translation[0], skin.inverseBinds[28]]).toEqual([50, -50]);
    const { positions, joints, weights } = primitives[0];
    for (let vertex = 0; vertex < 4; vertex++)
      expect([joints[vertex * 4], weights[vertex * 4]]).toEqual([positions[vertex * 3] / 100, 1]);
    const knee = clips[0].tracks.find(({ node }) => node === 'Knee');
    expect(valueAt(knee, 0.5)).toEqual([70, 0, 0]);
  });

  test('has its blend shapes and their clips', async () => {
    const { nodes, clips } = await read(
      model(),
      square(),
      ...SHAPE,
      ...take(21, 'DeformPercent', 'DeformPercent', [0, 100]),
    );
    expect(nodes[0].mesh).toMatchObject({ weights: [0.25], extras: { targetNames: ['Smile'] } });
    const [{ positions, targets }] = nodes[0].primitives;
    const lifted = targets[0][0].values.indexOf(40);
    expect([positions[lifted - 1], positions[lifted]]).toEqual([100, 100]);
    expect(valueAt(clips[0].tracks[0], 0.5)).toEqual(closeTo([0.5]));
  });

  test('has a material for each face', async () => {
    const glass = object('Material', 31, 'Glass', '', [[1]], {
      DiffuseColor: [0, 0.5, 1],
      Opacity: 0.25,
      Shininess: 25,
    });
    const { nodes } = await read(
      model(),
      square(layer('Material', 'ByPolygon', integers('Materials', [1]))),
      material(),
      glass,
    );
    expect(nodes[0].primitives[0].material.definition).toMatchObject({
      name: 'Glass',
      alphaMode: 'BLEND',
      pbrMetallicRoughness: { baseColorFactor: [0, 0.5, 1, 0.25], roughnessFactor: 0.5, metallicFactor: 0 },
    });
  });

  test('has its textures, embedded or beside it, with V downward', async () => {
    const [inside, beside] = [pngOf(1, 2, 3), pngOf(128, 128, 255)];
    save('normal.png', beside);
    const { nodes } = await read(
      model(),
      square(),
      material(),
      ...texture(40, 'DiffuseColor', 'C:\\art\\colour.png', inside, { Scaling: [2, 3, 1] }),
      ...texture(42, 'NormalMap', '..\\maps\\normal.png'),
    );
    const [{ material: made, positions, uv0 }] = nodes[0].primitives;
    expect(made.textures.map(({ image }) => [...image.file])).toEqual([[...inside], [...beside]]);
    const { extensions } = made.definition.pbrMetallicRoughness.baseColorTexture;
    expect(extensions.KHR_texture_transform).toEqual({ offset: [0, -2], scale: [2, 3] });
    for (let vertex = 0; vertex < 4; vertex++) expect(uv0[vertex * 2 + 1]).toBe(1 - positions[vertex * 3 + 1] / 100);
  });

  test('cuts out by an opacity map, and names a texture that is missing', async () => {
    const maps = [
      ...texture(40, 'DiffuseColor', 'a.png', pngOf(1, 2, 3)),
      ...texture(42, 'TransparentColor', 'b.png', pngOf(0, 0, 0)),
    ];
    const [{ material: made }] = (await read(model(), square(), material(), ...maps)).nodes[0].primitives;
    expect([made.definition.alphaMode, ...made.textures[0].image.pixels]).toEqual(['MASK', 1, 2, 3, 0]);
    const lost = write([model(), square(), material(), ...texture(40, 'DiffuseColor', 'lost.png')]);
    expect((await load('lost.fbx', lost)).missing).toEqual(['lost.png']);
  });

  test('is refused where it is old, cut off, or not finite', async () => {
    const whole = write([model(), square()]);
    await expectRefusal('bad.fbx', write([], {}, 6100), /FBX 6.1; export it as FBX 7/);
    await expectRefusal('bad.fbx', whole.subarray(0, -20), /cut off/);
    const uvs = layer('UV', 'AllSame', doubles('UV', [0, Number.NaN]));
    await expectRefusal('bad.fbx', write([model(), square(uvs)]), /UV is not finite/);
    await expectRefusal('bad.fbx', write([model(), square(), ...take(1, 'Lcl Scaling', 'X', [1, 1e60])]), /not finite/);
  });
});

test.each(['-1.#IND', '1.#INF', 'nan', '-nan(ind)', 'inf'])('%s in FBX text is no number', (word) =>
  expectRefusal('bad.fbx', String(textFbx([model(), square()])).replace('1e-7', word), /Vertices is not finite/),
);

test('an FBX mesh with no coordinates has its colour, and not its map', async () => {
  const geometry = square();
  geometry.nodes = geometry.nodes.filter(({ name }) => name !== 'LayerElementUV');
  const paint = [material({ DiffuseColor: [1, 0, 0] }), ...texture(40, 'DiffuseColor', 'a.png', pngOf(1, 2, 3))];
  const { nodes } = await readFbx(textFbx([model(), geometry, ...paint]), new SourceFiles('a.fbx'));
  const { textures, definition } = nodes[0].primitives[0].material;
  expect([textures, definition.pbrMetallicRoughness.baseColorFactor]).toEqual([[], [1, 0, 0, 1]]);
});
