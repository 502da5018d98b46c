import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { imageOfPixels } from '../../../src/formats/authored-image.js';
import { authoredMaterial } from '../../../src/model/authored.js';
import { AUTHORED_GATES } from '../../../src/standard/gates/authored.js';
import { CORRUPTION_GATES } from '../../../src/standard/gates/corruption.js';
import { judge, QUALITY_GATES } from '../../../src/standard/gates/judge.js';
import { DEFAULT_STANDARD } from '../../../src/standard/standard.js';
import { impostorModel } from '../../support/impostor.js';
import { assumeLikeness } from '../../support/likeness.js';
import { box, merge, sphere } from '../../support/meshes.js';
import {
  chart,
  collider,
  cube,
  dimples,
  image,
  level,
  node,
  normalMap,
  PAINT,
  primitive,
  soundModel,
} from '../../support/models.js';
import { changed, skinnedModel, vatModel } from '../../support/motion.js';

// These models are a metre wide, on a page of 256.
const texelDensity = Object.fromEntries(Object.keys(DEFAULT_STANDARD.texelDensity).map((name) => [name, 96]));
const resultsOf = (model, standard = {}, options = {}) =>
  judge(model, { ...DEFAULT_STANDARD, texelDensity, ...standard }, { bevelled: true, ...options });
const failuresOf = (...args) => resultsOf(...args).filter(({ outcome }) => outcome === 'fail');
const refusals = (...args) => [...new Set(failuresOf(...args).map(({ code }) => code))];

const body = (model, index = 0) => model.levels[index].node.primitives[0];
const chamfered = () => cube(1, 0.2);

/** The sound model, after `spoil` has changed it in place. */
function spoilt(spoil, changes = {}) {
  const model = soundModel(changes);
  spoil(body(model), model);
  return model;
}
const withFaces = (faces, index = 0, changes = {}) =>
  spoilt((_, { levels }) => levels.splice(index, 1, level(index, [primitive(faces, PAINT)])), changes);
const withScale = (index, scale) =>
  spoilt((_, { levels }) => Object.assign(levels[index].node, { scale: [scale, scale, scale] }));
const withMaterial = (maps, changes = {}) =>
  spoilt((first) => Object.assign(first, { material: { ...PAINT, ...maps } }), changes);
const withColour = (texel, maps = {}, changes = {}) =>
  withMaterial({ baseColor: image('TX_colour', 256, texel), ...maps }, changes);
const withChannel = (channel, value, model = soundModel()) => {
  const { masks } = body(model);
  for (let at = channel; at < masks.length; at += 4) masks[at] = value;
  return model;
};
const withShape = (shape) => soundModel({ colliders: [collider(shape, { translation: [0, 0.5, 0] })] });
const hull = ({ positions, indices }) => ({ type: 'convex', positions, indices });

/** Moves the UVs of the first `count` faces, each relative to its own first corner. */
function withUvs(move, count = 26) {
  const faces = chart(chamfered());
  for (const face of faces.slice(0, count)) {
    const [left, top] = face.uvs[0];
    face.uvs = face.uvs.map(([u, v]) => move(u - left, v - top)).map(([u, v]) => [u + left, v + top]);
  }
  return withFaces(faces);
}

/** On the shared route, with `perMetre` units of TEXCOORD_0 to a metre. */
function tiled(perMetre, maps = {}) {
  return spoilt((first) =>
    Object.assign(first, {
      uv0: first.uv1.map((x) => x * 4.7 * perMetre),
      material: { ...PAINT, page: 'tiles', ...maps },
    }),
  );
}

/** Each texel of the page is `inside` where an island has it, and black elsewhere. */
function unbled(inside) {
  const faces = chart(chamfered());
  const within = (u, v, uvs) =>
    uvs.every(([x, y], k) => (uvs.at(k - 1)[0] - x) * (v - y) - (uvs.at(k - 1)[1] - y) * (u - x) >= 0);
  return image('TX_unbled', 256, (u, v) => (faces.some(({ uvs }) => within(u, v, uvs)) ? inside : [0, 0, 0]));
}

