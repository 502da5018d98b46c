import { expect, test } from 'vitest';
import { decodePng } from '../../src/formats/png.js';
import { nodesUnder } from '../../src/model/walk.js';
import { CUBE } from './gltf-files.js';
import { COLOUR, dracoGlb, ktx2, meshoptGlb, texturedGlb, tga, webp } from './packed-files.js';
import { expectRefusal, load, save, sidesOf } from './support.js';

const primitiveOf = ({ trees }) => nodesUnder(trees[0]).flatMap(({ primitives }) => primitives)[0];
const imageOf = (imported) => primitiveOf(imported).material.textures[0].image;

test.each([
  ['Draco', dracoGlb],
  ['KHR_meshopt_compression', meshoptGlb],
])('geometry in %s is read', async (_, make) => {
  const primitive = primitiveOf(await load('packed.glb', await make()));
  expect(primitive.indices).toHaveLength(36);
  expect(sidesOf(primitive)).toEqual(sidesOf(CUBE).map((side) => expect.closeTo(side, 3)));
});

test('a Draco stream that states too many triangles is refused from its header', async () => {
  const file = await dracoGlb();
  file.set([0xff, 0xff, 0xff, 0x7f], file.indexOf('DRACO') + 13);
  await expectRefusal('large.glb', file, /million triangles/);
});

test.each([
  ['KHR_texture_basisu', ktx2],
  ['EXT_texture_webp', webp],
])('a texture in %s becomes a PNG, and leaves no global behind', async (extension, make) => {
  const file = texturedGlb(await make(), extension);
  const image = imageOf(await load('textured.glb', file));
  expect(image).toMatchObject({ mimeType: 'image/png', width: 4, height: 4 });
  expect([...decodePng(image.file).pixels]).toEqual(Array(16).fill(COLOUR).flat());
  expect('ImageData' in globalThis).toBe(false);
});

test('a picture past the limit is refused from its header', async () => {
  const [basis, lossless, lossy] = [ktx2(), await webp(), await webp({ lossless: 0 })];
  basis.writeUInt32LE(20_000_000, 20);
  lossless.writeUInt32LE(0x0fff_ffff, 21);
  lossy.fill(0x01, 24, 30);
  await expectRefusal('large.glb', texturedGlb(basis, 'KHR_texture_basisu'), /20000000 x 4, and the limit/);
  await expectRefusal('large.glb', texturedGlb(lossless, 'EXT_texture_webp'), /16384 x 16384, and the limit/);
  await expectRefusal('large.glb', texturedGlb(lossy, 'EXT_texture_webp'), /65794 x 65794, and the limit/);
});

test('a TGA is read from the top, and refused where it is cut off', async () => {
  const obj = 'mtllib tga.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n';
  save('tga.mtl', 'newmtl a\nmap_Kd a.TGA\n');
  save('a.TGA', tga());
  expect([...imageOf(await load('tga.obj', obj)).pixels]).toEqual([...COLOUR, 0, 0, 0, 255]);
  save('a.TGA', tga().subarray(0, -2));
  await expectRefusal('tga.obj', obj, /a.TGA cannot be read: it is cut off/);
});
