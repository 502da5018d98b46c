// How much of a landmark a camera shows, judged at a few points that are spread over it.
import { times } from '../authoring/series.js';
import { along, direction, distance } from '../authoring/vec.js';
import type { SceneCamera, ScenePlacement } from '../formats/scene.js';
import { highest } from '../lane/statistics.js';
import type { Vec3 } from '../model/model.js';
import { LOD_FIELD_OF_VIEW_DEGREES } from '../standard/rules.js';
import { lensOf, type Subject } from './frames.js';
import { placedPoint } from './poses.js';
import type { Site } from './site.js';

const MARKS = 12;
/** Metres over the ground, under which a landmark may be hidden at no loss. */
const FOOT = 0.4;
/** Of the picture's half sides: a mark that is further out is as good as cropped. */
const MARGIN = 0.88;
/** Metres between the points at which a line of sight is tried. */
const STEP = 0.4;
/** Of the ball round a plant: what cannot be seen through. */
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

/** By the ground, by `plants`, or by a solid that is none of its own `pieces`. */
export function hiddenShare(
  eye: Vec3,
  marks: readonly Vec3[],
  pieces: readonly ScenePlacement[],
  { ground, solids }: Site,
  plants: readonly Subject[],
): number {
  const isFilled = (point: Vec3): boolean =>
    point[1] < ground.heightAt(point[0], point[2]) ||
    solids
      .near(point[0], point[2], STEP / 3)
      .some((solid) => !pieces.includes(solid.placement) && solid.clearanceAt(point, STEP) < STEP / 3);
  const hidden = marks.filter((mark) => {
    const [way, length] = [direction(eye, mark), distance(eye, mark)];
    const screens = ({ centre, radius }: Subject): boolean => {
      const [x, y, z] = [centre[0] - eye[0], centre[1] - eye[1], centre[2] - eye[2]];
      const depth = x * way[0] + y * way[1] + z * way[2];
      return depth > 0 && depth < length && x * x + y * y + z * z - depth * depth < DENSE * DENSE * radius * radius;
    };
    const points = times(Math.max(0, Math.floor(length / STEP) - 1), (step) => along(eye, way, (step + 1) * STEP));
    return plants.some(screens) || points.some(isFilled);
  });
  return hidden.length / marks.length;
}
