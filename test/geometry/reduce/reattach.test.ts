import { expect, test } from 'vitest';
import { reattach } from '../../../src/geometry/reduce/reattach.js';
import { heapScratch } from '../../../src/kernels/scratch.js';
import { box, merge } from '../../support/meshes.js';

const body = box([1, 1, 1], [0, 0.5, 0]);
const knob = (x, y) => box([0.1, 0.1, 0.1], [x, y, 0]);
const settled = (...meshes) => [...reattach(merge(meshes), { gap: 0.02, ground: 0 }, heapScratch)];

test('pieces that touch each other but nothing else slide together onto the body', () => {
  const expected = [...merge([body, knob(0, 1.05), knob(0, 1.15), knob(0.55, 0.5)]).positions];
  const actual = settled(body, knob(0, 1.25), knob(0, 1.35), knob(0.7, 0.5));
  expect(actual).toEqual(expected.map((value) => expect.closeTo(value, 2)));
});

test('what stands on the ground, or is within the gap of the body, stays exactly', () => {
  const meshes = [body, knob(2, 0.05), knob(0, 1.063), knob(0.557, 0.5)];
  expect(settled(...meshes)).toEqual([...merge(meshes).positions]);
});
