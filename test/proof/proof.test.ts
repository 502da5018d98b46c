import { expect, test } from 'vitest';
import { decodePng } from '../../src/formats/png.js';
import { renderProofs } from '../../src/proof/proof.js';
import { inStudio } from '../../src/proof/render.js';
import { contactSheet, thumbnail } from '../../src/proof/sheet.js';
import { PAINT, REST, soundModel } from '../support/models.js';

const proofs = inStudio(soundModel(), renderProofs);

function changedBy(spoil) {
  const model = soundModel();
  spoil(model, model.levels[0].node.primitives[0]);
  const changed = inStudio(model, renderProofs);
  return Object.keys(proofs).filter((name) => Buffer.compare(proofs[name], changed[name]) !== 0);
}

test('there are ten pictures', () => {
  const names = [
    'final',
    'clay',
    'wireframe',
    'colliders',
    'materials',
    'masks',
    'uv',
    'lods',
    'underwater',
    'close-up',
  ];
  expect(Object.keys(proofs)).toEqual(names.map((name) => `${name}.png`));
  expect(decodePng(proofs['final.png'])).toMatchObject({ width: 1280, height: 640 });
});

test('a change shows in the pictures that are about it, and every other keeps its bytes', () => {
  const recolour = (_, first) => Object.assign(first, { material: { ...PAINT, baseColor: PAINT.orm } });
  expect(changedBy(recolour)).toEqual(['final.png', 'uv.png', 'lods.png', 'underwater.png', 'close-up.png']);
  const addSocketAndMask = ({ markers }, { masks }) => {
    markers.push({ name: 'SOCKET_top', ...REST });
    masks.set(masks.map((value, at) => (at % 4 === 3 ? 255 : value)));
  };
  expect(changedBy(addSocketAndMask)).toEqual(['colliders.png', 'masks.png']);
});

test('a contact sheet holds each picture in order, under any label', () => {
  const flat = (grey) => ({ width: 96, height: 96, channels: 3, pixels: new Uint8Array(96 * 96 * 3).fill(grey) });
  const pictures = [flat(100), flat(150), thumbnail(soundModel(), 96), flat(200), flat(250)];
  const sheet = decodePng(contactSheet(pictures.map((picture, at) => ({ label: 'naïve_'.repeat(at * 4), picture }))));
  const centreOf = (cell) =>
    (Math.floor(cell / 3) * (sheet.height / 2) + 50) * sheet.width + (cell % 3) * (sheet.width / 3) + 50;
  const reds = pictures.map((_, cell) => sheet.pixels[centreOf(cell) * 3]);
  expect(reds).toEqual([100, 150, pictures[2].pixels[(48 * 96 + 48) * 3], 200, 250]);
  expect(reds[2]).toBeGreaterThan(pictures[2].pixels[0] + 40);
});
