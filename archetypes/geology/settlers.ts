// Settles a rock: each species of its community takes the places that suit it.
import type { Kit, Shape, Stream, Vec3 } from '../../src/authoring/index.js';
import { type Colony, landingOf, planColonies, type Site, seatColonies, standing } from './colonies.js';
import { SPECIES, type Species, type SpeciesName } from './species.js';

/** From this scale, their outlines need more sides. */
const LARGE = 1.7;

export interface Settlement {
  readonly community: readonly SpeciesName[];
  /** Enlarges them all. */
  readonly scale: number;
  /** Of each species. */
  readonly colonies: number;
  readonly tries: readonly Colony[];
}

/** `targets` are points within the rock, in metres, near which they may settle. */
export const planSettlement = (
  community: readonly SpeciesName[],
  targets: readonly Vec3[],
  scale: number,
  colonies: number,
  stream: Stream,
): Settlement => ({ community, scale, colonies, tries: planColonies(targets, 20 * colonies + 40, stream) });

/** Adds a part for each species. `isOpen` says where a thing of some metres may stand, and `masks` are the rock's there. */
export function settle(
  kit: Kit,
  rock: Shape,
  { community, scale, colonies, tries }: Settlement,
  isOpen: (at: Vec3, metres: number) => boolean,
  masks = { alpha: 0.6, green: 0 },
): void {
  const taken: Vec3[] = [];
  const landings = tries.map((colony) => landingOf(rock, colony));
  for (const name of community) {
    const { shape, members, size, pitch, rise, slopes, plenty = 1, isLow }: Species = SPECIES[name];
    const suits = ({ position, normal: [, up] }: Site): boolean =>
      up >= slopes[0] && up <= slopes[1] && isOpen(position, size * scale);
    const seats = seatColonies(
      rock,
      tries.filter((_, at) => landings[at] && suits(landings[at])),
      Math.floor(plenty * colonies),
      { members, pitch: pitch * scale, suits },
      taken,
    );
    kit.part(name, fullSize(shape(kit, scale > LARGE), size * scale).set(masks), {
      copies: standing(seats, rise),
      whole: !isLow,
    });
  }
}

const fullSize = (shape: Shape, metres: number): Shape =>
  shape.scale(metres).each((vertex) => {
    vertex.u *= metres;
    vertex.v *= metres;
  });
