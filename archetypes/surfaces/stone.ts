// Bedrock. Each kind is made at a `scale`: 1 for a boulder, and more for a cliff, whose texels are centimetres wide.
import { defineSurface, type Layer, type Surface, shade, shades } from '../../src/authoring/index.js';
import { COLORS } from './colors.js';
import { crustsOver, evenStone, type Hues, recolored, settlerLayers, stoneColors } from './encrusted.js';
import { runs } from './patterns.js';
import { beddedGrain, drifted, porousGrain, reefGrain } from './stone-grain.js';

/** The side of a boulder's tile, in metres. */
const TILE = 0.6;

/** The dark film of clefts and overhangs. */
export const stain: Layer = {
  name: 'rock-stain',
  pattern: runs,
  metres: 1.7,
  colors: shades(COLORS.grime, 0.5, 1.3),
  roughness: [0.6, 0.6],
  cover: { grime: 0.5, cavity: 0.4, patches: 0.3, always: 0.1 },
  softness: 1.6,
  opacity: 0.65,
};

/** Authored alpha picks the bed: iron-brown at 0, pale at 1. */
function sandstoneLayers(scale: number): Layer[] {
  const bed = evenStone('sandstone', beddedGrain, TILE * scale, stoneColors(COLORS.sandstone, 0.06, 1.35));
  return [
    bed,
    recolored(bed, 'iron-bed', stoneColors(COLORS['sandstone-iron'], 0.14, 1.4), {
      cover: { alpha: -1.5, always: 1.05, patches: 0.25 },
      softness: 3,
    }),
    recolored(bed, 'pale-bed', stoneColors(COLORS['sandstone-pale'], 0.08, 0.95), {
      cover: { alpha: 1, always: -0.72, wear: 0.7, patches: -0.3 },
      softness: 2,
    }),
    stain,
    ...crustsOver(bed, { scale, turfed: 0.05 * scale - 0.15 }),
  ];
}

function basaltLayers(scale: number): Layer[] {
  const lava = evenStone('basalt', porousGrain, TILE * scale, stoneColors(COLORS.basalt, 0.2, 2.2));
  return [
    lava,
    recolored(lava, 'weathered-basalt', stoneColors(COLORS['sandstone-crust'], 0.2, 1.7), {
      cover: { wear: 0.25, alpha: 0.6, up: 0.2, patches: 0.3, always: -0.1 },
      softness: 2,
    }),
    stain,
    ...crustsOver(lava, { scale, turfed: 0.08 }),
  ];
}

/** Authored alpha is the tide: dry at 0, the waterline at 0.5, and the sea floor at 1. */
function shoreLayers(scale: number): Layer[] {
  const wet = evenStone('limestone', beddedGrain, TILE * scale, stoneColors(COLORS.limestone, 0.06, 0.55));
  return [
    wet,
    recolored(wet, 'dry-stone', stoneColors(COLORS.limestone, 0.14, 1.1), {
      roughness: [0.7, 0.9],
      wetness: 0,
      cover: { alpha: -9, always: 4.6 },
      softness: 0.8,
    }),
    recolored(wet, 'buff-stone', stoneColors(COLORS.sandstone, 0.2, 1.5), {
      roughness: [0.7, 0.9],
      wetness: 0,
      cover: { alpha: -2, always: 0.85, patches: 0.4, wear: -0.4 },
      softness: 1.4,
      opacity: 0.8,
    }),
    stain,
    ...crustsOver(wet, { scale, living: { alpha: 1.3, always: -1.1 } }),
  ];
}

/** Old reef. Authored alpha picks the bed, from ochre to bleached, and green is a pocket's depth. */
function reefLayers(scale: number): Layer[] {
  const rock: Layer = {
    ...evenStone('reef-limestone', reefGrain, 0.6 * scale, stoneColors(COLORS['reef-limestone'], 0.12, 0.95)),
    relief: 0.026 * scale,
  };
  return [
    rock,
    recolored(rock, 'buff-bed', stoneColors(COLORS.sandstone, 0.2, 1.5), {
      cover: { alpha: -1.4, always: 1.65, wear: -0.6 },
      softness: 6,
    }),
    { ...stain, pattern: drifted, cover: { grime: 0.9, cavity: 0.3, always: -0.1 }, softness: 5 },
    ...crustsOver(rock, { scale: 0.8 * scale, light: 1.1, turfed: 0.05 }),
  ];
}

const LAYERS = { reef: reefLayers, sandstone: sandstoneLayers, basalt: basaltLayers, shore: shoreLayers };
export type StoneKind = keyof typeof LAYERS;

export const sandstone = defineSurface({ name: 'sandstone', layers: sandstoneLayers(1.25) });
export const basalt = defineSurface({ name: 'basalt', layers: basaltLayers(1.2) });

const ROCK_HUES: Hues = {
  plate: COLORS.sponge,
  rim: COLORS['coral-tip'],
  sponge: shade(COLORS['cup-coral'], 0.95),
  stalk: shade(COLORS['rock-weed'], 0.9),
  frond: shade(COLORS['shore-weed'], 2),
};

const REEF_HUES: Hues = {
  plate: shade(COLORS['coralline-algae'], 1.1),
  rim: shade(COLORS['coral-skeleton'], 0.8),
  sponge: shade(COLORS['cup-coral'], 0.9),
  stalk: shade(COLORS['rock-weed'], 0.9),
  frond: shade(COLORS['green-weed'], 1.3),
};

/** A stone with the colours of what stands on it, for geometry whose `growth` is 0 but on those. */
export const settledStone = (kind: StoneKind, scale: number): Surface =>
  defineSurface({
    name: `settled-${kind}`,
    layers: [...LAYERS[kind](scale), ...settlerLayers(scale, kind === 'reef' ? REEF_HUES : ROCK_HUES)],
  });
