// Coarser levels are baked from the same source as LOD0, so only their bleed is judged apart.
import { isGlass } from '../../model/walk.js';
import { isStarved } from './density.js';
import { everyLod, type Gate, highest, isGenerated, lowest } from './gate.js';
import type { Inspection } from './inspection.js';
import { mapsOfLevel } from './materials.js';
import { bleedErrors } from './measure/bleed.js';
import type { Reading } from './measure/reading.js';
import { seamRatio, type TexelFigures } from './measure/texels.js';

/** A material on less of the surface than this, such as that of a few bolts, may be one colour. */
const MAJOR_SHARE = 0.1;
/** A material that glows on this share of its texels is a light. */
const LIGHT_SHARE = 0.25;

/** The materials whose look we made, other than glass and lights. */
function painted(level: Inspection): TexelFigures[] {
  if (!isGenerated(level)) return [];
  return level.texels.filter(({ material, glowing }) => !isGlass(material) && glowing < LIGHT_SHARE);
}

const major = (level: Inspection): TexelFigures[] => painted(level).filter(({ share }) => share >= MAJOR_SHARE);
const hasPaint = (level: Inspection): boolean => painted(level).length > 0;

type Figure = Exclude<keyof TexelFigures, 'material'>;

const each = (all: readonly TexelFigures[], key: Figure): Reading[] =>
  all.map((figures) => ({ figure: figures[key], culprit: figures.material.name }));

/** Weighted by surface area. The material that covers most takes the blame. */
function mean(all: readonly TexelFigures[], key: Figure): Reading {
  const total = all.reduce((sum, { share }) => sum + share, 0);
  const figure = all.reduce((sum, figures) => sum + figures[key] * figures.share, 0) / total;
  return { figure, culprit: highest(each(all, 'share')).culprit };
}

export const TEXTURE_GATES: readonly Gate[] = [
  {
    code: 'bleed',
    ofLayout: true,
    measures: "the difference between an island's rim and the padding two texels out, of 255,",
    comparison: 'at-most',
    limits: everyLod(8),
    when: ({ baked }) => baked,
    read: (level) => highest(bleedErrors(mapsOfLevel(level), level.mesh, level.page, level.scratch)),
  },
  {
    code: 'tile-seam',
    measures: "the step across a tiling map's wrap, over its largest inner steps,",
    comparison: 'at-most',
    limits: [1.15],
    when: ({ baked }) => !baked,
    read: (level) => highest(mapsOfLevel(level).map((map) => ({ figure: seamRatio(map), culprit: map.name }))),
  },
  {
    code: 'colour-clipping',
    measures: 'the share of the base colour with a channel at 0 or 255',
    comparison: 'at-most',
    limits: [0.01],
    when: hasPaint,
    read: (level) => ({ ...highest(each(painted(level), 'clipped')), figure: mean(painted(level), 'clipped').figure }),
  },
  {
    code: 'colour-too-dark',
    measures: 'the mean luminance of the base colour',
    comparison: 'at-least',
    limits: [0.015],
    when: hasPaint,
    read: (level) => lowest(each(painted(level), 'luminance')),
  },
  {
    code: 'colour-too-bright',
    measures: 'the mean luminance of the base colour',
    comparison: 'at-most',
    limits: [0.92],
    when: hasPaint,
    read: (level) => highest(each(painted(level), 'luminance')),
  },
  {
    code: 'colour-flat',
    measures: 'the deviation of the base colour, of 255,',
    comparison: 'at-least',
    limits: [1],
    when: (level) => major(level).length > 0,
    excuse: isStarved,
    read: (level) => lowest(each(major(level), 'deviation')),
  },
  {
    code: 'normal-too-flat',
    measures: 'the mean slope of the normal map, in degrees,',
    comparison: 'at-least',
    limits: [2.5],
    when: (level) => major(level).length > 0,
    // Too small a page averages the relief away, and the detail tile then carries it.
    excuse: ({ isCapped, baked }) => isCapped && baked,
    read: (level) => mean(painted(level), 'slope'),
  },
  {
    code: 'normal-too-steep',
    measures: 'the mean slope of the normal map, in degrees,',
    comparison: 'at-most',
    limits: [38],
    read: ({ texels }) => mean(texels, 'slope'),
  },
  {
    code: 'normal-green-sign',
    measures: "the agreement of the normal map's green with its red (1 where green is up, -1 where it is down)",
    comparison: 'at-least',
    limits: [-0.25],
    read: ({ texels }) => lowest(each(texels, 'greenAgreement')),
  },
];
