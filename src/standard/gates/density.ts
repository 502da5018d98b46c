// Whether an asset is as sharp as its class asks.
import { isOnPage } from '../../model/walk.js';
import { pageDensityFloor } from '../levels.js';
import { type Gate, lowest } from './gate.js';
import type { Inspection } from './inspection.js';
import { medianDensity } from './measure/charts.js';

const pageDensity = (level: Inspection): number =>
  level.baked ? medianDensity(level.mesh, level.charts, level.scratch) : 0;

/** We cannot choose a user's tiles, or the size of their mesh, or give a page more than they allow. */
const isUsersChoice = ({ sources, isCapped }: Inspection): boolean => Boolean(sources.isUsers) || isCapped;

const pageFloor = ({ standard, model }: Inspection): number =>
  pageDensityFloor(standard, model.assetClass, model.surface);

/** Whether a user's `--atlas` has left the page too coarse for the package to be called verified. */
export const isStarved = (level: Inspection): boolean =>
  level.isCapped && level.baked && pageDensity(level) < pageFloor(level);

export const DENSITY_GATES: readonly Gate[] = [
  {
    code: 'texel-density',
    since: '1.4.0',
    measures: 'the texels a metre of the page, or of the finest tile that a material has,',
    comparison: 'at-least',
    limits: ({ standard, model }) => [standard.texelDensity[model.assetClass]],
    when: ({ sources }) => sources.tileDensities !== undefined,
    excuse: isUsersChoice,
    read: (level) => {
      const page = pageDensity(level);
      return lowest(
        level.materials.filter(isOnPage).map(({ slot = 0, name }) => ({
          figure: Math.max(page, level.sources.tileDensities?.[slot] ?? 0),
          culprit: name,
        })),
      );
    },
  },
  {
    code: 'texel-density-page',
    since: '1.4.0',
    measures: 'the texels a metre of the page alone',
    comparison: 'at-least',
    limits: (level) => [pageFloor(level)],
    when: ({ baked }) => baked,
    excuse: isUsersChoice,
    read: (level) => ({ figure: pageDensity(level) }),
  },
];
