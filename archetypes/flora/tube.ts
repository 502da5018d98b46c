// Limbs as rings round a path, with cylinder coordinates, true normals and the family's masks.
import {
  clamp,
  hypot,
  type Kit,
  mix,
  type Shape,
  TAU,
  times,
  type Vec3,
  type Vertex,
  vec,
} from '../../src/authoring/index.js';
import { type Organism, setMasks, type Tissue } from './family.js';

export interface Knot extends Readonly<Tissue> {
  readonly position: Vec3;
  /** 0 closes the tube in a point. */
  readonly radius: number;
  /** Stretches the section along its first axis. */
  readonly tall?: number;
  /** The depth of lengthwise ribs, as a share of the radius. They take every other side. */
  readonly ribs?: number;
  /** Where that first axis leans, as away from the surface that a root lies on. */
  readonly up?: Vec3;
}

export interface Ring extends Knot {
  readonly tangent: Vec3;
  /** Where side 0 lies. */
  readonly across: Vec3;
  readonly beside: Vec3;
  /** The surface's normal, as parts outward and along the tangent. */
  readonly slope: readonly [outward: number, forward: number];
  /** Along the surface from the first ring. */
  readonly run: number;
}

function nearestOnSegment(point: Vec3, from: Vec3, to: Vec3): number {
  const span = vec.sub(to, from);
  return clamp(vec.dot(vec.sub(point, from), span) / vec.dot(span, span));
}

export const mixKnots = (from: Knot, to: Knot, share: number): Knot => ({
  position: vec.lerp(from.position, to.position, share),
  radius: mix(from.radius, to.radius, share),
  reach: mix(from.reach, to.reach, share),
  growth: mix(from.growth, to.growth, share),
  life: mix(from.life, to.life, share),
  glow: mix(from.glow, to.glow, share),
});

/** The place on a limb that is nearest to a knot. */
export const nearestOn = (knots: readonly Knot[], { position }: Knot): Knot =>
  knots
    .slice(1)
    .map((to, span) => mixKnots(knots[span], to, nearestOnSegment(position, knots[span].position, to.position)))
    .sort((a, b) => vec.distance(a.position, position) - vec.distance(b.position, position))[0];

/** The ends, and those knots between them that do most for the shape. */
export function simplifyPath(knots: readonly Knot[], spans: number): Knot[] {
  if (spans >= knots.length - 1) return [...knots];
  const errorOf = (from: number, to: number): number =>
    knots.slice(from + 1, to).reduce((sum, { position, radius }) => {
      const share = nearestOnSegment(position, knots[from].position, knots[to].position);
      const off = vec.distance(position, vec.lerp(knots[from].position, knots[to].position, share));
      const error = off + Math.abs(radius - mix(knots[from].radius, knots[to].radius, share));
      return sum + error * error;
    }, 0);
  const longest = Math.ceil((2.5 * knots.length) / spans);
  const errors = knots.map((_, to) =>
    knots.slice(0, to).map((_, from) => (to - from > longest ? Infinity : errorOf(from, to))),
  );
  // The best way to each knot, by one more span in each round.
  let ways = knots.map((_, at) => ({ error: at ? Infinity : 0, kept: [0] }));
  for (let span = 0; span < spans; span++) {
    const before = ways;
    ways = errors.map((toHere, to) => {
      const totals = toHere.map((error, from) => error + before[from].error);
      const error = Math.min(...totals);
      return { error, kept: to ? [...before[totals.indexOf(error)].kept, to] : [] };
    });
  }
  return ways[knots.length - 1].kept.map((at) => knots[at]);
}

/** The knots that round off a tube's last one, ending in a point. */
export const dome = (end: Knot, heading: Vec3, rings: number, height = 0.9): Knot[] =>
  times(rings, (ring) => {
    const angle = ((ring + 1) / rings) * (TAU / 4);
    const rise = end.radius * height * Math.sin(angle);
    const radius = ring === rings - 1 ? 0 : end.radius * Math.cos(angle);
    return { ...end, position: vec.along(end.position, heading, rise), radius, reach: end.reach + rise };
  });