const table = () => [...chamfered(), ...cube(0.9, 0.2, [0.92, 0, 0])];
const flipGreen = (map) => ({ ...map, pixels: map.pixels.map((byte, at) => (at % 3 === 1 ? 255 - byte : byte)) });
const grain = (u) => 3 * Math.sin(u * 40);
const rock = { surface: 'rock' };
const plant = { assetClass: 'flora', surface: 'organic' };

/** As a kept import whose author made this material, over a picture of one colour. */
function kept(model, definition = {}) {
  const picture = imageOfPixels(
    'paint',
    image('', 256, () => [200, 90, 40]),
  );
  const base = { pbrMetallicRoughness: { baseColorTexture: { index: 0 }, metallicFactor: 0 } };
  const material = authoredMaterial({ ...base, ...definition }, [{ image: picture, sampler: {} }]);
  for (const { node } of model.levels) for (const first of node.primitives) first.material = material;
  return { ...model, imported: true, kept: true };
}
const against = (rig) => [{}, { source: { rig, shapeOnly: false } }];
const blue = { pbrMetallicRoughness: { baseColorFactor: [0, 0, 1, 1] } };

const slab = (half) => [
  [
    [-half, 0, -half],
    [-half, 0, half],
    [half, 0, half],
    [half, 0, -half],
  ],
];
const sheetOf = (mesh) => collider({ type: 'trimesh', positions: mesh.positions, indices: mesh.indices });
/** A flat tile, whose HLOD reaches `half` metres from the middle. */
function tile(half = 1, changes = {}) {
  const levels = [1, 1, 1, half].map((own, index) => level(index, [primitive(chart(slab(own)), PAINT)]));
  const colliders = [sheetOf(levels[0].node.primitives[0])];
  return soundModel({ ...rock, assetClass: 'geology', ground: true, levels, colliders, ...changes });
}

