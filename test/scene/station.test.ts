// Stations judged from their modules' plans. Nothing is baked.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { createRandom } from '../../src/authoring/random.js';
import { add, distance, dot, sub } from '../../src/authoring/vec.js';
import { readScene } from '../../src/scene/file.js';
import { Ground } from '../../src/scene/ground.js';
import { Orders } from '../../src/scene/orders.js';
import { placedPoint, turnedBy, yawed } from '../../src/scene/poses.js';
import { PlacedSolid, Solid, Solids } from '../../src/scene/solid.js';
import { drawnCells } from '../../src/scene/station/drawn.js';
import { grownCells } from '../../src/scene/station/grown.js';
import { piecesOf } from '../../src/scene/station/pieces.js';
import { planStation } from '../../src/scene/station/station.js';
import { temporaryFolder } from '../support/bake.js';

const folder = temporaryFolder();
const [RADIUS, HEIGHT] = [0.35, 1.8];
/** The grid that the capsule walks on, the most that it steps up, and the least that is a fall. */
const [STRIDE, RISE, STEP, FALL] = [0.2, 0.04, 0.28, 0.6];

/** With its doors taken off. */
const solidOf = ({ collision }) => Solid.of({ markers: [], colliders: collision.shapes.filter(({ pivot }) => !pivot) });

async function build(station, seed = 1) {
  const path = join(folder, 'base.yaml');
  writeFileSync(path, JSON.stringify({ version: 1, size: 128, station }));
  const file = await readScene(path);
  const [ground, orders] = [new Ground(file.data, seed), new Orders(file, seed)];
  const planned = await planStation(ground, orders);
  const plans = await Promise.all(orders.entries.map((entry) => orders.planOf({ entry })));
  const shapes = plans.map(solidOf);
  const solids = new Solids();
  const placed = planned.placements.map((placement) => {
    const at = orders.ids.indexOf(placement.asset);
    solids.add(new PlacedSolid(placement, shapes[at]));
    const turned = (way) => sub(placedPoint(placement, way), placement.position);
    const sockets = Object.values(plans[at].sockets).map((socket) => ({
      ...socket,
      position: placedPoint(placement, socket.position),
      forward: turned(socket.forward),
      up: turned(socket.up ?? [0, 1, 0]),
    }));
    return { ...placement, archetype: orders.entries[at].data.archetype, sockets };
  });
  const [modules, supports] = [false, true].map((is) =>
    placed.filter(({ archetype }) => (archetype === 'support') === is),
  );
  return { ...planned, ground, orders, solids, modules, supports, sockets: placed.flatMap(({ sockets }) => sockets) };
}

/** Everywhere that a capsule can stand, walking in from the airlock, and each place where it would drop. */
function walk({ exit, solids }) {
  const footAt = ([x, y, z]) => add(exit.position, turnedBy(exit.yaw, [x * STRIDE, 0.005 + y * RISE, z * STRIDE]));
  const isFree = (cell) =>
    [0, 1, 2, 3].every((third) => {
      const up = RADIUS + (third * (HEIGHT - 2 * RADIUS)) / 3;
      return solids.clearanceAt(add(footAt(cell), [0, up, 0]), RADIUS) >= RADIUS;
    });
  const [stood, drops] = [new Map([['0 -1', [0, 0, -1]]]), []];
  const [most, fall] = [STEP, FALL].map((metres) => Math.round(metres / RISE));
  for (const [x, y, z] of stood.values()) {
    for (const [toX, toZ] of [
      [x + 1, z],
      [x - 1, z],
      [x, z + 1],
      [x, z - 1],
    ]) {
      if (stood.has(`${toX} ${toZ}`)) continue;
      let level = y;
      while (level <= y + most && !isFree([toX, level, toZ])) level++;
      while (level <= y && level >= y - fall && isFree([toX, level - 1, toZ])) level--;
      if (level < y - fall) drops.push(footAt([toX, y, toZ]));
      else if (level <= y + most) stood.set(`${toX} ${toZ}`, [toX, level, toZ]);
    }
  }
  return { stood: [...stood.values()].map(footAt), drops };
}

