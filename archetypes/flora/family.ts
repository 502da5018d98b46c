// What every plant and coral shares: parameters, masks, anchors, and the meaning of each level.
import {
  anyOf,
  clamp,
  collider,
  type Plan,
  power,
  type Shape,
  type Stream,
  type Vec3,
  type Vertex,
  vec,
} from '../../src/authoring/index.js';
import type { Biome } from '../surfaces/biomes.js';
import type { Hue } from '../surfaces/reef.js';

/** The way that every current flows. */
export const DOWNSTREAM = vec.RIGHT;

const HUES = ['rose', 'violet', 'amber', 'jade'] as const;
/** How strongly light organs shine. */
const SHINE = { shallow: 0, twilight: 0.55, abyss: 1 };

export const LIFE_PARAMETERS = {
  age: { description: 'From a recruit to an old, full-grown individual', min: 0, max: 1, default: 0.6 },
  damage: { description: 'How much is torn, broken or dead', min: 0, max: 1, default: 0.25 },
  current: { description: 'The flow that it grew in, toward +X', min: 0, max: 1, default: 0.4 },
  biome: {
    description: 'Its depth, which sets pigment and glow',
    choices: ['shallow', 'twilight', 'abyss'],
    default: 'shallow',
  },
  base: {
    description: 'What it grows on: a rock of its own, or with none your ground at y = 0',
    choices: ['rock', 'none'],
    default: 'rock',
  },
} as const;

export const CORAL_PARAMETERS = {
  ...LIFE_PARAMETERS,
  hue: anyOf('Its pigment; with any, the seed picks', HUES),
  solid: { description: 'Gives it convex hulls, so that it blocks movement', default: false },
} as const;

export interface Life {
  readonly size: number;
  readonly age: number;
  readonly damage: number;
  readonly current: number;
  readonly biome: Biome;
  readonly base: 'rock' | 'none';
}

export const hueOf = (hue: Hue | 'any', stream: Stream, hues: readonly Hue[] = HUES): Hue => stream.choose(hue, hues);

export const ORGANISM = {
  surface: 'organic',
  channels: ['nx', 'ny', 'nz'],
  maskAlpha: 'harvestable tissue: 255 where it lives, 0 on rock, scars and bare skeleton',
} as const;

/** Red is `most` × (distance from the anchor along the plant / the longest such distance) ^ `stiffness`. */
export interface Flex {
  readonly most: number;
  readonly stiffness: number;
  /** How far red 255 moves a vertex, as a share of the size. */
  readonly travel: number;
}

export const FLEX = {
  blade: { most: 1, stiffness: 1.25, travel: 0.12 },
  fan: { most: 1, stiffness: 2, travel: 0.06 },
  branch: { most: 30 / 255, stiffness: 2.6, travel: 0.05 },
  wood: { most: 24 / 255, stiffness: 2, travel: 0.03 },
  mineral: { most: 24 / 255, stiffness: 4, travel: 0.02 },
} satisfies Record<string, Flex>;

/** A place on a plant, in lengths that are shares of its size. */
export interface Tissue {
  /** The distance from the anchor, along the plant. */
  reach: number;
  /** 0 on the oldest tissue, 1 at a growing tip. */
  growth: number;
  /** 0 where it is dead. */
  life: number;
  /** How much of it is light organ, in a biome that has them. */
  glow: number;
}

export interface Organism {
  readonly size: number;
  readonly biome: Biome;
  readonly flex: Flex;
  readonly longest: number;
}

export function setMasks(vertex: Vertex, { flex, longest, biome }: Organism, tissue: Tissue): void {
  vertex.red = flex.most * power(clamp(tissue.reach / longest), flex.stiffness);
  vertex.green = SHINE[biome] * tissue.glow * tissue.life;
  vertex.alpha = tissue.life;
  vertex.growth = tissue.growth;
}

interface Habitat {
  readonly flex: Flex;
  readonly longest: number;
  /** Trigger spheres, in shares of the size. */
  readonly harvest: readonly { readonly position: Vec3; readonly radius: number }[];
  readonly solid?: boolean;
  /** How far its rock holds it above the ground, if it was planned on one. With no rock it is let down by as much. */
  readonly perch?: number;
  readonly materialFamily: string;
  readonly growthAlgorithm: string;
  /** How its limbs meet. */
  readonly joints: string;
  readonly counts: Readonly<Record<string, number | string>>;
}

export interface Stance extends Pick<Life, 'size' | 'base'> {
  /** How far it is let down from where it was planned, as a share of the size. */
  readonly drop: number;
}

/** The part of a plan that places an organism in the world, and says what it is. */
export function planOrganism({ size, biome, base }: Life, habitat: Habitat): Organism & Stance & Plan {
  const { flex, longest, solid, materialFamily, growthAlgorithm, joints, counts } = habitat;
  const drop = base === 'none' ? (habitat.perch ?? 0) : 0;
  const harvest = habitat.harvest.map(({ position, radius }) => ({
    position: vec.scale(vec.along(position, vec.UP, -drop), size),
    radius: radius * size,
  }));
  return {
    size,
    biome,
    base,
    drop,
    flex,
    longest,
    sway: flex.travel * size,
    anchors: {
      Root: { position: [0, 0, 0] },
      ...Object.fromEntries(harvest.map(({ position }, at) => [`Harvest${at ? `_${at + 1}` : ''}`, { position }])),
    },
    collision: {
      fit: solid ? 'hulls' : 'none',
      reason: 'Plants and small corals do not block movement. Each trigger is a harvest point.',
      shapes: harvest.map(({ position, radius }) => ({ ...collider.sphere(position, radius), trigger: true })),
    },
    facts: {
      biome,
      materialFamily,
      growthAlgorithm,
      joints,
      seams: 'Tubes are cylinders cut at the rear; V runs from root to tip.',
      swayExponent: flex.stiffness,
      swayLength: longest * size,
      ...counts,
    },
  };
}

/** From shares of the size to metres, surface coordinates included, and down onto its base. */
export const inMetres = (shape: Shape, { size, drop }: Stance): Shape =>
  shape.each((vertex) => {
    vertex.x *= size;
    vertex.y = (vertex.y - drop) * size;
    vertex.z *= size;
    vertex.u *= size;
    vertex.v *= size;
  });
