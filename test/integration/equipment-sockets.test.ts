import { mat4, vec3 } from 'gl-matrix';
import { beforeAll, describe, expect, test } from 'vitest';
import { mergeDraws } from '../../src/model/merged-mesh.js';
import { drawsOf, matrixOf } from '../../src/model/walk.js';
import { bakeHere } from '../support/bake.js';

/** A level's vertices that lie in a socket's plane, as (x, y) of its frame. */
function inPlane(model, name, level) {
  const socket = model.markers.find((marker) => marker.name === name);
  const toSocket = mat4.invert([], matrixOf(model, socket));
  const { positions } = mergeDraws(drawsOf(model.levels[level]));
  return Array.from({ length: positions.length / 3 }, (_, at) =>
    vec3.transformMat4([], positions.subarray(3 * at, 3 * at + 3), toSocket),
  ).filter(([, , z]) => Math.abs(z) < 2e-5);
}

describe.each([
  ['pipe-run', 3, { bores: 'triple', route: 'corner' }, { bores: 'triple', route: 'riser', hidden: 'start' }],
  ['support', 4, { kind: 'truss', feet: 'pad' }, { kind: 'leg', feet: 'mount', hidden: 'bottom' }],
  ['hull-panel', 4, { width: '2', height: '2', curve: 'tight' }, { width: '2', height: '2', curve: 'flat' }],
])('two of %s, at other seeds and qualities', (name, levelCount, ...settings) => {
  const pair = [];
  beforeAll(async () => {
    for (const [at, set] of settings.entries()) {
      const source = { kind: 'archetype', name };
      pair.push(await bakeHere({ source, seed: 60 + at, quality: at, set, textures: 'shared', atlas: undefined }));
    }
  });

  test("meet: each corner of one's lip lies on a vertex of the other, at every level", () => {
    const [first, second] = pair;
    const joints = first.manifest.sockets.flatMap((own) =>
      second.manifest.sockets.filter(({ type }) => own.mates.includes(type)).map((other) => [own.name, other.name]),
    );
    expect(joints.length).toBeGreaterThan(1);
    for (const [own, other] of joints) {
      // What every level draws is the bare lip.
      const [near, ...lower] = Array.from({ length: levelCount }, (_, level) => inPlane(first.model, own, level));
      const lip = near.filter((point) =>
        lower.every((points) => points.some((other) => vec3.distance(point, other) < 4e-5)),
      );
      expect(lip.length).toBeGreaterThan(3);
      for (let level = 0; level < levelCount; level++) {
        const facing = inPlane(second.model, other, level);
        const apart = lip.filter(([x, y]) => !facing.some(([u, v]) => Math.abs(x + u) + Math.abs(y - v) < 4e-5));
        expect(apart, `${own} to ${other} at level ${level}`).toEqual([]);
      }
    }
  });

  test.each([
    [0, [false, false]],
    [0.002, [true, false]],
    [-0.002, [true, true]],
  ])('the gates judge sockets moved %f m outward', (out, refusals) => {
    const [{ model, bake }] = pair;
    const markers = model.markers.map((marker) => ({
      ...marker,
      translation: vec3.add([], marker.translation, vec3.transformQuat([], [0, 0, out], marker.rotation)),
    }));
    expect(bake.archetype.gates.map(({ measure, limit }) => measure({ ...model, markers }) > limit)).toEqual(refusals);
  });
});
