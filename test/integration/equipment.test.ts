// Rules that hold of what equipment emits, before any bake. An emit is cheap, so each is tried on many seeds.
import { quat, vec3 } from 'gl-matrix';
import { Triangle, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { finishSurfaces, pickFinish } from '../../archetypes/hard-surface/finish.js';
import { sidesOf } from '../../archetypes/hard-surface/fittings.js';
import * as LABELS from '../../archetypes/hard-surface/labels.js';
import * as SCREENS from '../../archetypes/hard-surface/screens.js';
import { times } from '../../src/authoring/index.js';
import { Kit } from '../../src/authoring/kit.js';
import { createRandom } from '../../src/authoring/random.js';
import { TAG_SLOT, TAG_STRIDE } from '../../src/geometry/mesh.js';
import { runStages } from '../../systems/schedule.js';
import { designOf } from '../../systems/state/bake.js';
import { emitParts } from '../../systems/state/parts.js';
import { scheduleThrough, startBake } from '../support/bake.js';

const [LOD0, LOD1] = [0.55, 0.3];
const SEEDS = times(12, (at) => at + 1);
const SMALL_PARTS = /bolts|rivets|screws|cables/;

/** The plan, and each part's triangles, copies included, at a detail. */
async function emitted(name, seed, set = {}, detail = LOD0) {
  const bake = await startBake({ source: { kind: 'archetype', name }, seed, set, textures: 'shared' });
  await runStages(bake, {}, scheduleThrough('emit'));
  const { plan, slotNames } = designOf(bake);
  const triangles = emitParts(bake, bake.archetype, detail).parts.flatMap(([, part]) => {
    const { positions, indices, tags, channels, layout } = part.mesh;
    const first = times(indices.length / 3, (at) => ({
      part: part.name,
      parent: part.options.parent,
      slot: slotNames[tags[at * TAG_STRIDE + TAG_SLOT]],
      alpha: channels[3 * at * layout.length + layout.indexOf('alpha')],
      corners: times(3, (k) => times(3, (axis) => positions[3 * indices[3 * at + k] + axis])),
    }));
    const copy = (matrix) =>
      first.map((one) => ({ ...one, corners: one.corners.map((point) => vec3.transformMat4([], point, matrix)) }));
    return first.concat(...part.matrices.map(copy));
  });
  return { plan, slotNames, triangles, parts: [...new Set(triangles.map(({ part }) => part))].join() };
}

function distanceTo(triangles, position) {
  const [point, nearest, face] = [new Vector3(...position), new Vector3(), new Triangle()];
  return triangles.reduce((least, { corners }) => {
    for (const [at, corner] of [face.a, face.b, face.c].entries()) corner.fromArray(corners[at]);
    return Math.min(least, face.closestPointToPoint(point, nearest).distanceTo(point));
  }, Infinity);
}

describe.each([
  ['crate', ['Open', 'Loot', 'Grip_left', 'Grip_right']],
  ['pipe-run', ['Open', 'Scan', 'Repair']],
  ['hand-tool', ['Grip']],
  ['console', ['Use', 'Grip', 'Scan', 'Repair']],
  ['support', ['Repair', 'Weld']],
  ['hull-panel', ['Open', 'Cut']],
])('%s', (name, verbs) => {
  test('has the four slots, masks all that glows, puts its anchors on itself, and is another design at most seeds', async () => {
    const designs = new Set();
    for (const seed of SEEDS) {
      const { plan, slotNames, triangles, parts } = await emitted(name, seed);
      expect(slotNames).toEqual(['casing', 'metal', 'rubber', 'lamp']);
      expect(triangles.filter(({ slot, alpha }) => slot === 'lamp' && alpha !== 1)).toEqual([]);
      expect(Object.keys(plan.anchors)).toEqual(expect.arrayContaining(verbs));
      // Loot lies in the open middle of the tub.
      for (const [verb, { position }] of Object.entries(plan.anchors).filter(([verb]) => verb !== 'Loot'))
        expect.soft(distanceTo(triangles, position), `seed ${seed} ${verb}`).toBeLessThan(0.035);
      designs.add(`${parts} ${triangles.length}`);
    }
    expect(designs.size).toBeGreaterThanOrEqual(8);
  });

  test('drops its bolts and cables at LOD1', async () => {
    for (const seed of SEEDS.slice(0, 4)) {
      expect((await emitted(name, seed)).parts).toMatch(SMALL_PARTS);
      expect((await emitted(name, seed, {}, LOD1)).parts).not.toMatch(SMALL_PARTS);
    }
  });
});

test.each(['crate', 'pipe-run', 'hand-tool', 'console', 'support'])(
  'the %s gains triangles with each step of quality, and stays within its budget',
  async (name) => {
    for (const seed of SEEDS.slice(0, 6)) {
      const counts = [];
      for (const detail of [LOD0, 0.8, 1]) counts.push((await emitted(name, seed, {}, detail)).triangles.length);
      expect.soft(counts[1] / counts[0], `seed ${seed}`).toBeGreaterThan(1.07);
      expect.soft(counts[2] / counts[1], `seed ${seed}`).toBeGreaterThan(1.06);
      expect.soft(counts[2], `seed ${seed}`).toBeLessThanOrEqual(name === 'support' ? 15_000 : 6000);
    }
  },
);

test('any paint is one of the pale livery, and a named paint is the colour of the body', () => {
  const bodyOf = (paint, seed) =>
    finishSurfaces(pickFinish({ wear: 0.5, paint }, createRandom(seed))).casing.layers[0].colors[0].role;
  expect(new Set(times(40, (seed) => bodyOf('any', seed)))).toEqual(new Set(['paint-ivory', 'paint-mist']));
  for (const paint of ['orange', 'yellow', 'teal', 'ivory', 'olive', 'red'])
    expect(bodyOf(paint, 1)).toBe(`paint-${paint}`);
});

test('every stencil lies whole on its sheet', () => {
  for (const [places, { area }] of [
    [LABELS, LABELS.labels],
    [SCREENS, SCREENS.screens],
  ]) {
    const stencils = Object.values(places).flatMap((place) => (place.width ? [place] : Object.values(place)));
    const placed = stencils.filter(({ width }) => width);
    expect(placed.length).toBeGreaterThan(10);
    for (const { at, width, height } of placed) {
      expect(at[0] + width / 2).toBeLessThan(area[2] + 1e-9);
      expect(at[1] + height / 2).toBeLessThan(area[3] + 1e-9);
    }
  }
});

test('barnacles come with wear', async () => {
  expect((await emitted('support', 1, { wear: 0 })).parts).not.toMatch('barnacles');
  expect((await emitted('support', 1, { wear: 1 })).parts).toMatch('barnacles');
});

test('a round part has at least 12 sides at LOD0', () => {
  expect([LOD0, 1].flatMap((detail) => [8, 24].map((most) => sidesOf(new Kit(detail), most)))).toEqual([
    12, 16, 12, 24,
  ]);
});

test.each([
  ['pipe-run', 'both'],
  ['support', 'both'],
  ['hull-panel', 'all'],
])('a hidden connector of the %s loses faces, and moves no socket or collider', async (name, hidden) => {
  const [shown, joined] = [await emitted(name, 3), await emitted(name, 3, { hidden })];
  expect(joined.triangles.length).toBeLessThan(shown.triangles.length);
  expect(Object.values(joined.plan.sockets)).toEqual(
    Object.values(shown.plan.sockets).map((socket) => ({ ...socket, hidden: true })),
  );
  expect(joined.plan.collision).toEqual(shown.plan.collision);
});

test.each([
  ['cutter', 'Cut'],
  ['drill', 'Drill'],
  ['scanner', 'Scan'],
])("a %s's grip fits a hand at any size, and its work is done ahead of its housing", async (job, verb) => {
  for (const size of [0, 1]) {
    const { plan, triangles } = await emitted('hand-tool', 1, { job, size });
    const [, palm] = plan.anchors.Grip.position;
    const held = triangles
      .flatMap(({ part, corners }) => (part === 'grip' ? corners : []))
      .filter(([, y]) => Math.abs(y - palm) < 0.03);
    const across = 2 * Math.max(...held.map(([, , z]) => z));
    expect(across).toBeGreaterThan(0.03);
    expect(across).toBeLessThan(0.038);
    expect(plan.anchors[verb].position[0]).toBeGreaterThan(plan.nose + 0.05);
  }
});

test.each(['case', 'cargo', 'pod'])("a %s's lid opens a quarter turn, clear of its tub", async (form) => {
  const { plan, triangles } = await emitted('crate', 1, { form });
  const { position: hinge, axis } = plan.pivots.lid;
  const quarter = quat.setAxisAngle([], axis, Math.PI / 2);
  const opened = triangles
    .flatMap(({ part, parent, corners }) => ([part, parent].includes('lid') ? corners : []))
    .map((point) => vec3.transformQuat([], vec3.subtract([], point, hinge), quarter));
  expect(Math.max(...opened.map(([, y]) => y))).toBeGreaterThan(plan.body.depth);
  expect(opened.filter(([, y, z]) => y < 0 && z > 0)).toEqual([]);
});
