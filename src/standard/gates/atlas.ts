import { releasing } from '../../kernels/scratch.js';
import { MIN_ISLAND_PIXELS, paddingFor, stretchLimit } from '../rules.js';
import { countTriangles, everyLod, type Gate, shareOfArea } from './gate.js';
import type { Inspection } from './inspection.js';
import { borderMargin, countTinyIslands, longestSide, medianDensity, uvPerMetre } from './measure/charts.js';
import { narrowestGap } from './measure/page.js';

/** Allows for UVs that are rounded to single precision. */
const STRETCH_SLACK = 0.002;
const DENSITY_SPREAD = 0.2;

function isStretched({ charts, index }: Inspection): (triangle: number) => boolean {
  const limit = stretchLimit(index) + STRETCH_SLACK;
  return (triangle) => !(charts.stretches[triangle] <= limit);
}

export const ATLAS_GATES: readonly Gate[] = [
  {
    code: 'uv-collapsed',
    ofLayout: true,
    kept: 'painted',
    measures: 'the number of triangles with no area on the atlas',
    comparison: 'at-most',
    limits: everyLod(0),
    read: (level) => {
      const { texels } = level.charts;
      return countTriangles(level, (triangle) => texels[triangle] === 0);
    },
  },
  {
    code: 'uv-overlap',
    ofLayout: true,
    kept: 'painted',
    measures: 'the share of used texels that lie under two triangles',
    comparison: 'at-most',
    limits: [0.0005, 0.005, 0.005],
    read: ({ page }) => page.overlap,
  },
  {
    code: 'uv-gap',
    ofLayout: true,
    kept: 'painted',
    measures: 'the narrowest gap between two islands, in pixels,',
    comparison: 'at-least',
    // It is measured between whole texels, which can lose the length of a texel's diagonal.
    limits: ({ atlasSize }) => everyLod(paddingFor(atlasSize) - 1.5),
    read: ({ page, charts, atlasSize, scratch }) =>
      releasing(scratch, () => narrowestGap(page, charts, paddingFor(atlasSize), scratch)),
  },
  {
    code: 'uv-border',
    ofLayout: true,
    kept: 'painted',
    measures: "the narrowest margin along the page's border, in pixels,",
    comparison: 'at-least',
    limits: ({ atlasSize }) => everyLod(paddingFor(atlasSize) / 2 - 0.5),
    read: ({ mesh, charts, atlasSize }) => borderMargin(mesh, charts, atlasSize),
  },
  {
    code: 'uv-stretched-triangles',
    measures: `the number of triangles, ${MIN_ISLAND_PIXELS} or more texels tall, stretched by over ${stretchLimit(0) * 100}%`,
    comparison: 'at-most',
    limits: [0],
    read: (level) => {
      const { texels, longestSides } = level.charts;
      const stretched = isStretched(level);
      return countTriangles(
        level,
        (triangle) => stretched(triangle) && (2 * texels[triangle]) / longestSides[triangle] >= MIN_ISLAND_PIXELS,
      );
    },
  },
  {
    code: 'uv-stretched-area',
    ofLayout: true,
    measures: 'the share of the surface that is stretched past the limit',
    comparison: 'at-most',
    limits: [0.02, 0.1, 0.1],
    read: (level) => shareOfArea(level, isStretched(level)),
  },
  {
    code: 'uv-tiny-islands',
    measures: `the number of islands under ${MIN_ISLAND_PIXELS} texels in area or in length`,
    comparison: 'at-most',
    limits: [0],
    read: ({ mesh, charts, scratch }) => countTinyIslands(mesh, charts, scratch),
  },
  {
    code: 'uv-even-density',
    measures: `the share of the surface within ${DENSITY_SPREAD * 100}% of the median texel density`,
    comparison: 'at-least',
    limits: [0.85],
    read: (level) => {
      const { densities } = level.charts;
      const median = medianDensity(level.mesh, level.charts, level.scratch);
      const uneven = shareOfArea(level, (triangle) => !(Math.abs(densities[triangle] / median - 1) <= DENSITY_SPREAD));
      return { ...uneven, figure: 1 - uneven.figure };
    },
  },
  {
    code: 'uv-page-used',
    measures: 'the share of the page under islands and their padding',
    comparison: 'at-least',
    limits: [0.35],
    // Nothing can be enlarged once a single triangle spans the page.
    when: ({ charts, atlasSize }) => longestSide(charts) <= 0.8 * atlasSize,
    read: ({ page, atlasSize }) => ({
      figure: page.touched.dilated(paddingFor(atlasSize) / 2 + 1).count() / (atlasSize * atlasSize),
    }),
  },
  {
    code: 'uv-metres',
    measures: 'the factor by which the coordinates of tiling maps differ from metres',
    comparison: 'at-most',
    limits: everyLod(2),
    when: ({ baked }) => !baked,
    read: ({ mesh }) => {
      const scale = uvPerMetre(mesh);
      return { figure: Math.max(scale, 1 / scale) };
    },
  },
];
