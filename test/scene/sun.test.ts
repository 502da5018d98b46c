import { expect, test } from 'vitest';
import { radians } from '../../src/geometry/scalar.js';
import { sunFor } from '../../src/scene/sun.js';

const route = { yawAt: () => 0 };
const station = (facing) => ({ facing: radians(facing), pieces: [{}, {}] });
const gate = (facing) => ({ facing: radians(facing), isGate: true, pieces: [{}] });
const apart = (one, other) => Math.round(Math.abs(((one - other + 540) % 360) - 180));

test("the sun stands to one side of a station's front, or else behind a diver who sets out", () => {
  expect(apart(sunFor([station(30)], route), 30)).toBe(50);
  expect(apart(sunFor([], route), 180)).toBe(50);
});

test('it lights both a station and the side of a gate that a diver comes to', () => {
  expect(sunFor([station(0), gate(280)], route)).toBeCloseTo(50);
  expect(apart(sunFor([station(0), gate(0)], route), 0)).toBe(90);
});
