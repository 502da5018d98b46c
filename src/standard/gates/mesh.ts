import { releasing } from '../../kernels/scratch.js';
import { HLOD } from '../../model/kinds.js';
import { isAlphaTested } from '../../model/pbr.js';
import { isPlant, LONGEST_PANEL, PANEL_WIDTH, RAZOR_DEGREES } from '../rules.js';
import {
  countTriangles,
  everyLevel,
  everyLod,
  type Gate,
  highest,
  isGenerated,
  type Limits,
  lowest,
  shareOfArea,
} from './gate.js';
import type { Inspection } from './inspection.js';
import { countFloatingPieces } from './measure/floating.js';
import { longestPanel } from './measure/panels.js';
import type { Reading } from './measure/reading.js';
import { countRazorEdges, sharpEdgeShare } from './measure/sharp-edges.js';
import { hasInwardNormal, hasNonUnitFrame, hasWrongTangent } from './measure/tangent-frames.js';
import { backFaceShare, coverage } from './measure/views.js';
import { zFightingShare } from './measure/z-fighting.js';

/** How far an outline may stray, as a share of LOD0's diagonal. Plants may shed twigs or turn into cards. */
const OUTLINE_TOLERANCES = { solid: [0, 0.009, 0.013, 0.025], plant: [0, 0.013, 0.025, 0.025] };
/** Cells to LOD0's diagonal, in the grid on which pieces touch. */
const CONTACT_DIVISIONS = [256, 128, 64];

/** The most that one edge's bevel takes, with a run-out at each end. */
const TRIANGLES_A_BEVEL = 8;

/** An import's shape comes before its bevel. */
function lacksRoomForBevel(level: Inspection): boolean {
  const { model, standard, index } = level;
  if (!model.imported || index > 0) return false;
  const wanted = level.mesh.triangleCount + TRIANGLES_A_BEVEL * countRazorEdges(level.mesh, level.edges);
  return wanted > standard.budgets[model.assetClass][0];
}

const isPlantLevel = ({ model }: Inspection): boolean => isPlant(model.assetClass);
const isGeneratedHardSurface = ({ model }: Inspection): boolean => model.surface === 'hard' && !model.imported;
const mustBeClosed = ({ model }: Inspection): boolean => model.surface !== 'hard' && !model.imported && !model.ground;
const outlineLimits = (level: Inspection): Limits =>
  isPlantLevel(level) ? [undefined, 0.85, 0.8] : [undefined, 0.93, 0.88];
const relativeSize = ({ box, lod0 }: Inspection): Reading => ({ figure: box.diagonal / lod0.box.diagonal });

/** A solid is judged by its worst view, a plant by its median view, and an HLOD, which may be a card, by its best. */
function outlineShare(level: Inspection, inner: Inspection, outer: Inspection): Reading {
  const tolerance = OUTLINE_TOLERANCES[isPlantLevel(level) ? 'plant' : 'solid'][level.index];
  const shares = coverage(inner.outlines, outer.outlines, tolerance, inner.mesh);
  if (level.index === HLOD) return highest(shares);
  return isPlantLevel(level) ? shares.sort((a, b) => a.figure - b.figure)[shares.length >> 1] : lowest(shares);
}

/** An edge of a two-sided sheet is never at fault. */
function countEdges({ edges, mesh, scratch }: Inspection, isFaulty: (edge: number) => boolean): Reading {
  const { edgeOfCorner } = edges;
  const ofSheet = scratch.u8(edgeOfCorner.length);
  for (let corner = 0; corner < edgeOfCorner.length; corner++) {
    if (mesh.materials[mesh.materialOfTriangle[(corner / 3) | 0]].doubleSided) ofSheet[edgeOfCorner[corner]] = 1;
  }
  const faulty = edgeOfCorner.filter((edge, corner) => edge === corner && !ofSheet[edge] && isFaulty(edge));
  return { figure: faulty.length, culprit: faulty.length > 0 ? Math.floor(faulty[0] / 3) : undefined };
}

