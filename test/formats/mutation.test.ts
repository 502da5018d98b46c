// Seeded damage to each format that users write or bring. MUTATIONS=5000 looks harder.
import { Document, NodeIO } from '@gltf-transform/core';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parsePalette } from '../../src/batch/palette.js';
import { planRecipes } from '../../src/batch/plan.js';
import { parseStandard } from '../../src/batch/standard-file.js';
import { InputError } from '../../src/io/errors.js';
import { parseLane } from '../../src/lane/lane.js';
import { decodeSaved, encodeSaved, savedOf } from '../../src/profile/saved.js';
import { binaryPlyOf, binaryStlOf, load, objOf, pngOf, save, textPlyOf, textStlOf } from '../import/support.js';
import { sampleOf } from '../profile/support.js';
import { box } from '../support/meshes.js';

const BOX = box([1, 2, 3]);
const ODD_WORDS = ['', '-1', '0', '7', '1e39', '4294967296', 'NaN', 'null', '[]', '{}', '"', '\n', '__proto__', '../x'];
const place = fc.noBias(fc.nat(1_000_000));
const damage = fc.tuple(
  fc.constantFrom('byte', 'cut', 'drop', 'repeat', 'word', 'word'),
  place,
  fc.noBias(fc.nat(255)),
);

function damaged(bytes, [kind, where, value]) {
  const text = bytes.toString('latin1');
  const at = where % (text.length || 1);
  const words = [...text.matchAll(/[\w.-]+/g)];
  const { index = 0, 0: word = '' } = words[where % words.length] ?? {};
  const [from, to, middle] = {
    byte: [at, at + 1, String.fromCharCode(value)],
    cut: [at, text.length, ''],
    drop: [at, at + (value % 16), ''],
    repeat: [at, at, text.slice(at, at + value)],
    word: [index, index + word.length, ODD_WORDS[value % ODD_WORDS.length]],
  }[kind];
  return Buffer.from(text.slice(0, from) + middle + text.slice(to), 'latin1');
}

async function gltfFiles() {
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (type, array) => document.createAccessor().setType(type).setArray(array).setBuffer(buffer);
  const texture = document
    .createTexture()
    .setImage(pngOf(200, 90, 10))
    .setMimeType('image/png');
  const primitive = document
    .createPrimitive()
    .setAttribute('POSITION', accessor('VEC3', BOX.positions))
    .setAttribute('TEXCOORD_0', accessor('VEC2', BOX.positions.slice(0, 16)))
    .setIndices(accessor('SCALAR', BOX.indices))
    .setMaterial(document.createMaterial('paint').setBaseColorTexture(texture).setRoughnessFactor(0.5));
  const node = document.createNode('box').setMesh(document.createMesh().addPrimitive(primitive)).setScale([1, 2, 1]);
  document.createScene().addChild(node.addChild(document.createNode('SOCKET_top').setTranslation([0, 1, 0])));
  const { json, resources } = await new NodeIO().writeJSON(document, { basename: 'part' });
  for (const [name, bytes] of Object.entries(resources)) save(name, bytes);
  return { 'a.gltf': JSON.stringify(json), 'a.glb': await new NodeIO().writeBinary(document) };
}

async function readMesh(name, bytes) {
  const { positions, indices } = (await load(name, bytes)).mesh;
  expect(positions.every(Number.isFinite) && indices.every((vertex) => vertex < positions.length / 3)).toBe(true);
}

async function readRecipe(name, bytes) {
  const [first] = await planRecipes([save(name, bytes)], {});
  if (first) expect(first.id).toMatch(/^\w+$/);
}

const MATERIAL = 'newmtl paint\nKd 0.8 0.3 0.1\nNs 40\nmap_Kd -s 2 2 2 paint.png\n';
const readNamedFile = (name, bytes) => {
  save('paint.png', pngOf(200, 90, 10));
  save('paint.mtl', MATERIAL);
  save(name, bytes);
  return readMesh('painted.obj', `mtllib paint.mtl\nusemtl paint\n${objOf(BOX)}`);
};

const ROCKS = { archetype: 'rock', name: 'reef', seeds: '1..5', set: { size: { min: 1, max: 3 } } };
const MESHES = {
  'a.obj': objOf(BOX),
  'a.stl': textStlOf(BOX),
  'b.stl': binaryStlOf(BOX),
  'a.ply': textPlyOf(BOX),
  'b.ply': binaryPlyOf(BOX),
  ...(await gltfFiles()),
};
const asText = (parse) => (name, bytes) => parse(bytes.toString(), name);

test.each([
  ...Object.entries(MESHES).map((file) => [...file, readMesh]),
  ['paint.png', pngOf(200, 90, 10), readNamedFile],
  ['paint.mtl', MATERIAL, readNamedFile],
  ['recipe.json', JSON.stringify({ version: 1, defaults: { quality: 0.7 }, assets: [ROCKS] }), readRecipe],
  ['recipe.yaml', 'assets:\n  - archetype: rock\n    seeds: 1..5\n    set: { size: 2 }\n', readRecipe],
  ['recipe.csv', 'archetype,seeds,quality,size\nrock,1..5,0.7,2\ncrate,7,1,\n', readRecipe],
  ['standard.yaml', 'texelDensity: { prop: 600 }\nbudgets:\n  prop: [5000, 2000, 500, 100]\n', asText(parseStandard)],
  ['palette.yaml', 'brass: "#c09040"\n', asText(parsePalette)],
  ['lane.yaml', 'stages: { unwrap: { ms: 20 } }\nruntime:\n  triangles: 500000\n', asText(parseLane)],
  ['run.profile', encodeSaved(savedOf([sampleOf('a'), sampleOf('b')], 10)), (name, bytes) => decodeSaved(bytes, name)],
])('a damaged %s is read soundly or refused with a message', async (name, contents, read) => {
  const clean = Buffer.from(contents);
  await read(name, clean);
  let refusals = 0;
  const holds = async (damages) => {
    try {
      await read(name, damages.reduce(damaged, clean));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      expect(error.message).not.toMatch(/Cannot read properties|is not a function|is not iterable|\n\s+at /);
      refusals++;
    }
  };
  const numRuns = Number(process.env.MUTATIONS ?? 150);
  await fc.assert(fc.asyncProperty(fc.array(damage, { minLength: 1, maxLength: 3 }), holds), { seed: 12, numRuns });
  expect(refusals).toBeGreaterThan(0);
});
