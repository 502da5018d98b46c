// The event that broke a hull: which plates it took, which it tore, where the ribs parted, and how it bent the rest.
// The hull runs from z = 0, where it joins what is still whole, back along -Z.
import { type Random, radians, smoothstep, times, type Vec3, vec } from '../../../../src/authoring/index.js';
import { AXIS, FACET, onFacet, WALL } from '../section.js';

export const EVENTS = ['blast', 'crush', 'shear'] as const;
export type Event = (typeof EVENTS)[number];
export const PITCH = 0.92;

/** The edge of a torn plate that still holds. `before` and `after` are its seams with the facets of those numbers. */
export type Root = 'front' | 'rear' | 'before' | 'after';

export interface Plate {
  readonly facet: number;
  readonly bay: number;
  readonly state: 'whole' | 'gone' | Root;
  /** Radians that it peels outward, if it is torn. */
  readonly curl: number;
}

export interface Damage {
  readonly event: Event;
  readonly bays: number;
  /** The bays at the front that nothing has touched. */
  readonly spared: number;
  readonly centre: Vec3;
  /** From the axis to the centre. */
  readonly way: Vec3;
  /** Bay by bay. */
  readonly plates: readonly Plate[];
  /** For the rib behind each bay, the run of facets that it has lost. */
  readonly gaps: readonly (readonly number[])[];
  readonly seed: number;
}

export const bayMiddle = (bay: number): number => -(bay + 0.5) * PITCH;
export const plateAt = ({ plates }: Pick<Damage, 'plates'>, bay: number, facet: number): Plate | undefined =>
  plates[bay * 8 + ((facet + 8) % 8)];

/** By event: degrees from the right toward the roof, the plates that its hole takes, and metres that the break at the far end slants. */
const SIGNATURES: Readonly<Record<Event, { angle: [number, number]; hole: [number, number]; slant: number }>> = {
  blast: { angle: [15, 50], hole: [4, 5], slant: 0.12 },
  crush: { angle: [35, 65], hole: [2, 3], slant: 0.7 },
  shear: { angle: [15, 55], hole: [1, 2], slant: 1.25 },
};

/** The longest run of set flags, as indices. */
function longestRun(flags: readonly boolean[]): number[] {
  const runs: number[][] = [[]];
  flags.forEach((isSet, at) => {
    if (isSet) runs[runs.length - 1].push(at);
    else runs.push([]);
  });
  return runs.reduce((best, run) => (run.length > best.length ? run : best));
}

export function planDamage(event: Event, bays: number, spared: number, random: Random): Damage {
  const stream = random('damage');
  const { angle, hole } = SIGNATURES[event];
  // A stump is too short to show a hole and then whole plates beyond it.
  const slant = Math.max(SIGNATURES[event].slant, spared ? 0 : 0.7);
  const turn = radians(stream.between(...angle));
  const way: Vec3 = [Math.cos(turn), Math.sin(turn), 0];
  const taken = stream.integer(...hole);
  const centre: Vec3 = [1.3 * way[0], AXIS + 1.35 * way[1], -(spared + stream.between(1.35, 1.9)) * PITCH];
  const distances = times(bays * 8, (at) =>
    at % 8 === FACET.keel || at < spared * 8
      ? Infinity
      : vec.distance(onFacet(at % 8, WALL, bayMiddle(Math.floor(at / 8))).position, centre),
  );
  const reach = distances.toSorted((a, b) => a - b)[taken];
  const lost = times(bays * 8, (at) => {
    const [bay, facet] = [Math.floor(at / 8), at % 8];
    const { position } = onFacet(facet, WALL, bayMiddle(bay));
    const toward = (position[0] * way[0] + (position[1] - AXIS) * way[1]) / 1.3;
    const isPastBreak = position[2] + bays * PITCH < slant * (toward + 1) + stream.between(-0.3, 0.3);
    return facet !== FACET.keel && bay >= spared && (isPastBreak || distances[at] < reach);
  });
  const isLost = (bay: number, facet: number): boolean => bay >= bays || lost[bay * 8 + ((facet + 8) % 8)] === true;
  const plates = lost.map((isGone, at): Plate => {
    const [bay, facet] = [Math.floor(at / 8), at % 8];
    const open = {
      front: isLost(bay + 1, facet),
      before: isLost(bay, facet + 1),
      after: isLost(bay, facet - 1),
      rear: isLost(bay - 1, facet),
    };
    // It peels away from the event.
    const edges = bayMiddle(bay) < centre[2] ? (['rear', 'front'] as const) : (['front', 'rear'] as const);
    const root = ([...edges, 'before', 'after'] as const).find((edge) => open[edge]);
    const away = vec.distance(onFacet(facet, WALL, bayMiddle(bay)).position, centre);
    const force =
      event === 'shear' ? stream.between(0.6, 1.9) : stream.between(0.4, 0.9) + 1.2 * smoothstep(2.4, 1, away);
    // A plate low on the hull has the ground in its way.
    const room = facet === FACET.lowerLeft || facet === FACET.lowerRight ? 0.35 : 1;
    const state = isGone ? 'gone' : facet === FACET.keel || bay < spared || !root ? 'whole' : root;
    return { facet, bay, state, curl: (event === 'crush' ? -0.8 : 1) * force * room };
  });
  const gaps = times(bays, (bay) => {
    const bare = longestRun(times(7, (facet) => isLost(bay, facet) && isLost(bay + 1, facet)));
    // Frames outlast the skin: the last is snapped short, and the others lose a facet at most.
    if (bay === bays - 1) return bare.length > 3 ? bare.slice(1, stream.pick([-1, bare.length])) : bare;
    return bare.length > 1 && stream.chance(event === 'shear' ? 0.4 : 0.75) ? [bare[Math.floor(bare.length / 2)]] : [];
  });
  return { event, bays, spared, centre, way, plates, gaps, seed: stream.integer(1, 9999) };
}

interface Point {
  x: number;
  y: number;
  z: number;
}

/** Moves a point of the hull as the event did. The spared bays stay put. */
export function strain({ event, bays, spared, centre, way }: Damage, point: Point): void {
  const freedom = smoothstep(0, -0.9, point.z + spared * PITCH);
  const x = point.x - centre[0];
  const y = point.y - centre[1];
  const z = point.z - centre[2];
  const near = freedom * smoothstep(2.3, 0.2, Math.sqrt(x * x + y * y + z * z));
  const height = Math.max(0, point.y - 0.6) / 2.4;
  if (event === 'shear') {
    // The top is dragged toward the break, and racked sideways.
    const drag = freedom * height * smoothstep(0, -bays * PITCH, point.z);
    point.x -= 0.5 * drag * drag;
    point.z -= 0.5 * drag * drag;
    return;
  }
  const push = event === 'blast' ? 0.34 * near : -0.95 * near;
  // What is pressed down bulges sideways.
  if (event === 'crush')
    point.x += 0.14 * freedom * smoothstep(2.2, 0, Math.abs(z)) * point.x * Math.sin(3 * Math.min(1, height));
  point.x += push * way[0];
  point.y += push * way[1];
}

export function strained(damage: Damage, [x, y, z]: Vec3): Vec3 {
  const point = { x, y, z };
  strain(damage, point);
  return [point.x, point.y, point.z];
}
