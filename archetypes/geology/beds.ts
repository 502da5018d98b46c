// A bedded boulder as a distance field: a block cut by planes, sliced into tilted beds, and parted along two joint sets.
import {
  clamp,
  type FieldPoint,
  mix,
  noise,
  type Quat,
  radians,
  type Stream,
  TAU,
  type Vec3,
} from '../../src/index.js';

/** Lengths are shares of the rock's size. */
export interface Beds {
  /** 4 a plane: its outward normal and its distance from the origin. */
  readonly planes: readonly number[];
  /** The bedding frame: strike, the beds' normal, and dip. */
  readonly axes: readonly [Vec3, Vec3, Vec3];
  readonly grain: Quat;
  /** The heights at which the beds part, along their normal. */
  readonly partings: readonly number[];
  /** For each bed: 0 is soft and recedes, 1 is hard and juts. */
  readonly hardness: readonly number[];
  /** 5 a joint: its normal in the bedding frame's x and z, its offset, and the first and last bed that it crosses. */
  readonly joints: readonly number[];
  /** For each bed, how far each plane is set back. */
  readonly setbacks: readonly (readonly number[])[];
  /** Random numbers, looked up by block. */
  readonly lots: readonly number[];
  readonly seed: number;
}

function cutBlock(form: Stream, height: number): number[] {
  const sides = form.integer(6, 8);
  const narrow = form.between(0.68, 0.9);
  const start = form.between(0, TAU);
  const plane = (bearing: number, rise: number, through: Vec3): number[] => {
    const normal = [Math.cos(bearing) * Math.cos(rise), Math.sin(rise), Math.sin(bearing) * Math.cos(rise)];
    return [...normal, normal[0] * through[0] + normal[1] * through[1] + normal[2] * through[2]];
  };
  const rim = (bearing: number, radius: number, y: number): Vec3 => [
    radius * Math.cos(bearing),
    y,
    radius * narrow * Math.sin(bearing),
  ];
  const walls = Array.from({ length: sides }, (_, side) => {
    const bearing = start + ((side + form.between(-0.3, 0.3)) * TAU) / sides;
    return plane(bearing, radians(form.between(-4, 22)), rim(bearing, form.between(0.37, 0.46), height * 0.35));
  });
  const shoulders = Array.from({ length: 3 }, (_, cut) => {
    const bearing = start + cut * 2.2 + form.between(0, 0.9);
    return plane(
      bearing,
      radians(form.between(30, 52)),
      rim(bearing, form.between(0.22, 0.33), height * form.between(0.72, 0.86)),
    );
  });
  const undercuts = [1].map((turn) =>
    plane(start + turn, radians(form.between(-40, -25)), rim(start + turn, 0.42, height * 0.1)),
  );
  return [...walls, ...shoulders, ...undercuts].flat();
}

export function planBeds(form: Stream, height: number, dipDegrees: number): Beds {
  const planes = cutBlock(form, height);
  const [dip, bearing] = [radians(dipDegrees), form.between(0, TAU)];
  const [sinDip, cosDip, sin, cos] = [Math.sin(dip), Math.cos(dip), Math.sin(bearing), Math.cos(bearing)];
  const partings = [-0.5];
  const hardness: number[] = [];
  // Thick hard beds alternate with thin soft ones, though not strictly.
  for (let top = -0.16, hard = true; top < height * 0.85; hard = form.chance(hard ? 0.2 : 0.85)) {
    top += hard ? form.between(0.06, 0.15) : form.between(0.028, 0.06);
    partings.push(top);
    hardness.push(hard ? form.between(0.6, 1) : form.between(0, 0.35));
  }
  const jointBearing = form.between(0, TAU);
  const joints = Array.from({ length: 9 }, (_, joint) => {
    const angle = jointBearing + (joint % 2) * 1.3 + form.between(-0.16, 0.16);
    // The first two run through most of the rock.
    const first = joint < 2 ? form.integer(0, 2) : form.integer(1, hardness.length - 1);
    return [
      Math.cos(angle),
      Math.sin(angle),
      form.between(-0.3, 0.3) * (joint < 2 ? 0.6 : 1),
      first,
      first + (joint < 2 ? 20 : form.integer(0, 3)),
    ];
  });
  const [halfDip, halfBearing] = [dip / 2, bearing / 2];
  return {
    planes,
    axes: [
      [cos, 0, -sin],
      [sinDip * sin, cosDip, sinDip * cos],
      [cosDip * sin, -sinDip, cosDip * cos],
    ],
    grain: [
      Math.sin(halfDip) * Math.cos(halfBearing),
      Math.cos(halfDip) * Math.sin(halfBearing),
      -Math.sin(halfDip) * Math.sin(halfBearing),
      Math.cos(halfDip) * Math.cos(halfBearing),
    ],
    partings,
    hardness,
    joints: joints.flat(),
    setbacks: hardness.map((hard) =>
      Array.from({ length: planes.length / 4 }, () => (1 - hard) * 0.036 + form.between(-0.018, 0.016)),
    ),
    lots: Array.from({ length: 256 }, () => form.between(0, 1)),
    seed: form.integer(0, 9999),
  };
}

