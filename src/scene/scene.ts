import type { SceneOptions, SceneResult } from './run.js';

/** Lays out a built-in scene or a scene file, and bakes what it needs. A wrong call or file throws an InputError. */
export const scene = async (source: string, options: SceneOptions = {}): Promise<SceneResult> =>
  (await import('./run.js')).runScene(source, options);
