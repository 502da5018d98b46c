// What the pipes carry, and what carries them.
import { roundPath, type Vec2, type Vec3, vec } from '../../../src/authoring/index.js';
import { brass, fouled, type Piece, steel, trim, weathered } from '../finish.js';
import { boltCircle, gauge, graded, valve } from '../fittings.js';
import { BOTH_SIDES, type HardKit, latheX, section, upright } from '../forms.js';
import { NOTICES } from '../labels.js';
import { block, casting, plainly, rounded, SHUT, sideCasting, turned, turnedX } from '../moulded.js';
import { DIALS } from '../screens.js';
import { engrave, slot, weldRing } from '../seams.js';
import { placard, smallStud } from '../services.js';
import type { PipeType } from '../sockets.js';
import { sidesAlong } from './lines.js';
import { ALONG, type Line, yawOf } from './route.js';
import { type Run, spareAtLod2 } from './run.js';

const WEB = 0.05;
const LEG = 0.026;
const FOOT = 0.04;
/** How high the sea bed's growth reaches. */
const TIDE = 0.36;
export const postOffset = ([{ pipe }]: readonly Line[]): number => pipe.radius + 0.045;

function band(kit: HardKit, run: Run, pipe: PipeType): Piece {
  const [inner, outer] = [pipe.radius - 0.003, pipe.radius + 0.008];
  const crown: Vec2[] =
    kit.tier === 'source'
      ? [
          [outer, -0.024],
          [outer, 0.024],
        ]
      : [[outer + 0.002, 0]];
  return steel(turnedX(kit, sidesAlong(kit, run, pipe), 0, [inner, -0.04], ...crown, [inner, 0.04]));
}

/** Seen along the pipes: a post behind them, with an arm under each and a toe on the floor. */
function post(kit: HardKit, { lines }: Run, lift: number): Piece {
  const face = -postOffset(lines);
  const top = lines[0].pipe.height + lift;

  if (kit.isFar)
    return section(
      kit,
      0.06,
      [face + 0.15, 0],
      [face, 0.045],
      [face, top],
      [face - 0.06, top],
      [face - 0.08, 0.045],
      [face - 0.19, 0],
    );
  const outline = rounded(
    plainly(kit),
    0,
    [face + 0.07, 0.01],
    [face, 0.1],
    [face, top, 0.025],
    [face - 0.06, top, 0.025],
    [face - 0.08, 0.1],
    [face - 0.13, 0.01],
  );
  const arms = lines.map(({ pipe }) => {
    const y = pipe.height + lift - pipe.radius - 0.01;
    const bar = turnedX(kit, 6, 0, [0.02, face - 0.02], [0.018, 0.04], [0, 0.05]);
    return steel(bar).turn('y', -90).move(0, y, 0);
  });
  return trim(kit.group(sideCasting(kit, outline, WEB, 0.008), ...arms));
}

const legAt = ({ lines }: Run, share: number): number => postOffset(lines) + 0.07 * (1 - share);

/** A bent tube astride the pipes, with a rung under each. */
function trestle(kit: HardKit, run: Run, lift: number): Piece {
  const [{ pipe: main }, ...others] = run.lines;
  const top = main.height + lift - main.radius - 0.6 * LEG;
  const rungs = others.map(({ pipe }) => pipe.height + lift - pipe.radius - 0.014);
  const rung = (y: number, radius: number, sides: number): Piece =>
    kit.rod([0, y, -legAt(run, y / top)], [0, y, legAt(run, y / top)], radius, sides);
  if (kit.isFar) {
    const legs = BOTH_SIDES.map((side) =>
      kit.rod([0, 0.01, side * legAt(run, 0)], [0, top, side * (legAt(run, 1) - 0.015)], 0.032, 3),
    );
    const foot = kit.box(0.15, 0.03, 2 * legAt(run, 1) + 0.34).move(0, 0.015, 0);
    return kit.group(foot, ...legs, ...rungs.map((y) => rung(y, 0.025, 3)));
  }
  const corners = [
    [-1, 0.01],
    [-1, top],
    [1, top],
    [1, 0.01],
  ].map(([side, y]): Vec3 => [0, y, side * legAt(run, y / top)]);
  const sides = kit.isNear ? graded(kit, 6, 8) : 5;
  const cradle = block(
    plainly(kit),
    [0.11, 1.5 * main.radius, 0.008],
    0,
    [-0.03, -0.02],
    [0, 0.012],
    [0, 0.55 * main.radius + 0.012],
  );
  const frame = kit.sweep(roundPath(corners, 0.07, kit.count(1, 3)), { radius: LEG, sides, ends: 'open' });
  return kit.group(frame, ...(kit.isNear ? [cradle.move(0, top, 0)] : []), ...rungs.map((y) => rung(y, 0.018, sides)));
}