/** For each gate, the arguments of a judgement in which it must refuse. */
const REFUSED = {
  'empty-level': () => [spoilt((_, { levels }) => levels.pop())],
  'stream-lengths': () => [spoilt((first) => Object.assign(first, { normals: first.normals.slice(3) }))],
  'index-out-of-range': () => [spoilt(({ indices, positions }) => indices.fill(positions.length / 3, 5, 6))],
  'non-finite': () => [spoilt(({ tangents }) => tangents.fill(Number.NaN, 5, 6))],
  'corrupt-transform': () => [withScale(1, -1)],
  extent: () => [withScale(0, 1e-4)],
  degenerate: () => [spoilt(({ indices }) => indices.fill(0, 0, 2))],
  'corrupt-page': () => [spoilt((_, { levels }) => Object.assign(levels[2], { atlasSize: 1e6 }))],
  'corrupt-collider': () => [withShape({ type: 'sphere', radius: Number.NaN })],
  'triangle-budget': () => [soundModel(), { budgets: { prop: [44, 44, 43, 12] } }],
  'lod-order': () => [withFaces(chart(cube()), 1)],
  'screen-coverage': () => [soundModel({ screenCoverage: [0.1, 0.2, 0.02, 0.01] })],
  'non-unit': () => [spoilt(({ normals }) => normals.set(normals.slice(0, 3).map((x) => x * 1.006)))],
  'normals-facing-in': () => [spoilt(({ normals }) => normals.set(normals.map((x) => -x)))],
  'tangents-wrong': () => [spoilt(({ tangents }) => tangents.set(tangents.map((x, at) => (at % 4 === 3 ? -x : x))))],
  'see-through': () => [withFaces(chart(chamfered()).slice(1))],
  'open-edges': () => [withFaces(chart(chamfered()).slice(1), 0, rock)],
  'non-manifold-edges': () => [withFaces(chart([...cube(), ...cube(1, 0, [1, 0, 1])]), 0, rock)],
  'floating-pieces': () => [withFaces(chart([...chamfered(), ...cube(0.3, 0, [0, 1.03, 0])]))],
  'razor-edges': () => [withFaces(chart(cube()))],
  'flat-panel': () => [withFaces(chart(cube(2, 0.2)))],
  'z-fighting': () => [withFaces(chart([...chamfered(), ...cube(0.4, 0.1, [0, 0.6, 0])]))],
  'keeps-outline': () => [withScale(1, 0.85)],
  'adds-no-bulk': () => [withScale(2, 1.18)],
  undersize: () => [withScale(3, 0.6)],
  oversize: () => [withScale(3, 1.25)],
  'uv-collapsed': () => [withUvs(() => [0, 0], 1)],
  'uv-overlap': () => [withUvs((u, v) => [u + 0.17, v], 1)],
  'uv-gap': () => [withFaces(chart(chamfered(), 5 / 256))],
  'uv-border': () => [withUvs((u, v) => [u - 2 / 256, v])],
  'uv-stretched-triangles': () => [withUvs((u, v) => [u / 1.16, v], 1)],
  'uv-stretched-area': () => [withUvs((u, v) => [u / 1.16, v])],
  'uv-tiny-islands': () => [withUvs((u, v) => [u / 10, v / 10], 1)],
  'uv-even-density': () => [withUvs((u, v) => [u * 0.7, v * 0.7], 9)],
  'uv-page-used': () => [withUvs((u, v) => [u * 0.6, v * 0.6])],
  'uv-metres': () => [tiled(2.5)],
  'texel-density': () => [soundModel(), {}, { tileDensities: [95] }],
  'texel-density-page': () => [soundModel(), DEFAULT_STANDARD],
  'mask-red-spread': () => [withChannel(0, 90)],
  'mask-occlusion-spread': () => [withChannel(2, 255, withFaces(chart(table())))],
  'mask-occlusion-open': () => [withChannel(2, 150)],
  'sway-at-root': () => [withChannel(0, 3, soundModel(plant))],
  names: () => [withMaterial({ name: 'Material.001' })],
  'material-slots': () => [
    spoilt((first, { levels }) =>
      levels[0].node.primitives.push(...[1, 2, 3, 4].map(() => ({ ...first, material: { ...PAINT } }))),
    ),
  ],
  'two-sided-solids': () => [withMaterial({ doubleSided: true })],
  'texture-size': () => [withMaterial({ orm: image('TX_orm', 100, () => [1, 2, 3]) })],
  'texture-page': () => [withMaterial({ baseColor: image('TX_small', 128, () => [1, 2, 3]) })],
  bleed: () => [withMaterial({ orm: unbled([255, 128, 0]) })],
  'tile-seam': () => [tiled(1, { orm: image('TX_ramp', 64, (_, v) => [255, 100 + 50 * v, 0]) })],
  'colour-clipping': () => [withColour((u) => [200 + 70 * u, 100, 100])],
  'colour-too-dark': () => [withColour((u) => [25 + grain(u), 25, 25])],
  'colour-too-bright': () => [withColour((u) => [250 + grain(u), 250, 250])],
  'colour-flat': () => [withColour(() => [120, 90, 60])],
  'normal-too-flat': () => [withMaterial({ normal: normalMap(256, () => 0) })],
  'normal-too-steep': () => [withMaterial({ normal: normalMap(256, (u) => u) })],
  'normal-green-sign': () => [withMaterial({ normal: flipGreen(normalMap(256, dimples)) })],
  'collider-missing': () => [spoilt((_, { colliders }) => Object.assign(colliders[0], { trigger: true }))],
  'collider-count': () => [spoilt((_, { colliders }) => colliders.push(...Array(48).fill(colliders[0])))],
  'collider-hull-triangles': () => [withShape(hull(sphere(0.55, 16)))],
  'collider-concave': () => [withShape(hull(merge([box([1, 0.5, 0.5]), box([0.5, 1, 0.5])])))],
  'collider-oversize': () => [withShape({ type: 'capsule', radius: 0.5, height: 1 })],
  'collider-covers-mesh': () => [withShape({ type: 'sphere', radius: 0.3 })],
  'collider-stays-on-mesh': () => [withShape({ type: 'box', size: [1.2, 1.2, 1.2] })],
  'collider-trimesh': () => [soundModel({ colliders: [sheetOf(box([1, 1, 1]))] })],
  'ground-triangles': () => [tile(1, { colliders: [sheetOf(sphere(1, 64))] })],
  'ground-fit': () => [tile(1, { colliders: [{ ...tile().colliders[0], translation: [0, 0.11, 0] }] })],
  'ground-crack': () => [tile(0.999)],
  'corrupt-motion': () => [changed(skinnedModel(), ({ joints }) => joints.fill(2, 0, 1))],
  'corrupt-impostor': () => [impostorModel({ viewSize: 64 })],
  'impostor-outline': () => [impostorModel({ centre: [0, 0.6, 0] })],
  'bone-count': () => [skinnedModel(undefined, 97)],
  'skin-weights': () => [changed(skinnedModel(), ({ weights }) => weights.fill(0.99999, 0, 1))],
  'bind-pose': () => [changed(skinnedModel(), (_, { skin }) => skin.inverseBinds.fill(0.001, 28, 29))],
  'loop-ends': () => [skinnedModel([0, 0.1, 0.001])],
  'frame-flips': () => [skinnedModel([0, -0.9, 0])],
  'frame-collapse': () => [skinnedModel([0, -0.5, 0])],
  likeness: () => [kept(soundModel()), ...against(kept(soundModel(), blue))],
  'likeness-in-motion': () => [kept(skinnedModel([0, 0, 0])), ...against(kept(skinnedModel([0, 0.5, 0])))],
  'authored-overlap': () => [kept(withUvs((u, v) => [u + 0.17, v], 1))],
  'authored-padding': () => [kept(withFaces(chart(chamfered(), 3 / 256)))],
  'alpha-blended': () => [kept(soundModel(), { alphaMode: 'BLEND' })],
  'vat-size': () => [
    changed(vatModel(Array(2000).fill(0)), (first, { levels }) =>
      levels[0].node.primitives.push(...Array(5).fill(first)),
    ),
  ],
};

