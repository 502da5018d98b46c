// A kelp blade: a clipped sheet, with a margin that has outgrown its middle and so ripples.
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
  type Vec3,
  type Vertex,
  vec,
} from '../../src/authoring/index.js';
import { type Organism, setMasks } from './family.js';
import { LANES, placeOnLane, widthAt } from './laminae.js';
import { patch, withNormals } from './patch.js';

interface Station {
  readonly position: Vec3;
  /** Unit vectors: toward the right margin, and out of the face. */
  readonly across: Vec3;
  readonly face: Vec3;
}

interface Margin {
  readonly phase: number;
  /** Along its length. */
  readonly ripples: number;
}

export interface BladeSpec {
  readonly length: number;
  readonly halfWidth: number;
  readonly reach: number;
  readonly youth: number;
  readonly damage: number;
  /** Along its middle. A margin has up to five times as many. */
  readonly spans: number;
}

export interface Blade extends BladeSpec {
  readonly stations: readonly Station[];
  /** Its lane of the sheet: the higher, the more worn. */
  readonly lane: number;
  readonly margins: readonly [left: Margin, right: Margin];
}

/** A blade is grown in a flow along +Y. It sets out this way, which is upward once it is laid along a current. */
export const BLADE_START = vec.unit([-0.62, 1, 0]);

const STATIONS = 48;
/** As shares of the half-width. */
const RIPPLE = 0.36;
const PUCKER = 0.04;
const FOLD = 0.14;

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
  const margin = (): Margin => ({ phase: stream.between(0, TAU), ripples: spans * stream.between(0.26, 0.34) });
  const wear = Math.sqrt(damage) * (1.15 - youth) * stream.between(0.7, 1.7);
  return { ...spec, stations, lane: Math.round(clamp(wear) * (LANES - 1)), margins: [margin(), margin()] };
}

/** Draws the blade with s from root to tip, and t from the left margin at -1 to the right at 1. */
function surfaceOf(kit: Kit, organism: Organism, blade: Blade): (vertex: Vertex) => void {
  const { stations, length, halfWidth, margins, youth, lane } = blade;
  const [ripple, pucker] = [kit.isFar ? 0 : RIPPLE, kit.tier === 'source' ? PUCKER : 0];
  const tissue = { reach: 0, growth: 0, life: 1, glow: 0 };
  return (vertex) => {
    const { s, t } = vertex;
    const out = Math.abs(t);
    const { phase, ripples } = margins[t < 0 ? 0 : 1];
    const station = Math.min(STATIONS - 1, Math.floor(s * STATIONS));
    const share = s * STATIONS - station;
    const half = halfWidth * widthAt(s);
    const wave = TAU * s * ripples + phase + 0.5 * Math.sin(7 * s + 3 * phase);
    const free = power(out, 1.5) * smoothstep(0.03, 0.25, s) * (0.85 + 0.25 * Math.sin(11 * s + 5 * phase));
    const ruffle = free * (ripple * Math.sin(wave) + pucker * out * Math.sin(4.3 * wave + 2 * out));
    const sideways = t * half * (1 + 0.3 * ripple * free * Math.cos(wave));
    const outward = half * (ruffle + FOLD * (out * out - 0.6));
    const from = stations[station];
    const to = stations[station + 1];
    const place = (k: number): number =>
      mix(from.position[k], to.position[k], share) +
      sideways * mix(from.across[k], to.across[k], share) +
      outward * mix(from.face[k], to.face[k], share);
    vertex.x = place(0);
    vertex.y = place(1);
    vertex.z = place(2);
    placeOnLane(vertex, lane, organism.size, s, t);
    tissue.reach = blade.reach + s * length;
    tissue.growth = clamp(
      0.2 * smoothstep(0, 0.3, out) + 0.48 * out * out + 0.44 * youth + 0.2 * smoothstep(0.4, 0, s) - 0.13,
    );
    tissue.life = 1 - (lane / LANES) * smoothstep(0.6, 1, s);
    tissue.glow = Math.max(0.7 * out * out * out * smoothstep(0.3, 0.8, s), 0.8 * smoothstep(0.7, 1, s));
    setMasks(vertex, organism, tissue);
  };
}

/** It takes the surface `blade`. */
export function bladeShape(kit: Kit, organism: Organism, blade: Blade): Shape {
  const { spans } = blade;
  const place = withNormals(surfaceOf(kit, organism, blade));
  if (kit.tier === 'near') {
    // The margins ripple, and so have more corners than the middle.
    const columns = 2 * kit.count(0.6 * spans, 2.3 * spans);
    const halves = [
      patch(
        kit,
        columns,
        [
          [-1, 1],
          [0, 2],
        ],
        place,
      ),
      patch(
        kit,
        columns,
        [
          [0, 2],
          [1, 1],
        ],
        place,
      ),
    ];
    return kit.weld(...halves).surface('blade');
  }
  // From afar it is not clipped, and so leaves out what the sheet would take.
  const worn = kit.isFar ? 0.03 + (0.08 * blade.lane) / LANES : 0;
  // It has no ripples either, and makes up in breadth for what they cover.
  const breadth = kit.isFar ? 1.19 - worn : 1;
  const point = (vertex: Vertex): void => {
    vertex.s *= 1 - worn;
    vertex.t = (2 * vertex.t - 1) * breadth;
    place(vertex);
  };
  const [columns, rows] = kit.byTier([Math.ceil(spans / 3), 1], [2 * spans, 1], [12 * spans, 8]);
  return kit.grid({ columns, rows, point }).surface('blade');
}
