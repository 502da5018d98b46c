import { join } from 'node:path';
import { encode as encodeJpeg } from 'jpeg-js';
import { describe, expect, test } from 'vitest';
import { boundsOf, surfaceArea } from '../../src/geometry/measure.js';
import { TAG_PATCH, TAG_SLOT, TAG_STRIDE, triangleCountOf } from '../../src/geometry/mesh.js';
import { importMesh } from '../../src/import/import.js';
import { MAX_TRIANGLES } from '../../src/import/source.js';
import { heapScratch } from '../../src/kernels/scratch.js';
import { box, openEdges, volume } from '../support/meshes.js';
import {
  atCorners,
  binaryPlyOf,
  binaryStlOf,
  closeTo,
  cornersOf,
  expectRefusal,
  folder,
  load,
  objOf,
  pngOf,
  save,
  sidesOf,
  textPlyOf,
  textStlOf,
  utf16,
} from './support.js';

const BOX = box([1.5, 2.25, 0.75], [1, 2, 3]);
const TEXT = { 'a.obj': objOf(BOX), 'a.stl': textStlOf(BOX), 'a.ply': textPlyOf(BOX) };
const BINARY = {
  'b.stl': binaryStlOf(BOX),
  'solid-header.stl': binaryStlOf(BOX, 'solid box'),
  'padded.STL': Buffer.concat([binaryStlOf(BOX, 'solid box'), Buffer.alloc(7)]),
  'little.ply': binaryPlyOf(BOX),
  'big.ply': binaryPlyOf(BOX, 'big'),
};

async function expectBox(name, contents) {
  const { mesh, twoSided } = await load(name, contents);
  expect(cornersOf(mesh)).toEqual(cornersOf(BOX));
  expect([mesh.positions.length, twoSided, mesh.layout]).toEqual([24, false, []]);
}

test.each(Object.entries({ ...TEXT, ...BINARY }))('%s gives the exact box, about its own pivot', expectBox);

describe.each(Object.entries(TEXT))('%s', (name, text) => {
  test.each([
    ['a byte-order mark', `\ufeff${text}`],
    ['UTF-16', utf16(text)],
    ['big-endian UTF-16', utf16(text).swap16()],
    ['Windows line ends', text.replaceAll('\n', '\r\n')],
    ['old Mac line ends', text.replaceAll('\n', '\r')],
    ['tabs and indents', text.replaceAll(' ', '\t').replaceAll('\n', ' \n  ')],
    ['no last line end', text.trimEnd()],
    ['decimal commas', text.replaceAll('.', ',')],
    ['exponents', text.replaceAll('1.75', '+175E-2')],
  ])('is the same with %s', (_, variant) => expectBox(name, variant));

  test.each([
    ['both decimal marks', text.replace('1.75', '1,750'), /line \d+: "1,750" is ambiguous/],
    ['a word for a number', text.replace('1.75', '1.75m'), /line \d+: "1.75m" is not a number/],
    ['NaN', text.replace('1.75', 'nan'), /not a finite number/],
    ['a number too large', text.replace('1.75', '1e39'), /not finite/],
  ])('is refused with %s', (_, variant, cause) => expectRefusal(name, variant, cause));
});

describe('far from the origin', () => {
  const house = box([10, 6, 8], [0, 3, 0]);
  const PLACE = [500_000.123, 20, 4_000_000.456];
  const far = { ...house, positions: Float64Array.from(house.positions, (value, at) => value + PLACE[at % 3]) };

  test.each([
    ['house.obj', objOf(far)],
    ['house.stl', textStlOf(far)],
    ['house.ply', textPlyOf(far)],
  ])('%s is exact, about its own base', async (name, text) => {
    const { mesh, origin, warnings } = await load(name, text);
    expect(cornersOf(mesh)).toEqual(cornersOf(house).map(closeTo));
    expect([origin, warnings]).toEqual([closeTo(PLACE), [expect.stringContaining('far from its origin')]]);
  });

  test('a pivot, an axis and a unit each count once', async () => {
    const { mesh, origin, warnings } = await load('house.obj', objOf(far), { pivot: 'centre', up: 'z', units: 'cm' });
    expect([boundsOf(mesh.positions).min, warnings]).toEqual([closeTo([-0.05, -0.04, -0.03]), []]);
    expect(origin).toEqual(closeTo([5000.00123, 40_000.00456, -0.23]));
  });

  test('a binary STL, which has only 32 bits, is moved too', async () => {
    const { mesh, origin } = await load('far.stl', binaryStlOf(box([2, 2, 2], [0, 1, 500_001])));
    expect([cornersOf(mesh), origin]).toEqual([cornersOf(box([2, 2, 2], [0, 1, 0])), [0, 0, 500_001]]);
  });
});

