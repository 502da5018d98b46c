// Geology's own gates. They read the finished model alone.
import { type ArchetypeGate, type Model, rasterize, times, type Vec3, vec } from '../../src/authoring/index.js';
import { boundsOf, cornerShare, primitivesOf } from './outline.js';
import { boxBetween, clipAll, type Plane, planeThrough } from './polytope.js';

const LODS = [0, 1, 2];

/** A figure of one level, worked out once: each trial of a lower level asks again for those of the nearer ones. */
function perLevel(figureOf: (model: Model, level: number) => number): typeof figureOf {
  const known = new WeakMap<Model['levels'][number], number>();
  return (model, level) => {
    const figure = known.get(model.levels[level]) ?? figureOf(model, level);
    known.set(model.levels[level], figure);
    return figure;
  };
}

const cornersAt = perLevel((model, level) => cornerShare(primitivesOf(model, level)));

export const notBlob: ArchetypeGate = {
  code: 'blob-outline',
  measures: "the share of the outline's turning that lies in its 10 sharpest of 128 samples",
  comparison: 'at-least',
  limit: 0.2,
  measure: (model) => cornersAt(model, 0),
};

/** Pixels of mineral and crystal, from four sides and a little above. */
const orePixels = perLevel((model, level) => {
  const { min, max } = boundsOf(primitivesOf(model, 0));

  const window = { centre: vec.lerp(min, max, 0.5), width: vec.distance(min, max), pixels: 96 };
  return [0.6, 2.2, 3.7, 5.3]
    .flatMap((bearing) => rasterize(model, level, { ...window, from: vec.polar(bearing, 1, 0.45) }).slots)
    .filter((slot) => slot === 'vein' || slot === 'crystal').length;
});

export const oreReads: ArchetypeGate = {
  code: 'ore-at-lod2',
  measures: "the ore that shows at LOD2, as a share of LOD0's,",
  comparison: 'at-least',
  limit: 0.7,
  measure: (model) => orePixels(model, 2) / Math.max(1, orePixels(model, 0)),
};

export const openThroat: ArchetypeGate = {
  code: 'throat-depth',
  measures: "the throat's depth under the plume in the worst level, as a share of the plume's height,",
  comparison: 'at-least',
  limit: 0.04,
  measure(model) {
    const plume = model.markers.find(({ name }) => name === 'ANCHOR_Plume');
    if (!plume) return 0;
    const { translation: centre } = plume;
    const view = { from: [0, 1, 0], centre, width: 0.04 * centre[1], pixels: 8 } as const;
    const deepest = (level: number): number =>
      Math.max(0, ...rasterize(model, level, view).depths.filter(Number.isFinite));
    return Math.min(...LODS.map(deepest)) / centre[1];
  },
};

type Collider = Model['colliders'][number];

/** The planes that bound a collider. A sphere or a capsule is taken as its box. */
function planesOf({ shape, translation, rotation }: Collider): Plane[] {
  const placed = (point: Vec3): Vec3 => vec.add(translation, vec.applyQuat(point, rotation));
  if ('positions' in shape) {
    const { positions, indices } = shape;
    const pointAt = (corner: number): Vec3 => {
      const at = indices[corner] * 3;
      return placed([positions[at], positions[at + 1], positions[at + 2]]);
    };
    return times(indices.length / 3, (triangle) => {
      const [a, b, c] = [0, 1, 2].map((k) => pointAt(triangle * 3 + k));
      return planeThrough(a, vec.cross(vec.sub(b, a), vec.sub(c, a)));
    });
  }
  const [x, y, z] =
    shape.type === 'box'
      ? vec.scale(shape.size, 0.5)
      : [shape.radius, shape.radius + (shape.type === 'capsule' ? shape.height / 2 : 0), shape.radius];
  return [vec.scale(vec.RIGHT, x), vec.scale(vec.UP, y), vec.scale(vec.FRONT, z)]
    .flatMap((arm) => [arm, vec.scale(arm, -1)])
    .map((arm) => planeThrough(placed(arm), vec.sub(placed(arm), translation)));
}

export const openPassage: ArchetypeGate = {
  code: 'passage-blocked',
  measures: 'the number of solid colliders and levels that reach into the passage',
  comparison: 'at-most',
  limit: 0,
  measure(model) {
    const passage = model.colliders.find(({ trigger }) => trigger);
    if (passage?.shape.type !== 'box') return 1;
    const { translation: centre, shape } = passage;
    const room = boxBetween(vec.along(centre, shape.size, -0.5), vec.along(centre, shape.size, 0.5));
    const colliders = model.colliders.filter((other) => !other.trigger && clipAll(planesOf(other), room).length > 0);
    // Three square windows in a row cover a passage whose sides differ up to threefold.
    const [width, height] = shape.size;
    const side = Math.min(width, height);
    const windows = [-0.5, 0, 0.5].map((end) => vec.along(centre, [width - side, height - side, 0], end));
    const levels = LODS.filter((level) =>
      windows.some((at) =>
        rasterize(model, level, { from: [0, 0, 1], centre: at, width: side, pixels: 48 }).depths.some(Number.isFinite),
      ),
    );
    return colliders.length + levels.length;
  },
};
