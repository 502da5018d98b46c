// The glass dome, the cage inside it, the headlight at its pole and the lantern on the collar.
import { hypot, mix, radians, shares, type Vec3, vec } from '../../src/authoring/index.js';
import type { Dimensions } from './dimensions.js';
import {
  about,
  around,
  ball,
  brassLathe,
  glowing,
  lamp,
  type Piece,
  ringSector,
  rod,
  type SubmarineKit,
  sector,
  stepsFor,
} from './forms.js';
import type { Style } from './style.js';

/** A wall of two faces, both of which end inside the collar. */
/** The glass is one slice, so many times over. */
const PANES = 12;

function glazing(kit: SubmarineKit, { dome, collar }: Dimensions): Piece {
  const face = (radius: number, steps: number): Piece => {
    const reach = Math.acos(-collar.offset / radius);
    return sector(kit, {
      of: PANES,
      steps,
      rows: Math.round(steps / 3.6),
      profile: (share) => [radius * Math.sin(reach * (1 - share)), radius * Math.cos(reach * (1 - share))],
    });
  };
  const inner = face(dome.radius - dome.wall, kit.count(18, 36));
  return kit.group(face(dome.radius, kit.count(20, 72)), inner.flip()).surface('glass');
}

/** From the pole back to the collar's plane, at `bearing` radians from the top. */
function rib(kit: SubmarineKit, { dome, cage, collar }: Dimensions, bearing: number): Piece {
  const [up, ahead] = [Math.cos(bearing) * collar.normal[1], collar.normal[2]];
  const reach = Math.atan2(up, ahead) + Math.acos(-collar.offset / cage.radius / hypot(up, ahead));
  const steps = shares(kit.count(3 * reach, 13 * reach));
  const path = steps.map((share): Vec3 => {
    const out = Math.sin(share * reach);
    return vec.along(
      dome.centre,
      [out * Math.sin(bearing), out * Math.cos(bearing), Math.cos(share * reach)],
      cage.radius,
    );
  });
  return rod(
    kit,
    path,
    steps.map((share) => mix(cage.ribTubes[1], cage.ribTubes[0], share)),
  );
}

function addCage(kit: SubmarineKit, table: Dimensions, { ribs }: Style): void {
  const { dome, cage } = table;
  const places = cage.rings.map((angle) => [cage.radius * Math.sin(angle), cage.radius * Math.cos(angle)] as const);
  const rings = places.map((place) =>
    ringSector(kit, ribs, place, cage.ringTube, Math.round(0.75 * stepsFor(kit, place[0]))),
  );
  const options = { parent: 'dome', copies: about(dome.centre, vec.FRONT, ribs, 180 / ribs) };
  kit.part('cage-rings', rings, options);
  const side = around(ribs)
    .slice(0, ribs / 2)
    .map((turn) => rib(kit, table, radians(360 * turn + 180 / ribs)));
  kit.part('cage-ribs', side, { parent: 'dome', mirror: ['x'] });
  if (kit.isNear)
    kit.part('cage-knots', kit.group(...places.map(([radius, y]) => ball(kit, 0.02).move(0, y, -radius))), options);
}

function lantern(kit: SubmarineKit): Piece {
  const globe = glowing(brassLathe(kit, { y: [0.035, 0.075, 0.12], radius: [0.028, 0.041, 0.03] }), 0.075, 0.04);
  if (kit.isFar) return kit.group(brassLathe(kit, { y: [-0.02, 0.11, 0.198], radius: [0.035, 0.04, 0] }));
  const foot = brassLathe(kit, { y: [-0.025, 0.008, 0.022, 0.036, 0.044], radius: [0.034, 0.036, 0.022, 0.04, 0.026] });
  const roof = brassLathe(kit, {
    y: [0.112, 0.116, 0.126, 0.145, 0.163, 0.18, 0.198],
    radius: [0.024, 0.048, 0.04, 0.018, 0.007, 0.015, 0],
  });
  return kit.group(foot, globe, roof);
}

export function addDome(kit: SubmarineKit, table: Dimensions, style: Style): void {
  const { dome, collar, cage, headlight } = table;
  kit.part('dome', glazing(kit, table), { copies: about(dome.centre, collar.normal, PANES) });
  addCage(kit, table, style);

  // The bowl gathers the ribs, and passes through the glass.
  const inside = cage.radius - dome.radius;
  const bowl = brassLathe(kit, {
    y: [inside - 0.035, inside - 0.02, inside + 0.01, 0],
    radius: [0, 0.04, 0.07, headlight * 0.96],
  });
  const pole = { position: vec.along(dome.centre, vec.FRONT, dome.radius - 0.005), normal: vec.FRONT };
  kit.part('headlight', kit.group(bowl, lamp(kit, headlight)).place(pole), { parent: 'dome' });

  const top = vec.along(collar.centre, [0, collar.normal[2], -collar.normal[1]], collar.radius);
  kit.part('lantern', lantern(kit).move(0, top[1] + collar.tube, top[2]), { parent: 'dome' });
}
