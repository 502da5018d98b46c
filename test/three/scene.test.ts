// What a scene's loader works out without a GPU.
import { Frustum, Matrix4, PerspectiveCamera, Sphere, Vector3 } from 'three';
import { expect, test, vi } from 'vitest';
import { obstaclesOf } from '../../src/three/dive/obstacles.js';
import { BERTH, CLEARANCE, Swimmer } from '../../src/three/dive/swimmer.js';
import { Heights } from '../../src/three/scene/heights.js';
import { Lamps, MOST_LAMPS } from '../../src/three/scene/lamps.js';
import { loadAssets } from '../../src/three/scene/load-assets.js';
import { Sight } from '../../src/three/sight.js';
import { placed, sceneOf } from '../support/scene.js';

const at = (x, y, z) => new Matrix4().makeTranslation(x, y, z);

/** 8 m a side, rising a metre for every two toward -Z, through y = 1 at the origin. */
function ramp() {
  const heights = new Heights(8, -99);
  heights.raise([-4, 2, -4, 4, 2, -4, 4, -2, 4, -4, -2, 4], [0, 2, 1, 0, 3, 2], at(0, 1, 0));
  return heights;
}

test('heights follow the highest triangle, to the very edge', () => {
  const heights = ramp();
  for (const [x, z] of [
    [0, 0],
    [1.13, 1.13],
    [-4, 4],
    [3.9, -2.71],
  ])
    expect(heights.at(x, z)).toBeCloseTo(1 - z / 2, 4);
  expect(heights.at(50, -50)).toBeCloseTo(3, 4);
  heights.raise([-4, 2, -4, -4, 2, 12, 12, 2, -4], [0, 1, 2], at(0, 0, 0));
  expect([heights.at(0, -3), heights.at(0, 3)]).toEqual([2.5, 2]);
  // A blur leaves an even slope as it is, and the right way round.
  expect(ramp().blurred(1)[8 * heights.side + 20]).toBeCloseTo(2, 4);
});

test('a swimmer who heads into a slope goes up it, and stops at the edge', () => {
  const [camera, heights] = [new PerspectiveCamera(), ramp()];
  const sea = { groundAt: (x, z) => heights.at(x, z), manifest: { size: 8 } };
  const swimmer = new Swimmer(camera);
  camera.position.set(0, 1, 3);
  swimmer.turn(0, 0.5);
  for (let frame = 0; frame < 100; frame++) {
    swimmer.swim(new Vector3(0, 0, -1), 0.1, sea);
    expect(camera.position.y).toBeGreaterThanOrEqual(1 - camera.position.z / 2 + CLEARANCE - 1e-4);
  }
  expect(camera.position.z).toBe(CLEARANCE - 4);
});

const WALLS = {
  'thin box': { type: 'box', size: [2, 2, 0.02] },
  sphere: { type: 'sphere', radius: 0.01 },
  capsule: { type: 'capsule', radius: 0.01, height: 1 },
  hull: {
    type: 'convex',
    positions: Float32Array.of(-2, -1, 0.01, 2, -1, 0.01, 0, 2, 0.01, 0, 0, -0.5),
    indices: Uint32Array.of(0, 1, 2, 0, 1, 3, 1, 2, 3, 2, 0, 3),
  },
};

/** Where a hurried swim along -Z ends, in long frames, with the shape at twice its size 5 m over the origin. */
function swimAt(shape, { role = 'solid', trigger = false, turn = 0 } = {}) {
  const camera = new PerspectiveCamera();
  const manifest = sceneOf([placed('rock', [0, 5, 0], 2)], { rock: { role } });
  const matrix = new Matrix4()
    .makeRotationY(turn)
    .scale(new Vector3(2, 2, 2))
    .setPosition(0, 5, 0);
  const obstacles = obstaclesOf({ manifest, colliders: [{ placement: 0, shape, matrix, trigger }] });
  const swimmer = Object.assign(new Swimmer(camera), { obstacles });
  camera.position.set(0, 5, 3);
  for (let frame = 0; frame < 6; frame++) swimmer.swim(new Vector3(0, 0, -3), 0.25, { groundAt: () => 0, manifest });
  return camera.position;
}

test.each(Object.entries(WALLS))('a swimmer stops at a %s, but not at a trigger or a creature', (_, shape) => {
  expect(swimAt(shape).z).toBeCloseTo(0.02 + BERTH);
  for (const soft of [{ trigger: true }, { role: 'creature' }]) expect(swimAt(shape, soft).z).toBeLessThan(-5);
});

test('a swimmer slides along a slanted wall, and goes on past its end', () => {
  const { x, z } = swimAt(WALLS['thin box'], { turn: Math.PI / 4 });
  expect([x > Math.SQRT2, z < -2]).toEqual([true, true]);
});

test('a sight ends at its reach, and takes in what casts a shadow into it', () => {
  const [camera, sight] = [new PerspectiveCamera(60), new Sight()];
  sight.aim(camera, at(0, 0, -10), 40);
  const ball = (y, z) => new Sphere(new Vector3(0, y, z), 1);
  expect([10.8, 11.1, -30.9, -31.1].map((z) => sight.takesIn(ball(0, z)))).toEqual([true, false, true, false]);
  expect([0, -5, 5].map((fall) => sight.takesIn(ball(9, 0), new Vector3(0, fall, 0)))).toEqual([false, true, false]);
});

test('the lamp comes first, then the nearest glows in view, and the last of those fade', () => {
  const scene = sceneOf([placed('bulb', [0, 0, 0])], {
    bulb: { glowPosition: [0, 1, 0], glowColor: [0, 1, 0], glowReach: 2 },
  });
  const row = Array.from({ length: 60 }, (_, index) => at(0, 0, -61 + index));
  const lamps = new Lamps(scene, new Map([['bulb', [at(0, 0, 3), ...row]]]));
  const frustum = new Frustum().setFromProjectionMatrix(new PerspectiveCamera().projectionMatrix);
  lamps.choose(new Vector3(), frustum, new Matrix4(), 1, 1);
  const lampAt = (index) => [...lamps.vectors.subarray(8 * index, 8 * index + 7)];
  expect(lamps.count).toBe(MOST_LAMPS);
  expect(lampAt(0)[3]).toBe(scene.water.lampReach);
  expect([1, 2].map(lampAt)).toEqual([-2, -3].map((z) => [0, 1, z, 2, 0, 1, 0]));
  expect(lampAt(MOST_LAMPS - 1)[5]).toBeLessThan(0.1);
});

test('when one asset fails, the rest are freed or never asked for', async () => {
  const dispose = vi.fn();
  const load = vi.fn(async (id) => {
    if (id === '2') throw new Error('2 is missing');
    return { dispose };
  });
  await expect(
    loadAssets(
      Array.from({ length: 99 }, (_, id) => `${id}`),
      load,
    ),
  ).rejects.toThrow('2 is missing');
  expect(load.mock.calls.length).toBeLessThan(20);
  expect(dispose).toHaveBeenCalledTimes(load.mock.calls.length - 1);
});
