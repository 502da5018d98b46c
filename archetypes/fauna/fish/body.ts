// One closed skin of rings: from the throat, out over the lips, across the cheek and the gill cover, to the tail.
import {
  clamp,
  hypot,
  type Kit,
  mix,
  type Shape,
  shares,
  smoothstep,
  type Vertex,
} from '../../../src/authoring/index.js';
import { FLANK_OFFSET, SCALY, USUAL_LENGTHS } from '../../surfaces/fish.js';
import { SIDES } from '../family.js';
import {
  type Body,
  boneAt,
  eyeAngle,
  gillFreedom,
  gillX,
  lipSpot,
  lipX,
  newSpot,
  ORIGIN_X,
  type Spot,
  skinSpot,
} from './anatomy.js';
import { spineWeigher } from './rig.js';

export type Slot = 'scales' | 'head' | 'fins' | 'eyes';

interface Ring {
  place(angle: number, spot: Spot): void;
  /** How far it is inside the mouth, or under the gill cover: 0 to 1. */
  readonly inside?: number;
  /** Its crease shows only round the upper jaw's bone. */
  readonly onJaw?: boolean;
  /** How fully scales cover it, on the head. */
  readonly scaly?: number;
  /** How far it has the flank's colour all round, as lips have. */
  readonly fleshy?: number;
  /** How far it goes with the gill cover. */
  readonly cover?: number;
  /** How far down the throat it is, where the jaw has no hold. */
  readonly throat?: number;
  /** Where the skin doubles back or closes, its coordinates are those of another ring, moved this far along. */
  readonly chart?: readonly [like: Ring['place'], shift: number];
}

/** The cheek ends, and the gill cover starts, this share of the way from the lips to the gills. */
const CHEEK = 0.66;

function mouthRings(body: Body, kit: Kit): Ring[] {
  const { lip, gape, mouth, droop } = body;
  // Lips and throat follow the slant of the jaws, or one lip would pass through the other.
  const [slope, throat] = [droop / gape, 1.25 * gape + 0.02];
  const rim: Ring['place'] = (angle, spot) => lipSpot(body, angle, 2 * lip, spot);
  const cavity = (depth: number): Ring => ({
    inside: 1,
    throat: depth * depth,
    chart: [rim, -3 * lip - depth * gape],
    place(angle, spot) {
      lipSpot(body, angle, 0, spot);
      spot.x = mix(spot.x, throat, depth);
      spot.y = mix(spot.y, mouth - slope * throat, depth);
      spot.out *= 1 - depth * depth;
    },
  });
  // A lip is a roll, from inside the mouth at 1, round its front, to a groove behind it at under 0.
  const roll = (turn: number): Ring => ({
    inside: turn > 0.9 ? 0.5 : 0,
    fleshy: 1,
    chart: [rim, -2.2 * lip * (turn + 0.35)],
    place(angle, spot) {
      const girth = lip * mix(1.35, 1.12, smoothstep(0.8, 1, Math.sin(angle)));
      lipSpot(body, angle, girth * (1 + Math.cos(Math.PI * turn)), spot);
      const pout = girth * (0.35 + Math.sin(Math.PI * turn));
      spot.x -= pout;
      spot.y += pout * slope;
    },
  });
  const depths = kit.byTier([1], [1, 0.4], [1, 0.6, 0.2]);
  return [...depths.map(cavity), ...kit.byTier([1, 0.3], [1, 0.55, 0.1], [1, 0.72, 0.45, 0.18, -0.1]).map(roll)];
}

/** How broad the upper jaw's bone is: a strap over the lip, which widens to a paddle over the corner of the mouth. */
const maxilla = (angle: number): number => smoothstep(0.2, 1.45, angle) * smoothstep(2.05, 1.65, angle);

/** A ridge over the eye and a hollow under it, in the eye's radii. `ahead` and `above` are from its middle, in the same. */
const socket = (ahead: number, above: number): number =>
  0.3 * smoothstep(1, 0, hypot((ahead - 0.3) / 2.6, (above - 1.45) / 0.9)) -
  0.2 * smoothstep(1, 0, hypot((ahead - 1.2) / 2.2, (above + 1.2) / 1.1));

