import {
  type Block,
  clamp,
  defineArchetype,
  type ExposedPoint,
  type Quat,
  type Random,
  type Shape,
  smoothstep,
  TAU,
  vec,
} from '../../src/authoring/index.js';
import { type StoneKind, settledStone } from '../surfaces/stone.js';
import { planBedding } from './beds.js';
import { planColumns } from './columns.js';
import { bend, budgetsFor, CREASE, centresOf, erode, SOURCE_SHARE, type Weathering } from './family.js';
import { notBlob } from './gates.js';
import { planBoulder, planCliff, planShore } from './outcrop.js';
import { footOf, planRubble } from './rubble.js';
import { planSettlement, settle } from './settlers.js';

/** From this many metres it is a piece of cliff. */
const CLIFF = 4;

/** A rock has one of these, so that no two neighbours are dressed alike. */
const COMMUNITIES = [
  ['weed', 'sponges', 'stars'],
  ['weed', 'cups', 'plates'],
  ['weed', 'rods', 'cups'],
  ['weed', 'rods', 'plates', 'stars'],
] as const;

const coloniesFor = (size: number): number => (size < 1 ? 1 : size < CLIFF ? 3 : 5);

interface Stone {
  readonly blocks: readonly Block[];
  readonly hollows?: readonly Block[];
  readonly weathering: Omit<Weathering, 'seed'>;
  readonly grain?: Quat;
  /** The height to which it is wet. */
  readonly waterline?: number;
}

function planStone(form: Exclude<StoneKind, 'reef'>, size: number, height: number, random: Random): Stone {
  const stream = random('form');
  if (form === 'basalt') {
    const across = size < 1 ? 4 : size < CLIFF ? stream.integer(6, 7) : stream.integer(9, 10);
    const { blocks, axis } = planColumns(across, height, stream);
    return {
      blocks,
      weathering: { scale: 5 / across, nicks: 0.009, scars: 0.003, axis: vec.unit(axis), flattening: 1.6 },
    };
  }
  const scale = Math.max(size < 1 ? 1.25 : size < CLIFF ? 0.9 : 0.6, height * 0.95);
  const dip = form === 'shore' ? stream.between(3, 8) : stream.between(9, size < CLIFF ? 28 : 16);
  const bedding = planBedding(random('beds'), dip, stream.between(0, TAU), form === 'shore' ? scale * 0.7 : scale);
  const weathering = { scale, nicks: 0.012, scars: 0.01, axis: bedding.normal, flattening: 2 };
  const { grain } = bedding;
  if (form === 'sandstone')
    return { blocks: (size < CLIFF ? planBoulder : planCliff)(bedding, height, stream), weathering, grain };
  const waterline = height * stream.between(0.4, 0.48);
  return { ...planShore(bedding, height, waterline, stream), weathering, grain, waterline };
}

export const rock = defineArchetype({
  name: 'rock',
  description: 'Bedded sandstone, columnar basalt or a wave-cut stack, from a boulder to a piece of cliff',
  class: 'geology',
  surface: 'rock',
  levels: 'collapse',
  maskAlpha: "each block's stone, from soft and dark to hard and pale; on a shore, the tide, with the waterline at 0.5",
  gates: [notBlob],
  parameters: {
    form: { description: 'The kind of rock', choices: ['sandstone', 'basalt', 'shore'], default: 'sandstone' },
    size: { description: 'About its length; from 4 m it is a cliff piece', unit: 'm', min: 0.4, max: 12, default: 1.6 },
    height: {
      description: 'As a share of its length; the seed varies it a little',
      min: 0.35,
      max: 1.1,
      default: 0.56,
    },
  },

  plan({ form, size, height }, random) {
    const stone = planStone(form, size, height * random('height').between(0.85, 1.15), random);
    const fallen = random('rubble');
    const heap = fallen.between(0.6, 2.5);
    const scree = {
      count: size < 1 ? 8 : size < CLIFF ? fallen.integer(6, 9) : fallen.integer(14, 18),
      radius: (form === 'basalt' ? 0.07 : 0.085) * Math.min(1, stone.weathering.scale),
      shape: form === 'basalt' ? ('column' as const) : ('slab' as const),
      heaps: [heap, heap + fallen.between(1.5, 4.2)],
      foot: (bearing: number) => footOf(stone.blocks, bearing),
    };
    const { waterline } = stone;
    const community = random('community').pick(COMMUNITIES);
    return {
      ...stone,
      form,
      size,
      weathering: { ...stone.weathering, seed: random('weather').integer(0, 9999) },
      rubble: planRubble(scree, fallen),
      settlement: planSettlement(
        community,
        centresOf(stone.blocks, size),
        Math.sqrt(size / 1.3),
        coloniesFor(size),
        random('life'),
      ),
      budgets: budgetsFor(size),
      crease: CREASE,
      occlusionReach: size * 0.14,
      collision: { ignore: ['rubble', ...community] },
      facts: { form, ...(waterline && { waterline: Number((waterline * size).toFixed(3)) }) },
    };
  },

  surfaces: ({ form, size }) => ({ stone: settledStone(form, size < CLIFF ? 1 : 2) }),

  emit({ size, blocks, hollows, rubble, weathering, waterline, settlement, budgets }, kit) {
    const weather = (point: ExposedPoint): void => {
      erode(point, weathering);
      point.green = 0.5 * smoothstep(0.09, 0, point.y);
      if (!waterline) return;
      point.alpha = clamp(1 - (0.5 * point.y) / waterline);
      point.green = smoothstep(0.42, 0.55, point.alpha);
    };
    const carve = (stones: readonly Block[], pits: readonly Block[] | undefined, share: number): Shape => {
      const triangles = Math.floor(budgets[0] * SOURCE_SHARE * share);
      const solid = kit.blocks(stones, {
        hollows: pits,
        tolerance: 0.0015,
        triangles,
        rounding: 0.25,
        ground: 0,
        weather,
      });
      return solid.each((vertex) => bend(vertex, 0.016, weathering.seed)).scale(size);
    };
    const body = carve(blocks, hollows, 0.93);
    kit.part('rock', body);
    kit.part('rubble', carve(rubble, undefined, 0.07));
    // On a shore they stand low enough to stay under water.
    const highest = waterline ? waterline * size : Infinity;
    settle(
      kit,
      body,
      settlement,
      ([, y], metres) => y > 0.03 * size && y + 0.7 * metres < highest,
      waterline ? { alpha: 0.7, green: 1 } : undefined,
    );
  },
});
