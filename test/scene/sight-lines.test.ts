import { expect, test } from 'vitest';
import type { Vec3 } from '../../src/model/model.js';
import type { Subject } from '../../src/scene/frames.js';
import { backedShare, croppedShare, hiddenShare, walledShare } from '../../src/scene/sight-lines.js';
import type { Site } from '../../src/scene/site.js';
import { Solids } from '../../src/scene/solid.js';

const EYE: Vec3 = [0, 1, 10];
const MARKS: Vec3[] = [
  [-4, 1, 0],
  [4, 1, 0],
];

const siteOf = (heightAt: (x: number, z: number) => number) => ({ ground: { heightAt }, solids: new Solids() }) as Site;
const plantAt = (centre: Vec3) => ({ centre, radius: 1 }) as Subject;

test('a mark is cropped when it is outside the picture, or behind the camera', () => {
  const looking = (target: Vec3) => croppedShare({ name: 'view', position: EYE, target }, MARKS);
  expect([looking([0, 1, 0]), looking([10, 1, 0]), looking([0, 1, 20])]).toEqual([0, 0.5, 1]);
});

test('a mark is backed by a bank close behind it, and not by a far one', () => {
  const bankFrom = (edge: number) => siteOf((x, z) => (x > 0 && z < edge ? 3 : -2));
  expect([-4, -40].map((edge) => backedShare(EYE, MARKS, bankFrom(edge)))).toEqual([0.5, 0]);
});

test('a riser walls a picture in the more the nearer it is, and sand never does', () => {
  const [near, far, none] = [8, 6, -40].map((edge) => {
    const riser = (z: number): number => Number(z < edge);
    const ground = {
      heightAt: (_: number, z: number) => 4 * riser(z),
      siteAt: (_: number, z: number) => ({ rock: riser(z) }),
    };
    const site = { ground, solids: new Solids() } as Site;
    return walledShare({ name: 'view', position: EYE, target: [0, 1, 0] }, site);
  });
  expect([near > 2 * far, far > 0, none]).toEqual([true, true, 0]);
});

test('a mark is hidden by a bank or a plant before it, and not by one behind it', () => {
  const [flat, bank] = [siteOf(() => 0), siteOf((x, z) => (x > 0 && Math.abs(z - 5) < 1 ? 2 : 0))];
  expect(hiddenShare(EYE, MARKS, [], flat, [plantAt([-6, 1, -5])])).toBe(0);
  expect(hiddenShare(EYE, MARKS, [], flat, [plantAt([-2, 1, 5])])).toBe(0.5);
  expect(hiddenShare(EYE, MARKS, [], bank, [])).toBe(0.5);
});
