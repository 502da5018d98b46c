// All that ground cover is made of: shoots that rise from the ground and curl, each a flat blade or a round body.
import { type Kit, mix, type Shape, smoothstep, TAU, type Vec3, vec } from '../../src/authoring/index.js';
import { type Organism, setMasks } from '../flora/family.js';
import type { Frond } from './fronds.js';

/** How far along a shoot, and its half-width there as a share of its girth. */
type Ring = readonly [along: number, width: number];

export interface Build {
  /** At LOD2, LOD1 and LOD0. */
  readonly rings: readonly [far: readonly Ring[], middle: readonly Ring[], near: readonly Ring[]];
  /** The same, for a round body. A blade has none, or 0. */
  readonly sides?: readonly [far: number, middle: number, near: number];
  /** Of its width: how far a blade's margins rise from its rib, at LOD0. */
  readonly fold?: number;
  /** Of its girth: how far a body is out of round. */
  readonly lumps?: number;
  /** Of a blade's sway. */
  readonly give: number;
  readonly isStone?: boolean;
  /** What a blade is cut to. */
  readonly frond?: Frond;
}

export interface Shoot {
  readonly build: Build;
  readonly root: Vec3;
  /** Radians: the way that it leans, and how far from upright at its root and at its tip. */
  readonly bearing: number;
  readonly lean: readonly [root: number, tip: number];
  /** Radians about its own length, from root to tip. */
  readonly twist: number;
  readonly length: number;
  readonly girth: number;
  /** From 0, dark, to 1, pale. */
  readonly tone: number;
  /** The shoot that it grows on, and how far along that. Its root is then counted from there. */
  readonly host?: readonly [shoot: Shoot, along: number];
}

/** Of its length: how far the strongest current carries a tip. */
const STREAMING = 0.5;

/** The detail from which a shoot has one more side, and the fold that a flat blade then takes. */
const [FINE, KEEL] = [0.65, 0.4];

interface Frame {
  readonly centre: Vec3;
  readonly across: Vec3;
  readonly face: Vec3;
}

/** Its middle lies on an arc. */
function frameAt({ root, bearing, lean, twist, length, build, host }: Shoot, along: number, current: number): Frame {
  const start = host ? vec.add(root, frameAt(...host, current).centre) : root;
  const [angle, chord] = [mix(lean[0], lean[1], along), mix(lean[0], lean[1], along / 2)];
  const arc = vec.along(start, vec.polar(bearing, Math.sin(chord), Math.cos(chord)), along * length);
  const heading = vec.polar(bearing, Math.sin(angle), Math.cos(angle));
  const across = vec.rotate(vec.polar(bearing + TAU / 4, 1), heading, twist * along);
  const centre = vec.along(arc, vec.RIGHT, STREAMING * current * build.give * length * along * along);
  return { centre, across, face: vec.cross(heading, across) };
}

interface Patch extends Organism {
  readonly current: number;
  /** The side of the sheet that its fronds are cut from. */
  readonly sheet: number;
}

export function shootShape(kit: Kit, patch: Patch, shoot: Shoot): Shape {
  const { current, sheet, size } = patch;
  const { build, girth, length, tone, bearing, host } = shoot;
  const { fold = 0, lumps = 0, give, isStone, frond } = build;
  const sides = build.sides && kit.byTier(...build.sides);
  const below = host ? host[0].build.give * host[0].length * host[1] : 0;
  const rings = kit.byTier(...build.rings);
  const frames = rings.map(([along]) => frameAt(shoot, along, current));
  const columns = (sides || (fold && kit.isNear ? 2 : 1)) + Number(kit.detail > FINE);
  const tissue = { reach: 0, growth: 0, life: isStone ? 0 : 1, glow: 0 };
  return kit.grid({
    columns,
    rows: rings.length - 1,
    wrap: Boolean(sides),
    point(vertex) {
      const [[along, width], { centre, across, face }] = [rings[vertex.row], frames[vertex.row]];
      const turn = TAU * vertex.s;
      const half =
        girth * width * (1 + lumps * Math.sin(2 * turn + 5 * bearing) + lumps * Math.sin(3 * turn + 4 * along));
      const side = sides ? Math.cos(turn) : 2 * vertex.s - 1;
      const out = sides ? Math.sin(turn) : columns > 1 ? (fold || KEEL) * (side * side - 0.5) : 0;
      vertex.moveTo(vec.along(vec.along(centre, across, half * side), face, half * out));
      if (frond) {
        vertex.u = (sheet * along) / size;
        vertex.v = (sheet * (frond.rib - (half * side) / length)) / size;
      }
      tissue.reach = below + give * along * length;
      tissue.growth = isStone ? tone : along * mix(0.5, 1, tone);
      tissue.glow = along > 0.7 && tone > 0.3 ? mix(0.25, 1, smoothstep(0.75, 1, along)) : 0;
      setMasks(vertex, patch, tissue);
    },
  });
}
