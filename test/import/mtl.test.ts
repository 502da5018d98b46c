import { expect, test } from 'vitest';
import { triangleCountOf } from '../../src/geometry/mesh.js';
import { closeTo, expectRefusal, load, pictureOf, pngOf, save, sidesOf, utf16 } from './support.js';

const CORNERS = 'v 0 0 0\nv 1 0 0\nv 0 1 0\nv 1 1 0\nvt 0 0\nvt 1 0\nvt 0 1\n';
const objWith = (first, second = first) =>
  `mtllib looks.mtl\n${CORNERS}usemtl ${first}\nf 1/1 2/2 3/3\nusemtl ${second}\nf 2/1 4/2 3/3\n`;
const ansi = (text) => Buffer.from(text, 'latin1');
const GERMAN = 'newmtl Grün\nKd 0 1 0\nnewmtl Grön\nmap_Kd Tür.png\n';
save('Tür.png', pngOf(9, 8, 7));
save('n.png', pngOf(128, 128, 255));
save('Maps/Wall #2-s 1.PNG', pngOf(128, 128, 255));

function loadWith(statements) {
  save('looks.mtl', `newmtl a\n${statements}\n`);
  return load('a.obj', objWith('a'));
}

test.each([
  ['UTF-8', (text) => text],
  ['UTF-16', utf16],
])('names with accents are read from %s', async (_, encode) => {
  save('looks.mtl', encode(GERMAN));
  const { slotNames, materials, warnings } = await load('a.obj', encode(objWith('Grün', 'Grön')));
  expect([slotNames, warnings, materials[0].color]).toEqual([['Grün', 'Grön'], [], [0, 1, 0, 1]]);
  expect([...materials[1].colorMap.image.pixels]).toEqual([9, 8, 7, 255]);
});

test.each([
  ['two materials that differ by an accent', ansi(GERMAN), ansi(objWith('Grün', 'Grön'))],
  ["a texture's name", ansi('newmtl a\nmap_Kd Tür.png\n'), objWith('a')],
  ["a library's name", '', ansi(objWith('a').replace('looks', 'Tür'))],
  ['the OBJ alone', GERMAN, ansi(objWith('Grün'))],
  ['the library alone', ansi(GERMAN), objWith('Grün')],
  ['an OBJ in UTF-16 with no mark', '', Buffer.from('v 0.5 0.5 0.5\n', 'utf16le')],
  ['a library in UTF-16 with no mark', Buffer.from('newmtl a\nKd 1 0 0\n', 'utf16le'), objWith('a')],
])('another encoding is named where it matters: %s', (_, mtl, obj) => {
  save('looks.mtl', mtl);
  return expectRefusal('b.obj', obj, /Windows-1252.*UTF-8/);
});

test('and does no harm in a comment, or in a name that is like no other', async () => {
  save('looks.mtl', ansi('# ©\nnewmtl Grün\nKd 0 1 0\n'));
  const { materials, warnings } = await load('a.obj', ansi(`# ©\n${objWith('Grün')}`));
  expect([materials[0].color, warnings]).toEqual([[0, 1, 0, 1], []]);
});

test.each([
  'map_Bump n.png -bm 0.5',
  'map_Bump -bm 5e-1 n.png',
  'bump -imfchan l -type sphere -bm 0,5 -clamp on "n.png" # fine',
  'norm -bm .5 \\\n  n.png',
  'map_Bump -bm 0.5 maps/wall #2-s 1.png',
])('%j is a normal map at half strength', async (statement) => {
  const { materials, warnings } = await loadWith(statement);
  expect([materials[0].normalScale, materials[0].normalMap?.image.pixels[2], warnings]).toEqual([0.5, 255, []]);
});

