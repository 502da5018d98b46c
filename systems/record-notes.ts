// Copies into the arena what a dump needs of the worker's own state.
import { type Bake, Design, designOf, sourcesOf, Verdict } from './state/bake.js';

const MAX_STACK = 4000;

export function recordJob({ world, recipe, code }: Bake): void {
  world.arena.notes.add({ recipe: JSON.stringify(recipe), started: Date.now(), sources: code });
}

export function recordDesign(bake: Bake): void {
  const { assetClass, surface, slotNames, finish, imported, twoSided: isOpen } = designOf(bake);
  const slots = slotNames.map((_, slot) => {
    const own = imported?.slots[slot].factors;
    const { twoSided = own?.doubleSided, transmission } =
      'surfaces' in finish ? finish.surfaces[slot] : { ...own, twoSided: undefined };
    return { twoSided: Boolean(isOpen || twoSided), glass: Boolean(transmission) };
  });
  bake.world.arena.notes.add({ design: { assetClass, surface, slots }, sources: sourcesOf(bake) });
}

export function recordFailure(bake: Bake, error: unknown): void {
  const { world, asset } = bake;
  if (world.holds(asset, Design)) recordDesign(bake);
  const gates = (world.holds(asset, Verdict) ? world.read(asset, Verdict) : [])
    .filter(({ outcome }) => outcome === 'fail')
    // As text, because JSON has no NaN.
    .map(({ code, subject, figure, limit, message }) => ({ code, subject, figure: String(figure), limit, message }));
  world.arena.notes.add({ gates, stack: error instanceof Error ? error.stack?.slice(0, MAX_STACK) : undefined });
}
