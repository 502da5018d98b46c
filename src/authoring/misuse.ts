// A user's file is run without a type check, so the mistakes that are easiest to make are named here.
import { BakeError } from '../io/errors.js';
import type { Surface } from '../texture/surface.js';

export function need(holds: boolean, problem: string): void {
  if (!holds) throw new BakeError('bad-shape', problem);
}

export function checkPlan(owner: string, plan: unknown): void {
  if (typeof plan !== 'object' || plan === null)
    throw new BakeError('bad-plan', `the plan of ${owner} must return an object; an arrow is written () => ({ ... })`);
}

export function checkSurfaces(owner: string, surfaces: Readonly<Record<string, Surface | undefined>> = {}): void {
  const slots = Object.entries(surfaces);
  if (!slots.length) throw new BakeError('bad-surface', `the surfaces of ${owner} must return one or more, by name`);
  for (const [name, surface] of slots) {
    const { cuts, area: [u0, v0, u1, v1] = [] } = surface?.painter ?? {};
    if (cuts && (u0 || v0 || u1 !== v1))
      throw new BakeError(
        'bad-surface',
        `the painter of "${name}" in ${owner} cuts, so its area must be a square from 0, 0`,
      );
    if (surface?.layers) continue;
    const cause = typeof surface === 'function' ? 'a function; call it' : 'not a surface';
    throw new BakeError('bad-surface', `"${name}" among the surfaces of ${owner} is ${cause}`);
  }
}