describe('PLY', () => {
  const plyOf = (properties, rows, faces, comment = '') =>
    `ply\nformat ascii 1.0\n${comment}element vertex ${rows.length}\n${properties
      .split(' ')
      .map((name) => `property ${/red|green|blue|alpha/.test(name) ? 'uchar' : 'float'} ${name}\n`)
      .join(
        '',
      )}element ${faces[0]}\nproperty list int int vertex_indices\nend_header\n${rows.join('\n')}\n${faces[1]}\n`;
  const ROOF = ['0 0 0', '0 0 1', '1 0.25 0', '1 0.25 1', '2 0 0', '2 0 1'];
  const QUADS = ['face 2', '4 0 1 3 2\n4 2 3 5 4'];
  const SCAN = 'comment TextureFile scan.png\n';
  save('scan.png', pngOf(1, 2, 3));

  test.each(['6 0 1 2 3 4 5', '10 0 1 2 -1 2 1 3 -1 3 3', '10 0 1 2 3 3 2 2 3 4 5'])(
    'the strips %s face one way',
    async (strips) => {
      const flat = ROOF.map((row) => row.replace(/ [\d.]+ /, ' 3 '));
      const { mesh, repairs } = await load('strips.ply', plyOf('x y z', flat, ['tristrips 1', strips]));
      const area = strips.includes('-1') ? 1 : 2;
      expect([surfaceArea(mesh, heapScratch), volume(mesh), repairs]).toEqual([area, area, {}]);
    },
  );

  test('a textured scan keeps its normals, and is smooth where it has none', async () => {
    const ridgeOf = async (properties, values) => {
      const rows = ROOF.map((row) => `${row} ${values}`);
      const [primitive] = (await load('scan.ply', plyOf(properties, rows, QUADS, SCAN))).primitives;
      const corner = cornersOf(primitive).findIndex(([x]) => x === 1);
      return [primitive.positions.length / 3, atCorners(primitive, primitive.normals, 3)[corner]];
    };
    expect(await ridgeOf('x y z s t nx ny nz', '0 0 0 4 3')).toEqual([6, closeTo([0, 0.8, 0.6])]);
    expect(await ridgeOf('x y z s t', '0 0')).toEqual([6, closeTo([0, 1, 0])]);
  });

  test.each([
    [51, 'BLEND', [1, 0, 0, 0.2]],
    [255, 'OPAQUE', [1, 0, 0]],
    [0, 'OPAQUE', [1, 0, 0]],
  ])('an alpha of %d at every vertex is %s', async (alpha, mode, colour) => {
    const rows = ROOF.map((row) => `${row} 255 0 0 ${alpha}`);
    const { primitives, materials } = await load('alpha.ply', plyOf('x y z red green blue alpha', rows, QUADS));
    const [{ values, size }] = primitives[0].attributes;
    expect([materials[0].alphaMode, [...values.subarray(0, size)]]).toEqual([mode, closeTo(colour)]);
  });
});

