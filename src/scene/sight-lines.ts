// What a camera shows of a landmark and of the ground, judged along a few lines of sight.
import { times } from '../authoring/series.js';
import { add, along, direction, distance, unit } from '../authoring/vec.js';
import type { SceneCamera, ScenePlacement } from '../formats/scene.js';
import { hypot, mix, radians } from '../geometry/scalar.js';
import { highest } from '../lane/statistics.js';
import type { Vec3 } from '../model/model.js';
import { LOD_FIELD_OF_VIEW_DEGREES } from '../standard/rules.js';
import { lensOf, type Subject } from './frames.js';
import { placedPoint, turnedBy } from './poses.js';
import type { Site } from './site.js';
import type { PlacedSolid } from './solid.js';

export type Ball = Pick<Subject, 'centre' | 'radius'>;

const MARKS = 12;
/** Metres over the ground, under which a landmark may be hidden at no loss. */
const FOOT = 0.4;
/** Of the picture's half sides: a mark that is further out is as good as cropped. */
const MARGIN = 0.88;
/** Metres between the points at which a line of sight is tried. */
const STEP = 0.4;
/** The same, where only the ground is. */
const GROUND_STEP = 2;
/** Metres: how far behind a landmark a bank still muddles it, and how high rocks stand on one. */
const [BACKDROP, ROCKS_HEIGHT] = [16, 1];
/** Degrees aside and falls over run, of the lines along which a wall is looked for. */
const [GLIMPSES, DIPS] = [
  [-42, -28, -14, 0, 14, 28, 42],
  [-0.25, 0, 0.25, 0.5],
];
/** Metres within which a wall's maps begin to blur, and how much bare rock makes the ground one. */
const [CLOSE_BY, WALL] = [6, 0.5];
/** Of the ball round a veil: what cannot be seen through. */
const DENSE = 0.6;

/** Its middle, and then each time the corner of its colliders that is furthest from those before. */
export function marksOf({ centre, pieces }: { centre: Vec3; pieces: readonly ScenePlacement[] }, site: Site): Vec3[] {
  const corners = pieces
    .flatMap((piece) => site.assetOf(piece.asset).solid?.points.map((point) => placedPoint(piece, point)) ?? [])
    .filter(([x, y, z]) => y > site.ground.heightAt(x, z) + FOOT)
    .map((point) => ({ point, gap: distance(point, centre) }));
  const marks = [centre];
  while (marks.length < Math.min(MARKS, corners.length)) {
    const { point } = highest(corners, ({ gap }) => gap);
    for (const corner of corners) corner.gap = Math.min(corner.gap, distance(corner.point, point));
    marks.push(point);
  }
  return marks;
}

export function croppedShare(camera: SceneCamera, marks: readonly Vec3[]): number {
  const lens = lensOf(camera, { fieldOfView: LOD_FIELD_OF_VIEW_DEGREES });
  const places = lens.project(marks.flat());
  const isOut = (place: number, side: number): boolean => Math.abs(2 * place - side) > MARGIN * side;
  const cropped = marks.filter(
    (_, at) => places[3 * at + 2] < 0 || isOut(places[3 * at], lens.width) || isOut(places[3 * at + 1], lens.height),
  );
  return cropped.length / marks.length;
}

/** Whether the ground, raised by `lift` metres, stands between two points. */
export function isGroundBetween({ heightAt }: Site['ground'], from: Vec3, to: Vec3, lift = 0): boolean {
  const steps = Math.ceil(distance(from, to) / GROUND_STEP);
  for (let step = 1; step < steps; step++) {
    const share = step / steps;
    const ground = heightAt(mix(from[0], to[0], share), mix(from[2], to[2], share));
    if (mix(from[1], to[1], share) < ground + lift) return true;
  }
  return false;
}

/** Those that have a bank close behind them, where open water would show their outline. */
export function backedShare(eye: Vec3, marks: readonly Vec3[], { ground }: Site): number {
  const isBacked = (mark: Vec3): boolean =>
    isGroundBetween(ground, mark, along(mark, direction(eye, mark), BACKDROP), ROCKS_HEIGHT);
  return marks.filter(isBacked).length / marks.length;
}

/** Of a picture: where bare rock or a solid other than `pieces` stands close to the lens. The nearer, the more it counts. */
export function walledShare(
  { position, target }: SceneCamera,
  site: Site,
  pieces: readonly ScenePlacement[] = [],
): number {
  const solids = site.solids
    .near(position[0], position[2], CLOSE_BY)
    .filter((solid) => !pieces.includes(solid.placement));
  const nearnessAlong = (way: Vec3): number => {
    for (let metres = 2 * STEP; metres < CLOSE_BY; metres += STEP) {
      const point = along(position, way, metres);
      const [x, y, z] = point;
      const isMet = (solid: PlacedSolid): boolean =>
        hypot(solid.x - x, solid.z - z) < solid.radius && solid.clearanceAt(point, STEP) < STEP / 3;
      const isGround = y < site.ground.heightAt(x, z);
      if (isGround && site.ground.siteAt(x, z).rock < WALL) return 0;
      if (isGround || solids.some(isMet)) return 1 - metres / CLOSE_BY;
    }
    return 0;
  };
  const ways = GLIMPSES.flatMap((turn) =>
    DIPS.map((dip) => unit(add(turnedBy(radians(turn), direction(position, target)), [0, -dip, 0]))),
  );
  return ways.reduce((sum, way) => sum + nearnessAlong(way), 0) / ways.length;
}

/** By the ground, by `veils` such as plants and smoke, or by a solid that is none of its own `pieces`. */
export function hiddenShare(
  eye: Vec3,
  marks: readonly Vec3[],
  pieces: readonly ScenePlacement[],
  { ground, solids }: Site,
  veils: readonly Ball[],
): number {
  const isFilled = (point: Vec3): boolean =>
    point[1] < ground.heightAt(point[0], point[2]) ||
    solids
      .near(point[0], point[2], STEP / 3)
      .some((solid) => !pieces.includes(solid.placement) && solid.clearanceAt(point, STEP) < STEP / 3);
  const hidden = marks.filter((mark) => {
    const [way, length] = [direction(eye, mark), distance(eye, mark)];
    const screens = ({ centre, radius }: Ball): boolean => {
      const [x, y, z] = [centre[0] - eye[0], centre[1] - eye[1], centre[2] - eye[2]];
      const depth = x * way[0] + y * way[1] + z * way[2];
      return depth > 0 && depth < length && x * x + y * y + z * z - depth * depth < DENSE * DENSE * radius * radius;
    };
    const points = times(Math.max(0, Math.floor(length / STEP) - 1), (step) => along(eye, way, (step + 1) * STEP));
    return veils.some(screens) || points.some(isFilled);
  });
  return hidden.length / marks.length;
}