const apart = (a, b) => Math.hypot(a[0] - b[0], a[2] - b[2]);
const SUBMARINE = { archetype: 'submarine' };

describe.each([
  ...[1, 2, 3].map((seed) => [`nine grown at seed ${seed}`, { modules: 9, dock: SUBMARINE }, seed]),
  ['five grown', { modules: 5 }, 4],
  ['the least', { plan: '+\nA' }, 1],
  ['two halls and a stair', { plan: 'M-+>+-R\n  |\n  A', dock: SUBMARINE }, 2],
  ['a loop with two airlocks', { plan: 'A+<+\n | |\n +<+-A' }, 3],
  ['a crossing in a room', { plan: '  +\n  |\n+-R-+\n  |\n  A' }, 1],
  ['a tower of stairs', { plan: 'A+>>>>>+' }, 1],
])('%s', (_name, settings, seed) => {
  let station;
  beforeAll(async () => {
    station = await build(settings, seed);
  });

  test("has a mate within 1 mm of every socket but its airlocks' outer doors", () => {
    const meets = (a, b) =>
      distance(a.position, b.position) < 1e-3 && dot(a.forward, b.forward) < -0.9999 && dot(a.up, b.up) > 0.9999;
    const open = station.sockets.filter((own) => station.sockets.filter((other) => meets(own, other)).length !== 1);
    const airlocks = station.modules.filter(({ archetype }) => archetype === 'airlock');
    expect(open.map(({ type, hidden }) => [type, hidden])).toEqual(airlocks.map(() => ['bulkhead', false]));
    expect(distance(open[0].position, station.exit.position)).toBeLessThan(1e-3);
    for (const own of station.sockets.filter((socket) => socket.mates && !open.includes(socket)))
      expect([own.hidden, own.mates.includes(station.sockets.find((other) => meets(own, other)).type)]).toEqual([
        true,
        true,
      ]);
  });

  test('lets a capsule walk to every module, and out only by an outer door or a moon pool', () => {
    const { stood, drops } = walk(station);
    for (const { position, archetype } of station.modules) {
      const nearest = Math.min(...stood.map((foot) => apart(foot, position)));
      expect(nearest, archetype).toBeLessThan({ room: 1.3, 'moon-pool': 2.4 }[archetype] ?? 0.8);
    }
    const doors = station.sockets.filter(({ type, hidden }) => type === 'bulkhead' && !hidden);
    const isByDoor = (foot) => doors.some(({ position }) => apart(foot, position) < 1.6);
    const wells = drops.filter((foot) => !isByDoor(foot));
    expect(wells.filter((foot) => !(station.dock && apart(foot, station.dock.position) < 2.2))).toEqual([]);
    expect([drops.some(isByDoor), wells.length > 0]).toEqual([true, Boolean(station.dock)]);
  });

  test('stands clear of the ground, on supports whose feet are bedded in it', () => {
    const over = ([x, y, z]) => y - station.ground.heightAt(x, z);
    for (const { position } of station.modules) expect(over(position)).toBeGreaterThan(1);
    const lowest = station.supports.filter(({ sockets }) => sockets.length === 1);
    expect(lowest).toHaveLength(
      station.modules.flatMap(({ sockets }) => sockets.filter(({ type }) => type === 'mount-900')).length,
    );
    for (const { position } of lowest) {
      expect(over(position)).toBeLessThan(0);
      expect(over(position)).toBeGreaterThan(-1.2);
    }
  });
});

test('a mount that is too high for one support gets a stack', async () => {
  const { supports } = await build({ plan: 'A+>>>>>+' });
  expect(supports.some(({ sockets }) => sockets.length === 2)).toBe(true);
});

