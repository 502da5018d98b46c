// One closed skin of rings: from the throat, out over the lips, across the cheek and the gill cover, to the tail.
import { type Kit, mix, type Shape, shares, smoothstep, type Vertex } from '../../../src/authoring/index.js';
import { FLANK_OFFSET, SCALY, USUAL_LENGTHS } from '../../surfaces/fish.js';
import { SIDES } from '../family.js';
import { type Body, gillFreedom, gillX, lipSpot, lipX, newSpot, ORIGIN_X, type Spot, skinSpot } from './anatomy.js';
import { spineWeigher } from './rig.js';

export type Slot = 'scales' | 'head' | 'fins' | 'eyes';

interface Ring {
  place(angle: number, spot: Spot): void;
  /** How far it is inside the mouth, or under the gill cover: 0 to 1. */
  readonly inside?: number;
  /** How fully scales cover it, on the head. */
  readonly scaly?: number;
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
  const rim: Ring['place'] = (angle, spot) => lipSpot(body, angle, 2 * lip, spot);
  const cavity = (depth: number): Ring => ({
    inside: 1,
    throat: depth * depth,
    chart: [rim, -3 * lip - depth * gape],
    place(angle, spot) {
      lipSpot(body, angle, 0, spot);
      spot.x = mix(spot.x, 1.25 * gape + 0.02, depth);
      spot.y = mix(spot.y, mouth - droop, depth);
      spot.out *= 1 - depth * depth;
    },
  });
  const roll = (turn: number): Ring => ({
    inside: turn > 0.9 ? 0.6 : 0,
    chart: [rim, -3 * lip * turn],
    place(angle, spot) {
      lipSpot(body, angle, lip * (1 + Math.cos(Math.PI * turn)), spot);
      spot.x -= 1.1 * lip * Math.sin(Math.PI * turn);
    },
  });
  const depths = kit.byTier([1], [1, 0.4], [1, 0.6, 0.2]);
  return [...depths.map(cavity), ...kit.byTier([1], [1, 0.5], [1, 0.7, 0.35]).map(roll)];
}

/** The cheek swells over the jaw's muscle, and a crease parts the lower jaw's bone from the throat. */
const jowl = (aft: number, angle: number): number =>
  smoothstep(0.1, 0.35, aft) *
  smoothstep(CHEEK + 0.1, 0.45, aft) *
  (0.7 * smoothstep(0.5, 0, Math.abs(angle - 1.9)) - 0.7 * smoothstep(0.26, 0, Math.abs(angle - 2.45)));

/** From the lips to the edge of the gill cover. Each plate rises to its rear edge, and overlaps the next. */
function headRings(body: Body, kit: Kit, step: number): Ring[] {
  const ring = (aft: number, plate: number, swell = 0, inside = 0): Ring => ({
    inside,
    scaly: smoothstep(0.2, 0.5, aft),
    cover: smoothstep(CHEEK, 1, aft),
    place: (angle, spot) =>
      skinSpot(
        body,
        mix(lipX(body, angle), gillX(body, angle), aft),
        angle,
        step * (plate * gillFreedom(angle) + jowl(aft, angle)) + swell,
        spot,
      ),
  });
  if (kit.isFar) return [0, 0.07, 0.2, 0.45, 0.7, 1].map((aft) => ring(aft, aft * aft));
  const pout = 0.4 * body.lip + 0.02 * body.gape;
  const lips = kit.isNear
    ? [ring(0.025, 0, 0.8 * pout), ring(0.075, 0, pout), ring(0.11, 0, -0.25 * body.lip, 0.5)]
    : [ring(0.06, 0, 0.7 * pout)];
  const cheek = shares(kit.count(1, 9)).map((share) => ring(mix(0.15, CHEEK, share), 0.55 * share * share));
  const cover = shares(kit.count(1, 5)).map((share) =>
    ring(mix(CHEEK + 0.03, 0.97, share), Math.sqrt(share), 0, share ? 0 : 0.4),
  );
  return [ring(0, 0), ...lips, ...cheek, ...cover, ring(1, 0.85, 0, 0.5)];
}

function trunkRings(body: Body, kit: Kit, step: number): Ring[] {
  const behindGill = (gap: number, sunk: number, inside: number): Ring => ({
    inside,
    place: (angle, spot) => skinSpot(body, gillX(body, angle) + gap, angle, -step * sunk * gillFreedom(angle), spot),
  });
  const slit = kit.isFar ? [] : [behindGill(0.003, 0.6, 1)];
  const flank = shares(kit.count(11, 32)).map(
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
 * lip the triangles are slivers, which any stretch would turn over.
 */
export const jawShare = ({ gape, gill }: Body, x: number, angle: number): number =>
  smoothstep(0.38, -0.05, Math.cos(angle)) * smoothstep(mix(gape, gill, 0.9), 0.9 * gape, x);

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
      const { place, inside = 0, scaly = 0, cover = 0, throat = 0, chart } = rings[vertex.column];
      const angle = Math.PI * (sign > 0 ? 1 - vertex.t : vertex.t);
      place(angle, spot);
      vertex.x = vertex.t % 1 === 0 ? 0 : sign * spot.out * length;
      vertex.y = spot.y * length;
      vertex.z = (ORIGIN_X - spot.x) * length;
      weigh(vertex);
      vertex.weights[jaw] = (1 - throat) * jawShare(body, spot.x, angle);
      vertex.weights[gill] = cover * gillFreedom(angle) * Math.sin(angle);
      chart?.[0](angle, spot);
      spot.x += chart?.[1] ?? 0;
      chartSkin(vertex, body, spot, angle, sign);
      const dark = chart ? inside : inside * gillFreedom(angle);
      vertex.growth = dark ? mix(SCALY, 1, dark) : SCALY * scaly;
    };
    return kit.grid({ columns: rings.length - 1, rows: 2 * kit.count(5, 16), point });
  };
  return kit.weld(
    ...SIDES.flatMap(([side, sign]) => [flankOf(head, side, sign).surface('head'), flankOf(trunk, side, sign)]),
  );
}
