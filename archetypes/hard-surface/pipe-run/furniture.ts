// What the pipes carry, and what carries them.
import { rectangle, type Vec2, type Vec3, vec } from '../../../src/authoring/index.js';
import { type Piece, trim } from '../finish.js';
import { bolt, gauge, plate, printed, sidesOf, valve } from '../fittings.js';
import { BOTH_SIDES, bothHalves, type HardKit, latheX, section, slab, upright } from '../forms.js';
import { NOTICES } from '../labels.js';
import { DIALS } from '../screens.js';
import type { PipeType } from '../sockets.js';
import { tubeSides } from './lines.js';
import { ALONG, type Line, yawOf } from './route.js';
import { type Run, spareAtLod2 } from './run.js';

const WEB = 0.05;
export const postOffset = ([{ pipe }]: readonly Line[]): number => pipe.radius + 0.045;

function band(kit: HardKit, pipe: PipeType): Piece {
  const [inner, outer] = [pipe.radius - 0.003, pipe.radius + 0.012];
  return latheX(kit, tubeSides(kit, pipe), [inner, -0.05], [outer, -0.034], [outer, 0.034], [inner, 0.05]).surface(
    'metal',
  );
}

/** Seen along the pipes: a post behind them, with a knee under each and a toe on the floor. */
function post(kit: HardKit, { lines }: Run, lift: number): Piece {
  const face = -postOffset(lines);
  const top = lines[0].pipe.height + lift;
  const knee = ({ pipe: { height, radius } }: Line): Vec2[] => [
    [face, height + lift - radius - 0.085],
    [0.035, height + lift - radius - 0.035],
    [0.035, height + lift - 0.7 * radius],
    [face, height + lift - 0.7 * radius],
  ];
  const lowest = lines[lines.length - 1].pipe.height + lift;
  if (kit.isFar)
    return section(
      kit,
      0.08,
      [face + 0.15, 0],
      [face, 0.07],
      [0, lowest],
      [0, top],
      [face - 0.05, top - 0.05],
      [face - 0.17, 0],
    );
  const knees = lines.toReversed().flatMap(knee).slice(0, -1);
  const crown: Vec2 = [face - 0.06, top - 0.7 * lines[0].pipe.radius];
  return section(kit, WEB, [face + 0.07, 0.01], [face, 0.085], ...knees, crown, [face - 0.13, 0.01]).buried(vec.DOWN);
}

/** Two splayed legs, with a rung under each pipe. */
function trestle(kit: HardKit, { lines }: Run, lift: number): Piece {
  const reach = postOffset(lines);
  const top = lines[0].pipe.height + lift - 0.75 * lines[0].pipe.radius;
  const legAt = (y: number): number => reach + 0.07 * (1 - y / top);
  if (kit.isFar) {
    const legs = BOTH_SIDES.map((side) =>
      kit.rod([0, 0.01, side * legAt(0)], [0, top + 0.03, side * (reach - 0.06)], 0.04, 3),
    );
    const rungs = lines.slice(1).map(({ pipe }) => pipe.height + lift - pipe.radius);
    const foot = kit.box(0.15, 0.03, 2 * reach + 0.34).move(0, 0.015, 0);
    return kit.group(foot, ...legs, ...rungs.map((y) => kit.rod([0, y, -legAt(y)], [0, y, legAt(y)], 0.025, 3)));
  }
  const outline = bothHalves(
    [reach - 0.05, top - 0.07],
    [legAt(0) - 0.03, 0.01],
    [legAt(0) + 0.03, 0.01],
    [reach, top],
  );
  const frame = section(kit, WEB, ...outline);
  const rungs = lines.slice(1).map(({ pipe }) => {
    const y = pipe.height + lift - pipe.radius - 0.012;
    const bar = rectangle(0.034, 0.04, 0.009);
    return kit.sweep(
      BOTH_SIDES.map((side): Vec3 => [0, y, side * (legAt(y) - 0.015)]),
      { section: bar, ends: 'open', faceted: true },
    );
  });
  return kit.group(frame, ...rungs);
}

export function addBrackets(kit: HardKit, run: Run): void {
  const { lines, brackets, bracket } = run;
  const reach = postOffset(lines);
  const [middle, span] = bracket === 'post' ? [-reach - 0.02, 0.36] : [0, 2 * reach + 0.36];
  for (const lift of new Set(brackets.map(({ position }) => position[1]))) {
    const copies = brackets
      .filter(({ position }) => position[1] === lift)
      .map(({ position: [x, , z], way }) => ({ position: [x, 0, z] as const, turn: yawOf(way) }));
    const name = lift ? 'tall-brackets' : 'brackets';
    kit.part(name, trim((bracket === 'post' ? post : trestle)(kit, run, lift)), { copies });
    if (kit.isFar) continue;
    kit.part(`${name}-feet`, trim(kit.box(0.17, 0.022, span).move(0, 0.011, middle)), { copies });
    const held = lines.slice(0, kit.isNear && lines.length < 3 ? 2 : 1);
    const bands = held.map(({ pipe }) => band(kit, pipe).move(0, pipe.height + lift, 0));
    kit.part(`${name}-bands`, bands, { copies });
    if (!kit.isNear) continue;
    const studs = BOTH_SIDES.map((side) => bolt(kit, 0.02).move(0, 0.022, middle + side * (span / 2 - 0.036)));
    kit.part(`${name}-bolts`, kit.group(...studs).surface('metal'), { copies });
  }
}

