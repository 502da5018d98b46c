// What stands on a junction's roof: a round turret, and its crown.
import {
  type Collider,
  type Placement,
  rectangle,
  times,
  type Vec2,
  type Vec3,
  vec,
} from '../../../src/authoring/index.js';
import { type Piece, trim } from '../finish.js';
import { boltCircle, handwheel } from '../fittings.js';
import { type HardKit, upright } from '../forms.js';
import { boxIn } from './colliders.js';
import { frameAt, frameIn } from './frames.js';
import { addRivets, beacon, latheUpTo, pointsOf, porthole } from './hardware.js';
import { type AddPart, ROOF, skin, WALL } from './section.js';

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

export function turret(kit: HardKit, crown: Crown, hasWall: boolean): Piece {
  const [ledge, top] = HEIGHTS[crown];
  const sides = kit.byTier(8, 16, 32);
  if (kit.isFar)
    return seated(kit.lathe(pointsOf(0.95, 0, RADIUS + RING.out, ledge, 0.6, top - 0.06, 0, top), { sides }), hasWall);
  const steps = kit.isNear ? 4 : 3;
  const dome = times(steps + 1, (at): Vec2 => {
    const angle = (at / steps) * (Math.PI / 2);
    return [at === steps ? 0 : (RADIUS - 0.05) * Math.cos(angle), ledge - 0.01 + (top - ledge) * Math.sin(angle)];
  });
  const arch = dome.slice(0, -1).map(([radius, y]): Vec3 => [radius, y, 0]);

  const strap = kit.sweep([...arch, [0.1, top - 0.05, 0]], {
    section: rectangle(0.08, 0.08),
    seam: vec.BACK,
    faceted: true,
    ends: 'open',
  });
  const [rim, under] = [RADIUS + RING.out, ledge - RING.thick];
  return kit.group(
    seated(kit.lathe(pointsOf(RADIUS, 0, RADIUS, 0.12, RADIUS, under + 0.01), { sides }), hasWall),
    trim(kit.lathe(pointsOf(RADIUS - 0.02, under, rim, under, rim, ledge, RADIUS - 0.08, ledge), { sides })),
    kit.lathe(dome, { sides }),
    ...(kit.isNear ? times(8, (at) => strap.turn('y', 45 * at + 22.5)) : []),
  );
}

/** An escape trunk, whose lid has a hinge and a wheel. */
function trunk(kit: HardKit): Piece {
  if (kit.isFar) return latheUpTo(kit, 6, 0.55, -0.2, 0.5, 0.42, 0, 0.5);
  return kit.group(
    latheUpTo(kit, 20, 0.46, -0.15, 0.46, 0.26),
    trim(latheUpTo(kit, 20, 0.44, 0.24, 0.56, 0.24, 0.56, 0.33, 0.44, 0.33)),
    latheUpTo(kit, 20, 0.49, 0.32, 0.46, 0.4, 0.25, 0.47, 0, 0.49),
    trim(kit.box(0.26, 0.3, 0.3)).move(0, 0.31, -0.5),
    handwheel(kit, 0.26).surface('metal').move(0, 0.485, 0),
  );
}

/** A sonar head on a braced post. */
function mast(kit: HardKit): Piece {
  if (kit.isFar) return latheUpTo(kit, 6, 0.1, -0.1, 0.3, 0.8, 0, 1.1);
  const post = latheUpTo(kit, 16, 0.26, -0.05, 0.2, 0.1, 0.08, 0.16, 0.08, 0.6);
  const head = latheUpTo(kit, 16, 0, 0.55, 0.3, 0.58, 0.3, 0.68, 0.25, 0.68);
  const dome = latheUpTo(kit, 16, 0.27, 0.67, 0.27, 0.86, 0.19, 1.02, 0, 1.1).surface('rubber');
  const stays = [0, 120, 240].map((turn) =>
    kit.rod([0, -0.16, 0.6], [0, 0.59, 0.16], 0.022, kit.count(4, 8)).turn('y', turn),
  );
  return kit.group(trim(post), head, dome, kit.group(...stays).surface('metal'));
}

export function addTurret(kit: HardKit, add: AddPart, crown: Crown, hasWall: boolean): void {
  const [ledge, top] = HEIGHTS[crown];
  add('turret', turret(kit, crown, hasWall).move(0, ROOF, 0));
  if (crown !== 'lookout') add('crown', (crown === 'trunk' ? trunk : mast)(kit).move(0, ROOF + top, 0));
  if (kit.isFar) return;
  const ledgeTop: Placement = { position: [0, ROOF + ledge, 0] };
  const rivets = boltCircle(ledgeTop, RADIUS + 0.025, 24).map((place) => ({ ...place, scale: 1.3 }));
  addRivets(kit, add, 'turret-rivets', rivets);
  if (crown !== 'lookout') return;
  add('crown', beacon(kit).move(0, ROOF + top - 0.02, 0));
  const around = times(8, (at) => frameIn(frameAt(0, 45 * at), [0, ROOF + 0.46, RADIUS - 0.04]));
  add('lookouts', upright(porthole(kit, 0.25, 0.13, 12)), { copies: around });
}

export function turretBox(crown: Crown): Collider {
  const height = HEIGHTS[crown][1] - 0.1;
  return boxIn(frameAt(0), [0, ROOF + height / 2, 0], [1.75, height, 1.75]);
}
