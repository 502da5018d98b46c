import { LEVEL_NAMES } from '../../model/kinds.js';
import type { Image, Material } from '../../model/model.js';
import { pbrOf } from '../../model/pbr.js';
import { isGlass, isOnPage, mapsOf } from '../../model/walk.js';
import { isPlant, maxSlots } from '../rules.js';
import { countOf, everyLevel, everyLod, type Gate } from './gate.js';
import type { Inspection } from './inspection.js';

const isPowerOfTwo = (side: number): boolean => side > 0 && (side & (side - 1)) === 0;
const isClipped = (material: Material): boolean => pbrOf(material).alphaMode === 'MASK';

export const mapsOfLevel = ({ materials }: Inspection): Image[] => [...new Set(materials.flatMap(mapsOf))];

function misnamed(level: Inspection): { readonly name: string }[] {
  const { id, levels, colliders } = level.model;
  const { node } = levels[level.index];
  return [
    ...(/^\w+$/.test(id) && node.name === `VIS_${id}_${LEVEL_NAMES[level.index]}` ? [] : [node]),
    ...level.materials.filter(({ name }) => !/^MAT_\w+$/.test(name)),
    ...mapsOfLevel(level).filter(({ name, uri = name }) => !name.startsWith('TX_') || !/(^|\/)TX_[^/]*$/.test(uri)),
    ...(level.index === 0 ? colliders.filter(({ name }) => !name.startsWith('COL_')) : []),
  ];
}

export const MATERIAL_GATES: readonly Gate[] = [
  {
    code: 'names',
    measures: 'the number of levels, materials, maps and colliders not named VIS_<id>_<level>, MAT_*, TX_* and COL_*',
    comparison: 'at-most',
    limits: everyLevel(0),
    read: (level) => countOf(misnamed(level)),
  },
  {
    code: 'material-slots',
    kept: 'listed',
    measures: 'the number of materials',
    comparison: 'at-most',
    // Glass and cut-outs cannot share a material with the rest.
    limits: ({ model, materials }) =>
      everyLevel(maxSlots(model.assetClass) + Number(materials.some(isGlass)) + Number(materials.some(isClipped))),
    read: ({ materials }) => ({ figure: materials.length }),
  },
  {
    code: 'two-sided-solids',
    measures: 'the number of two-sided materials that are neither glass nor alpha-clipped',
    comparison: 'at-most',
    limits: everyLod(0),
    when: ({ model }) => !model.imported && !isPlant(model.assetClass) && model.assetClass !== 'fauna',
    read: ({ materials }) =>
      countOf(materials.filter((material) => material.doubleSided && !isGlass(material) && !isClipped(material))),
  },
  {
    code: 'texture-size',
    kept: 'listed',
    measures: 'the number of maps whose sides are not powers of two',
    comparison: 'at-most',
    limits: everyLevel(0),
    read: (level) =>
      countOf(mapsOfLevel(level).filter(({ width, height }) => !isPowerOfTwo(width) || !isPowerOfTwo(height))),
  },
  {
    code: 'texture-page',
    measures: "the number of baked base colours that are not the size of the level's page",
    comparison: 'at-most',
    limits: everyLod(0),
    when: ({ baked }) => baked,
    read: ({ materials, atlasSize }) =>
      countOf(
        materials
          .filter(isOnPage)
          .map(({ baseColor }) => baseColor)
          .filter(({ width, height }) => width !== atlasSize || height !== atlasSize),
      ),
  },
];