/** What is cut into a post, or welded round the feet of a trestle. */
function bracketMarks(kit: HardKit, run: Run, lift: number): Piece[] {
  if (run.bracket === 'trestle')
    return BOTH_SIDES.map((side) => trim(weldRing(kit, LEG, 0.016)).move(0, FOOT, side * legAt(run, 0)));
  const top = run.lines[0].pipe.height + lift;
  return [0.3, 0.52, 0.74].flatMap((share) => {
    const hole = slot(kit, 0.15 * top, 0.026)
      .turn('z', -90)
      .move(WEB / 2, share * top, -postOffset(run.lines) - 0.042 + 0.012 * share);
    return [hole, hole.mirror('x')];
  });
}

export function addBrackets(kit: HardKit, run: Run): void {
  const { lines, brackets, bracket } = run;
  const reach = postOffset(lines);
  const [middle, span] = bracket === 'post' ? [-reach - 0.02, 0.36] : [0, 2 * reach + 0.36];
  if (kit.isFar && bracket === 'post') {
    // One post's arms are enough to keep the pipes from floating.
    const [x, , z] = brackets[0].position;
    kit.part(
      'arms',
      lines.map(({ pipe: { height } }) =>
        kit.rod([x, height - 0.02, z - reach - 0.02], [x, height - 0.02, z], 0.016, 3),
      ),
    );
  }
  for (const lift of new Set(brackets.map(({ position }) => position[1]))) {
    const copies = brackets
      .filter(({ position }) => position[1] === lift)
      .map(({ position: [x, , z], way }) => ({ position: [x, 0, z] as const, turn: yawOf(way) }));
    const name = lift ? 'tall-brackets' : 'brackets';
    const frame = bracket === 'post' ? post(kit, run, lift) : trim(trestle(kit, run, lift));
    kit.part(name, fouled(weathered(frame, 0.7, 0.3), TIDE), { copies });
    if (kit.isFar) continue;
    const foot = block(
      plainly(kit),
      [0.15, span, 0.012],
      0,
      [SHUT, 0],
      [-0.008, 0],
      [0, 0.6 * FOOT],
      [-0.008, FOOT],
      [SHUT, FOOT],
    );
    kit.part(`${name}-feet`, fouled(weathered(trim(foot), 0.7, 0.4), TIDE, -0.05).move(0, 0, middle), { copies });
    const clamp = ({ pipe }: Line): Piece => band(kit, run, pipe).move(0, pipe.height + lift, 0);

    kit.part(`${name}-bands`, clamp(lines[0]), { copies });
    engrave(kit, `${name}-lesser-bands`, () => lines.slice(1).map(clamp), { copies });
    if (!kit.isNear) continue;
    kit.part(
      `${name}-bolts`,
      BOTH_SIDES.map((side) => smallStud(kit, 0.02).move(0, FOOT, middle + side * (span / 2 - 0.04))),
      { copies },
    );
    engrave(kit, `${name}-marks`, () => bracketMarks(kit, run, lift), { copies });
  }
}

