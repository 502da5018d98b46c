// What stands on a junction's roof: a round turret, and its crown.
import { type Collider, radians, shares, times, type Vec2, vec } from '../../../src/authoring/index.js';
import { accent, lit, type Piece, steel, trim } from '../finish.js';
import { bolt } from '../fittings.js';
import { type HardKit, radial, upright } from '../forms.js';
import { boxIn } from './colliders.js';
import { frameAt } from './frames.js';
import { addEngraving, beacon, pointsOf, wheel } from './hardware.js';
import { ACCENT, mould, PAINT, type Profile, pad, pierced, roundedBox, TRIM, turned } from './moulding.js';
import { dealt } from './plating.js';
import { graded, sparing } from './quality.js';
import { type AddPart, ROOF, skin, WALL } from './section.js';
import { lined } from './surfaces.js';
import { glazing, holeFor, type Window, windowSteps } from './window.js';

export const CROWNS = ['lookout', 'trunk', 'mast'] as const;
export type Crown = (typeof CROWNS)[number];

const RADIUS = 1.08;
/** Over the roof: the bolted ring that the dome stands on, and the dome's top. */
const HEIGHTS: Readonly<Record<Crown, Vec2>> = { lookout: [0.86, 1.4], trunk: [0.34, 0.78], mast: [0.34, 0.86] };
const RING = { out: 0.1, thick: 0.1 };

/** The drum's foot follows the middle of the roof's thickness, down into the valleys between the arms. */
function seated(drum: Piece, hasWall: boolean): Piece {
  const [, , , [flat]] = skin(WALL / 2);
  return drum.each((vertex) => {
    if (vertex.y > 0) return;
    const fromRidge = hasWall && vertex.z < 0 ? -vertex.z : Math.min(Math.abs(vertex.x), Math.abs(vertex.z));
    vertex.y = -WALL / 2 - Math.max(0, fromRidge - flat);
    vertex.v = vertex.y;
  });
}

export function coarseTurret(kit: HardKit, crown: Crown, hasWall: boolean): Piece {
  const [ledge, top] = HEIGHTS[crown];
  return seated(kit.lathe(pointsOf(0.98, 0, RADIUS + RING.out, ledge, 0.7, top - 0.12, 0, top), { sides: 8 }), hasWall);
}

const EIGHTHS = times(8, (at) => frameAt(0, 45 * at));
/** The top of the drum, on which a lookout's windows stand. */
const SILL = 0.16;

/** The eighth of a turned profile that faces +Z. */
const eighth = (kit: HardKit, profile: Profile, facets = graded(kit, 3, 6)): Piece =>
  mould(kit, profile, (radius, y) => shares(facets).map((share) => vec.polar(radians(112.5 - 45 * share), radius, y)));

function domeOf(crown: Crown, steps: number): Vec2[] {
  const [ledge, top] = HEIGHTS[crown];
  return shares(steps).map((share) => {
    const angle = (share * Math.PI) / 2;
    return [share < 1 ? (RADIUS - 0.05) * Math.cos(angle) : 0, ledge + (top - ledge) * Math.sin(angle)];
  });
}

/** An eighth of the bolted ring and the dome. */
function gore(kit: HardKit, crown: Crown): Piece {
  const [ledge] = HEIGHTS[crown];
  const [rim, under] = [RADIUS + RING.out, ledge - RING.thick];
  const dome = domeOf(crown, graded(kit, 4, 7));
  const wall = crown === 'lookout' ? [0.9, under] : [RADIUS, SILL, ACCENT, RADIUS, under];
  return eighth(kit, [...wall, TRIM, rim, under, rim, ledge, ...dome[0], PAINT, ...dome.slice(1).flat()]);
}

/** The bolts of a gore's ring, and the straps over its joints. */
function goreEngraving(kit: HardKit, crown: Crown): Piece[] {
  const heads = [78, 90, 102].map((bearing) =>
    steel(bolt(kit, 0.026)).move(...vec.polar(radians(bearing), RADIUS + 0.025, HEIGHTS[crown][0])),
  );
  const arch = domeOf(crown, 10)
    .slice(0, -1)
    .map(([radius, y]) => vec.polar(radians(67.5), radius, y));
  const strap = trim(kit.sweep(arch, { radius: 0.022, sides: 8, ends: 'open' }));
  return [...heads, strap, strap.mirror('x')];
}