describe('bad files', () => {
  test.each(['obj', 'stl', 'ply', 'glb', 'gltf'])('an empty or meaningless .%s', async (extension) => {
    await expectRefusal(`empty.${extension}`, '', /is empty/);
    await expectRefusal(`page.${extension}`, '<html>Not found</html>', /not an STL|not glTF|"ply"|no mesh/);
    await expectRefusal(`pointer.${extension}`, 'version https://git-lfs.github.com/spec/v1\n', /Git LFS/);
  });

  test.each(Object.entries({ ...BINARY, 'a.stl': TEXT['a.stl'], 'a.ply': TEXT['a.ply'] }))(
    '%s, cut anywhere',
    async (name, whole) => {
      for (let length = 5; length < whole.length - 12; length += 7) {
        await expectRefusal(name, whole.slice(0, length), /cut off|is not a|no count/);
      }
    },
  );

  test('an OBJ cut in a vertex or in a face', async () => {
    await expectRefusal('cut.obj', 'v 0 0 0\nv 1 0', /line 2: the file is cut off/);
    await expectRefusal('cut.obj', TEXT['a.obj'].slice(0, -3), /cut off/);
  });

  test('a binary STL with a vertex that is not finite', () =>
    expectRefusal('nan.stl', binaryStlOf({ ...BOX, positions: BOX.positions.with(4, Number.NaN) }), /not finite/));

  test('a face that names a vertex that is not there', async () => {
    await expectRefusal('wild.obj', `${TEXT['a.obj']}f 1 2 9\n`, /line 21: a face uses vertex 9, of 8/);
    await expectRefusal('wild.ply', textPlyOf({ ...BOX, indices: BOX.indices.with(0, 8) }), /uses vertex 8, of 8/);
  });

  test('a header past the limit, before the body is read', () =>
    expectRefusal('huge.ply', TEXT['a.ply'].replace('face 12', `face ${MAX_TRIANGLES + 1}`), /million triangles/));

  test('points alone, another format, and no file', async () => {
    await expectRefusal('points.obj', 'v 0 0 0\nv 1 0 0\nv 0 1 0\n', /no mesh/);
    await expectRefusal('model.blend', 'x', /\.glb, \.gltf, \.fbx, \.obj, \.stl, \.ply/);
    await expect(importMesh(join(folder, 'absent.obj'))).rejects.toThrow(/absent.obj: there is no such file/);
  });
});

describe('faces', () => {
  const U = ['0 0 0', '3 0 0', '3 3 0', '2 3 0', '2 1 0', '1 1 0', '1 3 0', '0 3 0'];
  const faceOf = (points) =>
    `${points.map((point) => `v ${point}\n`).join('')}f ${points.map((_, at) => at + 1).join(' ')}\n`;

  test('a concave face keeps its notch and its side, from any first corner', async () => {
    for (let first = 0; first < U.length; first++) {
      const points = [...U.slice(first), ...U.slice(0, first)].map((point) => point.replace(/0$/, '3'));
      const [front, back] = [await load('u.obj', faceOf(points)), await load('u.obj', faceOf(points.toReversed()))];
      expect([surfaceArea(front.mesh, heapScratch), volume(front.mesh), volume(back.mesh)]).toEqual(
        closeTo([7, 7, -7]),
      );
    }
  });

  test('so does a concave quad, and a PLY polygon', async () => {
    expect(surfaceArea((await load('dart.obj', faceOf(['0 0 0', '2 1 0', '4 0 0', '2 3 0']))).mesh, heapScratch)).toBe(
      4,
    );
    const header = TEXT['a.ply'].replace('face 12', 'face 1').replace(/(?<=end_header\n).*/s, '');
    const { mesh } = await load('u.ply', `${header}${U.join('\n')}\n8 0 1 2 3 4 5 6 7\n`);
    expect(surfaceArea(mesh, heapScratch)).toBe(7);
  });

  test('corners on a straight side leave no crack', async () => {
    const ring = ['0 0 0', '1 0 0', '2 0 0', '3 0 0', '3 1 0', '3 2 0', '3 3 0', '2 2 0', '1 1 0'];
    const sides = ring.map((_, at) => `f ${((at + 1) % 9) + 1} ${at + 1} -1\n`).join('');
    const { mesh } = await load('pyramid.obj', `${faceOf(ring)}v 2 1 -2\n${sides}`);
    expect([openEdges(mesh), volume(mesh)]).toEqual(closeTo([0, 3]));
  });

  test('an OBJ may have comments, continued lines, normals and COL_ objects', async () => {
    const text = 'v 0 0 0 # a\nv 1 0 0\nv 0 1 0 1\nvn 0 0 1\nf 1//1 2//1 \\\n 3//1 # b\no COL_a\nv 0 0 9\nf 1 2 4\n';
    const { mesh, colliderMeshes } = await load('rich.obj', text, { size: 2 });
    expect([mesh, ...colliderMeshes.map((collider) => collider.mesh)].map(sidesOf)).toEqual([
      [2, 2, 0],
      [2, 0, 18],
    ]);
  });
});

