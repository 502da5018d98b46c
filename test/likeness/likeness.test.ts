import { expect, test } from 'vitest';
import { imageOfPixels } from '../../src/formats/authored-image.js';
import { borrowing } from '../../src/kernels/memory.js';
import { Album } from '../../src/likeness/album.js';
import { Likeness } from '../../src/likeness/likeness.js';
import { authoredMaterial } from '../../src/model/authored.js';
import { NO_FLOATS, NO_MASKS } from '../../src/model/vertices.js';
import { REST } from '../support/models.js';

const [NEAREST, CLAMP] = [9728, 33071];

/** Two pixels side by side: red, then clear blue. */
const picture = imageOfPixels('', {
  width: 2,
  height: 1,
  channels: 4,
  pixels: Uint8Array.of(255, 0, 0, 255, 0, 0, 255, 0),
});

function quad({ image = picture, sampler = {}, span = [0, 1], ...definition } = {}, pose = {}) {
  const base = { pbrMetallicRoughness: { baseColorTexture: { index: 0 }, metallicFactor: 0 }, doubleSided: true };
  const primitive = {
    material: authoredMaterial({ ...base, ...definition }, [{ image, sampler: { magFilter: NEAREST, ...sampler } }]),
    positions: Float32Array.of(-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0),
    normals: Float32Array.of(0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1),
    uv0: Float32Array.of(span[0], 1, span[1], 1, span[1], 0, span[0], 0),
    ...{ tangents: NO_FLOATS, uv1: NO_FLOATS, masks: NO_MASKS },
    indices: Uint32Array.of(0, 1, 2, 0, 2, 3),
  };
  return {
    level: 0,
    rig: { markers: [], levels: [{ node: { name: '', ...REST, ...pose, primitives: [primitive], children: [] } }] },
  };
}

const wrong = (source, result) => borrowing(() => new Likeness(source).difference(result, 96).share);

test('a thing is like itself, and a shift of under a pixel costs only its softened rim', () => {
  expect(wrong(quad(), quad())).toBe(0);
  expect(wrong(quad(), quad({}, { translation: [0.01, 0, 0] }))).toBeLessThan(0.04);
  expect(wrong(quad(), quad({}, { translation: [0.3, 0, 0] }))).toBeGreaterThan(0.15);
});

test.each([
  ['a cut-out that became a board', { alphaMode: 'MASK' }, {}, 0.5],
  ['a blend that became a board', { alphaMode: 'BLEND' }, {}, 0.5],
  ['a clamped map that repeats', { span: [-1, 2], sampler: { wrapS: CLAMP } }, { span: [-1, 2] }, 1 / 3],
])('it sees %s', (_, source, result, share) => {
  expect(Math.abs(wrong(quad(source), quad(result)) - share)).toBeLessThan(0.12);
});

test('it names the view from which a side is missing', () => {
  const { share, view } = borrowing(() => new Likeness(quad()).difference(quad({ doubleSided: false }), 96));
  expect(share).toBeGreaterThan(0.3);
  expect(view).toMatch(/back|top|left/);
});

test('a mirrored node shows its front', () => {
  const mirrored = quad({ doubleSided: false, span: [1, 0] }, { scale: [-1, 1, 1] });
  expect(wrong(quad({ doubleSided: false }), mirrored)).toBe(0);
});

test('the error of a thing that has shifted is the shift', () => {
  const errorAt = (pixels) =>
    borrowing(() => new Likeness(quad()).errorOf(quad({}, { translation: [(pixels * Math.sqrt(8)) / 48, 0, 0] }), 48));
  const [still, near, far] = [0, 2, 4].map(errorAt);
  expect([still, Math.round(near), Math.round(far)]).toEqual([0.25, 2, 4]);
});

test('an album draws a thing once, and again when its shape, its material or its map has changed', () => {
  const kept = [];
  const album = new Album({ put: (bytes) => kept.push(bytes.slice()) - 1, u8: (handle) => kept[handle] });
  const viaAlbum = (result) => borrowing(() => new Likeness(quad(), { album }).difference(result, 96).share);
  expect([viaAlbum(quad()), viaAlbum(quad()), kept.length]).toEqual([0, 0, 6]);
  const green = imageOfPixels('', { ...picture, pixels: Uint8Array.of(0, 255, 0, 255, 0, 0, 255, 0) });
  for (const changed of [quad({}, { translation: [0.3, 0, 0] }), quad({ alphaMode: 'MASK' }), quad({ image: green })]) {
    expect(viaAlbum(changed)).toBe(wrong(quad(), changed));
    expect(viaAlbum(changed)).toBeGreaterThan(0.15);
  }
  expect(kept.length).toBe(24);
});
