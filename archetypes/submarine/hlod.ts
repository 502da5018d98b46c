// The HLOD. Collapsing LOD2 would spend it on a cabin that its opaque dome hides, and break the shroud.
import { mix, radians, TAU, type Vec3, vec } from '../../src/authoring/index.js';
import type { Dimensions } from './dimensions.js';
import { podCentre, skinOf } from './fins.js';
import { about, around, brassLathe, type Piece, type SubmarineKit, sector } from './forms.js';
import { type HullForm, onRing } from './hull-form.js';
import type { Style } from './style.js';

const SIDES = 12;
/** Corners stand this far out, so that the flats between them lie on the true surface. */
const PROUD = 1.025;

/** A skin over rings that are given from fore to aft, each as a function of the hull's u. */
const tube = (kit: SubmarineKit, rings: readonly ((u: number) => Vec3)[]): Piece =>
  kit.sheet(
    rings.map((ring) => around(SIDES).map((turn) => ring(1 - turn))),
    { wrap: true },
  );

function body(kit: SubmarineKit, { dome, collar, cone, propeller }: Dimensions, form: HullForm): Piece {
  const hullAt = (t: number) => (u: number) => onRing(form.ringAt(t), u, (1 - PROUD) * form.ringAt(t).radius);
  const rim = hullAt(0);
  const domeAt = (degrees: number) => (u: number) => {
    const level = vec.along(dome.centre, collar.normal, PROUD * dome.radius * Math.cos(radians(degrees)));
    return vec.along(level, vec.direction(collar.centre, rim(u)), PROUD * dome.radius * Math.sin(radians(degrees)));
  };
  const coneEnd = (u: number): Vec3 =>
    vec.along(vec.along(cone.base, vec.BACK, cone.length), [Math.sin(u * TAU), -Math.cos(u * TAU), 0], cone.endRadius);
  return kit.group(
    tube(kit, [...[0, 24, 49, 74].map(domeAt), rim]).surface('glass'),
    tube(kit, [() => collar.centre, rim]).surface('lining'),
    tube(kit, [...[0, 0.3, 0.55, 0.78, 1].map(hullAt), coneEnd]),
    tube(kit, [coneEnd, () => vec.along(propeller.centre, vec.BACK, propeller.spike * 0.8)]).surface('brass'),
  );
}

/** One brass quadrilateral. The HLOD is two-sided. */
const leaf = (kit: SubmarineKit, corners: readonly Vec3[]): Piece =>
  kit.sheet([corners.slice(0, 2), corners.slice(2)]).surface('brass');

function stern(kit: SubmarineKit, { shroud, propeller: { centre, blades, radius, chord, hub } }: Dimensions): Piece {
  const ring = sector(kit, {
    of: 1,
    steps: 16,
    rows: 4,
    profile: (share) => [
      shroud.radius - 0.6 * shroud.width * Math.cos((share + 1 / 8) * TAU),
      -0.6 * shroud.depth * Math.sin((share + 1 / 8) * TAU),
    ],
  });
  const [widest, side] = [mix(hub, radius, 0.58), chord * 0.42];
  const blade = leaf(kit, [
    [0, 0, 0],
    [widest, -side, side],
    [widest, side, -side],
    [radius, 0, 0],
  ]);
  const strut = leaf(
    kit,
    [0, shroud.radius].flatMap((out) => [-1, 1].map((way): Vec3 => [out, way * 0.03 - 0.07, way * 0.013])),
  );
  return kit.group(
    ring.place({ position: shroud.centre, normal: vec.BACK }),
    ...about(centre, vec.BACK, blades).map((place) => blade.place(place)),
    ...about(shroud.centre, vec.BACK, 4, 45).map((place) => strut.place(place)),
  );
}

function finPair(kit: SubmarineKit, fin: Dimensions['fin'], form: HullForm, style: Style): Piece {
  const skin = skinOf(fin, form, style);
  const rings = [0, 1].map((end) => around(4).map((turn) => skin(mix(-0.1, 1, end), 1 - turn)));
  const wing = kit.sheet(rings, { wrap: true });
  const half = (fin.tip[0] - fin.tip[1]) / 2 + 0.06;
  const pod = brassLathe(kit, { y: [-half, -0.15 * half, half], radius: [0, 1.25 * fin.pod, 0] }, 5).surface(
    'porcelain',
  );
  const one = kit.group(wing, pod.place({ position: podCentre(fin), normal: vec.BACK }));
  return kit.group(one, one.mirror('x'));
}

export const hlodShape = (kit: SubmarineKit, table: Dimensions, form: HullForm, style: Style): Piece =>
  kit.group(
    body(kit, table, form),
    stern(kit, table),
    ...[table.fin, table.lowerFin].map((fin) => finPair(kit, fin, form, style)),
  );