/** A point over the first leg of a line. */
export const onFirstLeg = ({ path: [[x, y, z]] }: Line, along: number, above = 0): Vec3 => [x + along, y + above, z];

function leverValve(kit: HardKit, run: Run, pipe: PipeType): Piece {
  const { radius } = pipe;
  const body = turnedX(
    kit,
    sidesAlong(kit, run, pipe),
    0,
    [0.8 * radius, -0.07],
    [radius + 0.016, -0.062],
    [radius + 0.016, 0.062],
    [0.8 * radius, 0.07],
  );
  const stem = kit.rod([0, 0, 0], [0, 0, radius + 0.055], 0.016, kit.count(5, 10));
  const lever = casting(
    kit,
    rounded(plainly(kit), 0.016, [-0.03, -0.025], [0.22, -0.016], [0.22, 0.016], [-0.03, 0.025]),
    0.014,
    0.004,
  );
  return kit.group(
    brass(kit.group(body, stem)),
    trim(lever)
      .turn('z', 14)
      .move(0, 0, radius + 0.055),
  );
}

export function addValves(kit: HardKit, run: Run): void {
  const { lines, leverValve: hasLever, dial } = run;
  const [main, second] = lines;
  const { radius } = main.pipe;
  const { body, wheel } = valve(kit, radius);
  const place = onFirstLeg(main, ALONG.valve);
  kit.part('valve', weathered(body, 0.7, 0.2).move(...place));
  const disc = (): Piece =>
    kit.lathe(
      [
        [0, 3.5 * radius],
        [1.7 * radius, 4.3 * radius],
        [0, 4.3 * radius],
      ],
      { sides: 6, faceted: true },
    );
  kit.part('wheel', (kit.isFar ? trim(disc()) : wheel).move(...place), { parent: 'valve', pivot: 'wheel' });
  const dialAt = onFirstLeg(main, ALONG.gauge, radius + 0.15);
  if (kit.isFar) {
    const bulge = latheX(kit, 5, [0, -3.6 * radius], [1.7 * radius, 0], [0, 3.6 * radius]);
    if (lines.length < 3 && spareAtLod2(run) < 2) kit.part('valve-flanges', bulge.move(...place));
    const bob = kit.lathe(
      [
        [0, -0.19],
        [0.07, 0.01],
        [0, 0.08],
      ],
      { sides: 4, faceted: true },
    );
    if (spareAtLod2(run)) kit.part('gauge', bob.scale(1, 1, 0.5).move(...dialAt));
    return;
  }
  const stalk = turned(kit, kit.count(5, 10), 0, [0.026, -0.012], [0.024, 0.024], [0.011, 0.034], [0.011, 0.1]);
  kit.part('gauge', [
    brass(stalk).move(...onFirstLeg(main, ALONG.gauge, radius)),
    upright(gauge(kit, 0.078, DIALS[dial]))
      .move(...dialAt)
      .move(0, 0, -0.02),
  ]);
  if (hasLever)
    kit.part('lever-valve', leverValve(kit, run, second.pipe).move(...onFirstLeg(second, ALONG.valve + 0.12)));
  else {
    const board = block(
      plainly(kit),
      [0.25, 0.135, 0.014],
      0,
      [SHUT, -0.03],
      [0, -0.005],
      [0, 0],
      [-0.003, 0.003],
      [SHUT, 0.003],
    );
    const notice = kit.group(steel(board), placard(kit, NOTICES.pressure, 0.226).move(0, 0.003, 0));
    kit.part(
      'notice',
      upright(notice)
        .move(...onFirstLeg(second, ALONG.valve + 0.1))
        .move(0, 0, second.pipe.radius + 0.008),
    );
  }
  const bonnet = boltCircle({ position: vec.along(place, vec.UP, 2.12 * radius) }, 0.92 * radius, 6);
  engrave(kit, 'bonnet-marks', () => bonnet.map((bolt) => smallStud(kit, 0.14 * radius).place(bolt)));
}
