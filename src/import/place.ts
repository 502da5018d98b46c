// The one transform that `--size`, `--units`, `--up` and `--pivot` set.
import { vec3 } from 'gl-matrix';
import { NO_ROTATION, ORIGIN, type Quat, type Vec3 } from '../model/model.js';
import { UniqueNames } from '../model/names.js';
import { namesUnder } from '../model/walk.js';
import { MIN_EXTENT } from '../standard/rules.js';
import { arrange, rigOf } from './arrange.js';
import { tooSmall } from './clean.js';
import { boxAtRest } from './extent.js';
import { isFar, METRES_PER_UNIT, type Placement } from './placement.js';
import type { Source } from './source.js';

/** Metres. Anything longer was probably drawn in other units. */
const SUSPECT_LENGTH = 100;
const Z_TO_Y: Quat = [-Math.SQRT1_2, 0, 0, Math.SQRT1_2];

export interface Placed {
  readonly source: Source;
  /** In metres, along the package's axes: where its origin lies in the file's space. */
  readonly origin: Vec3;
}

/** The source under one more node, unless it lies as it should. */
export function place(
  source: Source,
  { size, units, up = source.up, pivot = 'file' }: Placement,
  warnings: Set<string>,
): Placed {
  const box = boxAtRest(rigOf(arrange(source)));
  const longest = Math.max(...box.max.map((high, axis) => high - box.min[axis]));
  if (!Number.isFinite(longest)) throw new Error('a position in it is not finite');
  if (longest === 0) throw new Error('all of its triangles lie at one point');
  const scale = size === undefined ? (units ? METRES_PER_UNIT[units] : (source.metresPerUnit ?? 1)) : size / longest;
  if (longest * scale <= MIN_EXTENT) throw tooSmall(longest * scale);
  if (size === undefined && !units && longest * scale > SUSPECT_LENGTH)
    warnings.add(`it is ${Math.round(longest * scale)} m long; if it was drawn in other units, give --units or --size`);
  const turned = ([x, y, z]: Vec3): Vec3 =>
    up === 'z' ? [x * scale, z * scale, -y * scale] : [x * scale, y * scale, z * scale];
  const [centre, base] = [turned(box.centre), turned(box.min)[1]];
  const liesFar = isFar(box.min, box.max) || source.origin?.some(Boolean);
  const moved =
    pivot === 'centre' ? centre : pivot === 'base' || liesFar ? ([centre[0], base, centre[2]] as const) : ORIGIN;
  const origin = vec3.add([], moved, turned(source.origin ?? ORIGIN)) as unknown as Vec3;
  if (pivot === 'file' && origin.some(Boolean))
    warnings.add(`it lies far from its origin, and was moved to its own: the manifest has the offset`);
  if (scale === 1 && up !== 'z' && !moved.some(Boolean)) return { source, origin };
  const top = {
    name: new UniqueNames(source.nodes.flatMap(namesUnder)).take('placement'),
    title: '',
    translation: [0 - moved[0], 0 - moved[1], 0 - moved[2]] as const,
    rotation: up === 'z' ? Z_TO_Y : NO_ROTATION,
    scale: [scale, scale, scale] as const,
    primitives: [],
    children: source.nodes,
  };
  return { source: { ...source, nodes: [top] }, origin };
}