const GATES = [...CORRUPTION_GATES, ...QUALITY_GATES];

test.each(GATES.map(({ code }) => code))('%s refuses a bad model', (code) => {
  const isListed = AUTHORED_GATES.some((gate) => gate.code === code);
  expect(resultsOf(...REFUSED[code]())).toContainEqual(
    expect.objectContaining({ code, outcome: isListed ? 'authored' : 'fail' }),
  );
});

test("a user's lower level that does not look right only warns, and an older package is not asked", () => {
  const model = kept(soundModel());
  body(model, 2).material = authoredMaterial(blue);
  const outcomes = (options) =>
    resultsOf(model, {}, options)
      .filter(({ code }) => code === 'likeness')
      .map(({ outcome }) => outcome);
  expect(outcomes({ isUsers: true })).toEqual(['pass', 'warn', expect.any(String)]);
  expect(outcomes({})).toContain('fail');
  expect(outcomes({ version: '1.1.0' })).toEqual([]);
});

test('every gate is passed by some sound model, and is in the manual', () => {
  const sound = [soundModel(), soundModel(rock), soundModel(plant), tiled(1), withFaces(chart(table()))];
  const passed = [...sound, skinnedModel(), vatModel(), impostorModel(), kept(skinnedModel()), tile()]
    .flatMap((model) => resultsOf(model, {}, { tileDensities: [96] }))
    .filter(({ outcome }) => outcome === 'pass');
  const manual = readFileSync(new URL('../../../docs/reference/gates.md', import.meta.url), 'utf8');
  for (const { code } of GATES) {
    expect(passed.map((result) => result.code)).toContain(code);
    expect(manual).toContain(`| \`${code}\` `);
  }
});