/** Half a crack's width. One narrower than a sample would be a row of holes, so it is open wide or only a notch. */
const OPEN = 0.0075;
const SEALED = -0.002;

/** The larger of two distances, with the corner between them chipped off by `chip`. */
const chamfer = (a: number, b: number, chip: number): number => Math.max(a, b, (a + b + chip) * Math.SQRT1_2);

/** Sets a point's distance, and its alpha to its bed's hardness. The rock is one unit long. */
export function bedField(beds: Beds): (point: FieldPoint) => void {
  const { planes, axes, partings, hardness, joints, setbacks, lots, seed } = beds;
  const [strike, normal, dip] = axes;
  return (point) => {
    const { x, y, z } = point;
    const sway = noise(x * 3.2, y * 3.2, z * 3.2, seed);
    const rough = noise(x * 11, y * 16, z * 11, seed + 1);
    const level = x * normal[0] + y * normal[1] + z * normal[2] + 0.014 * sway + 0.003 * rough;
    const along = x * strike[0] + y * strike[1] + z * strike[2];
    const down = x * dip[0] + y * dip[1] + z * dip[2];
    let bed = 0;
    while (bed < hardness.length - 1 && level > partings[bed + 1]) bed++;

    let block = bed * 31;
    let toJoint = 1;
    for (let at = 0; at < joints.length; at += 5) {
      if (bed < joints[at + 3] || bed > joints[at + 4]) continue;
      const side =
        along * joints[at] +
        down * joints[at + 1] -
        joints[at + 2] +
        0.02 * sway +
        0.006 * rough +
        0.03 * lots[bed + at];
      toJoint = Math.min(toJoint, Math.abs(side) - (at < 10 ? OPEN : SEALED));
      if (side > 0) block += 7 + at * 11;
    }
    const lot = lots[block & 255];
    const setback = setbacks[bed];
    // A bed breaks square to itself, so a sloping plane becomes a flight of ledges and not a feather edge.
    const inBed = level - (partings[bed] + partings[bed + 1]) / 2;
    const squaring = inBed * mix(0.55, 0.95, lots[(block + 1) & 255]);
    let core = -1;
    let face = -1;
    for (let at = 0; at < planes.length; at += 4) {
      const outside = x * planes[at] + y * planes[at + 1] + z * planes[at + 2] - planes[at + 3];
      core = Math.max(core, outside);
      const slope = normal[0] * planes[at] + normal[1] * planes[at + 1] + normal[2] * planes[at + 2];
      face = chamfer(face, outside - slope * squaring + setback[at >> 2], 0.012 * lot);
    }
    // A few blocks have fallen away. The rest stand a little in or out.
    const scars = Math.abs(noise(x * 5.5, y * 7, z * 5.5, seed + (block & 7)));
    face += (lot > 0.84 ? 0.045 : 0.024 * lot - 0.004) + 0.005 * rough + 0.01 * sway - 0.02 * scars;
    const isTop = bed === hardness.length - 1;
    const roof = level - partings[bed + 1] + (isTop ? 0.005 * rough - 0.02 * scars + 0.04 * lot : SEALED);
    const chip = 0.013 + 0.024 * clamp(rough + 0.4 * sway);
    const stone = chamfer(chamfer(face, Math.max(roof, partings[bed] - level + SEALED), chip), -toJoint, chip * 0.8);
    const heart = Math.max(core + 0.06 + 0.008 * rough, level - partings[partings.length - 1] + 0.06);
    point.distance = Math.min(stone, heart);
    point.alpha = mix(hardness[bed], lots[(block + 2) & 255], 0.3);
  };
}
