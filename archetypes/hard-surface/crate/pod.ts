// A pressure pod: a round-ended shell that splits along its flange, in square hoops that let it stack.
import { radians, ringAt, times, type Vec2 } from '../../../src/authoring/index.js';
import { type Piece, trim, weathered } from '../finish.js';
import { bail, gauge, lamp, sidesOf } from '../fittings.js';
import { boss, bothHalves, type HardKit, latheX, section, spaced } from '../forms.js';
import { CARGO } from '../labels.js';
import { DIALS } from '../screens.js';
import { hazardStrip, placard, studsAt } from '../services.js';
import { andOpposite, type Body, type Build, type Form, GAP, STRAP, spansOf } from './body.js';
import { gasket } from './hardware.js';

const FLANGE = { width: 0.036, thickness: 0.024 };
/** How far a hoop stands above the shell, and a handle beyond the flange. */
const [HOOP, HANDLE] = [0.032, 0.05];
/** Degrees up the shell at which it ends in a flat. */
const CROWN = 76;
/** The ends are flatter than half spheres. */
const DISH = 0.75;

const radiusOf = ({ depth }: Body): number => depth / 2;
/** X of the middle of the +X end's curve. */
const shoulderOf = (body: Body): number => body.length / 2 - HANDLE - DISH * (radiusOf(body) + FLANGE.width);

/** The plan view, as (x, z), of a shell of this radius. */
function stadium(kit: HardKit, body: Body, radius: number): Vec2[] {
  const steps = kit.isFar ? 4 : sidesOf(kit, 18) / 2 + 1;
  const end = times(
    steps + 1,
    (at): Vec2 => [
      shoulderOf(body) + DISH * radius * Math.sin((Math.PI * at) / steps),
      -radius * Math.cos((Math.PI * at) / steps),
    ],
  );
  return [...end, ...end.map(([x, z]): Vec2 => [-x, -z])];
}

const onShell = (radius: number, degrees: number): Vec2 => [
  radius * Math.cos(radians(degrees)),
  radius * Math.sin(radians(degrees)),
];

/** The upper half, about y = 0. */
function shell(kit: HardKit, body: Body): Piece {
  const radius = radiusOf(body);
  const [rim, back] = [radius + FLANGE.width, GAP + FLANGE.thickness];
  const steps = kit.isFar ? 2 : kit.count(2, 4);
  const dome = times(steps, (at) => onShell(radius, 8 + ((CROWN - 8) * (at + 1)) / steps));
  const profile: Vec2[] = kit.isFar
    ? [[rim, 0], [radius, back + 0.01], ...dome]
    : [onShell(0.8 * radius, 55), [radius - 0.04, GAP], [rim, GAP], [rim, back], [radius, back], ...dome];
  return kit.loft(
    profile.map(([out, y]) => ringAt(stadium(kit, body, out), y)),
    { faceted: true },
  );
}

/** Half a hoop, above y = 0, whose flat front is `flat` tall. */
function hoop(kit: HardKit, body: Body, flat: number): Piece {
  const [radius, { reach, joint }] = [radiusOf(body), body];
  const cut = joint - flat;
  const outer: Vec2[] = [
    [reach, GAP + 0.004],
    [reach, joint - cut],
    [reach - cut, joint],
  ];
  const inner = [70, 35].map((degrees) => onShell(radius - 0.015, degrees));
  const half: Vec2[] = kit.isFar ? outer : [...inner, [radius - 0.015, GAP + 0.004], ...outer];
  return trim(section(kit, STRAP, ...bothHalves(...half)));
}

/** Sets a part that lies as a `sign` does on the lid, `degrees` up from the front. */
function onLid(body: Body, shape: Piece, x: number, degrees: number): Piece {
  const [z, y] = onShell(radiusOf(body), degrees);
  return shape.turn('x', 90 - degrees).move(x, body.joint + y, z);
}

