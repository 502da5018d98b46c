// The rules of the standard that no studio file changes.

import type { AssetClass, SurfaceKind } from '../model/kinds.js';
import type { Marker } from '../model/model.js';
import type { PerClass } from './standard.js';

/** Twice a triangle's area must exceed this, in square metres. */
export const MIN_DOUBLE_AREA = 1e-7;
export const MIN_EXTENT = 0.001;

export const BEVEL_DEGREES = 35;
/** A bevel takes at most this share of the shortest adjacent edge. */
export const BEVEL_CLAMP = 0.2;
export const MAX_BEVEL_SEGMENTS = 6;
/** No visible convex edge of a hard surface turns by more than this. */
export const RAZOR_DEGREES = 70;

/** Metres. No flat, unbroken rectangle that is at least the second wide is longer than the first. */
export const LONGEST_PANEL = 1.5;
export const PANEL_WIDTH = 0.5;

export const SMOOTH_DEGREES: Readonly<Record<SurfaceKind, number>> = { hard: 32, rock: 46, organic: 68 };
export const BEVEL_SMOOTH_DEGREES = 65;

/** Ratio of the singular values of the surface-to-atlas map, minus 1. */
export const stretchLimit = (level: number): number => (level === 0 ? 0.15 : 0.25);
export const MIN_ISLAND_PIXELS = 4;
export const MIN_PAGE = 16;
export const MAX_PAGE = 4096;
/** The side of the page that LOD2 and the HLOD share. They are shown at one size on screen, however large the asset is. */
export const FAR_PAGE = 512;
/** The gap between two islands, in pixels. Half of it lies along the page's border. */
export const paddingFor = (page: number): number => (page >= 4096 ? 24 : page >= 2048 ? 16 : page >= 1024 ? 12 : 8);

/** Of 255. The green mask of tissue is 0, or else at least this. */
export const LEAST_GLOW = 32;
export const OCCLUSION_RAYS = 64;
export const MAX_COLLIDERS = 48;
/** Over all of an asset's hulls. */
export const MAX_HULL_TRIANGLES = 199;

export const MAX_GROUND_TRIANGLES = 2048;
/** How far a ground tile's collider may lie from LOD0. */
export const GROUND_COLLIDER_METRES = 0.1;

export const MAX_BONES = 96;
/** A level's vertices, times the frames of all clips. */
export const MAX_VAT_TEXELS = 1 << 20;
/** Carries the markers and colliders where a clip moves the whole asset. */
export const WHOLE_PIVOT = 'PIVOT_whole';

/** Physics layers. A trigger, and a collider on a pivot, have their own whatever the class. */
export const TRIGGER_LAYER = 'Trigger';
export const MOVING_LAYER = 'Moving';
export const SOLID_LAYERS: PerClass<string> = {
  prop: 'Prop',
  module: 'Structure',
  wreck: 'Structure',
  flora: 'Terrain',
  cluster: 'Terrain',
  fauna: 'Creature',
  geology: 'Terrain',
  hero: 'Vehicle',
};

export const isPlant = (assetClass: AssetClass): boolean => assetClass === 'flora' || assetClass === 'cluster';
export const maxSlots = (assetClass: AssetClass): number => (assetClass === 'hero' ? 8 : 4);

/** By level: the side of its likeness pictures, which is about its size on screen. */
export const LIKENESS_PIXELS = [256, 160, 96, 48];
/** In a clip, this many times as many pixels may be wrong. */
export const MOTION_LENIENCE = 2;

export const LOD_HYSTERESIS_METRES = 3;
/** The screen for which switches are set: its field of view, and its height. */
export const LOD_FIELD_OF_VIEW_DEGREES = 60;
export const LOD_SCREEN_PIXELS = 1080;

/** What R, G, B and A of the vertex mask mean. An archetype may say more exactly what its A is. */
export const MASK_MEANINGS: Readonly<Record<SurfaceKind, readonly [string, string, string, string]>> = {
  hard: ['edge wear', 'grime and rust', 'occlusion (255 is open)', 'emission or decal'],
  organic: ['sway amplitude', 'bioluminescence', 'occlusion (255 is open)', 'thickness'],
  rock: ['chips and exposed edges', 'wetness and stain', 'occlusion (255 is open)', 'material blend'],
};

/** What a layer may cover by, in the order of the kernel's and the shaders' weights. */
export const CAUSES = ['wear', 'grime', 'cavity', 'up', 'growth', 'alpha', 'patches', 'always', 'a', 'b', 'c'] as const;

/** Letters, digits and underscores: the only characters that every engine keeps in a name. */
export const safeName = (text: string): string => text.replace(/[^A-Za-z0-9]/g, '_');

/** Such as `SOCKET_front`. */
export const markerName = (role: Marker['role'], name: string): string => `${role.toUpperCase()}_${safeName(name)}`;
export const colliderName = (id: string, index: number): string => `COL_${id}_${String(index).padStart(2, '0')}`;
