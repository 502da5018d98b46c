import { mat4, vec3 } from 'gl-matrix';
import { beforeAll, describe, expect, test } from 'vitest';
import { SOCKET_GATES } from '../../archetypes/hard-surface/modules/gates.js';
import { mergeDraws } from '../../src/model/merged-mesh.js';
import { drawsOf, matrixOf } from '../../src/model/walk.js';
import { bakeHere } from '../support/bake.js';

const RECIPES = {
  bend: ['corridor', 3, 0, { route: 'bent', hidden: 'back' }],
  junction: ['junction', 8, 1, { ways: '3', capped: 'left', hidden: 'right' }],
  airlock: ['airlock', 5, 0.35, { length: '3' }],
  door: ['pressure-door', 2, 0, { hinges: 'left' }],
  fineDoor: ['pressure-door', 2, 1, { hinges: 'left' }],
};
const baked = {};

beforeAll(async () => {
  for (const [key, [name, seed, quality, set]] of Object.entries(RECIPES)) {
    const source = { kind: 'archetype', name };
    const { model, manifest } = await bakeHere({ source, seed, quality, set, textures: 'shared', atlas: undefined });
    baked[key] = { model, manifest };
  }
}, 240_000);

const markerOf = (model, name) => model.markers.find((marker) => marker.name === name);

/** A level's triangles in a socket's frame. */
function trianglesAt(model, socket, level) {
  const { positions, indices } = mergeDraws(drawsOf(model.levels[level]));
  const toSocket = mat4.invert([], matrixOf(model, markerOf(model, socket)));
  const corner = (at) => vec3.transformMat4([], positions.subarray(indices[at] * 3, indices[at] * 3 + 3), toSocket);
  return Array.from({ length: indices.length / 3 }, (_, at) => [0, 1, 2].map((k) => corner(at * 3 + k)));
}

/** The same as its neighbour sees them: turned to face it, and `gap` away. */
const opposed = (triangles, gap = 0) => triangles.map((corners) => corners.map(([x, y, z]) => [-x, y, gap - z]));

/** Of 48 rays that leave the passage's middle in the plane `z`, those that do not first meet the front of a face. */
function leaks(triangles, z) {
  const cut = triangles.flatMap((corners) => {
    const crossing = (sign) => {
      const at = corners.findIndex((from, k) => sign * (from[2] - z) < 0 && sign * (corners[(k + 1) % 3][2] - z) >= 0);
      const [from, to] = [corners[at], corners[(at + 1) % 3]];
      return at < 0 ? undefined : vec3.lerp([], from, to, (z - from[2]) / (to[2] - from[2]));
    };
    return crossing(1) ? [[crossing(1), crossing(-1)]] : [];
  });
  return Array.from({ length: 48 }, (_, at) => ((at + 0.3) / 24) * Math.PI).filter((angle) => {
    const [x, y] = [Math.cos(angle), Math.sin(angle)];
    const hits = cut.flatMap((ends) => {
      const [from, to] = ends.map(([u, v]) => ({ along: u * x + (v - 1) * y, aside: (v - 1) * x - u * y }));
      const distance = from.along + ((to.along - from.along) * from.aside) / (from.aside - to.aside);
      return from.aside * to.aside < 0 && distance > 0 ? [{ distance, isFront: from.aside < 0 }] : [];
    });
    return !hits.sort((a, b) => a.distance - b.distance)[0]?.isFront;
  }).length;
}

describe('sockets', () => {
  let ends;
  beforeAll(() => {
    ends = ['bend', 'junction', 'airlock', 'door'].flatMap((key) =>
      baked[key].manifest.sockets.flatMap((socket) =>
        [0, 1, 2, 3].map((level) => {
          const triangles = trianglesAt(baked[key].model, socket.name, level);
          const near = triangles.filter((corners) => corners.some(([, , z]) => z > -0.01));
          return { ...socket, label: `${key} ${socket.name} level ${level}`, level, near };
        }),
      ),
    );
  });

  test('any two that mate, at any two levels, leave no crack and do not overlap', () => {
    const pairs = ends.flatMap((a, at) => ends.slice(at).flatMap((b) => (a.mates.includes(b.type) ? [[a, b]] : [])));
    expect(pairs.length).toBeGreaterThan(400);
    for (const [a, b] of pairs) {
      const joined = [...a.near, ...opposed(b.near)];
      expect(
        [-1e-4, 1e-4].map((z) => leaks(joined, z)),
        `${a.label} to ${b.label}`,
      ).toEqual([0, 0]);
    }
    for (const { near, label } of ends) expect(Math.max(...near.flat().map(([, , z]) => z)), label).toBeLessThan(1e-5);
  });

  test('two that are drawn 1 mm apart do show a crack', () => {
    expect(leaks([...ends[0].near, ...opposed(ends[4].near, 0.001)], 1e-4)).toBe(48);
  });

  test('say which types mate, alike from both sides, and two doors never swing into each other', () => {
    for (const a of ends) for (const b of ends) expect(a.mates.includes(b.type)).toBe(b.mates.includes(a.type));
    expect(baked.door.manifest.sockets.map(({ name, type, mates }) => [name, type, mates])).toEqual([
      ['SOCKET_back', 'passage', ['passage', 'bulkhead']],
      ['SOCKET_front', 'bulkhead', ['passage']],
    ]);
    expect(markerOf(baked.door.model, 'SOCKET_front').extras.type).toBe('bulkhead');
  });

  test('a hidden one has no face in its plane, where an exposed one has its gasket and land', () => {
    expect(ends.filter(({ hidden }) => hidden)).toHaveLength(8);
    for (const { near, hidden, level, label } of ends) {
      const inPlane = near.filter((corners) => corners.every(([, , z]) => z > -1e-5));
      if (hidden || level === 0) expect(inPlane.length, label).toBe(hidden ? 0 : 40);
    }
  });

  test.each([
    [0.002, 0, [true, false]],
    [-0.002, 0, [true, true]],
    [0, 0.002, [true, false]],
    [0, 0, [false, false]],
  ])('the gates judge a socket moved %f m out and %f m up', (out, up, refusals) => {
    const { model } = baked.door;
    const markers = model.markers.map((marker) =>
      marker.name === 'SOCKET_front'
        ? { ...marker, translation: vec3.add([], marker.translation, [0, up, out]) }
        : marker,
    );
    expect(SOCKET_GATES.map(({ measure, limit }) => measure({ ...model, markers }) > limit)).toEqual(refusals);
  });
});

