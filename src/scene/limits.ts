// docs/reference/scenes.md states each of these.
export const TILE_METRES = 32;
export const MAX_SIZE = 512;
export const MAX_KINDS = 64;
export const MAX_PLACES = 2000;
export const MAX_MODULES = 64;
export const MAX_ROUTE_POINTS = 256;
/** Besides the ground's tiles and the station. */
export const MAX_SCENE_ASSETS = 256;
/** The sum of each kind's density, times its school, times the scene's area. */
export const MAX_TRIES = 2_000_000;
/** Of one kind, on or round one thing. */
export const MAX_GATHERED = 1000;
/** Metres. */
export const MAX_LEEWAY = 20;