describe('looks', () => {
  const TRIANGLE = 'v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 0.25\n';

  test('an .mtl gives colours, maps and their placement', async () => {
    save('maps/red wall.png', pngOf(200, 10, 20));
    save('normal.jpg', encodeJpeg({ width: 1, height: 1, data: Buffer.of(128, 128, 255, 255) }, 100).data);
    save('rough.png', pngOf(77, 77, 77));
    const wall =
      'newmtl wall\nKd 0 0 0\nmap_Kd -s 2 2 1 -o 0.5 0 0 maps\\red wall.png\nmap_Bump -bm 0.5 C:\\art\\normal.jpg\nmap_Pr rough.png\n';
    save('my looks.mtl', `${wall}newmtl trim\r\n  Kd 0,25 0,5 1\r\n  Ns 250\r\n  Ke 1 0 0\r\n`);
    const text = `mtllib my looks.mtl\n${TRIANGLE}v 1 1 0\nusemtl wall\nf 1/1 2/2 3/3\nusemtl trim\nf 2 4 3\n`;
    const { primitives, materials, slotNames, warnings } = await load('looks.obj', text);
    expect([slotNames, warnings]).toEqual([['wall', 'trim'], []]);
    expect(atCorners(primitives[0], primitives[0].uv0, 2).flat()).toEqual([0.5, 1, 2.5, 1, 0.5, 0.5]);
    expect(materials[0]).toMatchObject({ color: [1, 1, 1, 1], normalScale: 0.5, roughness: 1, metal: 0 });
    expect([...materials[0].colorMap.image.pixels]).toEqual([200, 10, 20, 255]);
    expect(materials[0].normalMap.image.pixels[2]).toBeGreaterThan(250);
    expect(materials[0].roughnessMetalMap.image.pixels[1]).toBe(77);
    expect(materials[1]).toMatchObject({ color: [0.25, 0.5, 1, 1], roughness: 0.5, emission: [1, 0, 0] });
  });

  test('a missing file is a warning, as is a broken one that is not needed, and each is listed', async () => {
    save('broken.png', pngOf(1, 2, 3).subarray(0, 12));
    save('some.mtl', 'newmtl a\nmap_Kd gone.png\nmap_Ke broken.png\n');
    const { warnings, files, primitives } = await load(
      'gone.obj',
      `mtllib gone.mtl some.mtl\n${TRIANGLE}usemtl a\nf 1/1 2/2 3/3\n`,
      { repainted: true },
    );
    expect(warnings.join()).toMatch(/gone.mtl is missing.*gone.png is missing.*broken.png cannot be read/);
    expect(files.map(({ path }) => path)).toEqual(
      ['gone.obj', 'gone.mtl', 'some.mtl', 'gone.png', 'broken.png'].map((name) => join(folder, name)),
    );
    expect(primitives[0].material.textures).toEqual([]);
  });

  test('materials past the last slot share it', async () => {
    let used = 0;
    const { mesh, slotNames, repairs } = await load(
      'many.obj',
      TEXT['a.obj'].replace(/^f/gm, () => `usemtl m${used++ >> 1}\nf`),
    );
    const column = (tag) => mesh.tags.filter((_, at) => at % TAG_STRIDE === tag).join('');
    expect([column(TAG_PATCH), column(TAG_SLOT)]).toEqual(['112233445566', '001122333333']);
    expect([slotNames, repairs['merged-materials']]).toEqual([['m0', 'm1', 'm2', 'm3'], 2]);
  });

  test('vertex colours become linear, over a white material', async () => {
    const files = {
      'colour.obj': TEXT['a.obj'].replace(/^v .*/gm, '$& 1 0.2 0'),
      'bytes.obj': TEXT['a.obj'].replace(/^v .*/gm, '$& 255 51 0'),
      'colour.ply': TEXT['a.ply']
        .replace('float z\n', '$&property uchar red\nproperty uchar green\nproperty uchar blue\n')
        .replace(/^\d\.\d.*/gm, '$& 255 51 0'),
    };
    for (const [name, text] of Object.entries(files)) {
      const { mesh, materials, reference } = await load(name, text);
      const [{ semantic, values }] = reference.levels[0].node.primitives[0].attributes;
      expect([triangleCountOf(mesh), semantic, materials[0].color]).toEqual([12, 'COLOR_0', [1, 1, 1, 1]]);
      expect([...values.subarray(-3)]).toEqual(closeTo([1, 0.033105, 0]));
    }
  });
});
