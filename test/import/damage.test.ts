// Files damaged at random either import as sound data, or are refused in our own words.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '../../src/io/errors.js';
import { binaryFbx, material, model, SHAPE, SKIN, square, take, textFbx, texture } from './fbx-files.js';
import { CUBE, cubeWith, glbOf, gltfOf, STREAMS } from './gltf-files.js';
import { dracoGlb, ktx2, meshoptGlb, texturedGlb, webp } from './packed-files.js';
import { expectRefusal, load, pngOf } from './support.js';

const RUNS = { seed: 18, numRuns: Number(process.env.DAMAGE_RUNS ?? 25), endOnFailure: true };
const SCENE = [
  ...[model(), square(), material(), ...SKIN, ...SHAPE],
  ...texture(40, 'DiffuseColor', 'a.png', pngOf(1, 2, 3)),
  ...take(13, 'Lcl Rotation', 'Z', [0, 45, 90]),
];
const MOVING_STREAMS = [
  ...STREAMS,
  ['VEC4', new Uint16Array(32)],
  ['VEC4', new Float32Array(32).map((_, at) => Number(at % 4 === 0))],
  ['SCALAR', Float32Array.of(0, 1)],
  ['VEC3', Float32Array.of(0, 0, 0, 0, 1, 0)],
  ['VEC3', CUBE.positions.map((value) => value / 4)],
];
const MOVING = {
  scenes: [{ nodes: [0, 1] }],
  nodes: [
    { name: 'Body', mesh: 0, skin: 0, weights: [0.5] },
    { name: 'Hip', translation: [0, 1, 0], rotation: [0, 0, 0, 1], scale: [1, 2, 1] },
  ],
  meshes: [cubeWith({ TEXCOORD_0: 2, NORMAL: 3, JOINTS_0: 4, WEIGHTS_0: 5 }, { targets: [{ POSITION: 8 }] })],
  skins: [{ joints: [1] }],
  animations: [
    {
      samplers: [
        { input: 6, output: 7, interpolation: 'LINEAR' },
        { input: 6, output: 6 },
      ],
      channels: [
        { sampler: 0, target: { node: 1, path: 'translation' } },
        { sampler: 1, target: { node: 0, path: 'weights' } },
      ],
    },
  ],
};

function isAllFinite(value, seen = new Set()) {
  if (typeof value !== 'object' || !value || seen.has(value))
    return typeof value !== 'number' || Number.isFinite(value);
  seen.add(value);
  return Object.keys(value).every((key) => ['textures', 'extras'].includes(key) || isAllFinite(value[key], seen));
}

async function expectSoundOrRefused(name, bytes) {
  const result = await load(name, bytes).catch((error) => error);
  if (!(result instanceof Error))
    return void expect(isAllFinite([result.trees, result.markers, result.clips])).toBe(true);
  expect(result).toBeInstanceOf(InputError);
  expect(['Error', 'InputError'], result.cause.stack).toContain(result.cause.constructor.name);
  expect(result.message).not.toMatch(/\n|Cannot read|Unexpected|Malformed|is not a function|out of bounds/);
}

/** Some bytes from `start` on are replaced, and the end may be cut off. */
const damageTo = (file, start = 0, values = fc.nat(255)) =>
  fc
    .tuple(
      fc.array(fc.tuple(fc.noBias(fc.integer({ min: start, max: file.length - 1 })), values), {
        minLength: 1,
        maxLength: 3,
      }),
      fc.option(fc.noBias(fc.nat(file.length)), { freq: 2 }),
      fc.boolean(),
    )
    .map(([changes, length, isCut]) => {
      const copy = Buffer.from(file);
      for (const [at, value] of changes) copy[at] = value;
      return copy.subarray(0, isCut && length ? length : undefined);
    });
const inBuffer = (glb) => damageTo(glb, glb.indexOf('BIN\0') + 4);

test.each([
  ['FBX text', 'fbx', () => damageTo(textFbx(SCENE), 0, fc.constantFrom(...Buffer.from('0129-e.,:"{}\n x')))],
  ['binary FBX', 'fbx', () => damageTo(binaryFbx(SCENE))],
  ['Draco', 'glb', async () => inBuffer(await dracoGlb())],
  ['meshopt', 'glb', async () => inBuffer(await meshoptGlb())],
  ['KTX2', 'glb', () => damageTo(ktx2()).map((bytes) => texturedGlb(bytes, 'KHR_texture_basisu'))],
  ['WebP', 'glb', async () => damageTo(await webp()).map((bytes) => texturedGlb(bytes, 'EXT_texture_webp'))],
  ['skins, morphs and clips', 'glb', () => inBuffer(glbOf(MOVING, MOVING_STREAMS))],
])('damaged bytes in %s', async (_, ending, make) => {
  await fc.assert(
    fc.asyncProperty(await make(), (bytes) => expectSoundOrRefused(`damaged.${ending}`, bytes)),
    RUNS,
  );
});

test('wrong values in the JSON of skins, morphs and clips', async () => {
  const { json } = gltfOf(MOVING, MOVING_STREAMS);
  const pathsIn = (value) =>
    typeof value === 'object'
      ? Object.keys(value).flatMap((key) => [[key], ...pathsIn(value[key]).map((path) => [key, ...path])])
      : [];
  const wrong = fc.constantFrom(undefined, null, -1, 0, 1, 2, 4, 7, 0.5, 1e9, 1e300, 'x', [], {}, [0], true);
  const property = fc.asyncProperty(fc.noBias(fc.constantFrom(...pathsIn(json))), wrong, (path, value) => {
    const copy = structuredClone(json);
    path.slice(0, -1).reduce((owner, key) => owner[key], copy)[path.at(-1)] = value;
    return expectSoundOrRefused('damaged.glb', glbOf(copy, MOVING_STREAMS));
  });
  await fc.assert(property, { ...RUNS, numRuns: RUNS.numRuns * 4 });
});

test.each([
  ['a texture coordinate', 2],
  ['a normal', 3],
  ['a skin weight', 5],
  ['a key', 6],
  ['a key', 7],
  ['a morph target', 8],
])('%s that is not finite is refused', async (what, stream) => {
  const [type, values] = MOVING_STREAMS[stream];
  const file = glbOf(MOVING, MOVING_STREAMS.with(stream, [type, values.with(1, Number.NaN)]));
  await expectRefusal('bad.glb', file, new RegExp(`${what} of .* is not finite`));
});

test('the files that are damaged here are whole to start with', async () => {
  for (const [name, bytes] of [
    ['a.fbx', textFbx(SCENE)],
    ['a.fbx', binaryFbx(SCENE)],
    ['a.glb', glbOf(MOVING, MOVING_STREAMS)],
  ])
    expect((await load(name, bytes)).clips).toHaveLength(1);
});

test.each([-0.5, 40])('a skin weight of %d is refused', (weight) => {
  const streams = MOVING_STREAMS.with(5, ['VEC4', MOVING_STREAMS[5][1].with(0, weight)]);
  return expectRefusal('bad.glb', glbOf(MOVING, streams), /skin weight of Body is not between 0 and 1/);
});

test('a joint that the skin lacks is refused only where it has weight', async () => {
  const withJoint = (at) => glbOf(MOVING, MOVING_STREAMS.with(4, ['VEC4', new Uint16Array(32).with(at, 65535)]));
  await expectRefusal('bad.glb', withJoint(0), /a joint that its skin does not have/);
  const { trees } = await load('idle.glb', withJoint(1));
  expect(Math.max(...trees[0].children[0].primitives[0].joints)).toBe(0);
});
