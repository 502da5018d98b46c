import type { Profile } from './report.js';
import type { ProfileOptions } from './run.js';

/** Measures what assets cost to bake and to draw, against a lane. A saved package is read, and not baked; nothing is saved. A wrong call throws an InputError. */
export async function profile(sources: readonly string[], options: ProfileOptions = {}): Promise<Profile> {
  return (await import('./run.js')).runProfile(sources, options);
}
