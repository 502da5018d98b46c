// The one table. Metres and degrees; +Z is forward. On the hull, u runs from the keel (0) to the top (0.5), t counts
// the planned rings from the collar (0) to the tail (1), and v is the share of the distance along them.
import { radians, type Vec3, vec } from '../../src/authoring/index.js';

export interface Sizes {
  /** From the origin back to the end of the hull. */
  readonly tail: number;
  /** From the middle to a main fin's tip. */
  readonly span: number;
  readonly shroud: number;
  readonly blades: number;
}

const DOME = { centre: [0, 0.02, 0.92] as Vec3, radius: 1, wall: 0.02 };
const COLLAR = { tilt: 24, offset: 0.14, tube: 0.042, rivets: 30, rivet: 0.0105 };
const STERN_Y = 0.075;

export function dimensionsOf({ tail, span, shroud, blades }: Sizes) {
  const normal: Vec3 = [0, Math.sin(radians(COLLAR.tilt)), Math.cos(radians(COLLAR.tilt))];
  const centre = vec.along(DOME.centre, normal, -COLLAR.offset);
  const onAxis = (behindTail: number): Vec3 => [0, STERN_Y, -tail - behindTail];
  return {
    dome: DOME,
    collar: { ...COLLAR, normal, centre, radius: Math.sqrt(DOME.radius * DOME.radius - COLLAR.offset * COLLAR.offset) },
    cage: { radius: 0.947, rings: [0.42, 0.85, 1.28], ringTube: 0.0105, ribTubes: [0.013, 0.0095] },
    headlight: 0.085,
    hull: {
      tailZ: -tail,
      samples: 240,
      rings: 56,
      segments: 128,
      radius: {
        at: [0, 0.07, 0.25, 0.42, 0.6, 0.78, 0.92, 1],
        is: [0.995, 1.014, 1.006, 0.958, 0.845, 0.645, 0.43, 0.3],
      },
      centreY: { at: [0, 0.18, 0.5, 0.8, 1], is: [centre[1], 0.012, -0.012, 0.02, STERN_Y] },
      uprightFrom: 0.34,
      /** Rings in this range of t lie up to `ease` further aft. Evenly spaced, they bunch into a crease on top as they right themselves. */
      brow: { from: 0.06, peak: 0.3, to: 0.62, ease: 0.1 },
      wall: 0.045,
      bulkheadV: 6 / 11,
      goldLines: [0.022, 0.045, 0.865, 0.895, 0.925],
    },
    window: { u: 0.345, v: 0.205, halfU: 0.052, halfV: 0.135, frame: 1.06, echo: 1.22, rows: 9 },
    spear: { mounts: [0.16, 0.44], standoff: 0.052, fore: 0.56, aft: 0.26, shaft: 0.0125, head: 0.037 },
    handle: { feet: [-0.3, -0.78], rise: 0.15, tube: 0.026, corner: 0.06, flange: 0.058 },
    step: { centre: [0, -1.115, 0.3] as Vec3, width: 0.46, height: 0.075, depth: 0.34 },
    vent: { z: -0.02 },
    keelLamp: { t: 0.1 },
    deck: { y: -0.52, z: 0.52, width: 1.2, length: 1.64, thickness: 0.05 },
    seat: { centre: [0, -0.34, 0.62] as Vec3, rake: 12 },
    helm: { centre: [0, -0.16, 1.15] as Vec3, axis: [0, normal[1], -normal[2]] as Vec3, radius: 0.185, gauge: 0.052 },
    cabinLight: [0, 0.25, 0.75] as Vec3,
    cone: { base: onAxis(0), length: 0.44, endRadius: 0.105 },
    shroud: { centre: onAxis(0.46), radius: shroud, width: 0.145, depth: 0.26, exponent: 0.72 },
    propeller: {
      centre: onAxis(0.54),
      blades,
      radius: shroud - 0.18,
      halo: shroud - 0.168,
      hub: 0.115,
      chord: 0.153,
      pitch: [54, 29],
      spike: 0.46,
    },
    // A root's and a tip's leading and trailing z. `reach` is the tip's distance from `axisY` on the centre line.
    fin: {
      roll: 0,
      root: [0.88 - tail, 0.08 - tail],
      tip: [0.12 - tail, -0.36 - tail],
      reach: span,
      axisY: 0.04,
      thickness: [0.075, 0.026],
      pod: 0.105,
    },
    lowerFin: {
      roll: 55,
      root: [0.72 - tail, 0.1 - tail],
      tip: [0.2 - tail, -0.14 - tail],
      reach: 0.98,
      axisY: 0.04,
      thickness: [0.05, 0.02],
      pod: 0.066,
    },
  };
}

export type Dimensions = ReturnType<typeof dimensionsOf>;
