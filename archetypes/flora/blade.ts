// A kelp blade: a thin lens in section, with a margin that has outgrown its middle and so ripples.
import {
  clamp,
  type Kit,
  mix,
  power,
  type Shape,
  type Stream,
  shares,
  smoothstep,
  TAU,
  times,
  type Vec2,
  type Vec3,
  type Vertex,
  vec,
} from '../../src/authoring/index.js';
import { type Organism, setMasks } from './family.js';
import { withNormals } from './patch.js';

interface Station {
  readonly position: Vec3;
  /** Unit vectors: toward the right margin, and out of the face. */
  readonly across: Vec3;
  readonly face: Vec3;
}

interface Tear {
  /** Shares of the length, and of the half-width. */
  readonly at: number;
  readonly width: number;
  readonly depth: number;
}

interface Margin {
  readonly phase: number;
  /** Along its length. */
  readonly ripples: number;
  readonly tears: readonly Tear[];
  /** The share of the length at which it ends, if the tip is frayed. */
  readonly end: number;
}

export interface BladeSpec {
  readonly length: number;
  readonly halfWidth: number;
  readonly reach: number;
  readonly youth: number;
  readonly damage: number;
  /** The least spans along its middle. A margin has up to three times as many. */
  readonly spans: number;
}

export interface Blade extends BladeSpec {
  readonly stations: readonly Station[];
  /** Whether its tip has worn away to tatters. */
  readonly frayed: boolean;
  /** How its wrinkles lie: where on the tile they start, how close they are, and how far they sweep out from the middle. */
  readonly grain: { readonly start: number; readonly pitch: number; readonly sweep: number };
  readonly margins: readonly [left: Margin, right: Margin];
}

/** A blade is grown in a flow along +Y. It sets out this way, which is upward once it is laid along a current. */
export const BLADE_START = vec.unit([-0.62, 1, 0]);

const STATIONS = 48;
/** As shares of the half-width. */
const RIPPLE = 0.32;
const PUCKER = 0.1;
const THICKNESS = 0.04;
const FOLD = 0.12;
/** Where the middle of a frayed blade ends. */
const CLEFT = 0.91;
/** Round a frayed tip: back from the margin's end, and out from the middle. */
const TATTERS: readonly Vec2[] = [
  [0.022, 0.92],
  [0, 0.62],
  [0.03, 0.36],
  [0.012, 0.2],
];

export function growBlade(from: Vec3, spec: BladeSpec, stream: Stream): Blade {
  const { length, youth, damage, spans } = spec;
  const [phase, twist] = [stream.between(0, TAU), stream.pick([-1, 1]) * stream.between(0.5, 1.3)];
  const sag = stream.between(0.2, 0.6);
  let [position, heading] = [from, BLADE_START];
  let across = vec.rotate(vec.FRONT, heading, stream.between(0.7, 1.5) - twist / 2);
  const stations = shares(STATIONS).map((share) => {
    across = vec.rotate(vec.normalTo(heading, across), heading, twist / STATIONS);
    const station = { position, across, face: vec.cross(heading, across) };
    position = vec.along(position, heading, length / STATIONS);
    const flutter = 0.75 * share * Math.sin(phase + 6.5 * share);
    heading = vec.unit(
      vec.lerp(heading, vec.unit([sag * share + flutter, 1, 0.3 * Math.cos(phase + 6 * share)]), 0.085),
    );
    return station;
  });
  const frayed = stream.chance(1.3 * Math.sqrt(damage) * (1.1 - youth));
  const margin = (): Margin => ({
    phase: stream.between(0, TAU),
    ripples: spans * stream.between(0.2, 0.3),
    end: stream.between(0.97, 1),
    tears: (spans < 8 ? [] : [0.45, 0.62, 0.79])
      .map((share) => ({
        at: share + stream.between(-0.04, 0.04),
        width: stream.between(0.028, 0.04),
        depth: stream.between(0.14, 0.3),
      }))
      .filter(() => stream.chance(mix(0.2, 1, damage) * (1.15 - youth))),
  });
  const grain = { start: stream.between(0, 0.2), pitch: stream.between(0.5, 1.2), sweep: stream.between(-0.05, 0.1) };
  return { ...spec, stations, frayed, grain, margins: [margin(), margin()] };
}

/** A wedge from the stalk, and a long taper. */
const widthAt = (share: number): number =>
  share >= 1
    ? 0
    : mix(smoothstep(0, 0.34, share), Math.sin((clamp(share / 0.34) * TAU) / 4), 0.6) *
      power(Math.sin((Math.min((1 - share) / 0.62, 1) * TAU) / 4), 0.8);

