// What stands on a plant's rock: clumps of tube sponges, and tufts of weed. Each kind is one shape and its copies.
import {
  hypot,
  type Kit,
  mix,
  type Placement,
  type Shape,
  type Stream,
  TAU,
  times,
  type Vec3,
  type Vertex,
  vec,
} from '../../src/authoring/index.js';
import { SPONGE_GROWTH } from '../surfaces/reef-rock.js';
import type { Boulder } from './boulder.js';
import { type DistanceField, type Place, project } from './crawl.js';
import { inMetres, type Organism, type Stance } from './family.js';
import { cemented } from './footing.js';
import { placeOnPanel } from './fronds.js';
import { ringsOf, tube } from './tube.js';

/** Lengths are shares of the plant's size. */
export interface Crowd {
  /** Of the tallest. */
  readonly height: number;
  readonly tufts: number;
  /** The seed picks one. */
  readonly weeds: readonly Weed[];
  /** Of sponges. */
  readonly clumps: number;
  /** They keep this far from the plant's axis, and under this height. */
  readonly clear: number;
  readonly below: number;
}

export interface Settlers {
  readonly height: number;
  /** The copies of each kind. */
  readonly sponges: readonly (readonly Placement[])[];
  readonly weed: Weed;
  readonly tufts: readonly Placement[];
}

const SPONGES = Object.values(SPONGE_GROWTH);
/** The panel of the fronds' sheet that each is cut from. */
const WEEDS = { red: 0, green: 1, gold: 2, grass: 3 };
type Weed = keyof typeof WEEDS;
const TRIES = 6;

/** Where the rock is first met from outside, so that nothing settles behind it. */
function seatOn(rock: DistanceField, bearing: number, { clear, below }: Crowd, stream: Stream): Place | undefined {
  for (let tried = 0; tried < TRIES; tried++) {
    const y = mix(0.012, below, stream.between(0.1, 1) * (1 - tried / TRIES));
    let out = 0.7;
    for (let gap = 1; gap > 0.002 && out > clear; out -= 0.8 * gap) gap = rock(vec.polar(bearing, out, y));
    if (out <= clear) continue;
    const place = project(rock, vec.polar(bearing, out, y));
    if (place.normal[1] > 0.1 && hypot(place.position[0], place.position[2]) > clear) return place;
  }
}

export function planSettlers(boulders: readonly Boulder[], crowd: Crowd, stream: Stream): Settlers {
  // They root under the knobs, which a coarse mesh of the rock loses.
  const [knobbed, plain] = [cemented(boulders), cemented(boulders, 0)];
  const rock: DistanceField = (point) => Math.max(knobbed(point), plain(point));
  const { height, weeds, clumps } = crowd;
  const sponges = SPONGES.map((): Placement[] => []);
  const tufts: Placement[] = [];
  const [start, first] = [stream.between(0, TAU), stream.integer(0, 3)];
  const standing = ({ position, normal }: Place, aside: Vec3, scale: number): Placement => ({
    position: vec.along(position, normal, -0.09 * height),
    normal: vec.unit(vec.add(vec.along(vec.UP, normal, 0.6), aside)),
    turn: stream.between(0, 360),
    scale,
  });
  for (let clump = 0; clump < clumps; clump++) {
    const seat = seatOn(rock, start + (TAU * clump) / clumps, crowd, stream);
    for (let at = 0; seat && at < 3; at++) {
      const aside = vec.polar(start + clump + 2.2 * at, at ? 0.34 : 0.1);
      const place = project(rock, vec.along(seat.position, aside, 0.5 * height));
      sponges[(first + clump) % SPONGES.length].push(standing(place, aside, (1 - 0.2 * at) * stream.between(0.8, 1)));
    }
  }
  for (let tuft = 0; tuft < crowd.tufts; tuft++) {
    // Weed spreads from where it first settled, so tufts stand in threes.
    const turn = (3 * Math.floor(tuft / 3) + 0.45 * (tuft % 3) + stream.between(0.8, 1.2)) / crowd.tufts;
    const seat = seatOn(rock, start + TAU * turn, crowd, stream);
    if (seat) tufts.push(standing(seat, stream.jitter(0.15), tuft % 3 ? stream.between(0.55, 0.85) : 1));
  }
  return { height, sponges, weed: stream.pick(weeds), tufts };
}

/** Along its length and in radii, up the outside and down the throat; and how pale it is. */
// biome-ignore format: one profile
const TUBE = [[-0.2, 0.55, 0], [0.55, 1.05, 0.4], [0.96, 0.92, 0.8], [1, 0.68, 1], [0.55, 0, 0]];

function sponge(kit: Kit, organism: Organism, height: number, kind: number): Shape {
  const knots = TUBE.map(([along, girth, pale]) => ({
    position: [0.12 * along * along * height, along * height, 0] as const,
    radius: girth * height * [0.2, 0.15][kind],
    reach: 0,
    growth: SPONGES[kind] + pale / 2,
    life: 0,
    glow: 0,
  }));
  return tube(kit, organism, ringsOf(knots), { sides: kit.count(3, 7), caps: 'start' });
}

/** One card that leans out from the root. */
function frond(kit: Kit, size: number, height: number, kind: number): Shape {
  const point = (vertex: Vertex): void => {
    const [x, y] = [
      (vertex.s - 0.5) * mix(0.3, 0.98, Math.min(1, 2.5 * vertex.t)),
      0.98 * vertex.t * (0.6 + 0.4 * vertex.t),
    ];
    vertex.moveTo([height * x, height * y, height * (0.1 * y + 0.3 * y * y)]);
    placeOnPanel(vertex, kind, size, x, 0.01 + y);
    vertex.growth = y;
    vertex.alpha = 0;
  };
  return kit.grid({ columns: 1, rows: 2, point });
}

/** They go with the rock, and take the surfaces `rock` and `weed`. */
export function addSettlers(kit: Kit, plan: Organism & Stance & { readonly settlers: Settlers }): void {
  if (plan.base === 'none' || kit.isFar) return;
  const { height, sponges, weed, tufts } = plan.settlers;
  // The maps are baked from one copy alone: another that crossed it would leave its print on them all.
  const add = (name: string, shape: Shape, placements: readonly Placement[]): void => {
    const copies = placements
      .slice(0, kit.tier === 'source' ? 1 : undefined)
      .map((copy) => ({ ...copy, position: vec.scale(copy.position, plan.size) }));
    kit.part(name, inMetres(shape, plan), { copies });
  };
  for (const [kind, copies] of sponges.entries())
    add(`sponges_${kind + 1}`, sponge(kit, plan, 0.75 * height, kind).surface('rock'), copies);
  const fronds = tufts.flatMap((tuft) =>
    times(3, (at) => ({ ...tuft, turn: (tuft.turn ?? 0) + 125 * at, scale: (tuft.scale ?? 1) * (1 - 0.12 * at) })),
  );
  add('weed', frond(kit, plan.size, height, WEEDS[weed]).surface('weed'), fronds);
}