test.each([
  ['1e-1 0.5 0.5', [0.1, 0.5, 0.5]],
  ['0.5', [0.5, 0.5, 0.5]],
  ['0.1, 0.2, 0.3 # dusk', [0.1, 0.2, 0.3]],
  ['255 51 0', [1, 0.033105, 0]],
  ['xyz 0 0.1 0', [0, 0.18758, 0]],
])('Kd %s is a linear colour', async (text, colour) => {
  expect((await loadWith(`Kd ${text}`)).materials[0].color).toEqual(closeTo([...colour, 1]));
});

test('a word for a number is refused with its line', () =>
  expect(loadWith('Kd 0.1 O.2 0.3')).rejects.toThrow(/looks.mtl:2: "O.2" is not a number/));

test('a texture that is there and cannot be read is refused', async () => {
  save('wall.tga', Buffer.alloc(64, 1));
  await expect(loadWith('map_Kd wall.tga')).rejects.toThrow(/wall.tga cannot be read: .*PNG.*--material/);
});

test('a pair of files that was renamed keeps its colours', async () => {
  save('renamed.mtl', 'newmtl a\nKd 1 0 0\n');
  const { materials, warnings } = await load('renamed.obj', objWith('a').replace('looks', 'untitled'));
  expect([materials[0].color, warnings]).toEqual([[1, 0, 0, 1], []]);
});

test('a COL_ group is one collider, up to the next group or object', async () => {
  const faces = 'g COL_wall\nf 1 2 5\ng body\nf 1 2 3\ng east COL_wall\nf 1 3 5\no lid\nf 2 4 3\n';
  const { mesh, colliderMeshes } = await load('groups.obj', `${CORNERS}v 0 0 9\n${faces}`);
  expect(
    [mesh, ...colliderMeshes.map((collider) => collider.mesh)].map((one) => [triangleCountOf(one), ...sidesOf(one)]),
  ).toEqual([
    [2, 1, 1, 0],
    [2, 1, 1, 9],
  ]);
});

const LEAF = pictureOf(4, (x) => [0, 200, 0, x < 2 ? 255 : 0]);
save('leaf.png', LEAF);
save(
  'gloss.png',
  pictureOf(4, () => [0, 200, 0, 100]),
);
save(
  'holes.png',
  pictureOf(2, (x) => [x * 255, x * 255, x * 255, 255]),
);

test.each([
  ['d 0.25', 'BLEND', 0.25],
  ['d -halo 0,25', 'BLEND', 0.25],
  ['Tr 0.25', 'BLEND', 0.75],
  ['d 1\nTr 0.5', 'OPAQUE', 1],
  ['Tr 1', 'OPAQUE', 1],
  ['map_Kd leaf.png', 'MASK', 1],
  ['map_Kd gloss.png', 'OPAQUE', 1],
  ['map_Kd gloss.png\nmap_d gloss.png', 'BLEND', 1],
  ['map_Kd n.png\nmap_d n.png', 'OPAQUE', 1],
])('%j is %s', async (statements, mode, alpha) => {
  const [{ alphaMode, color }] = (await loadWith(statements)).materials;
  expect([alphaMode, color[3]]).toEqual([mode, alpha]);
});

test("a grey map_d becomes the colour map's alpha, and a map with its own keeps its bytes", async () => {
  const [{ alphaMode, colorMap }] = (await loadWith('map_Kd Tür.png\nmap_d holes.png')).materials;
  expect([alphaMode, ...colorMap.image.pixels.subarray(0, 8)]).toEqual(['MASK', 9, 8, 7, 0, 9, 8, 7, 255]);
  expect((await loadWith('map_Kd leaf.png\nmap_d leaf.png')).materials[0].colorMap.image.file).toEqual(LEAF);
});

test.each([
  ['on', 'clamp'],
  ['off', 'repeat'],
])('-clamp %s makes a map %s', async (word, wrap) => {
  expect((await loadWith(`map_Kd -clamp ${word} n.png`)).materials[0].colorMap.wrap).toEqual([wrap, wrap]);
});
