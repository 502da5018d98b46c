// A kelp blade: a lens in section, thick along the midrib, with a margin that has outgrown it and so ripples.
import {
  clamp,
  type Kit,
  mix,
  power,
  type Shape,
  shares,
  smoothstep,
  TAU,
  type Vec3,
  type Vertex,
} from '../../src/authoring/index.js';
import { type Organism, setMasks } from './family.js';
import { patch, type Row, withNormals } from './patch.js';

export interface Station {
  readonly position: Vec3;
  /** Unit vectors: toward the right margin, and out of the face. */
  readonly across: Vec3;
  readonly face: Vec3;
}

export interface Margin {
  readonly phase: number;
  /** Where it is torn, in spans, and what share of the half-width each tear takes. */
  readonly tears: readonly (readonly [span: number, depth: number])[];
}

export interface Blade {
  /** Evenly along the midrib: one more than its spans, which are even in number. */
  readonly stations: readonly Station[];
  readonly length: number;
  readonly halfWidth: number;
  readonly reach: number;
  readonly youth: number;
  /** Its spans at LOD2. */
  readonly farSpans: number;
  readonly margins: readonly [left: Margin, right: Margin];
}

const SPANS_PER_RIPPLE = 5.3;
/** As shares of the half-width. */
const RIPPLE = 0.34;
const THICKNESS = 0.055;
const FOLD = 0.22;

const widthAt = (share: number): number =>
  power(Math.sin((Math.min(share / 0.26, (1 - share) / 0.6, 1) * TAU) / 4), 0.75);

/** Draws the blade with s from root to tip, and t from the left margin at -1 to the right at 1. `skin` is the face. */
function surfaceOf(organism: Organism, blade: Blade, skin: number, plain = false): (vertex: Vertex) => void {
  const { stations, length, halfWidth, margins, youth } = blade;
  const spans = stations.length - 1;
  const tissue = { reach: 0, growth: 0, life: 1, glow: 0 };
  const point = (vertex: Vertex): void => {
    const { s, t } = vertex;
    const out = Math.abs(t);
    const { phase, tears } = margins[t < 0 ? 0 : 1];
    const span = Math.min(spans - 1, Math.floor(s * spans));
    const share = s * spans - span;
    let torn = 0;
    if (!plain) for (const tear of tears) torn = Math.max(torn, tear[1] * (1 - Math.abs(s * spans - tear[0])));
    const half = s >= 1 ? 0 : halfWidth * widthAt(s);
    const wave = (TAU * s * spans) / SPANS_PER_RIPPLE + phase + 0.9 * Math.sin(7 * s + 3 * phase);
    const ripple = plain ? 0 : out * out * (1 - torn) * smoothstep(0, 0.3, s);
    const sideways = t * half * (1 - torn) * (1 + 0.04 * ripple * Math.cos(wave));
    const outward = half * (RIPPLE * ripple * Math.sin(wave) + skin * THICKNESS * (1 - out) + FOLD * (out * out - 0.6));
    const from = stations[span];
    const to = stations[span + 1];
    const place = (k: number): number =>
      mix(from.position[k], to.position[k], share) +
      sideways * mix(from.across[k], to.across[k], share) +
      outward * mix(from.face[k], to.face[k], share);
    vertex.x = place(0);
    vertex.y = place(1);
    vertex.z = place(2);
    vertex.u = halfWidth + sideways;
    vertex.v = blade.reach + s * length;
    tissue.reach = vertex.v;
    tissue.growth = clamp(0.5 * out + 0.55 * youth + 0.15 * (1 - s) - 0.1);
    tissue.life = 1 - clamp(1.6 * torn * out + 0.8 * (1 - youth) * smoothstep(0.7, 1, s));
    tissue.glow = 0.75 * out * out * out * smoothstep(0.2, 0.7, s);
    setMasks(vertex, organism, tissue);
  };
  return point;
}

/** Closed up close. From further off it is a sheet between the same two margins, and then a plain strip. */
export function bladeShape(kit: Kit, organism: Organism, blade: Blade): Shape {
  const spans = blade.stations.length - 1;
  if (!kit.isNear) {
    const margins: Row[] = [-1, 1].map((t) => [t, 1]);
    return patch(
      kit,
      kit.isFar ? blade.farSpans : spans,
      margins,
      withNormals(surfaceOf(organism, blade, 0, kit.isFar)),
    );
  }
  const fine = kit.tier === 'source';
  const quarters = [-1, 1].flatMap((side) =>
    [-1, 1].map((skin) => {
      const rows = shares(fine ? 3 : 1).map((out): Row => [side * out, out || fine ? 1 : 2]);
      // Both faces are cut along the same diagonals, or they would pass through each other.
      const quarter = patch(kit, fine ? 3 * spans : spans, rows, withNormals(surfaceOf(organism, blade, skin), side));
      return side === skin ? quarter : quarter.flip();
    }),
  );
  return kit.weld(...quarters);
}