/** The cheek swells over the jaw's muscle, and a crease parts the lower jaw's bone from the throat. */
const jowl = (aft: number, angle: number): number =>
  smoothstep(0.1, 0.35, aft) *
  smoothstep(CHEEK + 0.1, 0.45, aft) *
  (0.7 * smoothstep(0.5, 0, Math.abs(angle - 1.9)) - 0.7 * smoothstep(0.26, 0, Math.abs(angle - 2.45)));

/** From the lips to the edge of the gill cover. Each plate rises to its rear edge, and overlaps the next. */
function headRings(body: Body, kit: Kit, step: number): Ring[] {
  // The upper jaw ends this share of the way from the lips to the gills.
  const jawEnd = clamp((0.3 * body.gape) / (body.gill - body.gape), 0.06, 0.15);
  const jawAt = (angle: number): number => mix(0.04, jawEnd, maxilla(angle));
  const eye = skinSpot(body, body.eyeX, eyeAngle(body), 0, newSpot());
  const place = (aft: number, plate: number, swell: number, angle: number, spot: Spot): void => {
    const x = mix(lipX(body, angle), gillX(body, angle), aft);
    const { y } = skinSpot(body, x, angle, 0, spot);
    const brow =
      body.eye *
      (1 + 2.2 * body.gaunt) *
      socket((eye.x - x) / body.eye, (y - eye.y) / body.eye) *
      smoothstep(0, 0.15, aft) *
      smoothstep(0.15, 0.7, angle);
    skinSpot(body, x, angle, step * (plate * gillFreedom(angle) + jowl(aft, angle)) + swell + brow, spot);
  };
  const ring = (aft: number, plate: number, inside = 0): Ring => ({
    inside,
    scaly: smoothstep(0.2, 0.5, aft),
    fleshy: 0.75 * smoothstep(0.6, 0, aft),
    cover: smoothstep(CHEEK, 1, aft),
    place: (angle, spot) => place(aft - (jawEnd - jawAt(angle)) * smoothstep(0.5, jawEnd, aft), plate, 0, angle, spot),
  });
  const bone = (share: number, swell: number, inside = 0): Ring => ({
    inside,
    fleshy: 0.85,
    onJaw: true,
    place: (angle, spot) =>
      place(share * jawAt(angle), 0, swell * maxilla(angle) * (0.3 * body.lip + 0.035 * body.gape), angle, spot),
  });
  const groove = { ...bone(0, 0), inside: kit.isNear ? 0.6 : 0, onJaw: false };
  if (kit.isFar) return [groove, ...[0.2, 0.45, 0.7, 1].map((aft) => ring(aft, aft * aft))];
  const jaw = kit.isNear ? [bone(0.3, 0.9), bone(0.82, 1.2), bone(1, -0.3, 0.7)] : [bone(0.85, 1)];
  const cheek = shares(kit.count(1, 9 + 3 * body.gaunt)).map((share) =>
    ring(mix(jawEnd + 0.025, CHEEK, share), 0.8 * share * share),
  );
  const cover = shares(kit.count(1, 4)).map((share) =>
    ring(mix(CHEEK + 0.025, 0.97, share), 1.3 * Math.sqrt(share), share ? 0 : 0.5),
  );
  return [groove, ...jaw, ...cheek, ...cover, ring(1, 1.1, 0.7)];
}