test.each([
  ['a hard prop', () => soundModel()],
  ['a rock', () => soundModel(rock)],
  ['a plant with no collider', () => soundModel({ ...plant, colliders: [] })],
  ['tiling maps', () => tiled(1)],
  ['stretch just inside the limit', () => withUvs((u, v) => [u / 1.14, v])],
  ['porcelain', () => withColour((u) => [243 + grain(u), 243, 240])],
  ['a dimpled normal map', () => withMaterial({ normal: normalMap(256, dimples) })],
  [
    'a flat white import',
    () => withColour(() => [255, 255, 255], { normal: normalMap(256, () => 0) }, { imported: true }),
  ],
  ['white two-sided glass', () => withColour(() => [255, 255, 255], { transmission: 1, doubleSided: true })],
  ['a white light', () => withColour(() => [255, 255, 255], { emission: PAINT.baseColor })],
  ['a skin', () => skinnedModel()],
  ['a vertex animation', () => vatModel()],
  ['a convex hull', () => withShape(hull(sphere(0.58, 12)))],
])('%s passes', (_, make) => {
  assumeLikeness();
  // The lower levels are not given LOD0's odd look.
  expect(failuresOf(make(), { warnings: ['likeness', 'likeness-in-motion'] })).toEqual([]);
});

test.each([
  ['loop-ends', () => vatModel([0, 0.1, 0.001])],
  ['frame-flips', () => vatModel([0, -0.9, 0])],
  ['frame-collapse', () => vatModel([0, -0.5, 0])],
  ['skin-weights', () => changed(skinnedModel(), ({ weights }) => weights.set([1.5, -0.5]))],
  ['corrupt-motion', () => changed(vatModel(), ({ vatUvs }) => vatUvs.fill(0.99, 1, 2))],
  ['corrupt-motion', () => changed(skinnedModel(), (first) => Object.assign(first, { weights: undefined }))],
  ['corrupt-motion', () => changed(skinnedModel(), (_, { clips }) => clips[0].times.reverse())],
  ['corrupt-motion', () => changed(skinnedModel(), (_, { markers }) => markers.pop())],
])('%s refuses other bad motion (%#)', (code, make) => {
  expect(refusals(make())).toContain(code);
});

const figureOf = (faces, code) => resultsOf(withFaces(chart(faces))).find((result) => result.code === code).figure;

test('a panel is as long as its longest unbroken rectangle', () => {
  expect(figureOf(cube(2, 0.2), 'flat-panel')).toBeCloseTo(1.6);
  // A boss in the middle of each face leaves strips of 0.45 m round it.
  const bosses = [0, 1, 2].flatMap((axis) =>
    [-0.7, 0.7].flatMap((out) => cube(0.7, 0, [0, 0.65, 0].with(axis, [0, 0.65, 0][axis] + out))),
  );
  expect(figureOf([...cube(2, 0.2), ...bosses], 'flat-panel')).toBe(0.45);
});

test('only flush faces that show are said to fight', () => {
  const flush = cube(0.4, 0, [0, 0.6, 0]);
  expect(figureOf([...cube(), ...flush], 'z-fighting')).toBeCloseTo(0.16 / 6.96);
  expect(figureOf([...cube(), ...cube(0.4, 0, [0, 0.601, 0])], 'z-fighting')).toBe(0);
  expect(figureOf([...cube(), ...cube(0.4, 0, [0, 0, 0])], 'z-fighting')).toBe(0);
  expect(figureOf([...cube(), ...flush, ...cube(0.5, 0, [0, 0.9, 0])], 'z-fighting')).toBe(0);
});

test('copies of a part may be stacked on the atlas, and count once each', () => {
  assumeLikeness();
  const model = spoilt((first, { levels }) =>
    levels[0].node.children.push(node('copy', [first], { translation: [0.01, 0.002, 0.005] })),
  );
  expect(failuresOf(model)).toEqual([]);
  expect(resultsOf(model).find(({ code }) => code === 'triangle-budget').figure).toBe(88);
});

