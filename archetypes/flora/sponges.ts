// Small tube sponges that have settled on the rock beside a coral.
import { type Kit, type Stream, TAU, times, type Vec3, vec } from '../../src/authoring/index.js';
import { type Boulder, onBoulder } from './boulder.js';
import { inMetres, type Organism, type Stance } from './family.js';
import { type Knot, ringsOf, tube } from './tube.js';

/** Along its length and in radii, up the outside and down the throat, which has no colour of its own. */
// biome-ignore format: one profile
const PROFILE = [[-0.25, 0.7, 0.6], [0.5, 1.05, 0.85], [0.93, 0.88, 1], [1, 0.66, 1], [0.55, 0, 0.3]];

/** One clump, `rise` up the rock's side, whose tallest is `height` long. */
export function planSponges(rock: Boulder, rise: number, height: number, stream: Stream): Knot[][] {
  const bearing = stream.between(0, TAU);
  const seat = onBoulder(rock, vec.polar(bearing, 1, rise));
  return times(stream.integer(3, 4), (at) => {
    const length = height * (1 - 0.19 * at);
    const radius = 0.07 * height + 0.11 * length;
    const aside = vec.polar(bearing + 2.2 * at + stream.between(-0.4, 0.4), at ? 1 : 0.2);
    const root = onBoulder(rock, vec.sub(vec.along(seat, aside, 0.26 * height), rock.centre));
    const way: Vec3 = vec.along(vec.polar(bearing, 0.6, 0.8), aside, 0.35);
    return PROFILE.map(([along, girth, growth]) => ({
      position: vec.along(vec.along(root, way, along * length), vec.UP, 0.15 * along * along * length),
      radius: girth * radius,
      reach: 0,
      growth,
      life: 0,
      glow: 0,
    }));
  });
}

/** They take the first surface, and go with the rock. */
export function addSponges(kit: Kit, plan: Organism & Stance & { readonly sponges: readonly Knot[][] }): void {
  if (plan.base === 'none' || kit.isFar) return;
  const tubes = plan.sponges.map((knots) => tube(kit, plan, ringsOf(knots), { sides: kit.count(4, 9), caps: 'start' }));
  kit.part('sponges', inMetres(kit.group(...tubes), plan));
}
