// Rules for what we would paint, put to an author's own maps. What they find is listed, and refuses nothing.
import { type MergedMesh, mergeDraws } from '../../model/merged-mesh.js';
import type { Image } from '../../model/model.js';
import { pbrOf } from '../../model/pbr.js';
import type { Draw } from '../../model/walk.js';
import { MIN_PAGE, paddingFor } from '../rules.js';
import { countOf, type Gate, highest, lowest } from './gate.js';
import type { Inspection } from './inspection.js';
import { type Charts, measureCharts } from './measure/charts.js';
import { drawPage, narrowestGap, type Page } from './measure/page.js';

/** A larger map is measured at this size, and its gaps are scaled. */
const LARGEST_PAGE = 1024;

interface AuthoredPage {
  readonly image: Image;
  readonly charts: Charts;
  readonly page: Page;
}

const measured = new WeakMap<Inspection, AuthoredPage[]>();

/** Each base colour map whose triangles all lie within it. One that repeats has no islands. */
function pagesOf(level: Inspection): AuthoredPage[] {
  const known = measured.get(level);
  if (known) return known;
  const byImage = new Map<Image, Map<unknown, Draw>>();
  for (const draw of level.draws) {
    const use = pbrOf(draw.primitive.material).colorMap;
    if (use?.texCoord === 0) byImage.set(use.image, (byImage.get(use.image) ?? new Map()).set(draw.primitive, draw));
  }
  const pages = [...byImage].flatMap(([image, draws]) => {
    const merged = mergeDraws([...draws.values()], level.scratch);
    if (!merged.uv0.every((value) => value >= 0 && value <= 1)) return [];
    const mesh: MergedMesh = { ...merged, uv1: merged.uv0 };
    const size = Math.max(MIN_PAGE, Math.min(LARGEST_PAGE, image.width));
    const charts = measureCharts(mesh, size, level.scratch);
    return [{ image, charts, page: drawPage(mesh, charts, size, level.scratch) }];
  });
  measured.set(level, pages);
  return pages;
}

const isAuthored = ({ isAuthored }: Inspection): boolean => isAuthored;
const hasPages = (level: Inspection): boolean => level.isAuthored && pagesOf(level).length > 0;

export const AUTHORED_GATES: readonly Gate[] = [
  {
    code: 'authored-overlap',
    kept: 'listed',
    measures: "the share of a map's used texels that lie under two triangles",
    comparison: 'at-most',
    limits: [0.0005],
    when: hasPages,
    read: (level) =>
      highest(pagesOf(level).map(({ image, page }) => ({ figure: page.overlap.figure, culprit: image.name }))),
  },
  {
    code: 'authored-padding',
    kept: 'listed',
    measures: "the narrowest gap between two of a map's islands, over the standard's,",
    comparison: 'at-least',
    // A gap is measured between whole texels, which can lose the length of a texel's diagonal.
    limits: [0.75],
    when: hasPages,
    read: (level) =>
      lowest(
        pagesOf(level).map(({ image, page, charts }) => {
          const wanted = Math.ceil((paddingFor(image.width) * page.size) / image.width);
          return { figure: narrowestGap(page, charts, wanted, level.scratch).figure / wanted, culprit: image.name };
        }),
      ),
  },
  {
    code: 'alpha-blended',
    kept: 'listed',
    measures: 'the number of materials that blend and are not glass',
    comparison: 'at-most',
    limits: [0],
    when: isAuthored,
    read: ({ materials }) =>
      countOf(materials.filter((material) => pbrOf(material).alphaMode === 'BLEND' && !material.transmission)),
  },
];
