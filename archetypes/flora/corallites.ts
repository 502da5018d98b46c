// The cups that stand proud of a branch and break its outline. Each is a copy of the one for its distance from the foot.
import { type Kit, mix, type Stream, TAU, times, type Vec3, vec } from '../../src/authoring/index.js';
import { type Bough, knotOn } from './colony.js';
import { inMetres, type Organism, type Stance } from './family.js';
import { dome, type Knot, ringsOf, tube } from './tube.js';

export interface Corallite {
  /** Inside its bough. */
  readonly position: Vec3;
  readonly normal: Vec3;
  readonly turn: number;
  readonly band: number;
}

export const CORALLITE_TRIANGLES = 8;
const BANDS = 4;
const ROUNDS = 10;
const [LENGTH, RADIUS] = [0.0162, 0.0056];

/** They spiral up every living tip, a round at a time, so that any number of the first are evenly spread. */
export function planCorallites(boughs: readonly Bough[], longest: number, stream: Stream): Corallite[] {
  const bearers = boughs.filter(({ reach, broken }) => reach > 0 && !broken);
  const starts = bearers.map(() => stream.between(0, TAU));
  return times(ROUNDS, (round) =>
    bearers.flatMap((bough, at) => {
      if (bough.children.length && round % 2) return [];
      const share = mix(0.25, 0.92, (0.618 * round + starts[at]) % 1);
      const { position, radius, reach, growth } = knotOn(bough, share, longest);
      const out = vec.rotate(bough.axis, bough.heading, starts[at] + 1.75 * round);
      const corallite = {
        position: vec.along(position, out, Math.max(0, radius - 0.0085)),
        normal: vec.unit(vec.along(out, bough.heading, stream.between(0.5, 0.8))),
        turn: stream.between(0, 120),
        band: Math.min(BANDS - 1, Math.floor(BANDS * Math.max(growth, (0.72 * reach) / longest))),
      };
      return [corallite];
    }),
  ).flat();
}

const lightOn = ({ position, normal }: Corallite): number => normal[1] + 2 * vec.length(position);

export function addCorallites(kit: Kit, plan: Organism & Stance, corallites: readonly Corallite[]): void {
  for (const band of new Set(corallites.map((corallite) => corallite.band))) {
    const youth = (band + 0.5) / BANDS;
    const root = { reach: Math.min(1, youth / 0.72) * plan.longest, growth: youth, life: 1, glow: 0.3 };
    const tip = { ...root, growth: Math.min(1, youth + 0.25), glow: 1 };
    const isSource = kit.tier === 'source';
    const neck: Knot = {
      ...tip,
      position: [0, isSource ? 0.8 * LENGTH : LENGTH, 0],
      radius: (isSource ? 0.85 : 0.6) * RADIUS,
    };
    const rings = ringsOf([
      { ...root, position: [0, 0, 0], radius: 1.25 * RADIUS },
      neck,
      ...(isSource ? dome(neck, vec.UP, 3) : []),
    ]);
    // All take the paint of the first, so that is the one in most light.
    const copies = corallites
      .filter((corallite) => corallite.band === band)
      .sort((a, b) => lightOn(b) - lightOn(a))
      .map(({ position, normal, turn }) => ({
        position: vec.scale(vec.along(position, vec.DOWN, plan.drop), plan.size),
        normal,
        turn,
      }));
    const shape = inMetres(
      tube(kit, plan, rings, isSource ? { sides: 9, caps: 'start' } : { sides: 3, caps: 'both' }),
      { ...plan, drop: 0 },
    );
    kit.part(`corallite_${band + 1}`, shape, { copies });
  }
}
