// One rigid piece of a limb: a flattened tube along a curve that lies in a plane.
import {
  clamp,
  type Kit,
  mix,
  type Shape,
  smoothstep,
  TAU,
  times,
  type Vec3,
  vec,
} from '../../../src/authoring/index.js';

export type Slot = 'shell' | 'limbs' | 'eyes';

/**
 * A ring: its share of the path, and a further step along it in girths; its radius in girths; how pale it is; and the
 * least detail that has it.
 */
export type Station = readonly [share: number, step: number, radius: number, pale: number, detail: number];

export interface Segment {
  readonly path: readonly Vec3[];
  /** Square to the path's plane. The top of the segment is this, crossed with its heading. */
  readonly normal: Vec3;
  readonly girth: number;
  /** Its thickness across the plane, over its depth in it. */
  readonly flat: number;
  readonly stations: readonly Station[];
  /** A row along its top. */
  readonly teeth?: { readonly from: number; readonly to: number; readonly count: number; readonly height: number };
  /** The share of the path from which it takes the colour of a tip. */
  readonly tip?: number;
  /** The depth of the groove down each face, as a share of its thickness. Only the baked maps show it. */
  readonly groove?: number;
  /** How many dark bands cross it. */
  readonly bands?: number;
  /** Its red mask, at each end. */
  readonly motion: readonly [number, number];
}

/** A pale ball, which turns in the cuff of the segment before. */
export const BALL: readonly Station[] = [
  [0, -0.62, 0, 1, 0],
  [0, -0.4, 0.48, 1, 0.5],
  [0, 0, 0.6, 1, 0.1],
  [0, 0.3, 0.56, 1, 0.5],
];

/** From a ball, through a swelling, to a cuff. */
export const SHAFT: readonly Station[] = [
  ...BALL,
  [0, 0.4, 0.76, 0.25, 0],
  [0.25, 0.2, 0.93, 0, 0.5],
  [0.5, 0, 1, 0, 0],
  [0.75, -0.2, 0.96, 0, 0.5],
  [1, -0.62, 0.8, 0, 0.5],
  [1, -0.12, 0.86, 0.4, 0],
  [1, 0.03, 0.66, 0.8, 0.5],
  [1, 0.25, 0, 1, 0],
];

/** How much thinner a segment is along its top than along its underside. */
const KEEL = 0.22;

interface Ring {
  readonly share: number;
  readonly radius: number;
  readonly pale: number;
  readonly tooth: number;
}

/** Adds rings on a smooth curve, wherever two lie more than `gap` of the path apart. */
function rounded(rings: readonly Ring[], gap: number): Ring[] {
  const slopeAt = (at: number, chord: number): number => {
    const [before, after] = [rings[Math.max(0, at - 1)], rings[Math.min(rings.length - 1, at + 1)]];
    const slope = (after.radius - before.radius) / (after.share - before.share);
    // A step beside a span must not make it bulge.
    return clamp(slope, -2 * Math.abs(chord), 2 * Math.abs(chord));
  };
  return rings.flatMap((from, at) => {
    const to = rings[at + 1];
    if (!to) return from;
    const span = to.share - from.share;
    const [chord, steps] = [(to.radius - from.radius) / span, Math.ceil(span / gap)];
    return times(steps, (step): Ring => {
      const t = step / steps;
      const bulge = span * t * (1 - t) * mix(slopeAt(at, chord) - chord, chord - slopeAt(at + 1, chord), t);
      const radius = mix(from.radius, to.radius, t) + bulge;
      return { share: from.share + t * span, radius, pale: mix(from.pale, to.pale, t), tooth: 0 };
    });
  });
}

