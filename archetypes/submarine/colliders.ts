// Given outright from the table: a fit would fill the shroud, and wrap the cage and not the glass.
import { type Collider, circle, collider, type Vec3, vec } from '../../src/authoring/index.js';
import type { Dimensions } from './dimensions.js';
import { podCentre, skinOf } from './fins.js';
import type { HullForm } from './hull-form.js';
import type { Style } from './style.js';

const mirrored = ([x, y, z]: Vec3): Vec3 => [-x, y, z];

/** A convex skin over the hull's rings, stood upright. */
function body(form: HullForm): Collider {
  const sides = 12;
  const rings = [0.05, 0.38, 0.62, 0.82, 1].map((t) => form.ringAt(t));
  const points = rings.flatMap(({ y, z, radius }) =>
    circle(radius * 1.02, sides).map(([across, up]): Vec3 => [across, y + up, z]),
  );
  const last = (rings.length - 1) * sides;
  const indices: number[] = [];
  for (let at = 0; at < last; at++) {
    const next = at - (at % sides) + ((at + 1) % sides);
    indices.push(at, at + sides, next, next, at + sides, next + sides);
  }
  for (let at = 1; at < sides - 1; at++) indices.push(0, at, at + 1, last, last + at + 1, last + at);
  return collider.convex(points, indices);
}

export function collidersOf(table: Dimensions, form: HullForm, style: Style): Collider[] {
  const { dome, shroud, cone, propeller, step } = table;
  const rim = circle(shroud.radius * 1.03, 8).map(([x, y]) => vec.add(shroud.centre, [x, y, 0]));
  const fins = [table.fin, table.lowerFin].flatMap((fin) => {
    const skin = skinOf(fin, form, style);
    const limbs: [Vec3, Vec3, number][] = [
      [
        vec.along(podCentre(fin), vec.BACK, -1.5 * fin.pod),
        vec.along(podCentre(fin), vec.BACK, 1.5 * fin.pod),
        fin.pod,
      ],
      ...[0.12, 0.25, 0.38].map((turn): [Vec3, Vec3, number] => [skin(0, turn), skin(1, turn), fin.pod * 0.6]),
    ];
    return limbs.flatMap(([from, to, radius]) => [
      collider.capsule(from, to, radius),
      collider.capsule(mirrored(from), mirrored(to), radius),
    ]);
  });
  return [
    collider.sphere(dome.centre, dome.radius),
    body(form),
    collider.capsule(cone.base, vec.along(propeller.centre, vec.BACK, 0.1), propeller.hub * 1.3),
    ...rim.map((corner, at) => collider.capsule(corner, rim[(at + 1) % rim.length], (shroud.width + shroud.depth) / 4)),
    ...fins,
    collider.box(step.centre, [step.width, step.height, step.depth]),
    { ...collider.box(propeller.centre, [propeller.radius * 1.5, propeller.radius * 1.5, 0.1]), pivot: 'propeller' },
  ];
}
