// Fish that swim together.
import type { Stream } from '../authoring/random.js';
import { distance, unit } from '../authoring/vec.js';
import type { ScenePlacement } from '../formats/scene.js';
import { power, TAU } from '../geometry/scalar.js';
import type { Vec3 } from '../model/model.js';
import type { Seedling } from './ecology.js';
import { leant, turnedBy } from './poses.js';
import { ROUTE_CLEARANCE } from './route.js';
import type { Site } from './site.js';

/** Metres from the ground to the school's underside. */
const HEIGHTS = [0.9, 2.8] as const;
/** In lengths of a fish: the room that each has, and the least between two. */
const [SPACING, NEAREST] = [1.25, 0.8];
/** In the same: from a fish's middle to the ground, a solid or the route's clearance. */
const CLEAR = 0.65;
/** Metres from which a fish keeps this many lengths from the route and from its own kind. */
const [GREAT, WARY] = [2.5, 1.6];
/** The school's half-sides, across, up and along, over those of a ball. */
const SHAPE: Vec3 = [0.9, 0.55, 2];

/** A school bends along an arc, and each fish faces along it. Those that would touch anything are left out. */
export function schoolOf(
  site: Site,
  id: string,
  { x, z, scale, turn }: Seedling,
  size: number,
  stream: Stream,
): ScenePlacement[] {
  const { solid, radius } = site.assetOf(id);
  const length = scale * (solid?.box.diagonal ?? 2 * radius);
  const room = CLEAR * length;
  const isGreat = length > GREAT;
  const berth = ROUTE_CLEARANCE + (isGreat ? WARY * length : room);
  const rivals = isGreat ? site.placements.filter(({ asset }) => asset === id) : [];
  const count = Math.max(1, Math.round(size * stream.between(0.6, 1.4)));
  const spread = (SPACING * length * power(count - 1, 1 / 3)) / 1.3;
  const [middle, bend] = [
    site.ground.heightAt(x, z) + stream.between(...HEIGHTS) + Math.max(room, spread * SHAPE[1]),
    stream.between(-0.7, 0.7),
  ];
  const school: ScenePlacement[] = [];
  for (let tries = 0; tries < 4 * count && school.length < count; tries++) {
    const [across, up, along] = stream.jitter(1);
    const [wobble, pitch, roll] = stream.jitter(0.3);
    const own = scale * stream.between(0.7, 1.2);
    if (across * across + up * up + along * along > 1) continue;
    const offset = turnedBy(TAU * turn, [
      spread * (SHAPE[0] * across + bend * along * along),
      0,
      spread * SHAPE[2] * along,
    ]);
    const position: Vec3 = [x + offset[0], middle + spread * SHAPE[1] * up, z + offset[2]];
    const isCrowded = school.some((other) => distance(other.position, position) < NEAREST * length);
    if (isCrowded || position[1] < site.ground.heightAt(position[0], position[2]) + room) continue;
    const passing = site.route.near(position[0], position[2], berth);
    if (passing.some((point) => distance(point, position) < berth)) continue;
    if (rivals.some((other) => distance(other.position, position) < WARY * length)) continue;
    if (site.solids.clearanceAt(position, room) < room || site.isIndoors(position)) continue;
    const rotation = leant(TAU * turn + bend * along + wobble, unit([pitch, 1, roll]));
    school.push({ asset: id, position, rotation, scale: own });
  }
  return school;
}