/** Draws the blade with s from root to tip, and t from the left margin at -1 to the right at 1. `skin` is the face. */
function surfaceOf(kit: Kit, organism: Organism, blade: Blade, skin: number): (vertex: Vertex) => void {
  const { stations, length, halfWidth, margins, youth, frayed, grain } = blade;
  const [ripple, pucker] = [kit.isFar ? 0 : RIPPLE, kit.tier === 'source' ? PUCKER : 0];
  const tissue = { reach: 0, growth: 0, life: 1, glow: 0 };
  return (vertex) => {
    const { s, t } = vertex;
    const out = Math.abs(t);
    const { phase, ripples, tears } = margins[t < 0 ? 0 : 1];
    const station = Math.min(STATIONS - 1, Math.floor(s * STATIONS));
    const share = s * STATIONS - station;
    const half = halfWidth * widthAt(frayed ? 0.87 * s : s);
    const wave = TAU * s * ripples + phase + 0.5 * Math.sin(7 * s + 3 * phase);
    const free = power(out, 1.5) * smoothstep(0.03, 0.25, s) * (0.85 + 0.25 * Math.sin(11 * s + 5 * phase));
    const ruffle = free * (ripple * Math.sin(wave) + pucker * out * Math.sin(4.6 * wave + 2 * out));
    const body = skin * THICKNESS * (1 - out) * (frayed ? smoothstep(CLEFT, CLEFT - 0.04, s) : 1);
    const sideways = t * half * (1 + 0.3 * ripple * free * Math.cos(wave));
    const outward = half * (ruffle + body + FOLD * (out * out - 0.6));
    const from = stations[station];
    const to = stations[station + 1];
    const place = (k: number): number =>
      mix(from.position[k], to.position[k], share) +
      sideways * mix(from.across[k], to.across[k], share) +
      outward * mix(from.face[k], to.face[k], share);
    vertex.x = place(0);
    vertex.y = place(1);
    vertex.z = place(2);
    vertex.u = grain.start + grain.pitch * (halfWidth + sideways) + grain.sweep * s * length;
    vertex.v = blade.reach + s * length;
    let scar = frayed ? smoothstep(0.78, 1, s) : 0.7 * (1 - youth) * smoothstep(0.8, 1, s);
    for (const { at, depth } of tears)
      scar = Math.max(scar, 0.6 * smoothstep(0.06, 0, Math.abs(s - at)) * smoothstep(0.6 - depth, 1 - depth, out));
    tissue.reach = vertex.v;
    tissue.growth = clamp(
      0.2 * smoothstep(0, 0.3, out) + 0.42 * out * out + 0.5 * youth + 0.2 * smoothstep(0.4, 0, s) - 0.17,
    );
    tissue.life = 1 - scar;
    tissue.glow = Math.max(0.7 * out * out * out * smoothstep(0.3, 0.8, s), 0.8 * smoothstep(0.7, 1, s));
    setMasks(vertex, organism, tissue);
  };
}

/** One margin from root to tip, as shares of the length and of the half-width. */
function outlineOf({ frayed }: Blade, { tears, end }: Margin, spans: number): Vec2[] {
  // Tears and tatters are paid for by the rest of the margin, so that damage adds no triangles.
  const even = shares(spans - 2 * tears.length - 2 * Number(frayed))
    .slice(1, -1)
    .filter((s) => (!frayed || s < end - 0.035) && tears.every(({ at, width }) => Math.abs(s - at) > width + 0.008));
  const bites = tears.flatMap(({ at, width, depth }): Vec2[] => [
    [at - width, 1],
    [at - 0.45 * width, 1 - 0.85 * depth],
    [at + 0.3 * width, 1 - depth],
    [at + width, 1 - 0.2 * depth],
  ]);
  const edge = [...even.map((s): Vec2 => [s, 1]), ...bites].sort((a, b) => a[0] - b[0]);
  const tatters = frayed ? TATTERS.map(([back, out]): Vec2 => [end - back, out]) : [];
  return [[0, 0], ...edge, ...tatters, [frayed ? CLEFT : 1, 0]];
}

/**
 * Pairs each point of a margin with the nearest corner of the middle, as a share of the length. No corner is skipped,
 * since the other half of the blade meets this one at them all.
 */
function spokesOf(outline: readonly Vec2[], middle: number, ribs: number): { rim: Vec2; hub: number }[] {
  const corners = outline.map(([s, out]) => {
    const nearest = Math.round((s / middle) * ribs);
    return out ? clamp(nearest, 1, ribs - 1) : nearest;
  });
  return outline.flatMap((rim, at) => {
    const skipped = at ? Math.max(0, corners[at] - corners[at - 1] - 1) : 0;
    // The root and the tip lie on the middle, and nothing can fan out from them.
    const fanned = rim[1] ? rim : outline[at - 1];
    return times(skipped + 1, (step) => ({
      rim: step < skipped ? fanned : rim,
      hub: (middle * (corners[at] - skipped + step)) / ribs,
    }));
  });
}

/** Closed up close. From further off, and for the maps, it is untorn sheet. */
export function bladeShape(kit: Kit, organism: Organism, blade: Blade): Shape {
  const { spans, frayed, margins } = blade;
  const sheet = (columns: number, rows: number, skin: number): Shape => {
    const place = withNormals(surfaceOf(kit, organism, blade, skin));
    const point = (vertex: Vertex): void => {
      vertex.t = 2 * vertex.t - 1;
      place(vertex);
    };
    return kit.grid({ columns, rows, point });
  };
  if (!kit.isNear) return sheet(kit.isFar ? Math.ceil(spans / 3) : 2 * spans, 1, 0);
  if (kit.tier === 'source') return kit.group(sheet(9 * spans, 8, 1), sheet(9 * spans, 8, -1).flip());
  const quarters = [-1, 1].flatMap((side, at) => {
    const outline = outlineOf(blade, margins[at], kit.count(0.85 * spans, 2.85 * spans));
    const spokes = spokesOf(outline, frayed ? CLEFT : 1, kit.count(0.9 * spans, 1.4 * spans));
    return [-1, 1].map((skin) => {
      // The two faces meet all along the margin, and so round its tears.
      const places = [skin, 0].map((body) => withNormals(surfaceOf(kit, organism, blade, body), side));
      // The margin fans out from the nearest corner of the middle. Both faces are cut alike, or they would cross.
      const point = (vertex: Vertex): void => {
        const { rim, hub } = spokes[vertex.column];
        const [s, out] = rim;
        vertex.s = vertex.row || !out ? s : hub;
        vertex.t = side * out * vertex.row;
        places[vertex.row](vertex);
      };
      const quarter = kit.grid({ columns: spokes.length - 1, rows: 1, point });
      return side === skin ? quarter : quarter.flip();
    });
  });
  return kit.weld(...quarters);
}