test('a piece that rests on the body or on the ground does not float', () => {
  const faces = chart([...chamfered(), ...cube(0.3, 0, [0, 1.004, 0]), ...cube(0.3, 0, [2, 0, 0])]);
  expect(refusals(withFaces(faces))).not.toContain('floating-pieces');
});

test('sharp edges are allowed where they are buried, and on an import baked without a bevel', () => {
  assumeLikeness();
  expect(refusals(withFaces(chart([...chamfered(), ...cube(0.5, 0, [0, 0.499, 0])])))).not.toContain('razor-edges');
  const sharp = withFaces(chart(cube()), 0, { imported: true });
  expect(refusals(sharp)).toContain('razor-edges');
  expect(refusals(sharp, {}, { bevelled: false })).not.toContain('razor-edges');
});

test.each(['baseColor', 'normal', 'emission'])('the %s map must bleed too', (map) => {
  expect(refusals(withMaterial({ [map]: unbled([140, 128, 250]) }))).toContain('bleed');
});

test('a few steep texels neither condemn a normal map nor excuse a flipped one', () => {
  const steep = normalMap(256, (u, v) => dimples(4 * u, 4 * v));
  const isSpot = (texel) => texel % 64 < 6 && (texel >> 8) % 64 < 6;
  const spotted = (map, spots) => ({
    ...map,
    pixels: map.pixels.map((byte, at) => (isSpot(Math.floor(at / 3) + 20 * 257) ? spots.pixels[at] : byte)),
  });
  const sound = spotted(PAINT.normal, flipGreen(steep));
  expect(refusals(withMaterial({ normal: sound }))).not.toContain('normal-green-sign');
  expect(refusals(withMaterial({ normal: flipGreen(sound) }))).toContain('normal-green-sign');
});

test('a dark emission map does not make a material a light', () => {
  assumeLikeness();
  const emission = image('TX_dark', 4, () => [0, 0, 0]);
  expect(refusals(withColour(() => [120, 90, 60], { emission }))).toEqual(['colour-flat']);
});

test('what alpha clips away is no part of an outline', () => {
  assumeLikeness();
  const model = soundModel();
  body(model, 3).material = { ...PAINT, alphaCutoff: 0.5, baseColor: image('TX_clear', 4, () => [9, 9, 9, 0]) };
  expect(refusals(model)).toEqual(['keeps-outline']);
});

test('a message gives the part, the figure and the limit', () => {
  const [model] = REFUSED['floating-pieces']();
  const messageOf = () => failuresOf(model).find(({ code }) => code === 'floating-pieces').message;
  const rest = 'the number of pieces that touch neither the body nor the ground is 1, and must be at most 0';
  expect(messageOf()).toBe(`LOD0 (VIS_test_LOD0, MAT_test): ${rest}`);
  const [primitive] = model.levels[0].node.primitives;
  primitive.parts = [
    { name: 'body', triangles: 44 },
    { name: 'lid', triangles: primitive.indices.length / 3 - 44 },
  ];
  expect(messageOf()).toBe(`LOD0 (lid): ${rest}`);
});

test('a standard can lower a gate to a warning, but never one for corrupt geometry, which stops the rest', () => {
  assumeLikeness();
  const warnings = GATES.map(({ code }) => code);
  const lowered = resultsOf(...REFUSED['colour-flat'](), { warnings }).filter(({ outcome }) => outcome !== 'pass');
  expect(lowered).toMatchObject([{ code: 'colour-flat', outcome: 'warn' }]);
  const corrupt = resultsOf(...REFUSED.degenerate(), { warnings });
  expect(corrupt.filter(({ outcome }) => outcome !== 'pass')).toMatchObject([{ code: 'degenerate', outcome: 'fail' }]);
  expect(corrupt.at(-1).code).toBe('degenerate');
});
