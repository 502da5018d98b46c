import { mat4, quat, vec3 } from 'gl-matrix';
import { describe, expect, test } from 'vitest';
import { ARCHETYPES } from '../../archetypes/index.js';
import { resolveParameters } from '../../src/authoring/parameters.js';
import { placementMatrix } from '../../src/authoring/placement.js';
import { createRandom } from '../../src/authoring/random.js';

const [RADIUS, HEIGHT] = [0.3, 1.8];
/** The grid that the capsule moves on, and the most that it may step up. */
const [STRIDE, RISE, STEP] = [0.1, 0.04, 0.2];

function planOf(name, seed, set = {}) {
  const archetype = ARCHETYPES.find((candidate) => candidate.name === name);
  return archetype.plan(resolveParameters(name, archetype.parameters, set), createRandom(seed));
}

/** The plan's boxes, with each door leaf turned about its pivot. Nothing else lies inside a module. */
function boxesOf({ collision, pivots }, degrees = 0) {
  return collision.shapes
    .filter(({ shape }) => shape.type === 'box')
    .map(({ shape, translation, rotation, pivot }) => {
      const { position = [0, 0, 0], axis = [0, 1, 0] } = pivots?.[pivot] ?? {};
      const swing = quat.setAxisAngle([], axis, pivot ? (degrees * Math.PI) / 180 : 0);
      const pose = mat4.fromRotationTranslationScaleOrigin([], swing, [0, 0, 0], [1, 1, 1], position);
      mat4.multiply(pose, pose, mat4.fromRotationTranslation([], rotation, translation));
      return { inverse: mat4.invert([], pose), half: shape.size.map((side) => side / 2) };
    });
}

/** Whether an upright capsule, its foot at (x, y, z), cuts a box. Its axis is sampled every 0.1 m. */
function cuts({ inverse: m, half }, x, y, z) {
  for (let up = y + RADIUS; up < y + HEIGHT - RADIUS + 1e-6; ) {
    let squared = 0;
    for (let k = 0; k < 3; k++) {
      const outside = Math.max(0, Math.abs(m[k] * x + m[4 + k] * up + m[8 + k] * z + m[12 + k]) - half[k]);
      squared += outside * outside;
    }
    if (squared < RADIUS * RADIUS) return true;
    up += 0.1 * Math.max(1, Math.floor((Math.sqrt(squared) - RADIUS) / 0.1));
  }
  return false;
}

const MOVES = [0, 1, 2].flatMap((axis) => [-1, 1].map((sign) => [0, 1, 2].map((k) => (k === axis ? sign : 0))));

/** Everywhere that the capsule can get from a socket, no more than `ceiling` off the floor, and no further than the sockets. */
function explore(sockets, boxes, from, ceiling) {
  const origin = vec3.add([], sockets[from].position, [0, 0.005, 0]);
  const [seen, waiting, reached] = [new Set(), [[0, 0, 0]], new Set()];
  while (waiting.length) {
    const cell = waiting.pop();
    const key = cell[0] + 1000 * (cell[1] + 1000 * cell[2]);
    if (seen.has(key) || cell[1] * RISE > ceiling) continue;
    seen.add(key);
    const foot = [origin[0] + cell[0] * STRIDE, origin[1] + cell[1] * RISE, origin[2] + cell[2] * STRIDE];
    const past = Object.entries(sockets).find(
      ([, { position, forward }]) => vec3.dot(vec3.sub([], foot, position), forward) > 0.01,
    );
    if (past) reached.add(past[0]);
    if (past || boxes.some((box) => cuts(box, ...foot))) continue;
    // The ceiling leaves 0.5 m over its head, so a capsule that is higher than this, or under the floor, is outside.
    if (cell[1] < 0 || cell[1] * RISE > 0.6) return { escapes: true };
    waiting.push(...MOVES.map((move) => vec3.add([], cell, move)));
  }
  return { escapes: false, reached: [...reached].sort() };
}

const walk = (plan, degrees, from = 'back') => explore(plan.sockets, boxesOf(plan, degrees), from, STEP);
const fly = (plan, boxes, from = 'front') => explore(plan.sockets, boxes, from, Infinity);