describe('a door', () => {
  test.each([
    ['door', ['']],
    ['airlock', ['back_', 'front_']],
  ])("the %s's leaves are nodes on their hinges, and carry their wheels", (key, prefixes) => {
    const { model } = baked[key];
    for (const { node } of model.levels.slice(0, 3)) {
      expect(node.children.map(({ translation, children }) => [translation, children[0].translation])).toEqual(
        prefixes.map((prefix) =>
          ['leaf', 'wheel'].map((part) => markerOf(model, `PIVOT_${prefix}${part}`).translation),
        ),
      );
    }
    for (const prefix of prefixes) expect(markerOf(model, `PIVOT_${prefix}wheel`).parent).toBe(`PIVOT_${prefix}leaf`);
  });

  test("its leaf's collider fills the opening, and swings out of it with the pivot", () => {
    const { model } = baked.door;
    const moving = model.colliders.filter(({ parent }) => parent);
    expect(moving.map(({ parent, layer }) => [parent, layer])).toEqual([['PIVOT_leaf', 'Moving']]);
    const hinge = markerOf(model, 'PIVOT_leaf');
    const quarter = [...hinge.extras.axis.map((along) => along * Math.SQRT1_2), Math.SQRT1_2];
    const opened = {
      ...model,
      markers: model.markers.map((marker) => (marker === hinge ? { ...hinge, rotation: quarter } : marker)),
    };
    const [shut, open] = [model, opened].map((posed) => mat4.getTranslation([], matrixOf(posed, moving[0])));
    expect(shut).toEqual([0, 1.7, 0.22].map((along) => expect.closeTo(along)));
    expect(open).toEqual([-0.57, 1.7, 0.89].map((along) => expect.closeTo(along)));
  });

  test('has the same sockets, anchors, pivots and colliders at quality 0 and 1', () => {
    const [low, high] = [baked.door.manifest, baked.fineDoor.manifest];
    expect(high.levels[0].triangles).toBeGreaterThan(low.levels[0].triangles);
    expect([high.sockets, high.markers, high.colliders]).toEqual([low.sockets, low.markers, low.colliders]);
  });
});

describe.each(['bend', 'junction', 'airlock', 'door'])("the %s's manifest", (key) => {
  test('holds the proof packet', () => {
    const { manifest, model } = baked[key];
    const [name, seed, , set] = RECIPES[key];
    expect(manifest).toMatchObject({ family: name, seed, id: 'test_1', status: 'static-verified' });
    expect(JSON.parse(manifest.recipe).set).toMatchObject(set);
    expect(manifest.sockets.map((socket) => socket.name)).toEqual(
      model.markers.map((marker) => marker.name).filter((marker) => marker.startsWith('SOCKET_')),
    );
    expect(manifest.levels.map(({ triangles }) => triangles)).toEqual(
      model.levels.map((level) => mergeDraws(drawsOf(level)).triangleCount),
    );
    const [{ bevel, masks, uvSeams, socketCuts, texelsPerMetre, padding }] = manifest.levels;
    expect(bevel).toMatchObject({ thresholdDegrees: 35, segmentsByQuality: { length: 4 } });
    for (const figure of [
      bevel.narrowest,
      bevel.widest,
      // LOD0's edges are all rounded.
      manifest.levels[2].hardEdges,
      uvSeams,
      socketCuts,
      texelsPerMetre,
      padding,
    ])
      expect(figure).toBeGreaterThan(0);
    expect(masks.map(({ least, most }) => most > least)).toEqual([true, true, true, true]);
    expect(manifest.slots.map((slot) => [slot.name, slot.layers[0].baseColor.slice(0, 3)])).toEqual(
      ['casing', 'metal', 'rubber', 'lamp', 'glass'].map((slot) => [slot, 'TX_']),
    );
    expect(manifest.colliders.map(({ layer }) => layer !== '')).toEqual(model.colliders.map(() => true));
    expect(manifest.gates.map(({ code }) => code)).toEqual(expect.arrayContaining(['socket-crack', 'socket-overlap']));
  });

  test('shows that LOD0 skips and narrows no bevel, that LOD1 has no bolts, and that LOD2 keeps its flanges', () => {
    const { levels } = baked[key].manifest;
    const partsAt = (level) =>
      levels[level].parts
        .filter(({ count }) => count > 0)
        .map(({ name }) => name)
        .join();
    expect(levels[0].bevel).toMatchObject({ skipped: 0, narrowed: 0 });
    expect(partsAt(0)).toMatch(/bolts/);
    expect(partsAt(1)).not.toMatch(/bolts|rivets/);
    expect(partsAt(2)).toMatch(/flanges/);
  });
});