/** One of a lookout's eight walls, with a window or without, its corner post, and its share of the lit room behind. */
function lookout(kit: HardKit, isGlazed: boolean): Piece {
  const [out, thick, top] = [0.98, 0.07, HEIGHTS.lookout[0] - RING.thick];
  const window: Window = { width: 0.66, height: 0.5, corner: 0.17 };
  const steps = windowSteps(kit, window);
  const sheet = (reach: number): Piece =>
    pierced(
      kit,
      roundedBox(0.829 * reach, top - SILL, 0, steps),
      isGlazed ? holeFor(window, steps) : roundedBox(0, 0, 0, steps),
      0,
    );
  const wall = kit.group(
    accent(sheet(out)),
    ...(isGlazed ? [glazing(kit, window, thick)] : []),
    lined(
      sheet(out - thick)
        .flip()
        .move(0, -thick, 0),
      0.6,
    ),
  );
  const post = kit.rod(vec.polar(radians(67.5), 1.05, SILL), vec.polar(radians(67.5), 1.05, top), 0.04, 6);
  const room = eighth(
    kit,
    [1, SILL + 0.004, 0.25, SILL + 0.004, 0.1, SILL + 0.2, 0.1, top - 0.2, 0.25, top - 0.004, 1, top - 0.004],
    1,
  );
  return kit.group(
    upright(wall).move(0, (top + SILL) / 2, out),
    trim(post),
    lined(room, 0.75),
    trim(eighth(kit, [RADIUS, SILL, 0.95, SILL])),
  );
}

/** An escape trunk, whose lid has a hinge and a wheel. */
function trunk(kit: HardKit): Piece {
  if (kit.isFar) return turned(kit, [0.52, -0.2, 0.52, 0.38, 0, 0.5]);
  return kit.group(
    turned(kit, [
      0.46,
      -0.15,
      0.46,
      0.24,
      TRIM,
      0.56,
      0.24,
      0.56,
      0.33,
      0.49,
      0.33,
      ACCENT,
      0.45,
      0.41,
      0.25,
      0.47,
      0,
      0.49,
    ]),
    trim(pad(kit, 0.26, 0.3, 0.16)).move(0, 0.32, -0.42),
    steel(wheel(kit, 0.24, 4).set(PAINT)).move(0, 0.485, 0),
  );
}

/** A sonar head on a braced post. */
function mast(kit: HardKit): Piece {
  if (kit.isFar) return turned(kit, [0.1, -0.1, 0.08, 0.52, 0.3, 0.6, 0.24, 0.98, 0, 1.1], { sides: 5 });
  const post = turned(kit, [TRIM, 0.26, -0.05, 0.2, 0.08, 0.08, 0.15, 0.07, 0.52, 0.3, 0.58, 0.3, 0.66, 0.25, 0.68]);
  const band = lit(turned(kit, [0.265, 0.66, 0.265, 0.73]));
  const dome = turned(kit, [ACCENT, 0.25, 0.72, 0.28, 0.74, 0.27, 0.88, 0.2, 1.02, 0.1, 1.08, 0, 1.1]);
  const stays = radial(kit.rod([0, -0.16, 0.6], [0, 0.58, 0.18], 0.016, kit.count(4, 8)), 'y', 3);
  return kit.group(post, band, dome, steel(kit.group(...stays)));
}

export function addTurret(kit: HardKit, add: AddPart, crown: Crown, hasWall: boolean): void {
  const [, top] = HEIGHTS[crown];
  const head = crown === 'lookout' ? beacon(kit).scale(1.2) : (crown === 'trunk' ? trunk : mast)(kit);
  add('crown', head.move(0, ROOF + top, 0));
  if (kit.isFar) {
    add('turret', coarseTurret(kit, crown, hasWall).move(0, ROOF, 0));
    return;
  }
  const drum = kit.lathe(pointsOf(RADIUS, 0, RADIUS, SILL), { sides: 8 * graded(kit, 3, 6) }).turn('y', 22.5);
  add('turret-foot', seated(drum, hasWall).move(0, ROOF, 0));
  dealt(EIGHTHS, 2, 0, false).forEach((copies, variant) => {
    add(`turret-${variant}`, gore(kit, crown).move(0, ROOF, 0), { copies });
    addEngraving(
      kit,
      add,
      `turret-${variant}`,
      () => goreEngraving(kit, crown).map((piece) => piece.move(0, ROOF, 0)),
      copies,
    );
  });
  if (crown !== 'lookout') return;
  // The windows look out between the arms.
  dealt(EIGHTHS, 2, 0, false).forEach((copies, variant) => {
    add(`lookout-${variant}`, lookout(sparing(kit, 0), variant === 1).move(0, ROOF, 0), { copies });
  });
}

export function turretBox(crown: Crown): Collider {
  const height = HEIGHTS[crown][1] - 0.1;
  return boxIn(frameAt(0), [0, ROOF + height / 2, 0], [1.75, height, 1.75]);
}