const DESIGNS = [
  ...['2', '3', '4', '5', '6'].map((bays) => ['corridor', { bays }]),
  ['corridor', { route: 'bent' }],
  ...['none', 'left', 'left+right'].map((capped) => ['junction', { ways: '3', capped }]),
  ...['none', 'back', 'right', 'back+left+right'].map((capped) => ['junction', { ways: '4', capped }]),
  ...['left', 'right'].map((hinges) => ['pressure-door', { hinges }]),
  ...['3', '4', '5'].map((length) => ['airlock', { length }]),
];

describe('a capsule 0.6 m wide and 1.8 m tall', () => {
  test.each(DESIGNS)('walks to every socket of a %s %j, and cannot leave any other way', (name, set) => {
    for (const seed of [1, 2]) {
      const plan = planOf(name, seed, set);
      const everySocket = { escapes: false, reached: Object.keys(plan.sockets).sort() };
      const from = 'back' in plan.sockets ? 'back' : 'front';
      // It starts in the socket's plane, where an open leaf may stand beside it.
      expect(walk(plan, 90, from)).toEqual(everySocket);
      expect(fly(plan, boxesOf(plan, 90), from)).toEqual(everySocket);
    }
  });

  test.each(['pressure-door', 'airlock'])('is stopped by a %s that is shut, or only ajar', (name) => {
    for (const degrees of [0, 15]) expect(walk(planOf(name, 1), degrees).reached).not.toContain('front');
  });

  test('does leave a corridor that lacks its floor, or one side', () => {
    const plan = planOf('corridor', 1, { bays: '4' });
    const boxes = boxesOf(plan);
    expect(fly(plan, boxes.toSpliced(7, 1)).escapes).toBe(true);
    expect(fly(plan, boxes.toSpliced(0, 3)).escapes).toBe(true);
  });
});

describe('a wreck', () => {
  const plans = Array.from({ length: 200 }, (_, seed) => planOf('wreck', seed));

  test('loses plates and tears others, but keeps its keel, and both ribs of every plate that is left', () => {
    for (const { damage } of plans) {
      const left = damage.plates.filter(({ state }) => state !== 'gone');
      expect(left.length).toBeLessThan(damage.plates.length - 2);
      expect(left.filter(({ state }) => state !== 'whole').length).toBeGreaterThan(2);
      expect(left.filter(({ facet, state }) => facet === 7 && state === 'whole')).toHaveLength(damage.bays);
      expect(left.filter(({ facet, bay }) => [bay - 1, bay].some((rib) => damage.gaps[rib]?.includes(facet)))).toEqual(
        [],
      );
    }
  });

  test('tilts its colliders exactly as it tilts its mesh', () => {
    for (const { bed } of plans) {
      const posed = mat4.fromRotationTranslation([], bed.rotation, bed.position);
      expect(Math.max(...placementMatrix(bed).map((entry, at) => Math.abs(entry - posed[at])))).toBeLessThan(1e-9);
      expect(bed.normal[1]).toBeLessThan(Math.cos(0.1));
    }
  });

  test('has a collider under its whole deck, and no more than the standard allows', () => {
    for (const { collision, bed, damage } of plans) {
      expect(collision.shapes.length).toBeLessThanOrEqual(48);
      const boxes = boxesOf({ collision });
      for (let bay = 0; bay < damage.bays; bay++) {
        const underfoot = vec3.transformMat4([], [0, 0.5, -(bay + 0.5) * 0.92], placementMatrix(bed));
        const holds = ({ inverse, half }) =>
          vec3.transformMat4([], underfoot, inverse).every((along, k) => Math.abs(along) < half[k]);
        expect(boxes.some(holds)).toBe(true);
      }
    }
  });

  test('with no ground has no banks or scraps, and is broken in the same way', () => {
    const bare = planOf('wreck', 3, { ground: 'none' });
    expect([bare.banks, bare.scraps, bare.damage]).toEqual([[], [], plans[3].damage]);
  });

  test('gathers growth with age, and stays broken in the same way', () => {
    const [young, old] = [0, 1].map((age) => planOf('wreck', 3, { age, module: 'corridor' }));
    expect([young.sponges, young.barnacles]).toEqual([[], []]);
    expect(Math.min(old.sponges.length, old.barnacles.length)).toBeGreaterThanOrEqual(3);
    expect(old.damage).toEqual(young.damage);
  });
});