function lidTrim(kit: HardKit, body: Body): Piece[] {
  const radius = radiusOf(body);
  return spansOf(body).flatMap(({ x, width }, at) => {
    const wide = Math.min(width - 0.06, 1.1 * radius);
    const seat = (across: number, along: number): Piece =>
      boss(kit, [across, along, 0.015], [0.004, -0.03], [0, 0.006]);
    const dial = kit.group(
      trim(seat(0.24, 0.12)),
      gauge(kit, 0.046, DIALS[0]).move(-0.055, 0.006, 0),
      lamp(kit, 0.08, 0.045).move(0.055, 0.006, 0),
    );
    const label = kit.group(
      seat(wide + 0.03, wide / 2 + 0.03),
      placard(kit, CARGO[body.label], wide).move(0, 0.006, 0),
    );
    const crown = body.joint + onShell(radius, CROWN)[1];
    const spine = body.ribbedLid
      ? boss(kit, [width + 0.02, 0.03, 0], [0.016, -0.002], [0, 0.026])
      : hazardStrip(kit, width - 0.04, 0.36 * radius);
    const top =
      at === 0 && spansOf(body).length === 1
        ? [kit.group(trim(seat(0.16, 0.06)), lamp(kit, 0.12, 0.036).move(0, 0.006, 0))]
        : [];
    return [
      onLid(body, at ? dial : label, x, 34),
      spine.move(x, crown, 0),
      ...top.map((piece) => onLid(body, piece, x, 146)),
    ];
  });
}

function build(kit: HardKit, body: Body): Build {
  const { joint, latches, length } = body;
  const radius = radiusOf(body);
  const [upper, lower] = [
    (piece: Piece) => piece.move(0, joint, 0),
    (piece: Piece) => piece.mirror('y').move(0, joint, 0),
  ];
  const half = weathered(shell(kit, body));
  const hoops = (flat: number): Piece[] => latches.map((x) => hoop(kit, body, flat).move(x, 0, 0));
  // The lower halves are squarer, to carry the latches and to stand steady.
  const [below, above] = [hoops(Math.max(0.165, 0.55 * joint)).map(lower), hoops(0.42 * joint).map(upper)];
  const plain = { tub: lower(half), lid: upper(half), onTub: { hoops: below }, onLid: { 'lid-hoops': above } };
  const rim = length / 2 - HANDLE;
  if (kit.isFar) {
    const tab = trim(kit.box(HANDLE + 0.04, 0.02, 0.17)).move(rim + 0.005, joint - 0.017, 0);
    return { ...plain, onTub: { hoops: below, handles: andOpposite(tab) } };
  }
  const grip = latheX(
    kit,
    sidesOf(kit, 12),
    [0.006, -0.055],
    [0.014, -0.047],
    [0.012, -0.016],
    [0.015, 0],
    [0.012, 0.016],
    [0.014, 0.047],
    [0.006, 0.055],
  );
  const handle = kit.group(
    bail(kit, 0.16, HANDLE + 0.02, 0.008).surface('metal'),
    grip.surface('rubber').move(0, HANDLE + 0.02, 0),
  );
  const bolts = [-64, -32, 32, 64].map((degrees) => {
    const [x, z] = onShell(radius + FLANGE.width / 2, degrees);
    return { position: [shoulderOf(body) + DISH * x, joint + GAP + FLANGE.thickness, z] as const };
  });
  const keel = boss(kit, [latches[latches.length - 1] - latches[0], 0.03, 0], [0.018, -0.012], [0, 0.022]);
  const strakes = body.ribbedWalls ? [-22, -52].flatMap((degrees) => andOpposite(onLid(body, keel, 0, degrees))) : [];
  return {
    ...plain,
    onTub: {
      ...plain.onTub,
      gasket: [gasket(kit, stadium(kit, body, radius + 0.02), joint)],
      handles: andOpposite(
        handle
          .turn('x', 90)
          .turn('y', 90)
          .move(rim - 0.03, joint - GAP - FLANGE.thickness / 2, 0),
      ),
      strakes,
    },
    onLid: { ...plain.onLid, 'lid-trim': lidTrim(kit, body), bolts: studsAt(kit, 0.011, bolts).flatMap(andOpposite) },
  };
}

export const pressurePod: Form = {
  measure(length, stream) {
    const radius = 0.11 + length * stream.between(0.07, 0.12);
    const latches = length < 1.4 ? spaced(2, 0.62 * length - 0.14) : spaced(3, 0.29 * length);
    return {
      length,
      depth: 2 * radius,
      height: 2 * (radius + HOOP),
      joint: radius + HOOP,
      latches,
      reach: radius + FLANGE.width + 0.006,
    };
  },
  build,
  grip: ({ length, joint }) => [length / 2 - 0.01, joint - GAP - FLANGE.thickness / 2, 0],
};