/** Frames that never twist, from `across` at the start. A path may double back inside itself, as into a mouth. */
export function ringsOf(knots: readonly Knot[], across?: Vec3): Ring[] {
  const rings: Ring[] = [];
  const spans = knots.slice(1).map(({ position }, at) => vec.direction(knots[at].position, position));
  const ways = spans.map(() => 1);
  for (let at = 1; at < spans.length; at++)
    ways[at] = vec.dot(spans[at], spans[at - 1]) < -0.5 ? -ways[at - 1] : ways[at - 1];
  knots.forEach((knot, at) => {
    const [before, after] = [Math.max(0, at - 1), Math.min(spans.length - 1, at)];
    const tangent = vec.unit(vec.along(vec.scale(spans[before], ways[before]), spans[after], ways[after]));
    const last = rings.at(-1);
    const first = across ?? (Math.abs(tangent[2]) > 0.95 ? [0, -1, 0] : [0, 0, -1]);
    const side = vec.normalTo(tangent, knot.up ?? last?.across ?? first);
    const profile = [before, after].map((span) => {
      const rise = ways[span] * vec.distance(knots[span].position, knots[span + 1].position);
      const narrowing = knots[span].radius - knots[span + 1].radius;
      const length = hypot(rise, narrowing);
      return { length, outward: rise / length, forward: narrowing / length };
    });
    const forward = profile[0].forward + profile[1].forward;
    rings.push({
      ...knot,
      tangent,
      across: side,
      beside: vec.cross(tangent, side),
      slope: [knot.radius ? profile[0].outward + profile[1].outward : 0, forward],
      run: last ? last.run + profile[0].length : 0,
    });
  });
  return rings;
}

/** Puts a vertex on one of a ring's corners. A ring of few sides is widened until it looks as thick as a round one. */
export function placeOnRing(vertex: Vertex, ring: Ring, side: number, sides: number): void {
  const { position, across, beside, tangent, slope, tall = 1, ribs = 0 } = ring;
  const angle = (TAU * (side % sides)) / sides;
  const radius = ((ring.radius * Math.PI) / (sides * Math.sin(Math.PI / sides))) * (side % 2 ? 1 - ribs : 1 + ribs);
  const cosine = Math.cos(angle);
  const sine = Math.sin(angle);
  vertex.x = position[0] + radius * (across[0] * cosine * tall + beside[0] * sine);
  vertex.y = position[1] + radius * (across[1] * cosine * tall + beside[1] * sine);
  vertex.z = position[2] + radius * (across[2] * cosine * tall + beside[2] * sine);
  for (let k = 0; k < 3; k++)
    vertex.extra[k] = slope[0] * ((across[k] * cosine) / tall + beside[k] * sine) + slope[1] * tangent[k];
}

export interface TubeOptions {
  readonly sides: number;
  /** Ends that are closed flat. An end of radius 0 needs none. */
  readonly caps?: 'start' | 'end' | 'both';
  /** Places the first ring's corners, where the tube grows out of another. */
  readonly start?: (vertex: Vertex, side: number) => void;
}

export function tube(kit: Kit, organism: Organism, rings: readonly Ring[], { sides, caps, start }: TubeOptions): Shape {
  const lead = caps === 'start' || caps === 'both' ? 1 : 0;
  const rows = rings.length - 1 + lead + (caps === 'end' || caps === 'both' ? 1 : 0);
  const { across, beside } = rings[rings.length >> 1];
  const rear = (Math.round((Math.atan2(-beside[2], -across[2]) / TAU) * sides) + sides) % sides;
  const girth = TAU * Math.max(...rings.map(({ radius }) => radius)) * 0.85;
  return kit.grid({
    columns: sides,
    rows,
    wrap: true,
    point(vertex) {
      const row = vertex.row - lead;
      const at = Math.max(0, Math.min(rings.length - 1, row));
      // A cap is a row drawn to one corner of its ring, which costs two triangles fewer than a fan from the middle.
      const side = row === at ? (vertex.column + rear) % sides : rear;
      if (start && row === 0) start(vertex, side);
      else placeOnRing(vertex, rings[at], side, sides);
      // The rim of a cap leans toward it, or the two could share no normal.
      const lean = at === 0 ? -lead : at === rings.length - 1 ? rows - lead - at : 0;
      for (let k = 0; k < 3; k++) vertex.extra[k] += 0.7 * lean * rings[at].tangent[k];
      vertex.u = vertex.s * girth;
      vertex.v = rings[0].reach + rings[at].run + (row - at) * rings[at].radius;
      setMasks(vertex, organism, rings[at]);
    },
  });
}
