import { vec3 } from 'gl-matrix';
import type { Vec2 } from '../geometry/emit/lattice.js';
import type { Vec3 } from '../model/model.js';

/** Centred on the origin, counter-clockwise. Its corners may be cut back by `corner`, in `steps` facets each. */
export function rectangle(width: number, height: number, corner = 0, steps = 1): Vec2[] {
  const signs: Vec2[] = [
    [1, 1],
    [-1, 1],
    [-1, -1],
    [1, -1],
  ];
  if (corner <= 0 || steps < 1) return signs.map(([x, y]) => [(x * width) / 2, (y * height) / 2]);
  return signs.flatMap(([x, y], quarter) =>
    Array.from({ length: steps + 1 }, (_, step): Vec2 => {
      const angle = ((quarter + step / steps) * Math.PI) / 2;
      return [
        x * (width / 2 - corner) + corner * Math.cos(angle),
        y * (height / 2 - corner) + corner * Math.sin(angle),
      ];
    }),
  );
}

export const scaleOutline = (outline: readonly Vec2[], factor: number): Vec2[] =>
  outline.map(([x, y]) => [x * factor, y * factor]);

/** An outline laid level at height `y`, as a ring to loft or a loop to sweep. */
export const ringAt = (outline: readonly Vec2[], y: number): Vec3[] => outline.map(([x, z]) => [x, y, z]);

/** A path with each corner replaced by a true arc of `steps` pieces, smaller where `radius` does not fit. */
export function roundPath(path: readonly Vec3[], radius: number, steps: number): Vec3[] {
  return path.flatMap((corner, at): Vec3[] => {
    if (at === 0 || at === path.length - 1) return [corner];
    const [back, ahead] = [path[at - 1], path[at + 1]].map((point) => vec3.subtract([0, 0, 0], point, corner));
    const opening = vec3.angle(back, ahead);
    if (opening > Math.PI - 1e-3) return [corner];
    const setback = Math.min(radius / Math.tan(opening / 2), 0.49 * vec3.length(back), 0.49 * vec3.length(ahead));
    vec3.normalize(back, back);
    vec3.normalize(ahead, ahead);
    // A circle's arc is the conic through these three points whose middle weight is this.
    const weight = Math.sin(opening / 2);
    return Array.from({ length: steps + 1 }, (_, step): Vec3 => {
      const t = step / steps;
      const scale = setback / ((1 - t) * (1 - t) + 2 * weight * t * (1 - t) + t * t);
      const along = (axis: number): number =>
        corner[axis] + scale * ((1 - t) * (1 - t) * back[axis] + t * t * ahead[axis]);
      return [along(0), along(1), along(2)];
    });
  });
}
