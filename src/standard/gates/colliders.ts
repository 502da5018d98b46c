import { vec3 } from 'gl-matrix';
import type { Scratch } from '../../kernels/scratch.js';
import { boxOf, type Triangles } from '../../model/merged-mesh.js';
import type { Collider, PosedShape } from '../../model/model.js';
import { isAlphaTested } from '../../model/pbr.js';
import { isPlant, MAX_COLLIDERS, MAX_HULL_TRIANGLES } from '../rules.js';
import { countOf, type Gate, highest, lowest } from './gate.js';
import { type Inspection, solidsOf } from './inspection.js';
import { colliderTriangles } from './measure/collider-mesh.js';
import { findEdges } from './measure/edges.js';
import type { Reading } from './measure/reading.js';
import { coverage, renderViews, type View } from './measure/views.js';

/** How far a collider's outline may stray from the mesh's, as a share of LOD0's diagonal. */
const OUTLINE_TOLERANCE = 0.04;
/** How far a vertex may lie outside a face of its hull, as a share of the hull's diagonal. */
const CONVEXITY_SLACK = 0.002;

const LEAST_COVER = 0.92;
const IMPORT_LEAST_STAY = 0.55;

const hasSolids = ({ model }: Inspection): boolean => solidsOf(model).length > 0;
// Leaves need no collider.
const hasLeaves = ({ model, materials }: Inspection): boolean => model.imported && materials.some(isAlphaTested);
const mustFit = (level: Inspection): boolean =>
  hasSolids(level) && !isPlant(level.model.assetClass) && !hasLeaves(level);
const meanOf = (shares: readonly Reading[]): number =>
  shares.reduce((sum, { figure }) => sum + figure, 0) / shares.length;
const hullTriangles = ({ shape }: Collider): number => (shape.type === 'convex' ? shape.indices.length / 3 : 0);

/** Whether some face has vertices on both sides of it. */
function isConcave({ shape }: Collider): boolean {
  if (shape.type !== 'convex') return false;
  const { positions, indices } = shape;
  const slack = CONVEXITY_SLACK * boxOf(shape).diagonal;
  const pointOf = (vertex: number): Float32Array => positions.subarray(vertex * 3, vertex * 3 + 3);
  const points = [...new Set(indices)].map(pointOf);
  // A larger hull is refused for its size, and would take long to search.
  for (let face = 0; face < Math.min(indices.length / 3, MAX_HULL_TRIANGLES + 1); face++) {
    const [a, b, c] = [0, 1, 2].map((k) => pointOf(indices[face * 3 + k]));
    const normal = vec3.cross([0, 0, 0], vec3.sub([0, 0, 0], b, a), vec3.sub([0, 0, 0], c, a));
    if (vec3.length(normal) / 2 < slack * slack) continue;
    vec3.normalize(normal, normal);
    const heights = points.map((point) => vec3.dot(point, normal) - vec3.dot(a, normal));
    if (heights.some((height) => height >= slack) && heights.some((height) => height <= -slack)) return true;
  }
  return false;
}

/** Of the limits. Other cameras than the gates' give other figures. */
const MARGIN = 0.025;
const MOST_OVERSIZE = 1.25;

/** For an import's LOD0: how far shapes in the asset's space clear both outline gates and that of their size. Below 0, they do not. */
export function outlineMargin(mesh: Triangles, scratch: Scratch): (shapes: readonly PosedShape[]) => number {
  const frame = boxOf(mesh);
  const viewsOf = (triangles: Triangles): View[] =>
    renderViews(triangles, findEdges(triangles, scratch), frame, scratch);
  const views = viewsOf(mesh);
  return (shapes) => {
    const solids = colliderTriangles({ markers: [] }, shapes);
    const drawn = viewsOf(solids);
    const cover = meanOf(coverage(views, drawn, OUTLINE_TOLERANCE));
    const stay = lowest(coverage(drawn, views, OUTLINE_TOLERANCE)).figure;
    return (
      Math.min(cover - LEAST_COVER, stay - IMPORT_LEAST_STAY, MOST_OVERSIZE - boxOf(solids).diagonal / frame.diagonal) -
      MARGIN
    );
  };
}

export const COLLIDER_GATES: readonly Gate[] = [
  {
    code: 'collider-missing',
    kept: 'gate',
    subject: 'colliders',
    measures: 'the number that are solid',
    comparison: 'at-least',
    limits: [1],
    when: ({ model }) => !isPlant(model.assetClass),
    read: ({ model }) => ({ figure: solidsOf(model).length }),
  },
  {
    code: 'collider-count',
    kept: 'gate',
    subject: 'colliders',
    measures: 'their number',
    comparison: 'at-most',
    limits: [MAX_COLLIDERS],
    read: ({ model }) => ({ figure: model.colliders.length }),
  },
  {
    code: 'collider-hull-triangles',
    kept: 'gate',
    subject: 'colliders',
    measures: 'the number of triangles in all hulls',
    comparison: 'at-most',
    limits: [MAX_HULL_TRIANGLES],
    read: ({ model: { colliders } }) => ({
      ...highest(colliders.map((collider) => ({ figure: hullTriangles(collider), culprit: collider.name }))),
      figure: colliders.reduce((sum, collider) => sum + hullTriangles(collider), 0),
    }),
  },
  {
    code: 'collider-concave',
    kept: 'gate',
    subject: 'colliders',
    measures: 'the number of hulls that are not convex',
    comparison: 'at-most',
    limits: [0],
    read: ({ model }) => countOf(model.colliders.filter(isConcave)),
  },
  {
    code: 'collider-oversize',
    kept: 'gate',
    subject: 'colliders',
    measures: "the diagonal of their bounds, over LOD0's,",
    comparison: 'at-most',
    limits: [MOST_OVERSIZE],
    when: hasSolids,
    read: ({ solids, box }) => ({ figure: boxOf(solids).diagonal / box.diagonal }),
  },
  {
    code: 'collider-covers-mesh',
    kept: 'gate',
    subject: 'colliders',
    measures: "the share of LOD0's outline that they cover",
    comparison: 'at-least',
    // Fins and feelers need no hitbox.
    limits: ({ model }) => [model.assetClass === 'fauna' ? 0.7 : LEAST_COVER],
    when: mustFit,
    read: ({ views, colliderViews, mesh }) => {
      const shares = coverage(views, colliderViews, OUTLINE_TOLERANCE, mesh);
      return { ...lowest(shares), figure: meanOf(shares) };
    },
  },
  {
    code: 'collider-stays-on-mesh',
    kept: 'gate',
    subject: 'colliders',
    measures: 'the share of their outline that LOD0 covers, in the worst view,',
    comparison: 'at-least',
    limits: ({ model }) => [model.assetClass === 'fauna' || model.imported ? IMPORT_LEAST_STAY : 0.8],
    when: mustFit,
    read: ({ views, colliderViews }) => lowest(coverage(colliderViews, views, OUTLINE_TOLERANCE)),
  },
];
