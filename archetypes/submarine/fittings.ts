// What stands on the hull. Each is placed from a sample of it.
import { roundPath, type Vec3, vec } from '../../src/authoring/index.js';
import type { Dimensions } from './dimensions.js';
import {
  around,
  BOTH_SIDES,
  ball,
  brassLathe,
  handled,
  lamp,
  oval,
  type Piece,
  pillow,
  rod,
  type SubmarineKit,
  straightRod,
} from './forms.js';
import type { HullForm } from './hull-form.js';
import type { Style } from './style.js';

const FLANK = 0.25;
const TOP = 0.5;

/** A foot plate. It goes deep enough to meet a curved hull all round. */
const flange = (kit: SubmarineKit, radius: number): Piece =>
  brassLathe(kit, { y: [-0.012, 0.006, 0.013, 0.032], radius: [1, 0.96, 0.62, 0.36].map((share) => share * radius) });

/** It stands on the end of a shaft. */
function spearhead(kit: SubmarineKit, { shaft, head }: Dimensions['spear'], kind: Style['spearhead']): Piece {
  const knop = { y: [-0.02, 0, 0.016, 0.034], radius: [shaft * 0.7, shaft * 1.8, shaft * 1.8, shaft * 0.8] };
  const blade =
    kind === 'barbed'
      ? { y: [0.075, 0.06, 0.12, 0.135, 0.125, 0.24], radius: [shaft * 0.8, head, shaft * 1.3, shaft, head * 0.7, 0] }
      : { y: [0.055, 0.1, 0.16, 0.24], radius: [shaft, kind === 'leaf' ? head : head / 2, head * 0.5, 0] };
  const point = brassLathe(kit, { y: [...knop.y, ...blade.y], radius: [...knop.radius, ...blade.radius] });
  if (kind !== 'trident') return point;
  const tine = roundPath(
    [
      [0, 0.01, 0],
      [0, 0.03, 0.06],
      [0, 0.19, 0.066],
    ],
    0.035,
    kit.count(1, 4),
  );
  const prong = rod(
    kit,
    tine,
    tine.map((_, at) => (at < tine.length - 1 ? 0.009 : 0)),
  );
  return kit.group(point, prong, prong.mirror('z'));
}

function spear(kit: SubmarineKit, table: Dimensions, form: HullForm, style: Style): Piece {
  const { mounts, standoff, fore, aft, shaft } = table.spear;
  const seats = mounts.map((t) => form.seat(FLANK, form.vAt(t)));
  const [front, back] = seats.map(({ position, normal }) => vec.along(position, normal, standoff));
  const way = vec.direction(back, front);
  const [neck, butt] = [vec.along(front, way, fore - 0.2), vec.along(back, way, 0.1 - aft)];
  if (kit.isFar)
    return brassLathe(kit, {
      y: [-0.1, 0, vec.distance(neck, butt), vec.distance(neck, butt) + 0.1, vec.distance(neck, butt) + 0.24],
      radius: [0, shaft, shaft, 0.03, 0],
    }).place({ position: butt, normal: way });
  const ferrule = brassLathe(kit, {
    y: [-0.02, 0, 0.018, 0.045, 0.1],
    radius: [shaft * 0.7, shaft * 1.7, shaft * 0.9, shaft * 1.9, 0],
  });
  const post = brassLathe(kit, { y: [-0.01, 0.006, 0.016, standoff], radius: [0.036, 0.033, 0.013, 0.01] });
  return kit.group(
    straightRod(kit, butt, neck, shaft),
    spearhead(kit, table.spear, style.spearhead).place({ position: neck, normal: way }),
    ferrule.place({ position: butt, normal: vec.sub(back, front) }),
    ...seats.map((seat) => kit.group(post, ball(kit, 0.023).move(0, standoff, 0)).place(seat)),
  );
}

