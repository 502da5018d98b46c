export const ASSET_CLASSES = ['prop', 'module', 'wreck', 'flora', 'cluster', 'fauna', 'geology', 'hero'] as const;
export type AssetClass = (typeof ASSET_CLASSES)[number];

/** Fixes what the vertex masks mean, and how the mesh is bevelled and smoothed. */
export const SURFACE_KINDS = ['hard', 'organic', 'rock'] as const;
export type SurfaceKind = (typeof SURFACE_KINDS)[number];

export const LEVEL_NAMES = ['LOD0', 'LOD1', 'LOD2', 'HLOD'] as const;
export const HLOD = 3;
