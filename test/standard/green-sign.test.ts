import { expect, test } from 'vitest';
import { measureTexels } from '../../src/standard/gates/measure/texels.js';

const [SIZE, PATCH] = [1024, 70];

/** One small island of gentle bumps, with one texel at right angles to its neighbours. */
function agreementWith(crease, green) {
  const pixels = new Uint8Array(SIZE * SIZE * 3).fill(128);
  const owners = new Uint32Array(SIZE * SIZE);
  for (let y = 0; y < PATCH; y++) {
    for (let x = 0; x < PATCH; x++) {
      owners[y * SIZE + x] = 1;
      pixels[(y * SIZE + x) * 3] = 128 - 20 * Math.cos(x / 3) * Math.sin(y / 3);
      pixels[(y * SIZE + x) * 3 + 1] = 128 + 20 * green * Math.sin(x / 3) * Math.cos(y / 3);
    }
  }
  pixels.set([255, 255], (30 * SIZE + crease) * 3);
  const map = { width: SIZE, height: SIZE, channels: 3, pixels };
  const surface = { materials: [{ baseColor: map, normal: map }], materialOfTriangle: [0], areas: [1], area: 1 };
  return measureTexels(surface, { size: SIZE, owners })[0].greenAgreement;
}

test.each([1, -1])('a crease does not hide which way green points on a small material: %i', (green) => {
  for (let crease = 20; crease < 41; crease++) expect(green * agreementWith(crease, green)).toBeGreaterThan(0.6);
});