function handle(
  kit: SubmarineKit,
  { handle: { feet, rise, tube, corner, flange: plate } }: Dimensions,
  form: HullForm,
): Piece {
  const seats = feet.map((z) => form.seat(TOP, form.vAtZ(z)));
  const [front, back] = seats.map(({ position }) => position);
  const over = ([, , z]: Vec3): Vec3 => [0, front[1] + rise, z];
  const path = roundPath(
    [vec.along(front, vec.UP, -0.03), over(front), over(back), vec.along(back, vec.UP, -0.04)],
    corner,
    kit.count(1, 6),
  );
  const bar = handled(rod(kit, path, tube));
  if (kit.isFar) return bar;
  const reach = (front[2] - back[2]) / 2 - corner - 0.03;
  const grip = brassLathe(kit, {
    y: [-1.04, -1, -0.5, 0.5, 1, 1.04].map((share) => share * reach),
    radius: [0.8, 1.2, 1.38, 1.38, 1.2, 0.8].map((share) => share * tube),
  });
  const middle = { position: over([0, 0, (front[2] + back[2]) / 2]), normal: vec.FRONT };
  return kit.group(bar, grip.surface('walnut').place(middle), ...seats.map((seat) => flange(kit, plate).place(seat)));
}

function addStep(kit: SubmarineKit, { step: { centre, width, height, depth } }: Dimensions, form: HullForm): void {
  const tread = pillow(kit, { size: [width, height, depth], corner: 0.35, edge: 0.2 });
  kit.part('step', tread.move(...centre), { parent: 'hull' });
  const keel = form.point(0, form.vAtZ(centre[2]))[1] - centre[1];
  const leg = kit.isFar
    ? straightRod(kit, [0, 0, 0], [0, keel + 0.03, 0], 0.02)
    : brassLathe(kit, {
        y: [0.02, 0.042, 0.055, keel - 0.02, keel + 0.03],
        radius: [0.036, 0.033, 0.015, 0.016, 0.04],
      });
  kit.part('step-legs', leg.move(width * 0.27, centre[1], centre[2]), { ...BOTH_SIDES, parent: 'step' });
  if (kit.isFar) return;
  const waist = around(4 * kit.count(2, 8)).map((turn) => oval(turn, width, depth, 0.35));
  kit.part('step-trim', handled(rod(kit, waist, 0.009, 'loop')).move(...centre), { parent: 'step' });
}

function vent(kit: SubmarineKit, kind: Style['vent']): Piece {
  if (kind === 'mushroom')
    return brassLathe(kit, {
      y: [-0.015, 0.008, 0.018, 0.05, 0.056, 0.072, 0.094, 0.1],
      radius: [0.066, 0.062, 0.034, 0.032, 0.076, 0.07, 0.03, 0],
    });
  const [height, radius] = kind === 'cowl' ? [0.13, 0.036] : [0.3, 0.024];
  const path = roundPath(
    [
      [0, -0.01, 0],
      [0, height, 0],
      [0, height, 0.11],
    ],
    0.052,
    kit.count(1, 6),
  );
  const mouth = brassLathe(kit, {
    y: [-0.04, 0, 0.022, 0.026, 0.012, 0.004],
    radius: [0.9, 1.25, 1.7, 1.5, 1.05, 0].map((share) => share * radius),
  });
  const end = { position: path[path.length - 1], normal: vec.FRONT };
  const pipe = [flange(kit, 0.066), rod(kit, path, radius), mouth.place(end)];
  return kit.group(
    ...pipe,
    ...(kind === 'periscope' && kit.isNear ? [ball(kit, 0.024).move(0, 0.006, 0).surface('glass').place(end)] : []),
  );
}

export function addFittings(kit: SubmarineKit, table: Dimensions, form: HullForm, style: Style): void {
  const options = { parent: 'hull' };
  kit.part('spears', spear(kit, table, form, style), { ...BOTH_SIDES, ...options });
  kit.part('handle', handle(kit, table, form), options);
  addStep(kit, table, form);
  kit.part('vent', vent(kit, style.vent).place(form.seat(TOP, form.vAtZ(table.vent.z))), options);
  if (!kit.isFar) kit.part('keel-lamp', lamp(kit, 0.065).place(form.seat(0, form.vAt(table.keelLamp.t))), options);
}
