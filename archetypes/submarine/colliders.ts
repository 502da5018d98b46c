// Given outright from the table: a fit would fill the shroud, and wrap the cage and not the glass.
import { quat } from 'gl-matrix';
import { circle, type Plan, type Quat, type Vec3 } from '../../src/authoring/index.js';
import { along, between, distance, minus, UP, unit } from '../vectors.js';
import type { Dimensions } from './dimensions.js';
import { podCentre, skinOf } from './fins.js';
import { AFT } from './forms.js';
import type { HullForm } from './hull-form.js';
import type { Style } from './style.js';

type Given = NonNullable<NonNullable<Plan['collision']>['shapes']>[number];

const UNTURNED: Quat = [0, 0, 0, 1];
const mirrored = ([x, y, z]: Vec3): Vec3 => [-x, y, z];

function capsule(from: Vec3, to: Vec3, radius: number): Given {
  const [x, y, z, w] = quat.rotationTo([0, 0, 0, 1], UP, unit(minus(to, from)));
  return {
    shape: { type: 'capsule', radius, height: distance(from, to) },
    translation: between(from, to, 0.5),
    rotation: [x, y, z, w],
  };
}

/** A convex skin over the hull's rings, stood upright. */
function body(form: HullForm): Given {
  const sides = 12;
  const rings = [0.05, 0.38, 0.62, 0.82, 1].map((t) => form.ringAt(t));
  const positions = rings.flatMap(({ y, z, radius }) =>
    circle(radius * 1.02, sides).flatMap(([across, up]) => [across, y + up, z]),
  );
  const last = (rings.length - 1) * sides;
  const indices: number[] = [];
  for (let at = 0; at < last; at++) {
    const next = at - (at % sides) + ((at + 1) % sides);
    indices.push(at, at + sides, next, next, at + sides, next + sides);
  }
  for (let at = 1; at < sides - 1; at++) indices.push(0, at, at + 1, last, last + at + 1, last + at);
  return {
    shape: { type: 'convex', positions: Float32Array.from(positions), indices: Uint32Array.from(indices) },
    translation: [0, 0, 0],
    rotation: UNTURNED,
  };
}

export function collidersOf(table: Dimensions, form: HullForm, style: Style): Given[] {
  const { dome, shroud, cone, propeller, step } = table;
  const rim = circle(shroud.radius * 1.03, 8).map(([x, y]) => along(shroud.centre, [x, y, 0], 1));
  const fins = [table.fin, table.lowerFin].flatMap((fin) => {
    const skin = skinOf(fin, form, style);
    const limbs: [Vec3, Vec3, number][] = [
      [along(podCentre(fin), AFT, -1.5 * fin.pod), along(podCentre(fin), AFT, 1.5 * fin.pod), fin.pod],
      ...[0.12, 0.25, 0.38].map((turn): [Vec3, Vec3, number] => [skin(0, turn), skin(1, turn), fin.pod * 0.6]),
    ];
    return limbs.flatMap(([from, to, radius]) => [
      capsule(from, to, radius),
      capsule(mirrored(from), mirrored(to), radius),
    ]);
  });
  return [
    { shape: { type: 'sphere', radius: dome.radius }, translation: dome.centre, rotation: UNTURNED },
    body(form),
    capsule(cone.base, along(propeller.centre, AFT, 0.1), propeller.hub * 1.3),
    ...rim.map((corner, at) => capsule(corner, rim[(at + 1) % rim.length], (shroud.width + shroud.depth) / 4)),
    ...fins,
    {
      shape: { type: 'box', size: [step.width, step.height, step.depth] },
      translation: step.centre,
      rotation: UNTURNED,
    },
    {
      shape: { type: 'box', size: [propeller.radius * 1.5, propeller.radius * 1.5, 0.1] },
      translation: propeller.centre,
      rotation: UNTURNED,
      pivot: 'propeller',
    },
  ];
}
