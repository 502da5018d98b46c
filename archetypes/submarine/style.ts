// What a seed decides: ornament and fittings. The dimensions stay as they are.
import type { Random } from '../../src/authoring/index.js';

const FRIEZES = ['waves', 'laurel', 'key', 'lozenges'] as const;
/** The accents of the fleet's livery, which are all that a seed picks. */
const LIVERY = ['teal', 'orange'] as const;
export const ENAMELS = [...LIVERY, 'cobalt', 'emerald', 'claret', 'turquoise'] as const;

/** The specified design. */
const SPECIFIED = {
  frieze: 'waves' as (typeof FRIEZES)[number],
  /** What the flanks are gilded with. */
  sprays: 'ferns' as 'ferns' | 'vines' | 'waves',
  /** Scales the bend of every spray. */
  curl: 1,
  petals: 12,
  /** Small stars, strewn between the sprays. */
  stars: false,
  enamel: 'none' as (typeof ENAMELS)[number] | 'none',
  /** Where enamel lies, besides the friezes. */
  livery: 'bands' as 'bands' | 'keel' | 'back',
  ribs: 6,
  spokes: 8,
  finial: 'spire' as 'spire' | 'orb' | 'urn',
  spearhead: 'leaf' as 'leaf' | 'barbed' | 'trident',
  vent: 'mushroom' as 'mushroom' | 'cowl' | 'periscope',
  /** Metres that a blade's tip trails. */
  skew: 0,
  /** Metres that a fin's edges bow forward. */
  bow: 0.07,
};

export type Style = Readonly<typeof SPECIFIED>;

export function styleOf(random: Random, seed: number): Style {
  if (seed === 1) return SPECIFIED;
  const [ornament, fittings] = [random('ornament'), random('fittings')];
  return {
    frieze: ornament.pick(FRIEZES),
    sprays: ornament.pick(['ferns', 'vines', 'waves'] as const),
    curl: ornament.between(0.8, 1.2),
    petals: ornament.pick([6, 8, 12, 16]),
    stars: ornament.chance(0.4),
    enamel: ornament.pick(LIVERY),
    livery: ornament.pick(['bands', 'keel', 'back'] as const),
    ribs: fittings.pick([4, 6, 8]),
    spokes: fittings.pick([6, 8]),
    finial: fittings.pick(['spire', 'orb', 'urn'] as const),
    spearhead: fittings.pick(['leaf', 'barbed', 'trident'] as const),
    vent: fittings.pick(['mushroom', 'cowl', 'periscope'] as const),
    skew: fittings.between(0, 0.12),
    bow: fittings.between(0, 0.12),
  };
}