test.each([1, 2, 3])(
  'the submarine lies in the well at seed %i, clear of the hull, the supports and the ground',
  async (seed) => {
    const { dock, solids, orders, ground, modules } = await build({ modules: 9, dock: SUBMARINE }, seed);
    const { box, points } = solidOf(await orders.planOf(await orders.forAsset(SUBMARINE, ['station', 'dock'])));
    const position = sub(dock.position, turnedBy(dock.yaw, [box.centre[0], box.max[1], box.centre[2]]));
    const docked = points.map((point) => placedPoint({ position, rotation: yawed(dock.yaw), scale: 1 }, point));
    expect(Math.min(...docked.map((point) => solids.clearanceAt(point, 1)))).toBeGreaterThan(0.1);
    expect(Math.min(...docked.map(([x, y, z]) => y - ground.heightAt(x, z)))).toBeGreaterThan(0.5);
    const deck = modules.find(({ archetype }) => archetype === 'moon-pool').sockets[0].position[1];
    expect(dock.position[1]).toBeGreaterThan(deck);
  },
);

test('every grown station has the modules asked for, and keeps the rules of a drawn one', () => {
  for (let seed = 0; seed < 12; seed++) {
    for (const [count, hasDock] of [
      [2, false],
      [3, false],
      [4, true],
      [5, false],
      [5, true],
      [9, true],
      [16, true],
    ]) {
      const { all } = grownCells(count, hasDock, createRandom(seed)('station'), () => 0);
      const rows = Array.from({ length: 41 }, () => Array(81).fill(' '));
      for (const { letter, column, row } of all) rows[row + 40][column + 40] = letter;
      const pieces = piecesOf(drawnCells(rows.map((row) => row.join('')).join('\n')));
      expect([pieces.length, pieces.some(({ archetype }) => archetype === 'moon-pool')], `${count} at ${seed}`).toEqual(
        [count, hasDock],
      );
    }
  }
});

test('a plan that a word processor has been at is the same station', async () => {
  const [clean, typed] = [await build({ plan: 'R-+\n  A' }), await build({ plan: 'r–+\r\n\u00a0.a\r\n' })];
  expect(typed.placements).toEqual(clean.placements);
});

test.each([
  ['+-+', 'it needs an airlock'],
  ['A-x', 'row 1, column 3: "x" is no module'],
  ['A', 'row 1, column 1: an airlock must be joined on one side'],
  ['+A+', 'row 1, column 2: an airlock must be joined on one side'],
  ['AA', 'row 1, column 1: two airlocks need a corridor'],
  ['A>+', "row 1, column 1: an airlock's door would swing into the stair"],
  ['+-+\n| |\n|A+\n+', 'row 3, column 2: "|" stands before the airlock\'s outer door'],
  ['A+-', 'row 1, column 3: "-" must be joined at both ends'],
  ['A+\n v', 'row 2, column 2: "v" must be joined at both ends'],
  ['A+R', 'row 1, column 3: "R" is 8 m wide'],
  ['A-R-M', 'row 1, column 3: "R" is 8 m wide'],
  ['A+\n\n +-+', 'row 3, column 2: it cannot be walked to'],
  ['A+>+\n +-+', 'row 2, column 4: two ways reach it at different heights'],
  [`A${'-'.repeat(63)}+`, 'row 1, column 65: a station has at most 64 modules'],
])('the plan %j is refused', async (plan, cause) => {
  await expect(build({ plan })).rejects.toThrow(`station.plan: ${cause}`);
});

test('a dock with no moon pool, and a station that leaves the scene, are refused', async () => {
  await expect(build({ plan: 'A+', dock: SUBMARINE })).rejects.toThrow('station.dock: a dock needs a moon pool');
  await expect(build({ modules: 3, dock: SUBMARINE })).rejects.toThrow('station.modules: a dock needs at least 4');
  await expect(build({ plan: 'A--+', at: [60, 0], turn: -90 })).rejects.toThrow('it reaches past the edge');
});