function trunkRings(body: Body, kit: Kit, step: number): Ring[] {
  const behindGill = (gap: number, sunk: number, inside: number): Ring => ({
    inside,
    place: (angle, spot) => skinSpot(body, gillX(body, angle) + gap, angle, -step * sunk * gillFreedom(angle), spot),
  });
  const slit = kit.isFar ? [] : [behindGill(0.003, 0.6, 1)];
  const flank = shares(kit.count(11, 29 - 10 * body.gaunt)).map(
    (share): Ring => ({
      inside: share === 0 && kit.isNear ? 0.3 : 0,
      place: (angle, spot) => skinSpot(body, mix(gillX(body, angle) + 0.016, 1, share), angle, 0, spot),
    }),
  );
  const root = flank[flank.length - 1].place;
  const end = (beyond: number, scale: number): Ring => ({
    chart: [root, beyond],
    place(angle, spot) {
      root(angle, spot);
      spot.x += beyond;
      spot.y *= Math.sqrt(scale);
      spot.out *= scale;
    },
  });
  return [...slit, ...flank, ...(kit.isNear ? [end(0.018, 0.5)] : []), end(0.03, 0)];
}

/**
 * How much of the skin at a place goes with the lower jaw. It gives way above the corner of the mouth: along the lower
 * lip the triangles are slivers, which any stretch would turn over. LOD2's reach past the corner, so its jaw stays still.
 */
export const jawShare = (kit: Kit, { gape, gill }: Body, x: number, angle: number): number =>
  kit.isFar ? 0 : smoothstep(0.38, -0.05, Math.cos(angle)) * smoothstep(mix(gape, gill, 0.9), 0.9 * gape, x);

/** Gives a vertex the place on the livery, and the countershading, of a spot of the skin. */
export function chartSkin(vertex: Vertex, { form }: Body, spot: Spot, angle: number, sign: number): void {
  const round = 0.6 * spot.reach * (1 - Math.sin(angle)) * Math.sign(Math.cos(angle));
  vertex.u = USUAL_LENGTHS[form] * spot.x;
  vertex.v = USUAL_LENGTHS[form] * sign * (FLANK_OFFSET + spot.y + round);
  vertex.alpha = 0.5 + 0.5 * Math.cos(angle);
}

export function emitBody(kit: Kit<Slot>, body: Body): Shape<Slot> {
  const { length } = body;
  const step = 0.005 + 0.04 * body.width;
  const head = [...mouthRings(body, kit), ...headRings(body, kit, step)];
  const trunk = [head[head.length - 1], ...trunkRings(body, kit, step)];
  const weigh = spineWeigher(kit, body);
  const jaw = kit.weight('jaw');
  const spot = newSpot();

  const flankOf = (rings: readonly Ring[], side: string, sign: number): Shape<Slot> => {
    const gill = kit.weight(`gill_${side}`);
    const point = (vertex: Vertex): void => {
      const { place, inside = 0, onJaw, scaly = 0, fleshy = 0, cover = 0, throat = 0, chart } = rings[vertex.column];
      const angle = Math.PI * (sign > 0 ? 1 - vertex.t : vertex.t);
      place(angle, spot);
      vertex.x = vertex.t % 1 === 0 ? 0 : sign * spot.out * length;
      vertex.y = spot.y * length;
      vertex.z = (ORIGIN_X - spot.x) * length;
      weigh(vertex);
      vertex.weights[jaw] = (1 - throat) * jawShare(kit, body, spot.x, angle);
      vertex.weights[gill] = cover * gillFreedom(angle) * Math.sin(angle);
      chart?.[0](angle, spot);
      spot.x += chart?.[1] ?? 0;
      chartSkin(vertex, body, spot, angle, sign);
      vertex.alpha = mix(vertex.alpha, 0.5, fleshy * (vertex.alpha < 0.5 ? 1 : 0.5));
      // Skin that is stretched over bone is as pale as the flank.
      vertex.alpha = mix(vertex.alpha, 0.25, smoothstep(0, 0.16, boneAt(body, spot.x, angle)));
      const dark = chart ? inside : inside * (onJaw ? maxilla(angle) : gillFreedom(angle));
      vertex.growth = dark ? mix(SCALY, 1, dark) : SCALY * scaly;
    };
    return kit.grid({ columns: rings.length - 1, rows: 2 * kit.count(5 + 3 * body.gaunt, 16), point });
  };
  return kit.weld(
    ...SIDES.flatMap(([side, sign]) => [flankOf(head, side, sign).surface('head'), flankOf(trunk, side, sign)]),
  );
}