export const MESH_GATES: readonly Gate[] = [
  {
    code: 'triangle-budget',
    kept: 'gate',
    measures: 'the number of triangles drawn',
    comparison: 'at-most',
    limits: ({ standard, model }) => standard.budgets[model.assetClass],
    read: ({ mesh }) => ({ figure: mesh.triangleCount }),
  },
  {
    code: 'lod-order',
    kept: 'gate',
    measures: 'the number of triangles beyond those of the level before',
    comparison: 'at-most',
    limits: [undefined, 0, 0],
    read: ({ mesh, finer }) => ({ figure: mesh.triangleCount - (finer?.mesh.triangleCount ?? 0) }),
  },
  {
    code: 'screen-coverage',
    kept: 'gate',
    subject: 'levels',
    measures: 'the number of screen coverages that are missing, negative or not below the one before',
    comparison: 'at-most',
    limits: [0],
    read: ({ model: { screenCoverage: shares, levels } }) => {
      const misplaced = shares.filter((share, at) => !(share >= 0 && share < (shares[at - 1] ?? Infinity)));
      return { figure: misplaced.length + Math.abs(levels.length - shares.length) };
    },
  },
  {
    code: 'non-unit',
    measures: 'the number of triangles with a normal or tangent not of unit length, or a handedness not 1 or -1',
    comparison: 'at-most',
    limits: everyLevel(0),
    read: (level) => countTriangles(level, hasNonUnitFrame.bind(undefined, level.mesh)),
  },
  {
    code: 'normals-facing-in',
    measures: 'the share of the surface with a normal that points behind its triangle',
    comparison: 'at-most',
    limits: [0.01, 0.01, 0.05],
    read: (level) => shareOfArea(level, hasInwardNormal.bind(undefined, level.mesh)),
  },
  {
    code: 'tangents-wrong',
    measures: 'the share of the surface whose tangents disagree with its UVs',
    comparison: 'at-most',
    limits: [0.01, 0.01, 0.05],
    read: (level) => shareOfArea(level, hasWrongTangent.bind(undefined, level.mesh)),
  },
  {
    code: 'see-through',
    kept: 'listed',
    measures: 'the share of pixels that show the back of a one-sided face',
    comparison: 'at-most',
    limits: [0.001, 0.003, 0.01],
    when: ({ model }) => !model.ground,
    read: ({ views }) => backFaceShare(views),
  },
  {
    code: 'open-edges',
    measures: 'the number of edges at which the solid is open',
    comparison: 'at-most',
    limits: [0],
    when: mustBeClosed,
    read: (level) => countEdges(level, (edge) => level.edges.balances[edge] !== 0),
  },
  {
    code: 'non-manifold-edges',
    measures: 'the number of edges with more than two triangles',
    comparison: 'at-most',
    limits: [0],
    when: mustBeClosed,
    read: (level) => countEdges(level, (edge) => level.edges.uses[edge] > 2),
  },
  {
    code: 'floating-pieces',
    measures: 'the number of pieces that touch neither the body nor the ground',
    comparison: 'at-most',
    limits: everyLod(0),
    when: isGenerated,
    read: ({ mesh, edges, lod0: { box }, index, scratch }) =>
      releasing(scratch, () => countFloatingPieces(mesh, edges, box, CONTACT_DIVISIONS[index], scratch)),
  },
  {
    code: 'razor-edges',
    kept: 'listed',
    measures: `the share of visible convex creases that turn by more than ${RAZOR_DEGREES} degrees`,
    comparison: 'at-most',
    limits: ({ model }) => [model.imported ? 0.2 : 0.02],
    when: ({ model, bevelled }) => model.surface === 'hard' && (bevelled || !model.imported),
    excuse: lacksRoomForBevel,
    read: ({ model, mesh, edges, views, scratch }) =>
      releasing(scratch, () => sharpEdgeShare(mesh, edges, views, scratch, model.imported)),
  },
  {
    code: 'flat-panel',
    measures: `the length in metres of the longest flat, unbroken rectangle at least ${PANEL_WIDTH} m wide`,
    comparison: 'at-most',
    limits: [LONGEST_PANEL],
    when: isGeneratedHardSurface,
    read: ({ mesh, edges, scratch }) => releasing(scratch, () => longestPanel(mesh, edges, scratch)),
  },
  {
    code: 'z-fighting',
    measures: 'the share of the surface that shows in the same plane as another face',
    comparison: 'at-most',
    limits: [0.0001, 0.0005],
    when: isGeneratedHardSurface,
    read: ({ mesh, scratch }) => releasing(scratch, () => zFightingShare(mesh, scratch)),
  },
  {
    code: 'keeps-outline',
    kept: 'gate',
    measures: "the share of LOD0's outline that the level covers",
    comparison: 'at-least',
    limits: (level) => [...outlineLimits(level), 0.7],
    read: (level) => outlineShare(level, level.lod0, level),
    blamesLod0: true,
  },
  {
    code: 'adds-no-bulk',
    kept: 'gate',
    measures: "the share of the level's outline that LOD0 covers",
    comparison: 'at-least',
    limits: outlineLimits,
    read: (level) => outlineShare(level, level, level.lod0),
  },
  {
    code: 'undersize',
    kept: 'gate',
    measures: "the diagonal of the bounds, over LOD0's,",
    comparison: 'at-least',
    limits: (level) => (isPlantLevel(level) ? [undefined, 0.88, 0.88, 0.65] : [undefined, undefined, undefined, 0.65]),
    read: relativeSize,
  },
  {
    code: 'oversize',
    kept: 'gate',
    measures: "the diagonal of the bounds, over LOD0's,",
    comparison: 'at-most',
    limits: ({ materials }) => (materials.some(isAlphaTested) ? [undefined, 2, 2, 2] : [undefined, 1.2, 1.2, 1.2]),
    read: relativeSize,
  },
];