function ringsOf({ path, stations, teeth, girth }: Segment, length: number, { detail, isNear }: Kit): Ring[] {
  const given = stations
    .filter((station) => station[4] <= detail)
    .map(([share, step, radius, pale]) => ({ share: share + (step * girth) / length, radius, pale, tooth: 0 }))
    // A short segment has no room for every ring of a long one.
    .reduce<Ring[]>(
      (kept, ring) => [...kept.filter(({ share }) => share < ring.share - (0.06 * girth) / length), ring],
      [],
    );
  if (!isNear) return given;
  const listed = rounded(given, 1 / mix(1, path.length > 3 ? 18 : 5, detail));
  if (!teeth) return listed;
  const pitch = (teeth.to - teeth.from) / teeth.count;
  const toothed = times(2 * teeth.count + 1, (at): Ring => {
    const share = teeth.from + pitch * (at / 2 + (at % 2) * 0.12);
    const next = listed.findIndex((ring) => ring.share > share);
    const [from, to] = [listed[next - 1], listed[next]];
    const part = (share - from.share) / (to.share - from.share);
    const tooth = (at % 2) * (at % 4 === 1 ? 1 : 0.7) * mix(1, 0.65, at / (2 * teeth.count));
    return { share, radius: mix(from.radius, to.radius, part), pale: mix(from.pale, to.pale, part), tooth };
  });
  return [
    ...listed.filter(({ share }) => share < teeth.from - 0.2 * pitch),
    ...toothed,
    ...listed.filter(({ share }) => share > teeth.to + 0.2 * pitch),
  ];
}

export function emitSegment(kit: Kit<Slot>, segment: Segment, scale: number): Shape<Slot> {
  const { path, normal, girth, flat, teeth, tip = 2, groove = 0, bands = 0, motion } = segment;
  const length = vec.distance(path[0], path[path.length - 1]);
  const rings = ringsOf(segment, length, kit).map((ring) => {
    const share = clamp(ring.share);
    const heading = vec.direction(
      vec.spline(path, Math.max(0, share - 0.03)),
      vec.spline(path, Math.min(1, share + 0.03)),
    );
    return {
      ...ring,
      centre: vec.along(vec.spline(path, share), heading, (ring.share - share) * length),
      top: vec.cross(normal, heading),
    };
  });
  const carved = kit.tier === 'source' ? groove : 0;
  const sides = carved ? 24 : 2 * (girth > 0.18 ? kit.count(3, 10) : kit.count(2, 5));
  // Few sides enclose less than the oval that they stand for.
  const fuller = 1 + 2 / (sides * sides);
  return kit
    .grid({
      columns: sides,
      rows: rings.length - 1,
      wrap: true,
      point(vertex) {
        const { centre, top, radius, pale, tooth, share } = rings[vertex.row];
        const [rise, spread] = [-Math.cos(TAU * vertex.s), -Math.sin(TAU * vertex.s)];
        const bite = rise > 0.99 ? tooth : 0;
        const up = girth * fuller * radius * rise + bite * (teeth?.height ?? 0);
        const hollow =
          carved * smoothstep(0.3, 0, Math.abs(rise - 0.3)) * Math.sin(Math.PI * clamp(share)) * (1 - pale);
        const across = girth * fuller * radius * flat * spread * (1 - hollow) * (1 - KEEL * rise * (1 - pale));
        vertex.x = scale * (centre[0] + top[0] * up + normal[0] * across);
        vertex.y = scale * (centre[1] + top[1] * up + normal[1] * across);
        vertex.z = scale * (centre[2] + top[2] * up + normal[2] * across);
        vertex.alpha = Math.max(pale, bite ? 1 : 0, 0.62 * smoothstep(-0.1, -0.9, rise * Math.abs(top[1])));
        const band = bands ? smoothstep(-0.5, 0.7, -Math.cos(TAU * bands * share)) : 0;
        vertex.growth = bite ? 0 : mix(0.42 * band, 1, smoothstep(tip - 0.12, tip + 0.22, share));
        vertex.red = mix(motion[0], motion[1], share);
      },
    })
    .surface('limbs');
}

/** A place on an emitted segment, and the way that it heads there. `turn` is radians round it from its top. */
export function seatOn(
  shape: Shape<Slot>,
  { path, normal, girth }: Segment,
  scale: number,
  share: number,
  turn: number,
) {
  const heading = vec.direction(vec.spline(path, share - 0.02), vec.spline(path, share + 0.02));
  const out = vec.rotate(vec.cross(normal, heading), heading, turn);
  const from = vec.scale(vec.along(vec.spline(path, share), out, 2.2 * girth), scale);
  return { position: shape.sample(from, vec.scale(out, -1)).position, out, heading };
}