/** A point over the first leg of a line. */
export const onFirstLeg = ({ path: [[x, y, z]] }: Line, along: number, above = 0): Vec3 => [x + along, y + above, z];

function leverValve(kit: HardKit, { radius }: PipeType): Piece {
  const body = latheX(
    kit,
    sidesOf(kit, 12),
    [0.8 * radius, -0.1],
    [radius + 0.02, -0.06],
    [radius + 0.02, 0.06],
    [0.8 * radius, 0.1],
  );
  const stem = kit.rod([0, 0, 0], [0, 0, radius + 0.06], 0.016, sidesOf(kit, 12));
  const lever = slab(kit, 0.014, [-0.035, -0.026], [0.24, -0.014], [0.24, 0.014], [-0.035, 0.026]);
  return kit.group(kit.group(body, stem).surface('metal'), lever.turn('z', 14).move(0, 0, radius + 0.06));
}

/** Rust that has grown down from a weeping joint. */
function crust(kit: HardKit, { pipe, joint }: Line, wear: number): Piece {
  const [x, y, z] = joint.position;
  const level = 1 - joint.way[1] * joint.way[1];
  const out = Math.sqrt(1 - level) * 0.85 * pipe.flange;
  const drip = (across: number, length: number): Piece => {
    const path = [-0.03, 0.25 * length, 0.55 * length, length].map(
      (down, at): Vec3 => [
        x + out + across * joint.way[2],
        y - 0.92 * Math.sqrt(level) * pipe.flange - down,
        z + across * (1 - Math.abs(joint.way[2])) + 0.003 * (at % 2),
      ],
    );
    return kit.sweep(path, { radius: [0.03, 0.017, 0.012, 0], sides: 6, ends: 'open' });
  };
  return kit
    .group(drip(0.012, 0.03 + 0.07 * wear), drip(-0.032, 0.03 + 0.03 * wear), drip(0.05, 0.035))
    .set({ green: 1 })
    .surface('metal');
}

export function addValves(kit: HardKit, run: Run): void {
  const { lines, leverValve: hasLever, dial, wear } = run;
  const [main, second] = lines;
  const { radius, flange } = main.pipe;
  const { body, wheel } = valve(kit, radius);
  const place = onFirstLeg(main, ALONG.valve);
  kit.part('valve', body.move(...place));
  const disc = (): Piece =>
    kit.lathe(
      [
        [0, 3.5 * radius],
        [1.9 * radius, 4.3 * radius],
        [0, 4.3 * radius],
      ],
      { sides: 6, faceted: true },
    );
  kit.part('wheel', trim(kit.isFar ? disc() : wheel).move(...place), { parent: 'valve', pivot: 'wheel' });
  const dialAt = onFirstLeg(main, ALONG.gauge, radius + 0.15);
  if (kit.isFar) {
    const bulge = latheX(kit, 5, [0, -3.6 * radius], [1.7 * radius, 0], [0, 3.6 * radius]);
    if (spareAtLod2(run) === 2) kit.part('valve-flanges', bulge.move(...place));
    return;
  }
  const [near, far] = [1.65 * radius, 1.65 * radius + 0.04];
  const collar = latheX(
    kit,
    sidesOf(kit, 12),
    [0.8 * radius, near],
    [0.88 * flange, near],
    [0.88 * flange, far],
    [0.8 * radius, far],
  );
  kit.part('valve-flanges', collar, { copies: [0, 180].map((turn) => ({ position: place, turn })) });
  const stalk = kit.rod(onFirstLeg(main, ALONG.gauge), dialAt, 0.014, sidesOf(kit, 12)).surface('metal');
  kit.part('gauge', [
    stalk,
    upright(gauge(kit, 0.078, DIALS[dial]))
      .move(...dialAt)
      .move(0, 0, -0.02),
  ]);
  if (hasLever) kit.part('lever-valve', leverValve(kit, second.pipe).move(...onFirstLeg(second, ALONG.valve + 0.12)));
  else {
    // A `sign` has its back buried in a wall. This one stands clear, so its back edges need their bevel too.
    const { width, height } = NOTICES.pressure;
    const board = printed(kit.box(0.26, 0.016, (0.26 * height) / width).move(0, 0.004, 0), NOTICES.pressure, 0.26);
    const notice = kit.group(board, plate(kit, 0.05, 0.05, 0.03).move(0, -0.025, 0));
    kit.part(
      'notice',
      upright(notice)
        .move(...onFirstLeg(second, ALONG.valve + 0.1))
        .move(0, 0, second.pipe.radius + 0.012),
    );
  }
  if (kit.isNear && wear > 0.2) kit.part('crust', crust(kit, main, wear));
}
